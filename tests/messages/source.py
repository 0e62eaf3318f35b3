"""The messages in the source's syntax trees, held against the catalogue.

`python -m tests.messages.source e1tui/cli` lists what is amiss in some files or folders.
"""

import ast
import re
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple

import polib

ROOT = Path(__file__).parent.parent.parent

# What shows its arguments to the user, besides `Failure` and its kinds.
_SHOWING = {"say", "tell", "warn", "print", "error", "warning", "notify", "progress_bar"}
# Where the argument is that these translate.
_TEMPLATE_AT = {"tr": 0, "later": 0, "Argument": 1, "KeyAction": 2}
# In these folders any sentence is for the user, wherever it goes.
_INTERFACE = ("e1tui/cli/", "e1tui/app/", "widgets/")
_TYPED = re.compile(r"`[^`]*`|\be1tui\b|\barXiv\b|\x1b\[\w+|\S*(?:--|[_./$]\w)\S*")
_WORD = re.compile(r"\b[A-Za-z]{2,}\b")
_SENTENCE = re.compile(r"^[^\n]*?\b[A-Za-z][a-z]+,? [a-z]+,? [a-z]{2,}\b[^\n]*$")


class Found(NamedTuple):
    path: str
    line: int
    text: str

    def __str__(self):
        return f"{self.path}:{self.line}: {self.text}"


@cache
def modules():
    """The syntax tree of each module, by its path."""
    paths = {path.resolve() for top in ("e1tui", "widgets") for path in (ROOT / top).rglob("*.py")}
    return {
        str(path.relative_to(ROOT.resolve())): ast.parse(path.read_text("utf-8"))
        for path in sorted(paths)
    }


def catalogue(context=None):
    """The Chinese of each English text."""
    entries = polib.pofile(ROOT / "e1tui/data/zh.po", check_for_duplicates=True)
    return {entry.msgid: entry.msgstr for entry in entries if entry.msgctxt == context}


def templates(trees):
    """Each English text that is looked up in the catalogue."""
    actions = {
        (f"e1tui/app/actions/{call.args[0].value.id}.py", call.args[0].attr)
        for tree in trees.values()
        for call in _calls(tree, {"KeyAction"})
        if isinstance(call.args[0], ast.Attribute)
    }
    for path, tree in trees.items():
        for call in _calls(tree, _TEMPLATE_AT):
            for each in _templates_of(call):
                yield Found(path, each.lineno, each.value)
        for node in tree.body:
            name = getattr(node, "name", "")
            if any(_name(call.func) == "command" for call in _decorators(node)):
                about = ast.get_docstring(node).partition("\n\nexamples:")[0]
                yield Found(path, node.lineno, about)
            elif (path, name) in actions:
                yield Found(path, node.lineno, ast.get_docstring(node).removesuffix("."))


def faults(trees, chinese):
    """All that is amiss, each with its place."""
    used = list(templates(trees))
    wanted = {each.text for each in used}
    for english, text in chinese.items():
        entry = Found("e1tui/data/zh.po", 0, english)
        if entry.text not in wanted:
            yield entry._replace(text=f"unused: {entry.text!r}")
        if _names(text) != _names(entry.text):
            yield entry._replace(text=f"its Chinese has other values: {entry.text!r}")
    for each in used:
        if each.text not in chinese:
            yield each._replace(text=f"no Chinese: {each.text!r}")
    showing = _SHOWING | _failures(trees)
    for path, tree in trees.items():
        if path != "e1tui/messages.py":
            yield from _wrong_calls(path, tree)
            for each in sorted(_untranslated(path, tree, showing), key=lambda each: each.lineno):
                yield Found(path, each.lineno, f"not translated: {each.value!r}")


def _calls(tree, names):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and _name(node.func) in names:
            yield node


def _decorators(node):
    return [call for call in getattr(node, "decorator_list", ()) if isinstance(call, ast.Call)]


def _name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def _is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _templates_of(call):
    def choices(node):
        if isinstance(node, ast.IfExp):
            return choices(node.body) + choices(node.orelse)
        return [node] if _is_text(node) and node.value else []

    at = _TEMPLATE_AT[_name(call.func)]
    return choices(call.args[at]) if at < len(call.args) else []


