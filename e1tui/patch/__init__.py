"""The patch: what tonight's decisions change in a living doc, in the doc's own form."""

from e1tui.patch.diff import unified_diff
from e1tui.patch.model import Addition
from e1tui.patch.planning import plan, preview

__all__ = ["Addition", "plan", "preview", "unified_diff"]
