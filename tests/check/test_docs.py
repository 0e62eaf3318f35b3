import re

from e1tui.check import RULES
from e1tui.triage.hints.rules import KINDS
from tests.conftest import ROOT


def test_the_manual_has_a_row_for_every_hint_and_rule():
    hints, rules = (ROOT / "docs/checks.md").read_text().split("## Checking a brief")
    row = re.compile(r"^\| `([a-z-]+)` \| [^|]+ \|$", re.MULTILINE)
    assert sorted(row.findall(hints)) == sorted((*KINDS, "conflict"))
    assert row.findall(rules) == list(RULES)
