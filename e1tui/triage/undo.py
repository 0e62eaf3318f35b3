"""Says what an undo took back, or a redo brought back."""

from __future__ import annotations

from e1tui.messages import later, tr
from e1tui.store import events
from e1tui.store.snapshots import StoredCandidate
from e1tui.text.strings import shorten

_DECIDED = {
    "accept": later("accepted {name}"),
    "adjacent": later("marked adjacent {name}"),
    "mention": later("mentioned {name}"),
    "skip": later("skipped {name}"),
    None: later("cleared {name}"),
}
_REGROUPED = {
    "bundle": later("bundled {name}"),
    "merge": later("merged {name}"),
    "split": later("split into {name}"),
    "add": later("added {name}"),
}
_FLAGGED = {"edit": later("edited flag {flag}"), "close": later("closed flag {flag}")}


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
    name = (
        shorten(about[0].title, 50)
        if len(about) == 1
        else tr("{count:candidate|candidates}", count=len(about))
    )
    match action:
        case events.Decided():
            return tr(_DECIDED[action.verdict], name=name)
        case events.Shaped():
            return tr("edited {name}", name=name)
        case events.Regrouped():
            return tr(_REGROUPED[action.how], name=name)
        case events.Flagged():
            return tr(_FLAGGED.get(action.how, later("raised flag {flag}")), flag=action.flag.id)
        case events.Moved():
            return tr("moved an increment to place {position}", position=action.position)
        case events.Muted():
            return (
                tr("muted {name}", name=action.name)
                if action.is_muted
                else tr("unmuted {name}", name=action.name)
            )
        case events.Dismissed():
            return tr("dismissed a hint")
    return tr("wrote the assessment")


def is_retitling(step: list[events.Event]) -> bool:
    """Whether a step is one edit of a candidate, and its flags that followed the new title."""
    follow = all(isinstance(each, events.Flagged) and each.how == "edit" for each in step[1:])
    return isinstance(step[0], events.Shaped) and follow
