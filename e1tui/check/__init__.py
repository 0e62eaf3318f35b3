"""Rules over an E1 brief, whoever wrote it."""

from e1tui.check.checking import RULES, check_brief
from e1tui.check.finding import Finding

__all__ = ["RULES", "Finding", "check_brief"]
