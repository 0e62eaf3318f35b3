"""The vocabulary: field labels, markers and section roles, which `[words]` in settings extends."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

Words = Mapping[str, tuple[str, ...]]

_FILE = Path(__file__).parent.parent / "data" / "vocabulary.toml"
WORDS: Words = {
    name: tuple(words) for name, words in tomllib.loads(_FILE.read_text("utf-8")).items()
}


def extended(more: Mapping[str, Sequence[str]]) -> Words:
    """The built-in vocabulary with a team's own words added to its lists."""
    return {name: (*words, *more.get(name, ())) for name, words in WORDS.items()}
