"""A brief's facts: what a template is given, and what `export --format json` writes."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Sequence
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict
from pydantic.json_schema import GenerateJsonSchema

from e1tui.kb.living.model import Language
from e1tui.kb.living.presence import Status
from e1tui.kb.notes.model import Card
from e1tui.store.draft import IncrementKind
from e1tui.store.events import Priority
from e1tui.text import ids
from e1tui.text.names import short_name

Fate = Literal["increment", "listed", "anchored", "earlier", "skipped", "undecided"]


def _public_name(name: str) -> str:
    """The schema calls `SourceFacts` `Source`; the suffix only keeps the classes apart."""
    return name.removesuffix("Facts")


class _PublicSchema(GenerateJsonSchema):
    def normalize_name(self, name: str) -> str:
        return _public_name(super().normalize_name(name))

    def default_schema(self, schema: Any) -> dict[str, Any]:
        """Every field is always written, so a reader has no use for its default."""
        return self.generate_inner(schema["schema"])


def schema() -> dict[str, Any]:
    """The JSON schema of a brief."""
    return Brief.model_json_schema(mode="serialization", schema_generator=_PublicSchema)


class _Facts(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        use_attribute_docstrings=True,
        defer_build=True,
        json_schema_serialization_defaults_required=True,
        model_title_generator=lambda model: _public_name(model.__name__),
    )


class SourceFacts(_Facts):
    path: str
    lines: list[int]
    author: str
    """Empty for a paper card."""
    origins: list[str]
    """Where the note says that it has this from."""
    unverified: bool
    second_hand: bool
    """Whether it only lists or repeats the work: a crawler's list, a recap, another brief."""
    gone: bool
    """Whether the file has been removed or renamed since the decision."""


class ElsewhereFacts(_Facts):
    topic: str
    status: Literal["anchored", "provisional", "accepted"]


class WorkFacts(_Facts):
    """One paper, post or release."""

    title: str
    name: str
    """The title, short."""
    id: str | None
    """As it is cited: `arXiv:2609.13285`."""
    id_kind: Literal["arxiv", "doi", "cve", "ietf"] | None
    other_ids: list[str]
    url: str | None = None
    code: str | None = None
    """The link to its code."""
    status: Status
    """In the doc, when it was decided on."""
    section: str | None
    card: int | None
    main_class: str | None
    form: str | None
    increment: int | None = None
    """The number of its increment; null if it is only mentioned."""
    adjacent: bool = False
    tier: Literal["high", "middle", "low"] = "low"
    """Low if adjacent; middle if provisional, held back or under four ⭐; else high."""
    promotion: bool = False
    """Whether the patch makes its provisional entry an anchored one."""
    revision: bool = False
    """Whether the patch rewrites the entry that the doc has."""
    gist: str = ""
    """What it adds to the doc; empty if it is no increment, or adds nothing that is known."""
    figures: list[str] = []
    """Up to two key points with figures that neither the gist nor the doc has."""
    elsewhere: list[ElsewhereFacts] = []
    """The other topics that have it, or have accepted it tonight."""

    @classmethod
    def of(cls, title: str, identifiers: Sequence[str], card: Card | None, **facts: Any) -> Self:
        """Without further `facts`, it is a work that is only listed."""
        arxiv_first = sorted(identifiers, key=lambda identifier: ids.kind(identifier) != "arxiv")
        return cls(
            title=title,
            id=ids.spell(arxiv_first[0]) if arxiv_first else None,
            id_kind=ids.kind(arxiv_first[0]) if arxiv_first else None,
            other_ids=list(map(ids.spell, arxiv_first[1:])),
            card=card.number if card else None,
            main_class=card.main_class if card else None,
            form=card.form if card and card.form else None,
            **{"name": short_name(title), **facts},
        )


class PlaceFacts(_Facts):
    section: str
    adjacent: bool


class NeighbourFacts(_Facts):
    """An entry of the doc."""

    name: str
    title: str
    id: str | None
    status: Status
    section: str


class PointFacts(_Facts):
    """A key point, or one row of a table that is one."""

    text: str
    depth: int
    """Under how many lead-ins it stands."""
    head: list[str]
    """Of a row, the names of the columns."""
    cells: list[str]
    path: str | None
    """The note that it is quoted from; null if it was typed."""
    line: int | None


