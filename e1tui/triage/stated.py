"""The facts that the sources state about a work, for its entry."""

from collections.abc import Sequence

from e1tui.kb.candidates import Source

_FACTS = ("authors", "published", "venue", "code", "project", "summary")


def stated_by(sources: Sequence[Source]) -> dict[str, str]:
    """Each fact as the best source that has it gives it; empty where none does."""
    return {
        fact: next(filter(None, (getattr(source.item, fact) for source in sources)), "")
        for fact in _FACTS
    }
