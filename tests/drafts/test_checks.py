"""What of an answer is kept."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from e1tui.drafts.support import unsupported
from e1tui.kb.living.doc import read_with
from e1tui.text.words import WORDS
from tests.drafts.conftest import W
from tests.team import POST, item

DOC = read_with(b"# t\n\n- **PageKeeper** (arXiv:2601.90001): pages\n", "t.md", WORDS)
LINES = "WarmPool (arXiv:2603.90011) cuts latency by 45% and 12.5 GB on H100, 1,200 runs, GPT-4, 7B"


def says(text, *lines, **more):
    return {"text": text, "lines": lines, **more}


@pytest.mark.parametrize(
    "text",
    [
        "WarmPool cuts latency by 45%",
        "The WarmPool-based cache saves 12.5GB in 1200 runs",
        "在 H100 上延迟降低 ４５％，两者互补，是一种第三方缓存",
        "see https://arxiv.org/abs/2603.90011v2",
    ],
)
def test_what_the_lines_have_is_borne_out(text):
    assert unsupported(text, LINES, DOC) == ""


@pytest.mark.parametrize(
    "text",
    [
        *(
            "cuts 45x",
            "changes by -45%",
            "saves >12.5 GB",
            "cuts 4%",
            "saves 12.5 TB",
            "saves 12",
            "a 7M model",
            "on H10",
            "on H1000",
        ),
        *("beats GPT-45", "Google built it", "beats pagekeeper", "runs twice as fast", "on Н100"),
        *(
            "快三倍",
            "省一半",
            "百分之九十",
            "45 万次",
            "出自清华大学",
            "号称“无损缓存”",
            "基于 pytorch",
        ),
        *("see example.org", "ask ada@example.org", "arXiv:2603.90012", "cuts 4\u200b6%"),
    ],
)
def test_what_they_lack_is_not(text):
    assert unsupported(text, LINES, DOC)


PLANTED = st.one_of(
    st.from_regex(r"[1-9][0-9]{0,3}(\.[1-9])?( ?(%|x|×|ms|GB|倍|万))?", fullmatch=True),
    st.from_regex(r"(arXiv:)?2[3-6]0[1-9]\.[0-9]{5}", fullmatch=True),
    st.from_regex(r"https://[a-z]{3,8}\.org/[a-z]{0,5}", fullmatch=True),
    st.from_regex(r"[A-Z][a-z]{0,5}(-?[A-Z0-9][a-z]{1,4})|Q[a-z]{4,8}", fullmatch=True),
).filter(
    lambda planted: (
        planted.replace(" ", "").lower() not in LINES.replace(" ", "").replace(",", "").lower()
    )
)
FRAMES = (
    "{} cuts latency",
    "WarmPool beats {} by 45%",
    "WarmPool 比 {} 更快",
    "延迟降低（{}）",
    "the {}-based one",
)


@given(PLANTED, st.sampled_from(FRAMES))
def test_no_planted_figure_id_or_name_gets_through(planted, frame):
    assert unsupported(frame.format("WarmPool"), LINES, DOC) == ""
    assert unsupported(frame.format(planted), LINES, DOC)


def test_only_the_part_that_fails_is_dropped(noted, answer):
    dropped = answer(
        points=[
            {"line": 4, "text": "WarmPool keeps pages between requests"},
            {"line": 4, "text": "WarmPool halves the bill"},
            {"line": 9, "text": "It orders batches"},
            "a point",
        ],
        gist=says("cuts latency by 45%", 4),
        reason=says("measured on TPUv9", 4),
        kind="method",
        section="§3 Disputes",
        ledger=["o3", "O99"],
        verdict="accept",
    )
    assert dropped == ["points"] * 3 + ["reason", "section", "ledger"]
    shown = noted.json("show", W)
    assert shown["points"] == [
        "WarmPool keeps pages between requests, and cuts latency by 45% on H100."
    ]
    assert shown["gist"] == "cuts latency by 45%"
    assert shown["drafted"] == ["points", "gist", "kind", "ledger"]
    assert (shown["verdict"], shown["status"]) == (None, "absent")


def test_a_figure_must_stand_in_the_lines_that_are_cited(answer):
    assert answer(gist=says("cuts latency by 45%", 5)) == ["gist"]
    assert answer(gist=says("keeps pages")) == ["gist"]
    assert answer(name=says("armpoo", 4)) == answer(name=says("???", 4)) == ["name"]


def test_a_span_is_not_cut_from_its_negation_or_its_digits(noted, answer):
    answer(points=[{"line": 5, "text": "3x faster"}, {"line": 4, "text": "5% on H100"}])
    assert noted.json("show", W)["points"] == [
        "It is not 3x faster than PageKeeper, but it needs 12.5 GB less.",
        "WarmPool keeps pages between requests, and cuts latency by 45% on H100.",
    ]


def test_a_model_adds_doubts_and_takes_none_away(noted, answer):
    doubt = {"line": 6, "text": "Nobody has tried it on more than one node.", "priority": "P0"}
    assert answer(doubts=[{**doubt, "action": "run it on 64 nodes"}]) == ["action"]
    doubts = [(each["line"], each["priority"]) for each in noted.json("show", W)["doubts"]]
    assert doubts == [(9, "P0"), (10, None)]


@pytest.mark.parametrize("words", ["provisional", "as in arXiv:2603.90011 " * 9, "beats SlotWise"])
def test_words_that_would_change_the_entry_are_dropped(noted, answer, words):
    noted.doc.write_text("# s\n\n## Caching\n\nA1 (arXiv:2601.90001) + B2 (arXiv:2601.90002)\n")
    assert answer(words=says(words, 2, 4)) == ["words"]
    assert answer(words=says("keeps pages", 4), name=says("Cache Pool", 1)) == ["name"]
    assert noted.json("show", W)["entry"] == f"WarmPool (arXiv:{W}, keeps pages)"


def test_a_relation_names_entries_that_exist(noted, answer):
    text = "PageKeeper pins pages, while WarmPool shares them"
    assert answer(relation=says(text, 4, entries=["Nonesuch"])) == ["relation"]
    assert answer(relation=says("FairTurn is slower", 4, entries=["PageKeeper"])) == ["relation"]
    assert answer(relation=says(text, 4, entries=["PageKeeper"])) == []
    noted.json("decide", W, "accept")
    assert f"already has PageKeeper (arXiv:2601.90001). {text}. This adds" in noted.brief()


def test_a_conflict_has_both_passages_and_its_flag_names_the_model(noted, answer):
    source = {"line": 4, "text": "WarmPool keeps pages between requests"}
    conflict = {"text": "they keep pages differently", "source": source}
    assert answer(conflicts=[{**conflict, "doc": "pages are evicted"}]) == ["conflicts"]
    assert answer(conflicts=[{**conflict, "doc": "stay on the device"}]) == []
    [hint] = noted.json("show", W)["hints"]
    assert (hint["kind"], [each["line"] for each in hint["passages"]]) == ("conflict", [7, 9])
    noted.json("hint", W, "flag")
    assert "checked against their sources: tiny-1" in noted.brief()


def test_a_note_that_may_be_misread_is_asked_for_its_items(team, answer):
    text = "# Links\n\n- [Moss: Slow Caches](https://arxiv.org/abs/2603.90021)\n\n"
    text += "```\nFern arXiv:2603.90022\n```\n"
    team.write(f"inbox/ada/{team.date}-odd.md", text)
    [request] = team.json("draft", "2603.90021", "--requests")
    assert "6| Fern" in request["messages"][1]["content"]
    items = [{"first": 5, "last": 7, "title": title} for title in ("Fern", "Birch")]
    assert answer("2603.90021", items=items) == ["items"]
    assert team.json("show", "2603.90021")["draft"][0]["items"][0]["line"] == 6


def test_a_post_gets_its_drafted_name_and_words(team, answer):
    team.doc.write_text("# s\n\n## Caching\n\nA1 (arXiv:2601.90001) + B2 (arXiv:2601.90002)\n")
    team.note("ada", POST)
    assert answer(POST[0], name=says("draining a cache", 1), words=says("keeps it warm", 3)) == []
    entry = team.json("show", POST[0])["entry"]
    assert all(part in entry for part in ("draining a cache", "keeps it warm"))
    assert "Notes" not in entry


def test_a_conflict_may_cite_further_lines(answer):
    source = {"line": 4, "text": "WarmPool keeps pages between requests"}
    conflict = {"text": "it frees 12.5 GB", "source": source, "doc": "stay on the device"}
    assert answer(conflicts=[conflict]) == ["conflicts"]
    assert answer(conflicts=[{**conflict, "lines": [5]}]) == []


def test_an_entry_may_be_named_as_the_request_lists_it(noted, answer):
    noted.doc.write_text("# s\n\n## 缓存\n\nAshKV + ElmKV + OakKV 等分页工作\n")
    assert answer(relation=says("与 OakKV 互补", 4, entries=["OakKV 等分页工作"])) == []


def test_a_work_that_shares_its_link_gets_its_words(team, answer):
    link = "https://example.org/p/stacks"
    team.doc.write_text("# s\n\n## Caching\n\nA1 (arXiv:2601.90001) + B2 (arXiv:2601.90002)\n")
    team.note("ada", item("RackRunner", link), item("PodPilot", link))
    assert answer("PodPilot", words=says("keeps it warm", 3)) == []
