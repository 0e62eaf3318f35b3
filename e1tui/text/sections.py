"""The one grammar of section numbers: `§0.5`, `§1.(3)`, `§1.(12)(v)`, however they are spaced."""

import re
from typing import NamedTuple

from e1tui.text.strings import fold

_STEP = r"[(（](?:[0-9０-９]{1,3}|[ivx]{1,5}|[a-z])[)）]"
_STEPS = rf"(?:(?:[.．] ?| )?{_STEP}){{0,5}}"
_DOTTED = r"[0-9０-９]{1,3}(?:[.．][0-9０-９]{1,3}){0,5}"
NUMBER = rf"§ ?{_DOTTED}{_STEPS}"  # for use inside other patterns; it has no group

_REFERENCE = re.compile(rf"({NUMBER})((?:/{_STEP})*)")
# A heading may leave out the §, or give only its own step: `2.7 Title`, `(3) Title`.
_OF_HEADING = re.compile(
    rf"[^\w§(（]*+({NUMBER}|(?![0-9]{{3}}){_DOTTED}{_STEPS}(?=[.、]? |$)|(?:{_STEP})+)"
)


class SectionReference(NamedTuple):
    number: str  # in its normal form
    start: int
    stop: int


def find(text: str) -> list[SectionReference]:
    """The section numbers in `text`, in order. `§1.(2)/(3)` is two, with one place."""
    references = []
    for match in _REFERENCE.finditer(text):
        first = normal(match[1])
        references.append(SectionReference(first, *match.span()))
        for step in match[2].split("/")[1:]:
            sibling = inside(first.rpartition("(")[0], normal(step))
            references.append(SectionReference(sibling, *match.span()))
    return references


def split_heading(heading: str) -> tuple[str, str]:
    """A heading's number in its normal form ("" if it has none), and the rest of it."""
    match = _OF_HEADING.match(heading)
    return (normal(match[1]), heading[match.end() :]) if match else ("", heading)


def normal(number: str) -> str:
    """`§1.(3)` for `§ 1 (3)`, `§1. (3)` or `§１．（３）`."""
    return re.sub(r"(?<=[0-9])\(", ".(", fold(number).replace(" ", ""))


def inside(outer: str, step: str) -> str:
    """The number of the subsection `(3)` of the section `outer`."""
    return normal(outer + step)


def steps(number: str) -> list[str]:
    """`1`, `12` and `v` for `§1.(12)(v)`."""
    return re.findall(r"\w+", number)


def is_within(number: str, outer: str) -> bool:
    """Whether a section is `outer` or one of its subsections. Both are in their normal form."""
    return number == outer or number.startswith((outer + ".", outer + "("))
