"""The form of a model's answer. Its descriptions are the model's instructions."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict

from e1tui.store.draft import IncrementKind


class _Described(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class SourceSpan(_Described):
    line: int
    text: str
    """Copied from that line to the letter: a whole sentence, clause or table row."""


class DoubtSpan(SourceSpan):
    action: str = ""
    """What to verify, in a few words."""
    priority: Literal["P0", "P1", "P2"] = "P1"
    """P0 if the work's main claim falls with it; P2 if it is minor."""


class CitingText(_Described):
    text: str
    lines: list[int]
    """The lines that bear it out."""


class Comparison(CitingText):
    entries: list[str]
    """The names of the doc's entries that it speaks of."""


class Conflict(_Described):
    text: str
    """What differs, in one sentence."""
    source: SourceSpan
    doc: str
    """The doc's words that say otherwise, copied to the letter."""


class ItemRange(_Described):
    first: int
    last: int
    title: str


class DraftAnswer(_Described):
    points: list[SourceSpan] = []
    """Three to six that stand alone: first what the work is, then its main results. Only what the
    work itself does or finds: no title, background, setup, rating, opinion or doubt."""
    doubts: list[DoubtSpan] = []
    """Go through every line, and give each sentence in which the note's writer doubts this work,
    names a limit of it, or says what is missing, unknown or unverified: under a label, or in
    passing in a summary, a rating, a table or a question, and also if another line says the same.
    Not a neutral fact or finding, the problem that it solves, or how far the writer has read."""
    gist: CitingText | None = None
    """The point that best gives its main result or idea, and no slogan. Keep to that line's own
    words and language."""
    name: CitingText | None = None
    """Its short name, as the doc's entries have one, made only of words in the cited lines."""
    words: CitingText | None = None
    """A whole phrase for beside that name, as short as the entries have. No id, marker or +."""
    section: str = ""
    """The heading of the section that it belongs in, as listed."""
    chain: str = ""
    """One of that section's chains, if it has several."""
    relation: Comparison | None = None
    """One sentence on how it differs from, or completes, up to three near entries."""
    kind: IncrementKind | None = None
    reason: CitingText | None = None
    """Why it is as credible as it is, in a few words."""
    ledger: list[str] = []
    """The labels of the open ledger items that it bears on."""
    conflicts: list[Conflict] = []
    """Where a source and the doc cannot both be right."""
    items: list[ItemRange] = []
    """Only if a whole note is given: each work that it reports, by that note's line numbers."""
