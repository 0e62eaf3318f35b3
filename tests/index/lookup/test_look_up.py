import pytest

from e1tui.index import reading
from e1tui.index.index import Index
from e1tui.index.lookup import look_up
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.living.doc import read_doc
from e1tui.kb.location import locate
from e1tui.text import ids
from tests.index.small_kb import DOC, NOTE, OLD_NOTE, card, index_of, make, note, write


@pytest.fixture
def root(tmp_path):
    return make(tmp_path / "kb")


def ask(root, query, topic="serving", warn=None):
    [answer] = look_up(locate(str(root)), [query], topic, warn)
    return answer


def mentioned_in(answer):
    return [mention["path"] for mention in answer["mentions"]]


def test_the_whole_answer(root):
    clause = "PagePal: Paging for Caches (arXiv:2609.10001)"
    hit = {"section": "Caches", "line": 7, "text": clause, "match": "id"}
    assert ask(root, "https://arxiv.org/pdf/2609.10001v2.pdf", None) == {
        "query": "https://arxiv.org/pdf/2609.10001v2.pdf",
        "id": "2609.10001",
        "title": "PagePal: Paging for Caches",
        "docs": [
            {"topic": "agents", "status": "absent", "adjacent": False, "hits": []},
            {"topic": "serving", "status": "anchored", "adjacent": False, "hits": [hit]},
        ],
        "card": {
            "path": "organized/paper_cards/11-2609-10001.md",
            "number": 11,
            "class": "llm-infra",
        },
        "mentions": [
            {"path": "inbox/tom/2026-09-15-0800-daily.md", "line": 10},
            {"path": OLD_NOTE, "line": 5},
        ],
        "near": [],
        "similar": [],
    }


@pytest.mark.parametrize(
    ("query", "identifier", "status", "match"),
    [
        ("2609.10002", "2609.10002", "provisional", "id"),
        ("2609.10003", "2609.10003", "mentioned", "id"),
        ("2609.10004", "2609.10004", "anchored", "name"),  # by the title on its card
        ("2607.10005", "2607.10005", "anchored", "name"),  # by the title in a note
        ("2609.10006", "2609.10006", "absent", None),
        ("2609.20001", "2609.20001", "absent", None),  # in another topic's doc
        ("http://www.example.org/lantern/", "http://example.org/lantern", "anchored", "id"),
        ("pagepal", "2609.10001", "anchored", "name"),
        ("ＴｉｅｒＫＶ", "2609.10002", "provisional", "name"),
        ("NameOnly", "2609.10004", "anchored", "name"),
        ("FreshIdea", "2609.10006", "absent", None),
        ("Lantern", None, "anchored", "name"),
        ("Page", None, "absent", None),
        ("%", None, "absent", None),
        ("bad \udcff bytes", None, "absent", None),
    ],
)
def test_status_by_id_and_by_name(root, query, identifier, status, match):
    answer = ask(root, query)
    [doc] = answer["docs"]
    assert (answer["id"], doc["status"]) == (identifier, status)
    assert next((hit["match"] for hit in doc["hits"]), None) == match


def test_a_name_finds_an_entry_that_has_only_its_id(root):
    write(root, DOC, "# Serving\n\n## Caches\n\n- 一篇新论文（arXiv:2609.10006）\n")
    assert ask(root, "FreshIdea")["docs"][0]["status"] == "anchored"


def test_a_name_of_two_papers_has_no_id_and_offers_both(root):
    write(root, "organized/paper_cards/21-2609-30001.md", card("Twin: Of Caches"))
    write(root, "organized/paper_cards/22-2609-30002.md", card("Twin: Of Agents"))
    answer = ask(root, "Twin")
    assert (answer["id"], answer["card"]) == (None, None)
    assert answer["similar"] == ["Twin: Of Caches", "Twin: Of Agents"]


@pytest.mark.parametrize(
    ("query", "near", "similar"),
    [
        ("2609.20002", ["2609.10002", "2609.20001"], []),
        ("2609.10040", ["2609.10004"], []),  # a swap; known by its card
        ("2607.10015", ["2607.10005"], []),  # known from a note
        ("2609.10007", [], []),  # it is known itself
        ("2501.55555", [], []),
        ("PagPal", [], ["PagePal"]),
        ("three tiers", [], ["TierKV: Three Tiers"]),
        ("Zebra", [], []),
    ],
)
def test_did_you_mean(root, query, near, similar):
    answer = ask(root, query, None)
    assert (answer["near"], answer["similar"]) == (near, similar)


def test_many_unknown_ids_at_once_have_the_same_neighbours(root):
    kb = locate(str(root))
    queries = [f"{month}.{n}" for month in ("2607", "2609") for n in range(10_000, 10_045)]
    together = [answer["near"] for answer in look_up(kb, queries)]
    in_parts = [a["near"] for at in (0, 30, 60) for a in look_up(kb, queries[at : at + 30])]
    assert together == in_parts
    assert ["2607.10005"] in together


