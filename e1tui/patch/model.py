"""What is asked of a patch, what it does, and the few words that it writes itself."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from e1tui.kb.candidates import Work
from e1tui.kb.living.model import Entry, Language, Section
from e1tui.kb.living.presence import Status
from e1tui.store.shape import OwnEntry
from e1tui.text.inline import Inline

Done = tuple[str, str]  # an action and the name of its object, for the change log
NOTHING_SET = OwnEntry(names=frozenset())


@dataclass(frozen=True, slots=True)
class Addition:
    """A work that the doc should have an entry for."""

    work: Work
    section: Section
    provisional: bool = False
    adjacent: bool = False  # an adjacent entry is provisional too
    warnings: tuple[str, ...] = ()  # each becomes a ⚠️ note
    also: tuple[tuple[Section, bool], ...] = ()  # further sections, each adjacent or not
    summary: str = ""
    authors: str = ""
    published: str = ""  # `2026`, `2026-09` or `2026-09-16`
    venue: str = ""
    code: str = ""  # the link to its code
    project: str = ""  # the link to its project page
    name: str = ""  # a drafted one, for a link of a chain
    gist: str = ""
    points: tuple[str, ...] = ()
    is_titled: bool = False  # whether the curator set the title
    is_gist_set: bool = False
    own: OwnEntry = NOTHING_SET  # what the curator set on its entry
    is_settled: bool = False  # whether the doc has had a later word on it
    bundle: Work | None = None  # what its cross-references name, if they stand for several works

    @property
    def status(self) -> Status:
        return "provisional" if self.provisional or self.adjacent else "anchored"


@dataclass(frozen=True, slots=True)
class LedgerEntry:
    """A flag to be filed among the doc's numbered disputes or open questions."""

    kind: Literal["dispute", "question"]
    text: str


@dataclass(frozen=True, slots=True)
class FlagNote:
    """What a flag asks of the entry that the doc has for its work."""

    work: Work
    text: str = ""  # the ⚠️ note that it is to gain
    stale: tuple[str, ...] = ()  # those that it is to lose
    closes: str = ""  # a ledger item's label; then `text` says when and how that was closed


@dataclass(frozen=True, slots=True)
class Outcome:
    """What the patch does about one addition."""

    action: Literal["added", "promoted", "revised", "kept"]
    section: Section  # where the entry is; one that was there already may be in another section
    old: str = ""  # the doc's line that holds the entry; empty if the entry is new lines
    new: str = ""  # that line as it will read, or the new lines
    entry: str = ""  # the text that the curator may edit; if it is kept, the doc's own
    is_guess: bool = False  # whether the section's own entries do not show this form
    chain: str = ""  # the name of the chain that it is a link of
    found: Entry | None = None  # in the doc as it is
    words: str = ""  # those that a new entry has beside its name


@dataclass(frozen=True, slots=True)
class Plan:
    data: bytes  # the whole doc, with the changes in it
    outcomes: tuple[Outcome, ...] = ()
    ledger_numbers: tuple[str, ...] = ()
    version: str | None = None  # the new label
    changes: tuple[Done, ...] = ()
    noted: tuple[FlagNote, ...] = ()  # those whose works have an entry


class PatchWording(NamedTuple):
    provisional: str
    adjacent: str  # the marker of an adjacent entry, which is provisional too
    only_adjacent: str
    anchored: str  # in place of a provisional marker
    promoted: str  # beside a marker that has to stay
    see: str
    see_link: str  # before a section's number, in a link's brackets
    brackets: tuple[str, str]
    comma: str  # between the parts in brackets
    colon: str
    stop: str
    also: str  # opens a sentence that only lists further works
    link: str
    dispute: str  # the headings of ledgers that a doc lacks
    question: str
    closed: str

    def bracketed(self, *parts: str) -> str:
        """What follows a title: ` (arXiv:2609.13285 · provisional)`, or nothing."""
        inside = self.comma.join(filter(None, parts))
        return inside and self.brackets[0] + inside + self.brackets[1]

    def with_parts(self, link: str, *parts: str) -> str:
        """A link with more parts at the end of its brackets."""
        is_markup = any(span.stop == len(link) for span in Inline(link).spans)
        if is_markup or not link.endswith((")", "）", "]", "】")):
            return link + self.bracketed(*parts)
        return self.comma.join([link[:-1], *filter(None, parts)]) + link[-1]

    def marker(self, addition: Addition) -> str:
        """The marker that its verdict asks for."""
        if addition.adjacent:
            return self.adjacent
        return self.provisional if addition.provisional else ""


WORDING: dict[Language, PatchWording] = {
    "zh": PatchWording(
        provisional="预备级",
        adjacent="邻接级预备",
        only_adjacent="邻接级",
        anchored="实质锚入",
        promoted="实质锚入",
        see="{work}，见 {section}",
        see_link="见",
        brackets=("（", "）"),
        comma=" · ",
        colon="：",
        stop="。",
        also="另有 ",
        link="链接",
        dispute="争议",
        question="开放问题",
        closed="已关闭",
    ),
    "en": PatchWording(
        provisional="provisional",
        adjacent="adjacent, provisional",
        only_adjacent="adjacent",
        anchored="anchored",
        promoted="promoted",
        see="{work}, see {section}",
        see_link="see",
        brackets=(" (", ")"),
        comma=" · ",
        colon=": ",
        stop=".",
        also="Also: ",
        link="link",
        dispute="Disputes",
        question="Open questions",
        closed="closed",
    ),
}
