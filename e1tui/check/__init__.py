"""Rules over an E1 brief, whoever wrote it, and over a living doc."""

from e1tui.check.checking import RULES, check_brief, check_doc
from e1tui.check.findings import Finding
from e1tui.check.living_doc import CheckedDoc

__all__ = ["RULES", "CheckedDoc", "Finding", "check_brief", "check_doc"]
