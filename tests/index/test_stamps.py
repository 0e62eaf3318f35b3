"""The stamp of the code covers all code that takes part in making a stored value."""

import ast
import os
import sys
from pathlib import Path

import pytest

import e1tui
from e1tui.index import stamps

SOURCE = Path(e1tui.__path__[0])


def imported_by(*packages):
    names = set()
    for path in (path for package in packages for path in (SOURCE / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names.add(node.module)
    return [name.split(".") for name in names]


def test_every_library_behind_a_stored_value_is_stamped():
    outside = {name[0] for name in imported_by("text", "kb", "index", "triage")} - {"e1tui"}
    assert outside - sys.stdlib_module_names <= set(stamps.LIBRARIES)


@pytest.mark.parametrize(
    "source",
    [
        "e1tui/messages.py",
        "e1tui/data/vocabulary.toml",
        "e1tui/kb/notes/read.py",
        "e1tui/patch/diff.py",
        "pyromark/__init__.py",
    ],
)
def test_a_changed_source_changes_the_stamp(tmp_path, monkeypatch, source):
    for folder in ("e1tui", os.path.dirname(source)):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
    (tmp_path / source).write_text("a = 1")
    monkeypatch.setattr(e1tui, "__path__", [str(tmp_path / "e1tui")])
    monkeypatch.syspath_prepend(tmp_path)
    before = stamps.code_stamp.__wrapped__()
    assert stamps.code_stamp.__wrapped__() == before
    (tmp_path / source).write_text("a = 10")
    assert stamps.code_stamp.__wrapped__() != before
