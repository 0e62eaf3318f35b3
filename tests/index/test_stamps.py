"""The stamps of the code cover all code that takes part in making a stored value."""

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


def test_the_readers_import_no_other_package():
    inside = {name[1] for name in imported_by(*stamps.READERS) if name[0] == "e1tui" and name[1:]}
    assert {name for name in inside if (SOURCE / name).is_dir()} <= set(stamps.READERS)


def test_every_library_behind_a_stored_value_is_stamped():
    outside = {name[0] for name in imported_by(*stamps.READERS, "triage")} - {"e1tui"}
    assert outside - sys.stdlib_module_names <= set(stamps.LIBRARIES)


@pytest.mark.parametrize(
    ("module", "is_a_reader"),
    [
        ("e1tui/limits.py", True),
        ("e1tui/messages.py", True),
        ("e1tui/data/vocabulary.toml", True),
        ("e1tui/kb/cards.py", True),
        ("e1tui/index/reading.py", True),
        ("pyromark/__init__.py", True),
        ("e1tui/triage/hints/rules.py", False),
        ("e1tui/patch/diff.py", False),
    ],
)
def test_a_changed_module_changes_the_stamps(tmp_path, monkeypatch, module, is_a_reader):
    def both():
        return [stamps.code_stamp.__wrapped__(packages) for packages in (stamps.READERS, ())]

    for folder in (*(f"e1tui/{name}" for name in stamps.READERS), os.path.dirname(module)):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
    (tmp_path / module).write_text("a = 1")
    monkeypatch.setattr(e1tui, "__path__", [str(tmp_path / "e1tui")])
    monkeypatch.syspath_prepend(tmp_path)
    before = both()
    (tmp_path / module).write_text("a = 10")
    assert [old != new for old, new in zip(before, both(), strict=True)] == [is_a_reader, True]
