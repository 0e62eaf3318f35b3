"""What is asked of a patch, and what it does."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from e1tui.kb.candidates import Work
from e1tui.kb.living.model import Entry, Section, Status
from e1tui.store.shape import OwnEntry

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


@dataclass(frozen=True, slots=True)
class Outcome:
    """What the patch does about one addition."""

    action: Literal["added", "promoted", "revised", "kept"]
    section: Section  # where the entry is; one that was there already may be in another section
    old: str = (
        ""  # the line that holds the entry, as the doc has it; empty if the entry is new lines
    )
    new: str = ""  # that line as it will read, or the new lines
    entry: str = ""  # the text that the curator may edit; if it is kept, the doc's own
    is_guess: bool = False  # whether the section's own entries do not show this form
    chain: str = ""  # the name of the chain that it is a link of
    found: Entry | None = None  # in the doc as it is
    name: str = ""  # of a new entry
    words: str = ""  # those that a new entry has beside its name


@dataclass(frozen=True, slots=True)
class Plan:
    data: bytes  # the whole doc, with the changes in it
    outcomes: tuple[Outcome, ...] = ()
    ledger_numbers: tuple[str, ...] = ()
    version: str | None = None  # the new label
    changes: tuple[tuple[str, str], ...] = ()  # each action and its object, for the change log
    noted: tuple[FlagNote, ...] = ()  # those whose works have an entry
