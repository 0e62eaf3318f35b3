"""A bundle's members keep their own sections, and a source may give the kind."""

import pytest

from tests.team import SLOT, WARM, item

W, S = "2603.90011", "2603.90012"
CACHING, SCHEDULING = "§1.(1) Caching", "§1.(2) Scheduling"


def homes(team):
    team.ship()
    return [team.status_of(paper)[1] for paper in (W, S)]


@pytest.fixture
def bundle(team):
    team.note("jay", WARM, SLOT)
    team.json("bundle", W, S)
    team.json("decide", W, "accept")


def test_each_member_goes_where_it_would_go_alone(team, bundle):
    assert homes(team) == [CACHING, SCHEDULING]
    assert f"**Suggested section**: {CACHING} + {SCHEDULING}" in team.brief()


@pytest.mark.parametrize("command", [("edit", W), ("decide", W, "accept")])
def test_a_section_for_the_bundle_takes_all_members(team, bundle, command):
    team.json(*command, "--section", SCHEDULING)
    assert homes(team) == [SCHEDULING, SCHEDULING]


@pytest.mark.parametrize("member", ["2", f"arXiv:{S}v2", "slotwise"])
def test_one_member_is_moved(team, bundle, member):
    team.json("edit", W, "--member", member, "--section", CACHING)
    team.json("edit", W, "--member", "1", "--section", SCHEDULING)
    assert homes(team) == [SCHEDULING, CACHING]


def test_an_unknown_member_lists_the_members(team, bundle):
    assert "1 WarmPool; 2 SlotWise" in team.fails("edit", W, "--member", "3", "--section", CACHING)
    assert "needs --section" in team.fails("edit", W, "--member", "1")


@pytest.mark.parametrize(
    ("fields", "card", "kind"),
    [
        ({"type": "release"}, "method", "event"),
        ({"类型": "工程实测"}, "", "engineering"),
        ({"评价": "NET-new 方法学级"}, "", "method"),
        ({}, "critique", "method"),
        ({"type": "arxiv", "comment": "This type of method is an event."}, "systems", None),
    ],
)
def test_the_kind_is_what_a_source_gives(team, fields, card, kind):
    team.note("jay", item(WARM[0], f"arXiv:{W}", **fields), SLOT)
    team.write("organized/paper_cards/7-2603-90011.md", f"# WarmPool\n\n- 形态：{card}\n")
    evening = team.evening()
    assert evening.increment(evening.row(W)).kind == kind


def test_members_keep_their_sections_when_the_bundle_is_split(team, bundle):
    team.json("edit", W, "--member", "1", "--section", SCHEDULING)
    team.json("edit", W, "--member", "2", "--section", CACHING)
    team.json("split", W)
    assert homes(team) == [SCHEDULING, CACHING]
