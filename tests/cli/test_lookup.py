import io
import os
import subprocess
import sys

import pytest

from e1tui.cli.lookup import _wrap
from e1tui.cli.parser import parse
from tests.index.small_kb import DOC, NOTE, OLD_NOTE, card, edit_unseen, make, note, write

IDS = [f"2609.1000{digit}" for digit in range(9)] + ["2607.10005", "https://example.org/lantern"]


@pytest.fixture
def root(tmp_path, monkeypatch, e1tui):
    monkeypatch.chdir(make(tmp_path / "kb"))
    assert e1tui("index").status == 0
    return tmp_path / "kb"


@pytest.fixture
def ask(e1tui):
    return lambda *arguments: e1tui("lookup", "--json", *arguments).json[0]


def test_plain_output(root, e1tui):
    assert e1tui("lookup", "2609.10004", "2609.10001", "PagPal", "--topic", "serving").out == (
        "arXiv:2609.10004  NameOnly: A Paper without Its Id\n"
        "  serving       anchored     Caches  line 9 · matched by name\n"
        "                │ NameOnly: A Paper without Its Id\n"
        "  card          #12  llm-infra  organized/paper_cards/12-2609-10004.md\n"
        "\n"
        "arXiv:2609.10001  PagePal: Paging for Caches\n"
        "  serving       anchored     Caches  line 7\n"
        "                │ PagePal: Paging for Caches (arXiv:2609.10001)\n"
        "  card          #11  llm-infra  organized/paper_cards/11-2609-10001.md\n"
        "  mentioned in  inbox/tom/2026-09-15-0800-daily.md:10\n"
        "                inbox/jay/2026-08-01-old.md:5\n"
        "\n"
        "PagPal\n"
        "  serving       absent\n"
        "  did you mean  PagePal\n"
    )


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("short", ["short"]),
        ("one two three four", ["one two", "three four"]),
        ("one two three four five", ["one two", "three four…"]),
        ("一二三四五六七八九十百千", ["一二三四五", "六七八九十…"]),
    ],
)
def test_a_terminal_gets_clauses_wrapped_by_cells(text, lines):
    assert _wrap(text, 11, 2) == lines


def test_control_bytes_never_reach_the_terminal(root, e1tui):
    write(
        root, "inbox/a/2026-09-16-\x1b[2J.md", note(("2609.30001", "Bad \x1b]0;x\x07 \x9b title"))
    )
    for options in ((), ("--json",)):
        out = e1tui("lookup", "2609.30001", "\x1b[31m", *options).out
        assert "2609.30001" in out
        assert not {"\x1b", "\x07", "\x9b"} & set(out)


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["2609.10001", "2609.10002", "2609.20001"], 0, ""),
        (["2609.10001", "2609.10003"], 1, ""),
        (["2609.20001", "--topic", "serving"], 1, ""),
        (["2609.10001", "--topic", "nope"], 2, "the choices are agents, serving"),
        (["2609.10001", "--kb", "nope"], 2, "no such file"),
        (["2609.10001", "--kb", ".", "--doc", DOC], 2, "exclude each other"),
        (["2609.10001", "--inbox", "nope"], 2, "no such file"),
        (["2609.10001", "--nope"], 2, "--help"),
        ([" "], 2, "empty"),
        ([], 2, "QUERY"),
    ],
)
def test_exit_status(root, e1tui, arguments, status, said):
    result = e1tui("lookup", *arguments)
    assert result.status == status
    assert said in result.err if said else not result.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_queries_from_stdin(root, e1tui, monkeypatch, encoding):
    data = "2609.10001\r\n\r\n TierKV \r\n2609.10001".encode(encoding)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    asked = [answer["query"] for answer in e1tui("lookup", "--json", "x", "-").json]
    assert asked == ["x", "2609.10001", "TierKV", "2609.10001"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("lookup a b", {"queries": ["a", "b"], "json": False, "inbox": []}),
        (
            "--kb=k --json lookup - --topic t a --topic u",
            {"queries": ["-", "a"], "kb": "k", "json": True, "topic": "u"},
        ),
        ("lookup a --doc d --inbox x --inbox=y", {"doc": "d", "inbox": ["x", "y"]}),
        ("--topic lookup candidates", {"topic": "lookup", "all": False}),
        (
            "lookup 量化 https://a.example/%E9%87%8F?q=1%20 Ｘ@y",
            {"queries": ["量化", "https://a.example/%E9%87%8F?q=1%20", "Ｘ@y"]},
        ),
    ],
)
def test_options_may_stand_anywhere_and_queries_stay_as_typed(line, expected):
    assert vars(parse(line.split())).items() >= expected.items()


def test_help_shows_the_whole_usage(e1tui):
    usage = e1tui("lookup", "a", "--help").out.partition("\n\n")[0]
    assert all(part in usage for part in ("e1tui lookup", "[options]", "[QUERY...]"))


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--topic", "serving", "--kb", ".."],
        ["--inbox", "jay"],
        ["--doc", f"../{DOC}"],
        ["--doc", f"../{DOC}", "--inbox", "tom", "--inbox", f"../{OLD_NOTE}"],
    ],
)
def test_a_second_lookup_gives_the_same_without_opening_the_files(
    root, e1tui, monkeypatch, tmp_path, options
):
    monkeypatch.chdir("inbox")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "new"))
    first = e1tui("lookup", "--json", *IDS, *options)
    monkeypatch.setattr("e1tui.kb.layout.KnowledgeBase.at", None)
    assert e1tui("lookup", "--json", *IDS, *options) == first
    assert "provisional" in first.out


