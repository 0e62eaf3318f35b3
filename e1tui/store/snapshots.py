"""How a candidate is stored, so that a decision outlives its notes.

These records are the stored format, and the readers' own types are not: when `Item`, `Card`,
`Source`, `Work` or `Candidate` changes, never rename a field here. A field is filled from the
attribute of its name, or from the one that its alias names; `restored` goes the other way.
"""

from __future__ import annotations

import datetime as dt
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
)

from e1tui.errors import Failure
from e1tui.kb.candidates import Candidate, Source, Work
from e1tui.kb.notes.model import AuthorVerdict, Card, Doubt, Item, Quote, Says
from e1tui.text.strings import one_line, safe

OneLine = Annotated[str, AfterValidator(one_line)]
_FileName = Annotated[str, BeforeValidator(safe)]  # which may hold bytes that are not UTF-8
_Links = Annotated[tuple[str, ...], Field(validation_alias=AliasChoices("links", "urls"))]


class Stored(BaseModel):
    """A part of the stored format. Its JSON leaves out the fields that have their default."""

    # Schemas are built on first use, so that they do not delay the app's first frame.
    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    def changed(self, **changes: Any) -> Self:
        """A copy with those fields changed. A value that does not fit is a `Failure`."""
        fields = {name: getattr(self, name) for name in self.model_fields_set}
        try:
            return self.model_validate(fields | changes)
        except ValidationError as error:
            first = error.errors()[0]
            raise Failure(f"{first['loc'][0]}: {first['msg'].lower()}") from error


class StoredQuote(Stored):
    text: str
    line: int = 0
    depth: int = 0
    says: int = 3
    head: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()
    path: _FileName = ""

    @classmethod
    def of(cls, quote: Quote) -> StoredQuote:
        return cls.model_validate(quote._asdict())

    def restored(self) -> Quote:
        return Quote(**dict(self))._replace(says=Says(self.says))


class StoredDoubt(Stored):
    text: str
    line: int
    action: str = ""
    priority: str = ""


class StoredItem(Stored):
    """All of an item but its raw text."""

    line: int
    end: int
    title: str
    other_titles: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    urls: _Links = ()
    cited: tuple[str, ...] = ()
    names: tuple[tuple[str, str], ...] = ()
    points: tuple[str, ...] = ()
    quotes: tuple[StoredQuote, ...] = ()
    doubts: tuple[StoredDoubt, ...] = ()
    label: str = ""
    standing: Literal["listed", "unverified", "low", "rejected"] = Field(
        "listed", validation_alias=AliasChoices("author_verdict", "standing")
    )
    origin: str = ""
    suggested: str = ""
    credibility: int | None = None
    credibility_reason: str = ""
    rating: int | None = None
    rating_cap: int | None = None
    cap_passage: tuple[int, str] | None = None
    votes: int | None = None
    authors: str = ""
    published: str = ""
    venue: str = ""
    code: str = ""
    project: str = ""
    summary: str = ""

    def restored(self) -> Item:
        values = dict(self)
        links, verdict = values.pop("urls"), AuthorVerdict(values.pop("standing"))
        values["quotes"] = tuple(quote.restored() for quote in self.quotes)
        values["doubts"] = tuple(Doubt(**dict(doubt)) for doubt in self.doubts)
        return Item(**values, links=links, author_verdict=verdict)


class StoredCard(Stored):
    path: _FileName
    number: int | None = None
    id: str | None = None
    title: str = ""
    main_class: str | None = None
    other_classes: tuple[str, ...] = ()
    form: str = ""
    origin: str = ""
    added: dt.datetime | None = None
    tldr: str = ""
    warnings: tuple[str, ...] = ()
    error: str | None = None

    def restored(self) -> Card:
        return Card(**dict(self))


class StoredSource(Stored):
    path: _FileName
    author: _FileName
    item: StoredItem
    date: dt.date | None = None
    time: dt.time | None = None
    brief_of: str | None = None

    def restored(self) -> Source:
        item = self.item.restored()
        return Source(self.path, self.author, item, self.date, self.time, self.brief_of)


class StoredWork(Stored):
    title: str
    ids: tuple[str, ...] = ()
    urls: _Links = ()
    other_titles: tuple[str, ...] = ()
    card: StoredCard | None = None
    shared: tuple[str, ...] = ()

    def restored(self) -> Work:
        card = self.card.restored() if self.card else None
        return Work(self.title, self.ids, self.urls, self.other_titles, card, self.shared)


class StoredCandidate(Stored):
    key: str
    title: str
    works: tuple[StoredWork, ...]
    sources: tuple[StoredSource, ...] = ()

    @classmethod
    def of(cls, candidate: Candidate) -> StoredCandidate:
        return cls.model_validate(candidate, from_attributes=True)

    @cached_property
    def restored(self) -> Candidate:
        works = tuple(work.restored() for work in self.works)
        sources = tuple(source.restored() for source in self.sources)
        return Candidate(self.key, self.title, works, sources)


class Snapshot(Stored):
    """A candidate and its status in the doc, as they were when the curator acted on it."""

    candidate: StoredCandidate
    # One for each of its works.
    statuses: tuple[Literal["anchored", "provisional", "mentioned", "absent", "unknown"], ...]
    version: str | None = None  # of the doc