def _names(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def _wrong_calls(path, tree):
    for call in _calls(tree, _TEMPLATE_AT):
        at = _TEMPLATE_AT[_name(call.func)]
        if call.args[at:] and isinstance(call.args[at], ast.JoinedStr | ast.BinOp):
            yield Found(path, call.lineno, "a template must be one plain string")
        given = {keyword.arg for keyword in call.keywords}
        for each in _templates_of(call) if _name(call.func) == "tr" and None not in given else ():
            if lacking := _names(each.value) - given:
                yield Found(path, call.lineno, f"no value for {', '.join(sorted(lacking))}")
    # A module is imported once, perhaps before the language is chosen.
    for node in tree.body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            lazy = [each for each in ast.walk(node) if isinstance(each, ast.Lambda)]
            spared = {call for each in lazy for call in _calls(each, {"tr"})}
            for call in set(_calls(node, {"tr"})) - spared:
                yield Found(path, call.lineno, "a constant takes `later`, not `tr`")


def _failures(trees):
    classes = [n for tree in trees.values() for n in tree.body if isinstance(n, ast.ClassDef)]
    found = {"Failure"}
    while more := {each.name for each in classes if found & set(map(_name, each.bases))} - found:
        found |= more
    return found


def _untranslated(path, tree, showing):
    """The strings with English words in them that reach the user as they are."""
    found = set()
    for scope in [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]:
        calls = list(_calls(scope, showing | {"tr"}))
        meanings = _meanings(tree.body) | _meanings(ast.walk(scope)) if calls else {}
        for call in calls:
            is_tr = _name(call.func) == "tr"
            for shown in _shown_by(call):
                for each in _strings(shown, meanings):
                    # One word as a value is a name that is typed, such as a setting's.
                    if len(_WORD.findall(_TYPED.sub("", each.value))) > is_tr:
                        found.add(each)
    if path.startswith(_INTERFACE):
        spared = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        spared |= {each for call in _calls(tree, _TEMPLATE_AT) for each in _templates_of(call)}
        spared |= {each for call in _calls(tree, {"KeyAction"}) for each in call.args}
        texts = (node for node in ast.walk(tree) if _is_text(node) and node not in spared)
        found |= {each for each in texts if _SENTENCE.match(_TYPED.sub("", each.value))}
    return found


def _shown_by(call):
    if _name(call.func) == "tr":
        return [each.value for each in call.keywords]
    if isinstance(call.func, ast.Name) and call.func.id in ("say", "print"):
        # A pair is a text and its style.
        return [each.elts[0] if isinstance(each, ast.Tuple) else each for each in call.args]
    return call.args[-1:] if _name(call.func) == "Unreadable" else call.args[:1]


def _meanings(nodes):
    """What each name is given, and what each function returns."""
    found = defaultdict(list)
    for node in nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.NamedExpr):
            for target in getattr(node, "targets", None) or [node.target]:
                if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                    for name, value in zip(target.elts, node.value.elts, strict=False):
                        found[getattr(name, "id", None)].append(value)
                else:
                    found[getattr(target, "id", None)].append(node.value)
        elif isinstance(node, ast.FunctionDef):
            found[node.name] += [n.value for n in ast.walk(node) if isinstance(n, ast.Return)]
    return found


def _strings(node, meanings):
    """The strings that may become part of an expression's text."""
    match node:
        case ast.Constant(str()):
            yield node
            return
        case ast.Name(name) | ast.Call(ast.Name(name)) if name in meanings:
            parts, meanings = meanings[name], meanings | {name: []}
        case ast.Call(ast.Attribute(value, "join" | "format" | "ljust" | "strip")):
            parts = [value, *node.args]
        case ast.Call(ast.Name("filter"), [_, values]):
            parts = [values]
        case ast.IfExp(_, one, other) | ast.BinOp(one, ast.Add(), other):
            parts = [one, other]
        case ast.JoinedStr(parts) | ast.BoolOp(_, parts) | ast.List(parts):
            pass
        case ast.FormattedValue(part) | ast.Starred(part) | ast.GeneratorExp(part):
            parts = [part]
        case _:
            return
    for part in parts:
        yield from _strings(part, meanings)


if __name__ == "__main__":
    places = tuple(place.replace("e1tui/widgets", "widgets") for place in sys.argv[1:])
    amiss = [fault for fault in faults(modules()) if fault.path.startswith(places or "")]
    print(*amiss, f"{len(amiss)} amiss", sep="\n")
    sys.exit(bool(amiss))
