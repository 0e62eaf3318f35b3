"""What a rule reports."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Finding:
    """A fault of a brief. An error is proved by the lines named; a warning is only likely."""

    path: str  # `check_brief` fills in the path and the rule
    rule: str
    severity: Literal["error", "warning"]
    lines: tuple[int, ...]  # ascending
    message: str


def error(message: str, *lines: int) -> Finding:
    return Finding("", "", "error", tuple(sorted(set(lines))), message)


def warning(message: str, *lines: int) -> Finding:
    return Finding("", "", "warning", tuple(sorted(set(lines))), message)
