"""Lookups in running text, of headings and prose, and into a pipe that closes."""

import io
import os
import subprocess
import sys

import pytest

from tests.index.small_kb import write

DOC = """# Serving

## §1 Caches

Tiering has become the *densest* line of work, by far.

- PagePal: Paging for Caches (arXiv:2609.10001)
- Flash
- EAGLE
- Tiny WebGPU
- SGLang HiCache
- 分层缓存池

## §2 投机解码

- Medusa

## Open questions

- O41 带约束的在线调度有没有常数竞争比？
"""


@pytest.fixture
def ask(tmp_path, monkeypatch, e1tui):
    write(tmp_path, "doc.md", DOC)
    monkeypatch.chdir(tmp_path)
    return lambda *words: e1tui("lookup", "--doc", "doc.md", "--json", *words)


@pytest.mark.parametrize(
    ("text", "queries"),
    [
        ("Medusa beats arXiv:2609.10001v2, and Medusa wins", ["Medusa", "2609.10001"]),
        ("比较ＰａｇｅＰａｌ与分层缓存池（2609.10009）", ["PagePal", "分层缓存池", "2609.10009"]),
        ("PagePal: Paging\nfor Caches is HiCache-based", ["PagePal: Paging for Caches", "HiCache"]),
        ("in a flash, EAGLE-3 and P-EAGLE beat tiny webgpu", ["tiny webgpu"]),
        ("see https://example.org/Medusa", ["https://example.org/Medusa"]),
    ],
)
def test_a_text_gives_its_ids_and_names_in_order(ask, tmp_path, text, queries):
    write(tmp_path, "text.md", text)
    assert [answer["query"] for answer in ask("--in", "text.md").json] == queries


@pytest.mark.parametrize(("text", "status"), [("Medusa", 0), ("Medusa 2609.10009", 1), ("no", 1)])
def test_a_piped_text_sets_the_status(ask, monkeypatch, text, status):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    done = ask("--in", "-")
    assert (done.status, "holds no id" in done.err) == (status, text == "no")


def test_a_sentence_stays_one_answer_and_has_its_parts(ask):
    [answer] = ask("比较 Medusa、arXiv:2609.10001 与 arXiv:2609.10009").json
    parts = [(part["query"], part["docs"][0]["status"]) for part in answer["parts"]]
    assert parts == [("Medusa", "anchored"), ("2609.10001", "anchored"), ("2609.10009", "absent")]


@pytest.mark.parametrize(
    ("query", "line", "within"),
    [
        ("投机解码", 14, "heading"),
        ("在线调度", 20, "text"),
        ("densest line of work by far", 5, "text"),
    ],
)
def test_a_heading_or_a_phrase_shows_where_it_stands(ask, query, line, within):
    done = ask(query)
    [doc] = done.json[0]["docs"]
    assert (done.status, doc["status"]) == (1, "mentioned")
    assert (doc["hits"][0]["line"], doc["hits"][0]["within"]) == (line, within)


@pytest.mark.parametrize("query", ["dense", "Flash EAGLE", "…"])
def test_part_of_a_word_or_of_two_entries_is_no_phrase(ask, query):
    assert ask(query).json[0]["docs"][0]["status"] == "absent"


@pytest.mark.parametrize(
    ("query", "near"), [("Tiny WebGPU Kernels", "Tiny WebGPU"), ("Medusa heads at scale", "Medusa")]
)
def test_a_name_within_the_query_is_answered(ask, query, near):
    assert [part["query"] for part in ask(query).json[0]["parts"]] == [near]


@pytest.mark.parametrize(
    ("question", "parts"),
    [
        ("pagepal 和 2609.10009 进了吗", ["pagepal", "2609.10009"]),
        ("is medusa or hicache in?", ["medusa", "hicache"]),
        ("eagle进了吗", ["eagle"]),
        ("is eagle-3 in, or p-eagle?", []),
        ("is there a flash of medusa?", ["medusa"]),
        ("pagepal arXiv:2609.10001", []),
    ],
)
def test_a_typed_question_has_names_in_lower_case(ask, tmp_path, question, parts):
    write(tmp_path, "doc.md", DOC + "\nIt was over in a flash of light.\n")
    [answer] = ask(question).json
    assert [part["query"] for part in answer.get("parts", [])] == parts


def test_a_new_title_that_holds_a_name_stays_absent(ask):
    assert ask("medusa heads at scale").status == 1


def test_a_second_doc_wins_with_a_warning(ask, tmp_path):
    write(tmp_path, "other.md", "# Other\n\n- Lantern\n")
    done = ask("--doc", "other.md", "Lantern")
    assert done.status == 0
    assert "--doc is given more than once; only the last counts: other.md" in done.err


@pytest.mark.parametrize(("query", "status"), [("2609.10001", 0), ("2609.10009", 1)])
@pytest.mark.parametrize("count", [1, 2000])
def test_the_status_stays_true_when_the_pipe_closes(ask, query, status, count):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "e1tui", "lookup", "--doc", "doc.md", *[query] * count]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (status, b"")
