"""Stories: what is offered as one bundle, and what the bundle then holds."""

import pytest

from tests.team import POST, SLOT, WARM, item

LINK = "https://example.org/p/three-stacks"
REVIEW = f"""\
# Three stacks for serving

- Source: {LINK}

## The stacks

### 1. RackRunner

- It routes each request to the cache that holds its prefix.

### 2. PodPilot

- It scales the pool of servers with the queue.

### 3. WireWay

- It moves pages between servers without a copy.

## On a production trace

| setup | throughput |
|---|---|
| one server | 1.0× |
| all three | 2.7× |
"""
BRIEF = """\
# storage · E1 预消化简报(2026-03-10)

## 二、增量条目

### 增量 ① Warm caches and slack

**要点**:
- The two work together.

**arXiv 号**:arXiv:2603.90011 + arXiv:2603.90012
"""


@pytest.fixture
def review(team):
    team.write(f"inbox/ann/{team.date}-stacks.md", REVIEW)
    return {row["title"]: key for key, row in team.queue().items()}


def test_one_key_bundles_a_post_under_its_title_with_its_shared_table(team, review):
    whole = team.json("bundle", review["WireWay"])
    assert (whole["key"], whole["title"]) == (review["RackRunner"], "Three stacks for serving")
    team.json("decide", whole["key"], "accept")
    brief = team.brief()
    assert all(words in brief for words in ("2.7×", "without a copy", "with the queue", LINK))


def test_one_undo_takes_the_whole_bundle_back(team, review):
    before = team.queue()
    team.json("bundle", review["PodPilot"])
    team.json("undo")
    assert team.queue() == before


def test_a_skipped_member_stays_out(team, review):
    team.json("decide", review["PodPilot"], "skip")
    whole = team.json("bundle", review["WireWay"])
    assert set(team.queue()) == {whole["key"], review["PodPilot"]}


def test_a_story_is_offered_again_only_once_it_is_split(team, review):
    key = team.json("bundle", review["WireWay"])["key"]
    assert "no story" in team.fails("bundle", key)
    assert {row["title"] for row in team.json("split", key)} == set(review)
    assert team.json("bundle", key)["title"] == "Three stacks for serving"


def test_what_another_brief_grouped_stands_together_and_takes_its_heading(team):
    team.note("ann", WARM, POST, SLOT)
    team.write(f"inbox/bob/{team.date}-storage-e1prep.md", BRIEF)
    keys = list(team.queue())
    assert keys.index("2603.90012") == keys.index("2603.90011") + 1
    whole = team.json("bundle", "2603.90012")
    assert whole["title"] == "Warm caches and slack"
    assert whole["ids"] == ["2603.90011", "2603.90012"]


def test_items_that_share_a_link_are_a_story(team):
    team.note("ann", item("RackRunner", LINK), item("PodPilot", LINK), POST)
    assert team.json("bundle", "PodPilot")["title"] == "RackRunner + PodPilot"


def test_a_digest_with_a_link_in_its_header_is_no_story(team):
    note = team.note("ann", WARM, SLOT, POST)
    note.write_text(note.read_text().replace("\n\n", f"\n\n- Source: {LINK}\n\n", 1))
    assert not team.evening().scan.stories
    assert "no story" in team.fails("bundle", "2603.90011")


def test_a_story_is_off_topic_only_as_a_whole(team):
    entries = "".join(f"- **Keeper{n}**: pages of the cache stay warm\n" for n in range(20))
    team.doc.write_text(f"# serving\n\n## Caching\n\n{entries}")
    fruit = "Grasping Ripe Fruit with a Soft Robot Hand in Orchards", "Pears bruise when held."
    team.note("ann", item(fruit[0], LINK, fruit[1]), POST)
    assert team.evening().row(fruit[0]).fold == "off-topic"
    team.note("ann", item(fruit[0], LINK, fruit[1]), item("Keeping the cache warm", LINK))
    assert team.evening().row(fruit[0]).fold is None


def test_a_story_keeps_its_title_and_its_table_when_it_grows(team, review):
    team.note("bob", WARM)
    whole = team.json("bundle", "2603.90011", team.json("bundle", review["WireWay"])["key"])
    assert whole["title"] == "Three stacks for serving"
    team.json("decide", whole["key"], "accept")
    assert "2.7×" in team.brief()


def test_the_members_of_a_post_are_each_found_in_the_doc_afterwards(team, review):
    team.json("decide", review["PodPilot"], "accept")
    team.ship()
    statuses = {row["title"]: row["status"] for row in team.queue("--all").values()}
    assert statuses == {"RackRunner": "absent", "PodPilot": "anchored", "WireWay": "absent"}


def test_a_heading_that_names_more_works_than_the_bundle_has_is_not_its_title(team):
    team.note("ann", WARM, SLOT)
    brief = BRIEF.replace("Warm caches and slack", "WarmPool + SlotWise + a benchmark")
    team.write(f"inbox/bob/{team.date}-storage-e1prep.md", brief)
    assert team.json("bundle", "2603.90012")["title"] == "WarmPool + SlotWise"


def test_the_parts_of_a_post_have_its_credibility_and_give_its_link_once(team):
    text = REVIEW.replace(LINK, f"{LINK}\n- Credibility: 4/5")
    team.write(f"inbox/ann/{team.date}-stacks.md", text)
    team.json("decide", team.json("bundle", "PodPilot")["key"], "accept")
    brief = team.brief()
    assert "**Credibility**: ★★★★" in brief
    [places] = (line for line in brief.split("\n") if "Published at" in line)
    assert places.count(LINK) == 1
