"""What the store holds. An evening's state is a fold over these, so they never change meaning.

None may be renamed or removed. A field may be added, with a default, but an earlier release takes
it for damage. So the first new field after a release raises the format; see `migration.py`.
"""

from __future__ import annotations

import datetime as dt
from typing import Literal, get_args

from pydantic import Field

from e1tui.kb.candidates import Candidate
from e1tui.store.shape import IncrementShape
from e1tui.store.snapshots import OneLine, Snapshot, Stored
from e1tui.text import ids
from e1tui.text.links import is_address
from e1tui.text.names import short_name
from e1tui.text.strings import shorten

Verdict = Literal["accept", "adjacent", "mention", "skip"]
Priority = Literal["P0", "P1", "P2"]
Ledger = Literal["dispute", "question"]

INCREMENTS = ("accept", "adjacent")  # the verdicts that make an increment


class Decision(Stored):
    """All that an evening has settled about one candidate."""

    subject: Snapshot
    verdict: Verdict | None = None
    shape: IncrementShape = IncrementShape.model_construct()
    curator: str = ""
    at: dt.datetime | None = None
    members: tuple[Decision, ...] = ()  # what a bundle or a merge was made of
    seq: int = 0  # of the event that gave the verdict
    overrides: frozenset[str] = frozenset()  # see `Decided`

    @property
    def key(self) -> str:
        return self.subject.candidate.key

    @property
    def candidate(self) -> Candidate:
        return self.subject.candidate.restored


class Flag(Stored):
    """A contradiction or a doubt, on a candidate or on nothing."""

    id: str
    text: OneLine
    title: OneLine = ""  # of its candidate, or its heading in the brief that it came from
    action: OneLine = ""
    priority: Priority = "P1"
    deadline: dt.date | None = None
    block: bool = False
    ledger: Ledger | None = None  # where the patch is to file it
    filed: str | None = None  # its number there, once that patch is applied
    aliases: frozenset[str] = frozenset()  # of its candidate
    hint: str | None = None  # the key of the hint or the doubt that it was made from
    path: str | None = None  # of the note that it was picked from
    line: int | None = None
    drafted_by: OneLine = ""  # the model that proposed it, if one did
    inherited: bool = False  # from a brief that was written without this store
    raised: dt.date
    closed: dt.date | None = None
    resolution: OneLine = ""
    closes: str | None = None  # the item of the ledger on which the patch is to record that
    earlier: tuple[str, ...] = ()  # its notes before it was reworded, which the doc may have

    @property
    def heading(self) -> str:
        """Its short title in a list."""
        if self.inherited or not self.title:
            return self.title or shorten(self.text, 50)
        name = short_name(self.title)
        return shorten(self.text, 50) if name in self.text else f"{name} · {shorten(self.text, 40)}"

    @property
    def links(self) -> list[str]:
        """The ids, or else the links, of what it is about. A link is given as it was spelled."""
        links = sorted(
            filter(is_address, self.aliases), key=lambda link: (link in ids.pages([link]), link)
        )
        named = [alias for alias in self.aliases.difference(links) if ids.parse(alias) == alias]
        return sorted((*named, *ids.distinct_links(links)))

    @property
    def note(self) -> str:
        """Its text in the doc. For a long flag from a hand-written brief, that is its heading."""
        return self.title if self.inherited and len(self.text) > 100 else self.text

    def is_overdue(self, on: dt.date) -> bool:
        return self.closed is None and self.deadline is not None and self.deadline < on


class Opened(Stored):
    """Written with an evening's first action, and again when its window changes."""

    event: Literal["opened"] = "opened"
    since: dt.date
    version: str | None = None
    version_time: dt.datetime | None = None
    counters: dict[str, int] = Field(default={})
    undated_cards: tuple[str, ...] = ()
    offered: tuple[str, ...] = ()  # the fingerprints of the sources in the queue


class Decided(Stored):
    """One verdict on some candidates. None clears it."""

    event: Literal["decided"] = "decided"
    verdict: Verdict | None
    subjects: tuple[Snapshot, ...]
    shapes: tuple[IncrementShape | None, ...]  # each subject's new shape, or None to keep it
    # The works that the doc had as provisional or withdrawn, so that the verdict is the later word.
    overrides: frozenset[str] = frozenset()


class Shaped(Stored):
    """An increment's fields were edited."""

    event: Literal["shaped"] = "shaped"
    subject: Snapshot
    shape: IncrementShape


class Regrouped(Stored):
    """A bundle, a merge, a split, or a candidate added by hand: `new` takes the place of `old`."""

    event: Literal["regrouped"] = "regrouped"
    how: Literal["bundle", "merge", "split", "add"]
    old: tuple[str, ...]
    new: tuple[Decision, ...]


class Moved(Stored):
    """An increment got another number in the brief."""

    event: Literal["moved"] = "moved"
    key: str
    position: int  # among the increments, from 1


class Flagged(Stored):
    """The new state of a flag: raised, edited, closed, or taken over from another's brief."""

    event: Literal["flagged"] = "flagged"
    how: Literal["raise", "edit", "close", "inherit"]
    flag: Flag
    subject: Snapshot | None = None


class Dismissed(Stored):
    """A hint or a doubt is never to be shown again."""

    event: Literal["dismissed"] = "dismissed"
    hint: str


class Muted(Stored):
    """A feed or a site was muted or unmuted, for this evening and those after it."""

    event: Literal["muted"] = "muted"
    name: str
    is_muted: bool


class Remarked(Stored):
    """The curator's own assessment of the evening."""

    event: Literal["remarked"] = "remarked"
    text: str


class Batched(Stored):
    """The curator's last `steps` actions are one step for undo."""

    event: Literal["batched"] = "batched"
    steps: int


class Writing(Stored):
    """Written before an export, so that its files are known as ours even after a crash."""

    event: Literal["writing"] = "writing"
    digests: tuple[str, ...]


class Exported(Stored):
    """The brief and the patch were written."""

    event: Literal["exported"] = "exported"
    brief: str
    patch: str | None
    diff: str  # the patch's bytes, as Latin-1
    doc_digest: str
    actions: int  # `EveningState.actions` at the time
    keys: tuple[str, ...]  # the increments that the doc has once the patch is in
    ledger: dict[str, str]  # flag id -> its number in the doc
    bumps: str | None = None  # the version that the patch raises
    receipts: tuple[str, ...] = ()  # see `triage/increments/own_entries.py`
    with_entries: tuple[str, ...] = ()  # those of them that come with a new entry


class Applied(Stored):
    """Entries were put into the doc. Whether they still are, only the doc can say."""

    event: Literal["applied"] = "applied"
    keys: tuple[str, ...]
    ledger: dict[str, str]
    wordings: dict[str, str] = Field(default={})  # flag id -> the maintainer's text for the ledger
    digest: str = ""  # of the doc afterwards, if a review took the entries
    before: str = ""  # the digest of the doc until then
    receipts: tuple[str, ...] = ()


class Undone(Stored):
    event: Literal["undone"] = "undone"
    seq: int


class Redone(Stored):
    event: Literal["redone"] = "redone"
    seq: int


Action = Decided | Shaped | Regrouped | Moved | Flagged | Dismissed | Muted | Remarked
Event = Action | Batched | Opened | Writing | Exported | Applied | Undone | Redone

EVENTS: dict[str, type[Event]] = {
    model.model_fields["event"].default: model for model in get_args(Event)
}
# The events that later evenings of the topic need too.
LASTING = ("flagged", "dismissed", "muted", "applied", "undone", "redone")
