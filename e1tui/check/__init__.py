"""Rules over an E1 brief, whoever wrote it."""

from e1tui.check.checked_brief import Finding
from e1tui.check.checking import RULES, check_brief

__all__ = ["RULES", "Finding", "check_brief"]
