"""What is asked of a patch, and what it does."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from e1tui.kb.living.model import Section, Status
from e1tui.triage.candidates.model import Work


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

    @property
    def status(self) -> Status:
        return "provisional" if self.provisional or self.adjacent else "anchored"


@dataclass(frozen=True, slots=True)
class LedgerEntry:
    """A flag to be filed among the doc's numbered disputes or open questions."""

    kind: Literal["dispute", "question"]
    text: str


@dataclass(frozen=True, slots=True)
class Outcome:
    """What the patch does about one addition."""

    action: Literal["added", "promoted", "kept"]
    section: Section  # where the entry is; one that was there already may be in another section
    lines: tuple[str, ...] = ()  # the new entry, or the promoted clause


@dataclass(frozen=True, slots=True)
class Plan:
    data: bytes  # the whole doc, with the changes in it
    outcomes: tuple[Outcome, ...] = ()
    ledger_numbers: tuple[str, ...] = ()
    version: str | None = None  # the new label
