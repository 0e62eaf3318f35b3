"""Finding a section: by what someone types, by its key in an older doc, or in a free text."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from e1tui.errors import Failure
from e1tui.kb.living.model import Section
from e1tui.messages import tr
from e1tui.text import lists
from e1tui.text import sections as numbers
from e1tui.text.sections import steps
from e1tui.text.strings import fold, name_key

_OTHER_DOC = re.compile(r"([\w-]+)\.md\b")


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
    found = _matching(sections, spec.strip().lstrip("# "))
    if len(found) == 1:
        return found[0]
    if found:
        raise Failure(
            tr(
                "section {spec!r} is ambiguous in {path}; choose one of {sections}",
                spec=spec,
                path=path,
                sections=_listed(found),
            )
        )
    by_name = {name_of(section.heading): section for section in sections}
    near = [by_name[name] for name in get_close_matches(name_of(spec), by_name, 5, 0.5)]
    choices = near or [section for section in sections if section.target]
    raise Failure(
        tr(
            "no section {spec!r} in {path}; try {sections}",
            spec=spec,
            path=path,
            sections=_listed(choices),
        )
    )


def _matching(sections: Sequence[Section], spec: str) -> list[Section]:
    """The sections that fit `spec` by the strictest test that any section passes."""
    if line := re.fullmatch(r"l([0-9]{1,9})", fold(spec)):
        on_line = [section for section in sections if section.line == int(line[1])]
        if on_line:
            return on_line[-1:]
    number, rest = numbers.split_heading(spec)
    name, key = name_key(name_of(spec)) if name_key(rest) else "", name_key(spec)

    def has_name(section: Section) -> bool:
        return name_key(name_of(section.heading)) == name

    def has_last_step(section: Section) -> bool:
        """`(3) KV Cache` is how the doc itself may write §1.(3) KV Cache."""
        is_step = number.startswith("(") and section.number.endswith(number)
        return is_step and (not name or has_name(section))

    tests: list[Callable[[Section], object]] = [lambda section: section.heading == spec]
    if number:
        tests += [
            has_last_step,
            lambda section: not name and section.number.lstrip("§") == number.lstrip("§"),
            lambda section: name and name_key(section.heading) == key,
            lambda section: steps(section.number) == steps(number),
        ]
    else:
        tests += [
            lambda section: key and name_key(section.heading) == key,
            lambda section: name and has_name(section),
            lambda section: len(name) > 1 and name_of(spec) in fold(section.heading),
        ]
    fitting = ([section for section in sections if fits(section)] for fits in tests)
    return next(filter(None, fitting), [])


def _listed(sections: Sequence[Section]) -> str:
    shown = ", ".join(f"L{section.line} ({section.heading})" for section in sections[:6])
    return shown + (", …" if len(sections) > 6 else "")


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
    old = SectionKey.of(key)
    known = [(section, SectionKey.of(section.key)) for section in sections if section.key]
    for rule in _CHANGES:
        found = [section for section, new in known if rule(old, new)]
        if len(found) == 1:
            return found[0]
    # A paper's heading may have been chosen for a section. Its category holds it.
    papers = ((one, entry) for one in sections for entry in one.entries if entry.passage.is_paper)
    return next((one for one, entry in papers if name_of(entry.text) == old.name), None)


def _was_moved(old: SectionKey, new: SectionKey) -> bool:
    return bool(old.number) and (new.number, new.name) == (old.number, old.name)


def _was_renumbered(old: SectionKey, new: SectionKey) -> bool:
    return new.path == old.path and new.turn.rstrip("+") == old.turn.rstrip("+")


def _is_unique(old: SectionKey, new: SectionKey) -> bool:
    """No other section had its name."""
    return old.turn == "1" and new.name == old.name


def _was_respelled(old: SectionKey, new: SectionKey) -> bool:
    """Only its punctuation or its markup is another."""
    return old.turn == "1" and name_key(new.path) == name_key(old.path) != ""


def _was_recounted(old: SectionKey, new: SectionKey) -> bool:
    """Only a count of its entries is another, as in `Memory (12)` or `记忆 — 12 篇`."""
    count = r"(?<![\w.])[0-9]{1,3}(?=[)）\]]| ?(?:[篇件项个条]|paper|work|entries|publication))"
    return old.turn == "1" and re.sub(count, "", old.path) == re.sub(count, "", new.path)


def _was_reworded(old: SectionKey, new: SectionKey) -> bool:
    """The name must still be alike, since a number may have passed to another subject."""
    if not old.number or new.number != old.number:
        return False
    is_part = new.name in old.name or old.name in new.name
    return is_part or bool(get_close_matches(new.name, [old.name], 1, 0.4))


def _was_extended(old: SectionKey, new: SectionKey) -> bool:
    """Words were added to the end of its name."""
    is_longer = len(old.name) > 3 and new.path.startswith(old.path)
    return is_longer and " › " not in new.path[len(old.path) :]


# The ways in which a section can change and stay the same one, the surest first.
_CHANGES = (
    _was_moved,
    _was_renumbered,
    _is_unique,
    _was_respelled,
    _was_recounted,
    _was_reworded,
    _was_extended,
)


def in_text(sections: Sequence[Section], text: str, topic: str) -> list[Section]:
    """The sections that a text such as a 建议归入 field names for this topic, in order."""
    pieces = _OTHER_DOC.split(text)
    owners = [topic, *pieces[1::2]]
    own = " + ".join(
        piece for owner, piece in zip(owners, pieces[::2], strict=True) if _is_of(owner, topic)
    )
    if cited := numbers.find(own):
        found = [_numbered(sections, steps(one.number)) for one in cited]
    else:
        found = [*_by_name(sections, fold(own))]
    return list({section.key: section for section in found if section}.values())


def _numbered(sections: Sequence[Section], path: list[str]) -> Section | None:
    """§1.(12)(v) may be a part of §1.(12) that has no heading."""
    found = next((one for one in sections if steps(one.number) == path), None)
    return found or (_numbered(sections, path[:-1]) if len(path) > 2 else None)


def _is_of(file: str, topic: str) -> bool:
    """Chinese may touch the name of the file: 归入inference.md."""
    return re.search(rf"(?<![a-z0-9_-]){re.escape(fold(topic))}$", fold(file)) is not None


def _by_name(sections: Sequence[Section], text: str) -> list[Section]:
    """The target sections whose names stand in `text`, in the order of the text."""
    found = []
    names = [(name_of(section.heading), section) for section in sections if section.target]
    for name, section in sorted(names, key=lambda pair: -len(pair[0])):
        if len(name) < 2 or name not in text:
            continue
        if match := re.search(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", text):
            found.append((match.start(), section))
            text = text.replace(name, " " * len(name))
    return [section for _, section in sorted(found, key=lambda pair: pair[0])]
