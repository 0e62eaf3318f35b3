"""No message is missing from the catalogue, and none goes round it."""

import ast

import polib
import pytest

from tests.messages.source import ROOT, catalogue, faults, modules

FAILURES = "class Failure(Exception): ...\nclass Unreadable(Failure): ..."


def test_every_message_has_its_chinese():
    assert [str(fault) for fault in faults(modules(), catalogue())] == []


def test_the_compiled_catalogue_is_current():
    source = polib.pofile(ROOT / "e1tui/data/zh.po")
    assert (ROOT / "e1tui/data/zh.mo").read_bytes() == source.to_binary(), "run `make messages`"


def _faults(code, chinese=None, path="e1tui/kb/a.py"):
    trees = {path: ast.parse(code), "e1tui/errors.py": ast.parse(FAILURES)}
    return [fault.text for fault in faults(trees, chinese or {})]


@pytest.mark.parametrize(
    ("code", "catalogues", "fault"),
    [
        ("A = later('Saved')", [], "no Chinese: 'Saved'"),
        ("def f(): tr('Yes' if x else 'No')", [{"Yes": "是"}], "no Chinese: 'No'"),
        ("A = Argument('--all', 'take all')", [], "no Chinese: 'take all'"),
        ("", [{"Saved": "已保存"}], "unused: 'Saved'"),
        ("A = later('{n} left')", [{"{n} left": "剩 {m}"}], "its Chinese has other values"),
        ("def f(): tr('{n} left', m=1)", [{"{n} left": "剩 {n}"}], "no value for n"),
        ("def f(): tr(f'{n} left')", [], "a template must be one plain string"),
        ("A = tr('Yes')", [{"Yes": "是"}], "a constant takes `later`"),
        ("def f(): raise Unreadable(path, 'too large')", [], "not translated: 'too large'"),
        ("def f():\n why = f'{n} left'\n warn(why)", [], "not translated: ' left'"),
        ("def g(): return 'Saved'\ndef f(): say((g(), 'dim'))", [], "not translated: 'Saved'"),
    ],
)
def test_each_kind_of_fault_is_found(code, catalogues, fault):
    (found,) = _faults(code, *catalogues)
    assert found.startswith(fault)


def test_the_help_of_a_command_is_a_message():
    code = '@command()\ndef do(options):\n """Do it.\n\n examples:\n   e1tui do\n """'
    assert _faults(code, path="e1tui/cli/do.py") == ["no Chinese: 'Do it.'"]