def test_mentions_are_the_newest_twenty(root):
    for day in range(1, 26):
        write(root, f"inbox/{'ab'[day % 2]}/2026-07-{day:02}-x.md", "See arXiv:2607.30001.\n" * 2)
    found = mentioned_in(ask(root, "2607.30001"))
    assert [int(path[-7:-5]) for path in found] == list(range(25, 5, -1))


def test_a_name_is_mentioned_only_as_a_whole_word(root):
    write(root, "inbox/a/2026-09-01-no.md", "A transaction, and SAC-2.\n")
    write(root, "inbox/a/2026-09-02-yes.md", "A transaction.\n\n对比sac的结果\n".encode("gb18030"))
    assert ask(root, "SAC")["mentions"] == [{"path": "inbox/a/2026-09-02-yes.md", "line": 3}]
    assert ask(root, "对比")["mentions"] == [{"path": "inbox/a/2026-09-02-yes.md", "line": 3}]


def test_a_doc_that_cannot_be_read_knows_nothing(root):
    write(root, DOC, b"\x89PNG\0\0\0\xff\xfe")
    warnings = []
    assert ask(root, "2609.10001", warn=warnings.append)["docs"][0]["status"] == "unknown"
    assert warnings == [
        f"cannot read {DOC}: not text in an encoding that can be told; save it as UTF-8"
    ]


def test_with_no_index_all_files_are_read_and_a_long_wait_is_announced_once(
    root, e1tui, monkeypatch
):
    monkeypatch.setattr("e1tui.index.lookup._ANNOUNCED_FILES", 4)
    first, second = (e1tui("lookup", "--kb", root, "--json", "2607.10005") for _ in range(2))
    assert mentioned_in(first.json[0]) == [OLD_NOTE]
    assert (first.err, second.err) == ("e1tui: indexing 5 files; later lookups are quick\n", "")


def test_an_old_note_is_parsed_when_its_title_is_needed(root, monkeypatch):
    monkeypatch.setattr("e1tui.index.database.RECENT_NOTES", 1)
    write(
        root,
        "inbox/a/2026-07-01-cites.md",
        note(("2609.30001", "Alpha")) + "  Unlike 2607.10005.\n",
    )
    index_of(root).update()
    answer = ask(root, "2607.10005")
    assert answer["title"] == "OldFriend: Known from an Old Note"
    assert answer["docs"][0]["status"] == "anchored"


def test_later_notes_that_cite_an_old_paper_are_not_parsed_for_its_title(root, monkeypatch):
    monkeypatch.setattr("e1tui.index.database.RECENT_NOTES", 1)
    for day in range(10, 20):
        write(root, f"inbox/a/2026-08-{day}-cites.md", "# Notes\n\nUnlike arXiv:2607.10005.\n")
    index_of(root).update()
    parsed, parse = [], reading._parse_note
    monkeypatch.setattr(
        reading,
        "_parse_note",
        lambda kb, path, **how: parsed.append(path) or parse(kb, path, **how),
    )
    assert ask(root, "2607.10005")["title"] == "OldFriend: Known from an Old Note"
    assert parsed == [OLD_NOTE.encode()]


def test_a_name_finds_the_id_of_a_paper_whose_site_has_several_addresses(root):
    doi = "10.18653/v1/2026.acl-long.901"
    write(root, NOTE, f"# Digest\n\n## 1. Parsely: Trees\n\n- Source: doi:{doi}\n")
    assert (ask(root, "Parsely")["id"], ask(root, doi)["title"]) == (doi, "Parsely: Trees")


def _agrees_with_the_doc(kb, topic):
    doc = read_doc(kb, topic)
    [table] = Index(kb).tables(topic).values()
    found = ids.find_ids("\n".join(doc.lines))
    cases = [(each, ()) for each in found] + [("2609.77777", (name,)) for name in doc.names]
    assert len(cases) > 20
    for identifier, titles in cases:
        assert table.presence([identifier], titles) == doc.presence([identifier], titles)


def test_the_stored_tables_agree_with_the_sample_doc(sample):
    _agrees_with_the_doc(KnowledgeBase.open(str(sample)), "inference")


def test_the_stored_tables_agree_with_a_real_list(corpus):
    _agrees_with_the_doc(KnowledgeBase.open(doc=str(corpus / "living/hemingkx.md")), "hemingkx")


@pytest.mark.parametrize("link", ["https://a.example/\udcff/x", "https://a.example/%ff/x"])
def test_a_link_that_is_not_utf8_is_answered(root, link):
    assert ask(root, link)["docs"][0]["status"] == "absent"


def test_a_link_in_any_script_is_found_in_either_spelling(root):
    write(root, DOC, "# Serving\n\n## Posts\n\n- [A post](https://a.example/posts/显存/)\n")
    spellings = ("显存/", "%E6%98%BE%E5%AD%98", "量化/")
    found = [ask(root, f"https://a.example/posts/{each}") for each in spellings]
    assert [answer["docs"][0]["status"] for answer in found] == ["anchored", "anchored", "absent"]
