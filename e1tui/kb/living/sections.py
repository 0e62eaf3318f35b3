"""Finding a section: by what someone types, by its key in an older doc, or in a free text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from e1tui.errors import Failure
from e1tui.kb.living.model import Section
from e1tui.messages import later, tr
from e1tui.text import lists
from e1tui.text import sections as numbers
from e1tui.text.sections import steps
from e1tui.text.strings import fold, name_key
from e1tui.text.words import word_list

_OTHER_DOC = re.compile(r"([\w-]+)\.md\b")
# Of a section's entries: `Memory (12)`, `记忆 — 12 篇`.
_COUNT = re.compile(
    r"(?<![\w.])[0-9]{1,3}(?=[)）\]]| ?(?:[篇件项个条]|paper|work|entries|publication))"
)


@lru_cache(maxsize=1024)
def name_of(heading: str) -> str:
    """A heading without its number, its ornaments and what it has in brackets."""
    number, rest = numbers.split_heading(heading)
    is_figure = number[:1].isdigit() and not rest  # `24.05` is all the name that it has
    name = re.sub(r"^[^\w§(]+", "", fold(heading)) if is_figure or not number else fold(rest)
    name = re.sub(rf"^(?:[0-9]\ufe0f?\u20e3|[{lists.HAN_DIGITS}]+、)|\([^()]*\)", "", name)
    return " ".join(re.sub(r"^\W+|[^\w+#]+$", "", name[:200]).split())


def named(sections: Sequence[Section], spec: str, path: str) -> Section:
    """The one section that `§1.(3)`, `1.3`, a heading's text or `L41` means."""
    choices = _matching(sections, spec.strip().lstrip("# "))
    if len(choices) == 1:
        return choices[0]
    message = later("section {spec!r} is ambiguous in {path}; choose one of {sections}")
    if not choices:
        message = later("no section {spec!r} in {path}; try {sections}")
        by_name = {name_of(section.heading): section for section in sections}
        choices = [by_name[name] for name in get_close_matches(name_of(spec), by_name, 5, 0.5)]
        choices = choices or [section for section in sections if section.target]
    listed = [f"L{section.line} ({section.heading})" for section in choices]
    if len(listed) > 6:
        listed[6:] = ["…"]
    raise Failure(tr(message, spec=spec, path=path, sections=", ".join(listed)))


def _matching(sections: Sequence[Section], spec: str) -> list[Section]:
    """The sections that fit `spec` by the strictest test that any section passes."""
    on_line = [section for section in sections if fold(spec) == f"l{section.line}"]
    return on_line[-1:] or next(filter(None, _passing(sections, _fits, spec)), [])


def _fits(section: Section, spec: str) -> tuple[bool, ...]:
    """The ways in which a typed text may mean a section, the strictest first."""
    number, rest = numbers.split_heading(spec)
    name, key = name_key(name_of(spec)) if name_key(rest) else "", name_key(spec)
    has_name = name_key(name_of(section.heading)) == name
    if not number:
        return (
            section.heading == spec,
            name_key(section.heading) == key != "",
            has_name and name != "",
            len(name) > 1 and name_of(spec) in fold(section.heading),
        )
    # `(3) KV Cache` is how the doc itself may write §1.(3) KV Cache.
    is_last_step = number.startswith("(") and section.number.endswith(number)
    return (
        section.heading == spec,
        is_last_step and (has_name or not name),
        not name and section.number.lstrip("§") == number.lstrip("§"),
        name != "" and name_key(section.heading) == key,
        steps(section.number) == steps(number),
    )


def _passing(
    sections: Sequence[Section], tests: Callable[[Section, str], tuple[bool, ...]], text: str
) -> Iterator[list[Section]]:
    """For each of the tests in turn, the sections that pass it."""
    results = [tests(section, text) for section in sections]
    for passed in zip(*results, strict=True):
        yield list(compress(sections, passed))