def test_an_unreadable_doc_is_named_every_time(root, e1tui):
    write(root, DOC, b"\x89PNG\0\0\0\xff\xfe")
    assert all(f"cannot read {DOC}" in e1tui("lookup", "2609.10001").err for _ in range(2))


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_warm_lookup_imports_only_cheap_parts_of_the_standard_library(root, options):
    program = (
        "import sys; before = set(sys.modules); from e1tui.cli import main; main(sys.argv[1:]);"
        "print(*set(sys.modules) - before, file=sys.stderr)"
    )
    command = [sys.executable, "-c", program, "lookup", *IDS, *options]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {name.split(".")[0] for name in done.stderr.split()}
    assert "provisional" in done.stdout
    assert imported - sys.stdlib_module_names == {"e1tui"}
    assert not imported & {
        "dataclasses",
        "shutil",
        "hashlib",
        "pathlib",
        "tomllib",
    }


def test_status_follows_an_edit_that_keeps_size_and_time(root, ask):
    old = "2609.10001"
    for new in ("2609.10011", "2609.10021", "2609.10031"):
        assert ask(new, "--topic", "serving")["docs"][0]["status"] == "absent"
        edit_unseen(root / DOC, old, new)
        assert ask(new, "--topic", "serving")["docs"][0]["status"] == "anchored"
        old = new


def test_new_files_show_in_the_next_lookup(root, ask):
    assert ask("2609.30001")["card"] is None
    write(root, "organized/paper_cards/13-2609-30001.md", card("New"))
    assert ask("2609.30001")["card"]["number"] == 13
    path = write(root, "inbox/new/deep/2020-01-01-a.md", "")
    assert ask("2609.30001")["mentions"] == []
    path.write_text("Filled later: arXiv:2609.30001\n")
    assert len(ask("2609.30001")["mentions"]) == 1
    path.unlink()
    assert ask("2609.30001")["mentions"] == []
    write(root, "organized/knowledge/third.md", "# Third\n")
    assert [doc["topic"] for doc in ask("2609.30001")["docs"]] == ["agents", "serving", "third"]


def test_new_settings_show_in_the_next_lookup(root, ask):
    write(root, "elsewhere/only.md", "# Only\n")
    write(root, "e1tui.toml", '[folders]\ndocs = "elsewhere"\n')
    assert [doc["topic"] for doc in ask("2609.10001")["docs"]] == ["only"]


def test_index_finds_an_old_note_that_was_edited_in_place(root, ask, e1tui, monkeypatch):
    monkeypatch.setattr("e1tui.index.stamps._NEWEST_FILES", [])
    edit_unseen(root / OLD_NOTE, "2607.10005", "2607.10555")
    e1tui("index")
    assert ask("2607.10555")["mentions"] == [{"path": OLD_NOTE, "line": 10}]
    assert ask("2607.10005")["mentions"] == []


def test_index_names_all_that_it_skipped(root, e1tui):
    os.mkfifo(root / "inbox/jay/2020-01-01-pipe.md")
    write(root, NOTE, b"\x89PNG\0\0\0\xff\xfe")
    result = e1tui("index", "--json")
    assert [result.json[name] for name in ("notes", "cards", "docs")] == [3, 2, 2]
    skipped = [each["path"] for each in result.json["skipped"]]
    assert skipped == ["inbox/jay/2020-01-01-pipe.md", NOTE]
    assert all(path in result.err for path in skipped)


def test_what_was_decided_and_when(root, ask, e1tui):
    evening = ("--topic", "serving", "--date", "2026-09-16")
    assert e1tui("decide", "2609.10006", "accept", "--section", "Caches", *evening).status == 0
    for query in ("2609.10006", "FreshIdea"):
        [made] = ask(query)["decisions"]
        assert (made["verdict"], made["date"], made["curator"]) == ("accept", "2026-09-16", "tom")
    assert ask("2609.10006", "--topic", "agents")["decisions"] == []
    assert "accept on 2026-09-16 by tom  serving Caches" in e1tui("lookup", "2609.10006").out


def test_a_damaged_store_is_only_a_warning(root, e1tui):
    write(root, ".e1tui/decisions.sqlite", "not a database, but long enough to be looked at" * 9)
    result = e1tui("lookup", "2609.10001")
    assert (result.status, "damaged" in result.err) == (0, True)


@pytest.mark.parametrize("options", [[], ["--inbox", "inbox"], ["--doc", DOC, "--inbox", "inbox/"]])
def test_lookup_uses_the_index_that_the_same_options_filled(root, e1tui, monkeypatch, options):
    e1tui("index", *options)
    monkeypatch.setattr("e1tui.kb.layout.KnowledgeBase.at", None)
    assert e1tui("lookup", "2609.10001", *options).status == 0
