"""A draft: what a model proposed for one work, less the parts that failed their checks."""

from __future__ import annotations

from typing import Literal

from e1tui.store.snapshots import OneLine, Stored, StoredQuote

IncrementKind = Literal["event", "method", "engineering"]


class DraftedDoubt(Stored):
    quote: StoredQuote
    action: OneLine = ""
    priority: str = ""


class DraftedConflict(Stored):
    text: OneLine
    in_source: StoredQuote
    in_doc: StoredQuote


class Draft(Stored):
    names: frozenset[str]  # of the work
    model: OneLine
    is_given: bool = False  # whether its answer came from a file, and not from the server
    points: tuple[StoredQuote, ...] = ()
    doubts: tuple[DraftedDoubt, ...] = ()
    gist: OneLine = ""
    name: OneLine = ""
    words: OneLine = ""
    section: str = ""  # its key
    chain: str = ""
    relation: OneLine = ""
    neighbours: tuple[str, ...] = ()  # the labels of the entries that the relation is to
    kind: IncrementKind | None = None
    reason: OneLine = ""
    ledger: tuple[str, ...] = ()
    conflicts: tuple[DraftedConflict, ...] = ()
    items: tuple[StoredQuote, ...] = ()  # of a note that may be misread: each title, at its line
    cited: tuple[tuple[str, StoredQuote], ...] = ()  # a written part's name, and a line it cites


NO_DRAFT = Draft.model_construct(names=frozenset(), model="")
