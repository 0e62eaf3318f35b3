"""The vocabulary: field labels, markers and section roles, which `[words]` in settings extends."""

from collections.abc import Mapping, Sequence

from e1tui.text.vocabulary import briefs, entries, hints, living, notes, points, routing

Words = Mapping[str, tuple[str, ...]]

WORDS: Words = (
    notes.WORDS
    | points.WORDS
    | living.WORDS
    | entries.WORDS
    | briefs.WORDS
    | hints.WORDS
    | routing.WORDS
)


def extended(more: Mapping[str, Sequence[str]]) -> Words:
    """The built-in vocabulary with a team's own words added to its lists."""
    return {name: (*words, *more.get(name, ())) for name, words in WORDS.items()}
