"""A note's author and date, and files that cannot be read."""

import datetime as dt
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from e1tui import limits
from e1tui.kb.cards import read_card, read_work_queue
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes import file_names
from e1tui.kb.notes.read import note_date, read_note
from e1tui.text.strings import one_line

DAY = dt.date(2026, 9, 16)


@pytest.mark.parametrize(
    ("name", "stamp"),
    [
        ("2026-09-16T0937-slug.md", (DAY, dt.time(9, 37))),
        ("2026-09-16-0937-slug.md", (DAY, dt.time(9, 37))),
        ("2026-09-16-slug.md", (DAY, None)),
        ("daily_20260916.json", (DAY, None)),
        ("2026年9月16日.md", (DAY, None)),
        ("2026-09-16-2109.04490.md", (DAY, None)),
        ("2026-09-16-2026-09-15.md", (DAY, None)),
        ("2026-02-30-slug.md", None),
        ("1243-2609-04490.md", None),
    ],
)
def test_the_date_in_a_name(name, stamp):
    assert file_names.stamp(name) == stamp


@pytest.mark.parametrize(
    ("name", "topic"),
    [
        ("2026-09-07-llm-infra-e1prep.md", "llm-infra"),
        ("2026-09-07T1840-rag-e1prep.txt", "rag"),
        ("2026-09-07-e1prep-notes.md", None),
    ],
)
def test_the_topic_in_a_briefs_name(name, topic):
    assert file_names.brief_topic(name) == topic


@pytest.mark.parametrize(
    ("name", "text", "author"),
    [
        ("inbox/jay/_candidates/a.md", "---\nauthor: tom\n---\nx", "jay"),
        ("inbox/a.md", "---\nAuthor: tom\n---\nx", "tom"),
        ("elsewhere/digest.md", "x", "digest"),
    ],
)
def test_the_author(read, name, text, author):
    assert read(text, name).author == author


@pytest.mark.parametrize(
    "written",
    ["2026-09-16", "2026/9/16", "2026年9月16日", "16 Sep 2026", "September 16, 2026", "16.09.2026"],
)
def test_the_date_in_front_matter(read, tmp_path, written):
    note = read(f"---\ndate: {written}\n---\nx", "a.md")
    assert (note.date, note.warnings) == (DAY, ())
    assert note_date(KnowledgeBase.open(str(tmp_path)), tmp_path / "a.md") == (DAY, None)


@pytest.mark.parametrize("written", ["2026-02-30", "03/04/2026"])
def test_an_unclear_date_is_named_and_the_files_time_is_used(read, tmp_path, written):
    note = read(f"---\ntitle: x\ndate: {written}\n---\nx", "a.md")
    assert note.warnings == (f"line 3: {written} is not a clear date; write YYYY-MM-DD",)
    assert note.date == dt.date.fromtimestamp((tmp_path / "a.md").stat().st_mtime)


def test_a_paragraph_between_rules_is_text(read):
    item = read("---\nAlder (arXiv:2601.90001) keeps drafts in pages.\n---\n").items[0]
    assert item.ids == ("2601.90001",)


def test_a_broken_line_of_a_list_is_named_and_the_rest_is_read(read):
    note = read('{"title": "Alder"}\n{"title": \n{"title": "Birch"}\n', "a.jsonl")
    assert [item.title for item in note.items] == ["Alder", "Birch"]
    assert note.warnings == ("line 2: not valid JSON (expecting value); skipped",)


def test_a_list_in_a_code_fence_with_markup_in_a_title(read):
    item = read('```json\n[{"title": "<b>Q&amp;A for *all*</b>"}]\n```\n', "a.json").items[0]
    assert (item.line, item.title) == (2, "Q&A for *all*")


def test_a_list_without_records_says_so(read):
    assert read('{"ok": true}', "a.json").warnings == ("line 1: no record has a title, id or link",)
    assert read("[]", "a.json").warnings == ()


ALIASES = "---\na: &a [x]\nb: [" + "*a, " * (limits.YAML_ALIASES + 1) + "]\n---\n"
REFUSED = {
    "binary.md": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0\xff", "not text"),
    "nul.md": ("# Alder\n\nDrafts in pages\0\n", "line 3 has a NUL byte"),
    "large.md": (b"x\n" * (limits.NOTE_BYTES // 2 + 1), "larger than the limit"),
    "line.md": ("x" * (limits.LINE_CHARS + 1), "a line is longer"),
    "quotes.md": ("> " * 200 + "x", "nested deeper"),
    "deep.json": ("[" * 100_000, "nested deeper"),
    "deep-yaml.md": ("---\na: " + "[" * 500 + "]" * 500 + "\n---\n", "nested deeper"),
    "aliases.md": (ALIASES, "YAML aliases"),
    "cut.json": ('[\n{"title": "Alder"},\n{"title": "Bir', "line 3: not valid JSON"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(read, name):
    content, cause = REFUSED[name]
    note = read(content, name)
    assert cause in note.error
    assert note.items == ()


@pytest.mark.parametrize(
    ("name", "line"),
    [("a.md", "- A (2601.9{:04})\n"), ("a.md", "2601.9{:04} "), ("a.jsonl", '{{"title": "{}"}}\n')],
)
def test_too_many_items(read, monkeypatch, name, line):
    monkeypatch.setattr(limits, "ITEMS", 10)
    assert read("".join(map(line.format, range(11))), name).error == (
        "more items than the limit of 10"
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (os.mkfifo, "not a regular file"),
        (os.mkdir, "it is a folder"),
        (lambda path: path.symlink_to(path), "too many levels of symbolic links"),
        (lambda path: None, "no such file or directory"),
    ],
)
def test_what_is_no_file(tmp_path, make, cause):
    make(path := tmp_path / "a.md")
    kb = KnowledgeBase.open(str(tmp_path))
    assert read_note(kb, path).error == read_card(kb, path).error == cause


SHAPES = sorted((Path(__file__).parent / "shapes").iterdir())
LINES = sorted({line for path in SHAPES for line in path.read_text().split("\n")})
PIECES = [*'\n\n\n#>|-*_`[](){}<>:：," \t•①⭐\x1b\r\x0c\u2028', "---\n", "<tr><td>", "</tr>", "1. "]
TEXTS = st.lists(
    st.sampled_from(LINES).map("{}\n".format) | st.sampled_from(PIECES) | st.text(max_size=3),
    max_size=40,
).map("".join)


@pytest.mark.parametrize("name", ["work-queue.md", "a.json"])
@given(content=TEXTS.map(str.encode) | st.binary())
def test_the_readers_never_raise_and_give_safe_text(tmp_path, name, content):
    (path := tmp_path / name).write_bytes(content)
    kb = KnowledgeBase.open(str(tmp_path))
    note, card, queue = read_note(kb, path), read_card(kb, path), read_work_queue(kb)
    shown = [note.title, card.title, card.tldr, *(queue.counters if queue else ())]
    for item in note.items:
        assert item.title
        assert 1 <= item.line <= item.end
        assert not set(item.ids) & set(item.cited)
        shown += [item.title, item.origin, item.authors, *item.points, *item.other_titles]
    assert shown == list(map(one_line, shown))
