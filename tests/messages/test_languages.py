"""Choosing the interface's language, and all that must not change with it."""

import json
import re
import shutil

import pytest

from e1tui.cli import main
from e1tui.cli.parser import COMMANDS
from e1tui.text import strings
from tests.conftest import ROOT

LOCALES = {"zh": "zh_CN.UTF-8", "en": "en_US.UTF-8"}
EVENING = ("--topic", "inference", "--date", "2026-09-16")
STEPS = (
    ("index",),
    ("candidates", "--all"),
    ("lookup", "2609.13285", "2607.08057", "2609.90472", "Lantern"),
    ("decide", "2510.09665", "2602.21548", "2609.15504", "2609.90112", "2607.08057", "accept"),
    ("decide", "2609.03430", "adjacent"),
    ("decide", "no such thing", "skip"),
    ("edit", "2510.09665", "--kind", "event", "--also", "§1.(1) (adjacent)"),
    ("draft", "2609.03430", "--requests"),
    ("send", "2609.90077", "agents"),
    ("flag", "2602.21548", "--close", "O1"),
    ("pick", "2609.15504", "--drop", "1"),
    ("add", "Notes on draining a GPU pool"),
    ("bundle", "2606.02964", "2606.19746"),
    ("split", "2606.02964"),
    ("hint", "2609.90112", "flag"),
    ("hint", "2609.03430", "flag"),
    ("hint", "2609.90471", "dismiss"),
    ("doubt", "2609.15504", "flag"),
    ("flag", "--text", "One post only", "--deadline", "2026-09-20", "--ledger", "dispute"),
    ("flag", "--list"),
    ("remark", "A quiet day"),
    ("mute", "spark"),
    ("undo",),
    ("redo",),
    ("batch", "batch.json"),
    ("show", "2609.15504"),
    ("export", "--format", "json", "--out", "out"),
    ("export", "--format", "html", "--out", "out"),
    ("export",),
    ("check", "faulty.md", "--kb", "."),
    ("review", "--list"),
    ("apply",),
    ("status",),
    ("lookup", "2510.09665"),
    ("init", "--force"),
)
FAULTY = """# inference · E1 brief (2026-09-16)

## Summary
- 3 increments

## Increments

### Increment ② LMCache (NET-new)
- arXiv: arXiv:2609.13285
"""


@pytest.fixture
def speaking(monkeypatch):
    return lambda language: monkeypatch.setenv("LC_ALL", LOCALES[language])


def _language(text):
    return "zh" if re.search("[\u4e00-\u9fff]", text) else "en"


@pytest.mark.parametrize(
    ("settings", "locale", "language"),
    [
        ("", "zh", "zh"),
        ('[app]\nlanguage = "auto"', "zh", "zh"),
        ('[app]\nlanguage = "en"', "zh", "en"),
        ("[app]\nlanguage = 'zh'  # 中文", "en", "zh"),
        ('app = { theme = "light", language = "zh" }', "en", "zh"),
        ('language = "zh"', "en", "en"),  # that of the brief
        ('[app]\n# language = "zh"', "en", "en"),
        ('[app]\nlanguage = ["en"]', "zh", "zh"),
        ('[app\nlanguage = "en"', "zh", "zh"),
    ],
)
def test_the_setting_overrides_the_locale(e1tui, sample, speaking, settings, locale, language):
    speaking(locale)
    (sample / "e1tui.toml").write_text(settings, "utf-8")
    assert _language(e1tui("undo", "--help", "--kb", sample).out) == language
    assert _language(e1tui(f"--kb={sample}", "undo", "--wrong").err) == language
    assert _language(e1tui("--kb", sample, "undo", "--wrong", "--json").err) == "en"


def test_a_changed_setting_holds_at_once_and_a_wrong_one_is_named(e1tui, sample, monkeypatch):
    monkeypatch.chdir(sample / "inbox")
    for language in ("zh", "en", "zh"):
        (sample / "e1tui.toml").write_text(f'[app]\nlanguage = "{language}"')
        assert _language(e1tui("--help").out) == language
    (sample / "e1tui.toml").write_text('[app]\nlanguage = "fr"')
    result = e1tui("status")
    assert result.status == 2
    assert "app.language" in result.err


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_the_chinese_help_has_every_option_and_example(e1tui, speaking, command):
    english = e1tui(*command.split(), "--help").out
    speaking("zh")
    chinese = e1tui(*command.split(), "--help").out
    assert chinese.startswith("用法：")
    assert set(re.findall(r"--[a-z-]+|^  e1tui .*", english, re.MULTILINE)) == set(
        re.findall(r"--[a-z-]+|^  e1tui .*", chinese, re.MULTILINE)
    )


def test_columns_are_aligned_in_cells(e1tui, sample, speaking):
    speaking("zh")
    e1tui("decide", "2510.09665", "adjacent", "--kb", sample, *EVENING)
    titles = [row["title"] for row in e1tui("candidates", "--kb", sample, *EVENING, "--json").json]
    lines = e1tui("candidates", "--kb", sample, *EVENING).out.splitlines()
    starts = {
        strings.width(line[: line.index(title)])
        for title in titles
        for line in lines
        if title in line and line.startswith("2")
    }
    assert len(starts) == 1


@pytest.fixture
def evening(tmp_path, monkeypatch, capsys, speaking):
    """Goes through all steps on a new copy of the sample, always at the same place."""
    root, cache = tmp_path / "kb", tmp_path / "cache"
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))

    def run(*words):
        status = main([*words, *EVENING])
        out, err = capsys.readouterr()
        return words, status, re.sub(r'"at": "[^"]+"', "", out), err  # when a verdict was given

    def go_through(language, indexed_in, *options):
        monkeypatch.chdir(tmp_path)
        for folder in (root, cache):
            shutil.rmtree(folder, ignore_errors=True)
        monkeypatch.chdir(shutil.copytree(ROOT / "sample_kb", root))
        (root / "batch.json").write_text(json.dumps([["decide", "2609.04490", "mention"]]))
        (root / "faulty.md").write_text(FAULTY, "utf-8")
        (root / "inbox/tom/2026-09-16-nul.md").write_bytes(b"a note with one \0 in it")
        (root / "inbox/tom/2026-09-16-front.md").write_text("---\n[: x\n---\n# Broken front matter")
        speaking(indexed_in)
        for step in (("index", "--titles"), *STEPS[1:3]):
            run(*step)
        speaking(language)
        said = [run(*step, *options) for step in STEPS]
        written = (path for path in root.rglob("*") if path.is_file())
        files = {path: path.read_bytes() for path in written if ".sqlite" not in path.name}
        return said, files

    return go_through


def test_every_command_takes_part_in_the_comparison():
    assert {step[0] for step in STEPS} == COMMANDS.keys() - {"triage", "demo", "completion", "mcp"}


def test_json_statuses_and_files_are_the_same_in_both_languages(evening):
    for_scripts, files = evening("en", "en", "--json")
    assert {path.suffix for path in files if "2026-09-16-inference-e1prep" in path.name} == {
        *(".md", ".patch", ".html", ".json")
    }
    statuses = [status for _, status, _, _ in for_scripts]
    assert [(words[0], status) for words, status, _, _ in for_scripts if status] == [
        *(("lookup", 1), ("decide", 2), ("check", 1))
    ]
    said, written = evening("zh", "zh", "--json")
    assert said == for_scripts
    assert written == files

    for language, other in (("zh", "en"), ("en", "zh")):
        said, written = evening(language, other)
        assert [status for _, status, _, _ in said] == statuses
        assert written == files
        assert said == evening(language, language)[0]
