"""What a step of undo or redo was about, and what it is called."""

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


def describe(step: list[events.Event]) -> str:
    """One step of undo in a few words, in the past tense."""
    action, *others = step
    # An edit of a title, and the edits of the flags that follow it, are one action to the curator.
    is_retitling = isinstance(action, events.Shaped) and all(
        isinstance(other, events.Flagged) and other.how == "edit" for other in others
    )
    is_story = isinstance(action, events.Regrouped) and all(
        isinstance(other, events.Shaped) for other in others
    )
    if others and not (is_retitling or is_story):
        return tr("a batch of {count} actions", count=len(step))
    about = candidates_of(action)
    name = tr("{count:candidate|candidates}", count=len(about))
    if len(about) == 1:
        name = shorten(about[0].title, 50)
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
        case events.Muted(is_muted=True):
            return tr("muted {name}", name=action.name)
        case events.Muted():
            return tr("unmuted {name}", name=action.name)
        case events.Dismissed():
            return tr("dismissed a hint")
    return tr("wrote the assessment")
