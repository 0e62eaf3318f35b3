"""An increment's fields as the texts that the curator edits, and back.

The fields themselves are listed in `store/shape.py`.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from e1tui.errors import Failure
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Section
from e1tui.messages import later, tr
from e1tui.store.shape import FIELDS, Input, Place
from e1tui.text import ids, lists
from e1tui.text.strings import fold, name_key
from e1tui.triage.increments import neighbours
from e1tui.triage.increments.increment import Increment

_STARS = ("1", "2", "3", "4", "5")
_YES, _NO = ("yes", "y", "true", "是"), ("no", "n", "false", "否", "")
_ADJACENT = re.compile(r"\s*[(（](?:adjacent|邻接级?)[)）]\s*$", re.IGNORECASE)


def choices_of(name: str) -> tuple[str, ...]:
    """The texts that a form offers for a field; none if it is typed freely."""
    match FIELDS[name].input:
        case Input.CHOICE:
            return ("", *dict(FIELDS[name].choices))
        case Input.STARS:
            return ("", *_STARS)
        case Input.YES_NO:
            return ("no", "yes")
    return ()


def texts_of(increment: Increment, doc: LivingDoc) -> dict[str, str]:
    """The text of each field, whether the curator set it or it comes from the sources."""
    return {name: _text(field.input, increment.value(name), doc) for name, field in FIELDS.items()}


def _text(kind: Input, value: Any, doc: LivingDoc) -> str:
    if kind is Input.YES_NO:
        return "yes" if value else "no"
    if not value:
        return "none" if kind is Input.ENTRIES and value is not None else ""
    match kind:
        case Input.LINES | Input.ENTRIES:
            return "\n".join(value)
        case Input.SECTION:
            return unique_name(value, doc)
        case Input.SECTIONS:
            return "\n".join(
                unique_name(section, doc) + (" (adjacent)" if is_adjacent else "")
                for section, is_adjacent in value
            )
    return str(value)


def unique_name(section: Section, doc: LivingDoc) -> str:
    """The section's heading, or its line if the doc has that heading twice."""
    is_unique = sum(other.heading == section.heading for other in doc.sections) == 1
    return section.heading if is_unique else f"L{section.line}"


def changes_of(
    texts: Mapping[str, str], doc: LivingDoc, before: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """The values for `Evening.shape`. An empty text gives its field back to the sources.

    A text that is as it was `before` is left out, so that its field goes on following them.
    """
    return {
        name: _value(name, text.strip(), doc)
        for name, text in texts.items()
        if before is None or text.strip() != before[name].strip()
    }


def member_named(increment: Increment, member: str) -> int:
    """The place of the member with that number, id or name."""
    numbered = list(enumerate(increment.candidate.works, 1))
    wanted = {ids.parse(member), name_key(member)}
    numbers = [
        number
        for number, work in numbered
        if member == str(number) or wanted & {*work.aliases, name_key(work.name)}
    ]
    if len(numbers) != 1:
        message = later("{member!r} does not name one member; the members are: {listed}")
        listed = "; ".join(f"{number} {work.name}" for number, work in numbered)
        raise Failure(tr(message, member=member, listed=listed))
    return numbers[0] - 1


def member_placed(increment: Increment, member: str, section: Section) -> dict[str, Any]:
    """The values for `Evening.shape` that move one member."""
    homes = [other.section or section for other in increment.members]
    homes[member_named(increment, member)] = section
    return {"section": Place.of(homes[0]), "member_sections": tuple(map(Place.of, homes))}


def without_bullet(line: str) -> str:
    """A typed line without its `-` or `•`. Other list markers may be meant: `+ 3%`, `1. place`."""
    line, marker = line.strip(), lists.marker(line)
    if marker and marker.sign in ("-", *lists.BULLETS):
        return line.removeprefix(marker.sign).strip()
    return line


def _value(name: str, text: str, doc: LivingDoc) -> object:
    field, folded = FIELDS[name], fold(text)
    lines = [without_bullet(line) for line in text.split("\n") if line.strip()]
    match field.input:
        case Input.SECTIONS:
            return tuple(
                Place.of(doc.section(_ADJACENT.sub("", line)), bool(_ADJACENT.search(line)))
                for line in lines
            )
        case Input.YES_NO:
            if folded not in _YES + _NO:
                raise Failure(tr("{name}: {text!r} is neither yes nor no", name=name, text=text))
            return folded in _YES
        case _ if not text:
            return None
        case Input.SECTION:
            return Place.of(doc.section(text))
        case Input.CHOICE:
            for choice, house_word in field.choices:
                if folded in (choice, house_word):
                    return choice
            choices = tr(field.help)
            raise Failure(
                tr("{name}: {text!r} is none of {choices}", name=name, text=text, choices=choices)
            )
        case Input.STARS:
            stars = str(text.count("★") + text.count("⭐") or folded)
            if stars not in _STARS:
                raise Failure(
                    tr("{name}: {text!r} is not a number from 1 to 5", name=name, text=text)
                )
            return int(stars)
        case Input.LINES:
            return tuple(lines)
        case Input.ENTRIES:
            named = () if folded in ("none", "无") else lines
            return tuple(dict.fromkeys(neighbours.chosen(line, doc) for line in named))
    return text
