"""The relation, the hand-off, the source list and the page say what is so, and by name."""

import json
import re

import pytest

from e1tui.triage.hints.independence import times_reported
from tests.team import DAY, DOC, POST, SLOT, WARM, item

W, S = "2603.90011", "2603.90012"
CHAIN = """\
# serving

v1.9 · 2026-03-10 05:00

## §1 缓存

缓存已是最密集的子轴。Heron（arXiv:2601.90001）+ MAX + Lark（预备级）+ 缓存复用池 → v1.9 闭合。

## §2 调度

FairTurn（arXiv:2601.90003）+ Plover

## §4 开放问题

- **O3** 跨节点传输会不会收敛到一种协议？
- **O4** 调度器该不该感知显存？
- **O5** 跨节点传输是否要加密（已关闭）
- **O6** WarmPool 的许可证是什么？
"""


def accepted(team, point, doc=CHAIN, *options):
    team.doc.write_text(doc)
    team.note("jay", item(WARM[0], f"arXiv:{W}", point), SLOT)
    team.json("decide", W, "accept", "--section", "§1" if doc == CHAIN else "§1.(1)")
    return team.brief(*options)


def neighbours(team):
    [increment] = json.loads(team.brief("--format", "json"))["increments"]
    return [each["name"] for each in increment["neighbours"]]


def test_what_the_sources_name_comes_first_and_prose_never(team):
    brief = accepted(team, "缓存复用是本主题最密集的方向，比 Lark 和 arXiv:2601.90003 的 max 快 3×")
    assert (
        "v1.9 已锚入 Lark（预备级）、FairTurn（arXiv:2601.90003 · §2 调度）。"
        "本增量补充：缓存复用是本主题最密集的方向"
    ) in brief
    assert "| arXiv:2601.90003 | FairTurn | — | — | v1.9 已锚入 · §2 调度 |" in brief
    assert "**§1 缓存** · v1.9 已覆盖：Heron、MAX、Lark（预备级）、缓存复用池\n" in brief


def test_the_curator_chooses_other_neighbours(team):
    accepted(team, "它比 Lark 快")
    team.json("edit", W, "--neighbour", "plover", "--neighbour", "2601.90001")
    team.doc.write_text(CHAIN.replace("Heron", "Egret"))
    assert neighbours(team) == ["Plover", "Egret"]
    assert "has no entry 'Crane'" in team.fails("edit", W, "--neighbour", "Crane")
    team.json("edit", W, "--neighbour", "none")
    assert "的关系**：本增量补充：它比 Lark 快。涉及台账 O6。\n" in team.brief()
    team.json("edit", W, "--neighbour", "")
    assert neighbours(team)[0] == "Lark"


def test_the_hand_off_has_the_gist_and_further_gains(team):
    points = "\n  - Uses 4 GB\n  - Runs 2.5× faster\n  - Cuts the cost by 30%"
    brief = accepted(team, points, DOC)
    assert f"   - add WarmPool (arXiv:{W}): Runs 2.5× faster; Cuts the cost by 30%\n" in brief


def test_relay_carries_the_open_questions_that_concern_an_increment(team):
    brief = accepted(team, "解决跨节点传输", CHAIN, "--template", "relay")
    assert re.findall(r"(?m)^- \*\*(O\d)\*\* .* → 增量 ①$", brief) == ["O6"]  # O3 only shares words


def test_a_revision_is_called_one(team):
    team.note("jay", item("PageKeeper", "arXiv:2601.90001", "The gain is 2×, not 3×."), SLOT)
    team.json("decide", "2601.90001", "accept")
    team.json("edit", "2601.90001", "--entry", "**PageKeeper** (arXiv:2601.90001): gains 2×")
    brief = team.brief()
    assert "### Increment ① PageKeeper (revision)" in brief
    assert "This revises the entry PageKeeper: The gain is 2×, not 3×." in brief
    assert "   - revise PageKeeper" in brief


def test_a_note_gave_nothing_only_once_all_of_it_is_decided(team):
    team.note("jay", WARM, SLOT, item("PageKeeper", "arXiv:2601.90001"))
    team.json("decide", W, "skip")
    known = "already in the doc: PageKeeper; skipped: WarmPool"
    assert "- 1 note not reviewed to the end\n" in team.brief()
    team.json("decide", S, "mention")
    assert f"-notes.md` → nothing new; listed only: SlotWise; {known}\n" in team.brief()


@pytest.mark.parametrize(
    ("name", "text", "count"),
    [
        ("own.md", f"## 1. WarmPool\n\n- Source: arXiv:{W}\n- Key points: I ran it twice.\n", 2),
        ("top.md", f"1. [58▲] WarmPool — https://arxiv.org/abs/{W}\n2. [9▲] Other\n", 1),
        ("top.md", f"| # | Title | Id | Note |\n|-|-|-|-|\n| 1 | WarmPool | {W} | Caches |\n", 1),
        ("list.json", f'[{{"title": "WarmPool", "id": "{W}", "summary": "It caches."}}]', 1),
        ("rss-lab.md", f"## WarmPool\n\n- Source: arXiv:{W}\n- Summary: It caches.\n", 1),
        ("noon.md", f"## 1. WarmPool\n\n- Source: arXiv:{W}\n- Key points: Via jay, fast.\n", 1),
    ],
)
def test_only_a_write_up_of_ones_own_is_an_independent_report(team, name, text, count):
    team.note("jay", WARM, SLOT)
    team.write(f"inbox/ann/{DAY}-{name}", text)
    candidate = team.evening().row(W).candidate
    assert (len(candidate.authors), times_reported(candidate)) == (2, count)
    team.json("decide", W, "accept")
    assert ("report it independently" in team.brief()) == (count == 2)


def test_the_page_links_ids_and_sources_and_keeps_tables(team):
    table = "\n\n| Setting | Speed |\n|---|---|\n| Cold | 10 ms |\n| Warm | 2 ms |"
    team.note("jay", (WARM[0], WARM[1] + table), POST)
    team.json("decide", W, POST[0], "accept")
    team.json("flag", W, "--text", "See CVE-2026-12345")
    page = team.brief("--format", "html")
    assert f'<a href="https://arxiv.org/abs/{W}">arXiv:{W}</a>' in page
    assert '<a href="https://example.org/draining">' in page
    assert '<a href="https://nvd.nist.gov/vuln/detail/CVE-2026-12345">' in page
    assert "<td>Warm</td><td>2 ms</td>" in page
    assert '<a href="#increment-2">② Notes on draining a cache pool</a>' in page.split("</nav>")[0]
    targets = set(re.findall(r'href="#(.*?)"', page))
    assert {"flag-1", "increment-1"} < targets <= set(re.findall(r' id="(.*?)"', page))


def test_another_topic_reads_the_briefs_table_and_link(team):
    table = "\n\n| Setting | Speed |\n|---|---|\n| Cold | 10 ms |\n| Warm | 2 ms |"
    note = team.note("jay", (POST[0], POST[1] + table), SLOT)
    team.json("decide", POST[0], "accept")
    team.json("export")
    note.unlink()
    team.write("organized/knowledge/other.md", DOC)
    [read] = team.queue("--topic", "other").values()
    assert read["urls"] == ["https://example.org/draining"]
    assert "Warm: Speed 2 ms" in read["points"]
