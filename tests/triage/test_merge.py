import datetime as dt
from dataclasses import replace

import pytest

from e1tui.kb.candidates import Source
from e1tui.kb.notes.model import Card, Item, Note
from e1tui.triage.candidates.merge import merge, sources_of

A, B, C = "2603.90001", "2603.90002", "2603.90003"
PAGE = "https://example.org/post"
LONG = "Reusing the cache across many requests"


def merged(*items):
    sources = [
        Source(f"{number}.md", f"author{number}", Item(1, 1, title, ids=own, links=urls))
        for number, (title, own, urls) in enumerate(items)
    ]
    return sorted((c.ids, sorted(int(s.path[0]) for s in c.sources)) for c in merge(sources, {}))


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([("x", (A,), ()), ("y", (A,), ())], [((A,), [0, 1])]),
        ([("x", (), (PAGE,)), ("y", (A,), (PAGE,))], [((A,), [0, 1])]),
        ([(LONG, (), ()), (LONG.upper(), (A,), ())], [((A,), [0, 1])]),
        ([("x", (A, "10.1/x"), ()), ("y", ("10.1/x",), ())], [((A, "10.1/x"), [0, 1])]),
        ([(LONG, (A,), (PAGE,)), (LONG, (B,), (PAGE,))], [((A,), [0]), ((B,), [1])]),
        (
            [("x", (A,), (PAGE,)), ("y", (B,), (PAGE,)), ("z", (), (PAGE,))],
            [((), [2]), ((A,), [0]), ((B,), [1])],
        ),
        ([("x", (), (PAGE + "#a",)), ("y", (), (PAGE,))], [((), [0, 1])]),
        ([("x", (), (PAGE + "#a",)), ("y", (), (PAGE + "#b",))], [((), [0]), ((), [1])]),
        ([("x", (), ("https://example.org/",))] * 2, [((), [0]), ((), [1])]),
        ([("Technical Report", (), ())] * 2, [((), [0]), ((), [1])]),
        ([(f"EAGLE-2: {LONG}", (), ()), (f"EAGLE-3: {LONG}", (), ())], [((), [0]), ((), [1])]),
        ([(LONG, (), (PAGE,)), (LONG, (), (PAGE + "2",))], [((), [0]), ((), [1])]),
        (
            [("x", (A,), ()), ("y", (B,), ()), ("both", (A, B), ())],
            [((A,), [0, 2]), ((B,), [1, 2])],
        ),
        ([("x", (A,), ()), ("three", (A, B, C), ())], [((A,), [0, 1]), ((B, C), [1])]),
    ],
    ids=[
        "equal ids",
        "equal URLs",
        "an equal long title",
        "an arXiv id with its DOI",
        "two arXiv ids never",
        "a page of several papers joins none",
        "a place in a page, and that page",
        "two entries of one page",
        "a front page",
        "a common title",
        "a similar title",
        "one title over two links",
        "several ids bridge nothing",
        "the ids without a candidate stay together",
    ],
)
def test_what_merges(items, expected):
    assert merged(*items) == expected


def test_keys_are_unique_for_equal_titles():
    sources = [Source(f"{n}.md", "jay", Item(1, 1, "Technical Report")) for n in range(3)]
    assert len({candidate.key for candidate in merge(sources, {})}) == 3


def test_only_other_topics_briefs_are_sources_and_never_authors():
    found, day = (Item(1, 1, "x", ids=(A,)),), dt.date(2026, 3, 10)
    notes = [
        Note("own.md", "tom", day, items=found, brief_of="serving"),
        Note("other.md", "spark", day, items=found, brief_of="agents"),
        Note("note.md", "jay", day, items=found),
    ]
    [candidate] = merge(sources_of(notes, [], "serving"), {})
    assert [source.path for source in candidate.sources] == ["note.md", "other.md"]
    assert candidate.authors == ("jay",)


def test_a_bare_id_takes_its_title_from_the_card():
    card = Card("1.md", 1, A, "WarmPool")
    [candidate] = merge([Source("n.md", "jay", Item(1, 1, f"arXiv:{A}", ids=(A,)))], {A: card})
    assert (candidate.title, candidate.card) == ("WarmPool", card)


def test_dropped_only_if_no_one_keeps_it():
    reject = Source("a.md", "jay", Item(1, 1, "x", ids=(A,), author_verdict="rejected"))
    kept = Source("b.md", "tom", Item(1, 1, "x", ids=(A,)))
    assert merge([reject], {})[0].dropped
    assert not merge([reject, kept], {})[0].dropped


def test_a_shared_link_never_merges_two_dois():
    link = ("https://a.example/proceedings",)
    dois = ("10.1145/900001", "10.1145/900002")
    sources = [Source("n.md", "jay", Item(1, 1, "Wren", ids=(doi,), links=link)) for doi in dois]
    assert [candidate.ids for candidate in merge(sources, {})] == [(doi,) for doi in dois]


PAPER = Item(1, 1, "WrenKV: a cache for small devices", ids=(A,), label="2")
REPOSITORY = Item(1, 1, "acme/wren-kv", links=("https://github.com/acme/wren-kv",))


@pytest.mark.parametrize(
    ("papers", "other", "joined"),
    [
        ([PAPER], REPOSITORY, True),
        ([replace(PAPER, title="Wren", code=REPOSITORY.links[0])], REPOSITORY, True),
        ([replace(PAPER, code="https://github.com/lab/WrenKV")], REPOSITORY, False),
        ([PAPER, replace(PAPER, ids=(B,))], REPOSITORY, False),
        (
            [replace(PAPER, title="Wren: a cache")],
            Item(1, 1, "acme/wren", links=("https://github.com/acme/wren",)),
            False,
        ),
        ([PAPER], Item(1, 1, "WrenKV", links=(PAGE,)), True),
        ([PAPER], Item(1, 1, "WrenKV 论文解读", links=(PAGE,), cited=(A,)), True),
        ([PAPER], Item(1, 1, "WrenKV: sleep mode", links=(PAGE,)), False),
        ([PAPER], Item(1, 1, "WrenKV-2", links=(PAGE,)), False),
    ],
)
def test_a_repository_or_a_post_joins_its_paper_where_that_is_safe(papers, other, joined):
    found = merge([Source("note.md", "jay", item) for item in (other, *papers)], {})
    assert len(found) == len(papers) + (not joined)
    assert papers[0].title in [candidate.title for candidate in found]


@pytest.mark.parametrize(
    ("origin", "rows"),
    [("inbox/jay/Note.md 条目 2", 1), ("Note.md §2", 1), ("Note.md §2-§3", 2), ("Note.md §3", 2)],
)
def test_an_increment_of_a_brief_joins_the_item_that_it_cites(origin, rows):
    quoting = Source("brief.md", "tom", Item(1, 1, "端侧缓存", origin=origin), brief_of="agents")
    assert len(merge([quoting, Source("inbox/jay/Note.md", "jay", PAPER)], {})) == rows
