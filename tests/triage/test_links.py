"""A link is shown and written as its source spells it, and compared by its normal form."""

import json

from e1tui.kb.candidates import Source
from e1tui.kb.notes.model import Item
from e1tui.triage.candidates.merge import merge

SPELLED = "https://www.a.example/x/?utm_source=y"
FRONT_PAGE = "https://pool.example/"


def merged(*items):
    sources = [Source("n.md", "jay", Item(1, 1, title, links=links)) for title, *links in items]
    return merge(sources, {})


def test_several_spellings_of_a_page_are_one_link():
    [candidate] = merged(("One", SPELLED), ("Two", "https://a.example/x#top"))
    assert (candidate.links, candidate.urls) == ((SPELLED,), ("https://a.example/x",))
    assert candidate.key == merged(("Three", "https://a.example/x"))[0].key


def test_a_front_page_merges_nothing_and_gives_way_to_a_page():
    one, two = merged(("One", FRONT_PAGE), ("Two", FRONT_PAGE, SPELLED))
    assert (one.works[0].link, one.urls, two.works[0].link) == (FRONT_PAGE, (), SPELLED)


def test_the_spelling_reaches_the_brief_and_the_doc(team):
    key = team.json("add", f"({SPELLED})", "--title", "A post")["key"]
    assert team.json("decide", "a.example/x", "accept", "--section", "§1.(1)")["urls"] == [SPELLED]
    team.json("flag", key, "--text", "Unread")
    assert SPELLED in team.run("show", key).out
    brief = json.loads(team.brief("--format", "json"))
    assert brief["increments"][0]["works"][0]["url"] == SPELLED
    assert brief["flags"][0]["about"] == [SPELLED]
    team.json("apply")
    assert SPELLED in team.doc.read_text()
    assert team.status_of("https://a.example/x")[0] == "anchored"


def test_a_front_page_is_written_but_gives_no_status(team):
    team.json("add", f"PoolKit {FRONT_PAGE}")
    team.json("decide", FRONT_PAGE, "accept", "--section", "§1.(1)")
    team.ship()
    assert f"- **PoolKit** ({FRONT_PAGE})" in team.doc.read_text()
    other = team.json("add", f"Lanternfish {FRONT_PAGE}")
    assert (other["title"], other["status"]) == ("Lanternfish", "absent")


def test_the_markdown_brief_keeps_every_link_whole(team):
    link = "https://a.example/_posts/量化_v2_/~~x"
    key = team.json("add", link, "--title", "A post")["key"]
    team.json("decide", key, "accept", "--section", "§1.(1)")
    team.json("flag", key, "--text", f"{link}/more")
    brief = team.brief()
    assert f"<{link}/more>" in brief
    assert brief.count("a.example/") == brief.count(f"<{link}")
