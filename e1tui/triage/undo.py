"""Says what an undo took back, or a redo brought back."""

from __future__ import annotations

from e1tui.text.strings import shorten
from e1tui.triage.store import events
from e1tui.triage.store.snapshots import StoredCandidate

_REGROUPED = {"bundle": "bundled", "merge": "merged", "split": "split into", "add": "added"}


def candidates_of(action: events.Event) -> list[StoredCandidate]:
    """The candidates that an action was about."""
    match action:
        case events.Decided():
            return [subject.candidate for subject in action.subjects]
        case events.Regrouped():
            return [decision.subject.candidate for decision in action.new]
        case events.Shaped() | events.Flagged() if action.subject:
            return [action.subject.candidate]
    return []


def describe(action: events.Event) -> str:
    """An action in a few words, in the past tense."""
    about = candidates_of(action)
    name = shorten(about[0].title, 50) if len(about) == 1 else f"{len(about)} candidates"
    match action:
        case events.Decided():
            return f"{events.PAST_TENSE[action.verdict]} {name}"
        case events.Shaped():
            return f"edited {name}"
        case events.Regrouped():
            return f"{_REGROUPED[action.how]} {name}"
        case events.Flagged():
            verb = {"edit": "edited", "close": "closed"}.get(action.how, "raised")
            return f"{verb} flag {action.flag.id}"
        case events.Moved():
            return f"moved an increment to place {action.position}"
        case events.Muted():
            return f"muted {action.name}" if action.is_muted else f"unmuted {action.name}"
        case events.Dismissed():
            return "dismissed a hint"
    return "wrote the assessment"


def is_retitling(step: list[events.Event]) -> bool:
    """Whether a step is one edit of a candidate, and its flags that followed the new title."""
    follow = all(isinstance(each, events.Flagged) and each.how == "edit" for each in step[1:])
    return isinstance(step[0], events.Shaped) and follow
