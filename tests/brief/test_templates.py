"""One set of templates serves both languages, and a team's own template may build on it."""

import re
from string import Formatter

import pytest

from tests.conftest import ROOT
from tests.messages.source import catalogue
from tests.team import WARM

FOLDER = ROOT / "e1tui" / "brief" / "templates"
# Every block of parts.j2 that the first release had, called as its templates called them.
OWN = """\
{% set FLAG = "Doubt" %}{% set t = "mine" %}
{% import "parts.j2" as p with context %}
{{ p.count() }} {{ p.id_list("arxiv") }} {{ p.id_lines() }} {{ p.baseline() }} {{ p.BASE }}
{{ p.sources_read() }} {{ p.plural(2, "cat") }} {{ p.numbered("no.", [1, 2]) }}
{{ p.marks(increments[0]) }} {{ p.fields(increments[0], "good") }} {{ p.KINDS.event }}
{{ p.state(works[0]) }} {{ p.named(works[0]) }} {{ p.standing(works[0]) }} {{ p.to_do(works[0]) }}
{{ p.flag_list("") }} {{ p.flag_list("", "What", "Do") }} {{ p.urgency(flags[0]) }}
{{ p.step_line(hand_off[0], works) }} {{ p.open_flags() }} {{ p.signature() }}
{{ p.STATUS.anchored }} {{ p.OTHER_IDS.doi }}
"""


def test_every_phrase_has_its_chinese_with_the_same_values():
    chinese = catalogue("brief")
    texts = (path.read_text() for path in FOLDER.glob("*.j2"))
    assert {found for text in texts for found in re.findall(r'\bt\("(.*?)"', text)} == set(chinese)

    def values(phrase):
        return sorted(name for _, name, _, _ in Formatter().parse(phrase) if name is not None)

    assert [phrase for phrase in chinese if values(phrase) != values(chinese[phrase])] == []


@pytest.mark.parametrize(
    ("language", "template", "said"),
    [
        ("en", OWN, "1 increment (below the target of 3-8) 1 = arXiv:2603.90011 (WarmPool)"),
        ("zh", OWN, "**What**：A doubt"),
        ("zh", '{% extends "standard.md.j2" %}', "### 增量 ① WarmPool"),
        ("en", '{% include "relay.md.j2" %}\nOurs', "1 increment + 1 arXiv id\nOurs"),
        ("en", '{% set language = "zh" %}{% include "relay.md.j2" %}', "### 矛盾 ① ⚠️ WarmPool"),
    ],
)
def test_a_teams_template_builds_on_ours(team, language, template, said):
    team.note("jay", WARM)
    team.write("own.j2", template)
    team.write("e1tui.toml", f'language = "{language}"\n[brief]\ntemplate = "own.j2"')
    team.json("decide", "2603.90011", "accept")
    team.json("flag", "2603.90011", "--text", "A doubt")
    assert said in team.brief()