class SectionKey(NamedTuple):
    """The parts of `Section.key`. `keyed` goes by whichever of them still hold."""

    path: str  # the names of the section and of those above it
    number: str
    turn: str  # among sections of one path, from 1; with a `+` if another section has its name

    def __str__(self) -> str:
        return f"{self.path} |{self.number}|{self.turn}"

    @classmethod
    def of(cls, key: str) -> SectionKey:
        *_, path, number, turn = ["", "", *key.rsplit("|", 2)]
        return cls(path[:-1], number, turn)

    @property
    def name(self) -> str:
        return self.path.rpartition(" › ")[2]


def keyed(sections: Sequence[Section], key: str) -> Section | None:
    """The section that had `key`, though it was since moved, renumbered or reworded."""
    for section in sections:
        if section.key == key:
            return section
    for fitting in _passing([section for section in sections if section.key], _changes, key):
        if len(fitting) == 1:
            return fitting[0]
    # A paper's heading may have been chosen for a section. Its category holds it.
    for section in sections:
        for entry in section.entries:
            if entry.passage.is_paper and name_of(entry.text) == SectionKey.of(key).name:
                return section
    return None


def _changes(section: Section, key: str) -> tuple[bool, ...]:
    """The ways in which a section may have changed since it had `key`, the surest first."""
    old, new = SectionKey.of(key), SectionKey.of(section.key)
    has_number = new.number == old.number != ""
    was_unique = old.turn == "1"  # no other section had its name
    moved = has_number and new.name == old.name
    renumbered = new.path == old.path and new.turn.rstrip("+") == old.turn.rstrip("+")
    regrouped = was_unique and new.name == old.name
    respelled = was_unique and name_key(new.path) == name_key(old.path) != ""
    recounted = was_unique and _COUNT.sub("", old.path) == _COUNT.sub("", new.path)
    # The name must still be alike, since a number may have passed to another subject.
    is_part = new.name in old.name or old.name in new.name
    reworded = has_number and (is_part or bool(get_close_matches(new.name, [old.name], 1, 0.4)))
    is_longer = len(old.name) > 3 and new.path.startswith(old.path)
    extended = is_longer and " › " not in new.path[len(old.path) :]
    return moved, renumbered, regrouped, respelled, recounted, reworded, extended


def in_text(sections: Sequence[Section], text: str, topic: str) -> list[Section]:
    """The sections that a text such as a 建议归入 field names for this topic, in order."""
    about_topic, *pieces = _OTHER_DOC.split(text)
    for file, piece in zip(pieces[::2], pieces[1::2], strict=True):
        if _is_of(file, topic):
            about_topic += f" + {piece}"
    cited = numbers.find(about_topic)
    if not cited:
        return _by_name(sections, fold(about_topic))
    by_steps = {tuple(steps(section.number)): section for section in reversed(sections)}
    chosen = {}
    for reference in cited:
        path = tuple(steps(reference.number))
        # §1.(12)(v) may be a part of §1.(12) that has no heading.
        while len(path) > 2 and path not in by_steps:
            path = path[:-1]
        if path in by_steps:
            chosen[path] = by_steps[path]
    return list(chosen.values())


def _is_of(file: str, topic: str) -> bool:
    """Whether a file is the topic's doc. Chinese may touch its name: 归入inference.md."""
    before, name, after = fold(file).rpartition(fold(topic))
    return bool(name) and not after and (not before or not before[-1].isascii())


def _by_name(sections: Sequence[Section], text: str) -> list[Section]:
    """The target sections whose names stand in `text`, in the order of the text."""
    by_position = {}
    for section in sorted(sections, key=lambda section: -len(name_of(section.heading))):
        name = name_of(section.heading)
        if not section.target or len(name) < 2 or name not in text:
            continue
        if match := word_list((name,)).search(text):
            by_position[match.start()] = section
            text = text.replace(name, " " * len(name))
    return [by_position[position] for position in sorted(by_position)]
