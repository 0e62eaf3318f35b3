import re

from e1tui.check import RULES
from e1tui.triage.hints.rules import KINDS
from tests.conftest import ROOT


def test_one_table_has_every_hint_and_rule_with_an_example():
    page = (ROOT / "docs/checks.md").read_text()
    rows = re.findall(r"^\| `([a-z-]+)` \| ([^|]+) \| [^|]+ \| [^|]+ \|$", page, re.MULTILINE)
    assert sorted(name for name, gives in rows if gives == "hint") == sorted(KINDS)
    assert [name for name, gives in rows if gives != "hint"] == list(RULES)
