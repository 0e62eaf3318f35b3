"""What a rule finds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """A fault of a brief. An error is proved by the lines named; a warning is only likely."""

    path: str = ""  # `check_brief` fills in these two
    rule: str = ""
    severity: Literal["error", "warning"]
    lines: tuple[int, ...]  # ascending
    message: str


def error(message: str, *lines: int) -> Finding:
    return Finding(severity="error", lines=tuple(sorted(set(lines))), message=message)


def warning(message: str, *lines: int) -> Finding:
    return Finding(severity="warning", lines=tuple(sorted(set(lines))), message=message)