class IncrementFacts(_Facts):
    number: int
    key: str
    title: str
    name: str
    verdict: Literal["accept", "adjacent"]
    provisional: bool
    kind: IncrementKind | None
    importance: int | None
    works: list[WorkFacts]
    sources: list[SourceFacts]
    points: list[str]
    key_points: list[PointFacts]
    """The same points, with their nesting and their cells."""
    gist: str
    """What its works add, without those that are promoted or revised."""
    relation: str | None
    """As the curator typed it."""
    comparison: str
    """What a model drafted on its relation to the neighbours."""
    ledger: list[str]
    """The labels of the doc's open items that it bears on."""
    drafted: list[str]
    """The names of the parts that a model drafted."""
    neighbours: list[NeighbourFacts]
    """The entries that the curator chose; else those that its sources name; else the nearest."""
    sections: list[PlaceFacts]
    credibility: int | None
    reason: str
    rated_by: str | None
    """The author whose credibility this is; null if it is the curator's, or missing."""
    rating_cap: int | None
    independent: list[str]
    """The authors who report it independently of each other, if there are two or more."""
    doubts: list[str]
    """Those that its sources raise, and that the curator has neither flagged nor dismissed."""
    flags: list[int]
    held_by: list[int]
    """The numbers of the blocking flags that keep it out of the patch."""


class FlagFacts(_Facts):
    number: int
    id: str
    title: str
    text: str
    action: str
    priority: Priority
    deadline: dt.date | None
    overdue: bool
    block: bool
    raised: dt.date
    carried: bool
    unchanged: bool
    """Whether it is carried over, was not edited tonight, and concerns no increment."""
    ledger: str | None
    """Its number in the doc's ledger."""
    about: list[str]
    """The ids or links of its candidate."""
    increments: list[int]
    resolution: str


class CorrectionFacts(_Facts):
    name: str
    id: str | None
    text: str
    """The source's own sentence."""
    path: str
    line: int


class BroughtFacts(_Facts):
    """A work that a note has, and what became of it. `earlier`: an earlier evening decided it."""

    name: str
    fate: Fate
    increment: int | None


class NoteFacts(_Facts):
    path: str
    items: int
    increments: list[int]
    own_brief: bool
    brought: list[BroughtFacts]
    may_be_misread: bool


class AuthorFacts(_Facts):
    name: str
    notes: list[NoteFacts]


class UnreadFacts(_Facts):
    path: str
    reason: str


class CardFacts(_Facts):
    number: int | None
    id: str | None
    title: str
    name: str
    main_class: str | None
    increment: int | None
    off_topic: bool
    fate: Fate


class WorkQueueFacts(_Facts):
    path: str
    time: dt.datetime | None
    counters: list[str]


class CoverageFacts(_Facts):
    section: str
    entries: list[NeighbourFacts]


class LedgerFacts(_Facts):
    """One of the doc's numbered disputes or open questions."""

    label: str
    text: str
    increments: list[int]


class BaselineFacts(_Facts):
    path: str
    file: str
    version: str | None
    time: dt.datetime | None
    until: dt.datetime | None
    """The end of the window: the time of writing, or for an earlier evening its last note's."""
    counters: dict[str, int]
    new_counters: dict[str, int]
    """With the patch in."""
    new_version: str | None
    unchanged: list[str]
    """The sections that the patch leaves alone."""
    covered: list[CoverageFacts]
    """What it had already in the sections of tonight's increments."""
    open_items: list[LedgerFacts]
    """Its open disputes and questions that an increment bears on, or that are due or new."""


class PreviousFacts(_Facts):
    path: str
    date: dt.date
    increments: int
    repeated: list[int]
    """The numbers of tonight's increments that it had too."""


class StepFacts(_Facts):
    """What one section is to get."""

    section: str
    works: list[WorkFacts]
    cross_references: list[int]


class Brief(_Facts):
    """An E1 brief."""

    format: Literal[1]
    language: Language
    topic: str
    date: dt.date
    since: dt.date
    curator: str
    written: dt.datetime | None
    """Null for an earlier evening than tonight."""
    target: tuple[int, int]
    doc: BaselineFacts
    previous: PreviousFacts | None
    work_queue: WorkQueueFacts | None
    authors: list[AuthorFacts]
    unread: list[UnreadFacts]
    cards: list[CardFacts] | None
    """The new ones; null where there are no cards at all."""
    increments: list[IncrementFacts]
    mentions: list[WorkFacts]
    neighbours: list[WorkFacts]
    """The increments' neighbours that have an id, and are not listed otherwise."""
    flags: list[FlagFacts]
    """All that are open."""
    corrections: list[CorrectionFacts]
    """What tonight's notes retract or correct, unless it was skipped."""
    closed: list[FlagFacts]
    """Those closed on this evening."""
    hand_off: list[StepFacts]
    drafted_by: list[str]
    """The models that drafted parts of the increments or the flags."""
    remark: str

    def dump_with(self, change: Callable[[str, str], str]) -> Any:
        """Its plain data, with each text changed. `change` gets the text and its field's name."""

        def changed(value: Any, name: str) -> Any:
            if isinstance(value, dict):
                return {key: changed(inner, key) for key, inner in value.items()}
            if isinstance(value, list):
                return [changed(inner, name) for inner in value]
            return change(value, name) if isinstance(value, str) else value

        return changed(self.model_dump(), "")
