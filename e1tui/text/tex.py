"""TeX in titles, names and abstracts, as text. The converter is imported when first needed."""

from __future__ import annotations

import logging
import re
from functools import cache
from typing import Any

_LONGEST = 5000  # the converter is slow; what is beyond this stays as it is written
_FORMULA = r"\$\$[^$]++\$\$|\$(?:[^$\\]|\\.)++\$|\\\(.{0,500}?\\\)"
# Few who write a field mean a comment by `%`, a tie by the `~` of `~5`, or a dash by `--flag`.
_PLAIN_SIGN = r"[%&#$]|(?<![\w.,}])~|(?<!\S)--(?=[a-z])"
_PIECE = rf"(?s)(?P<formula>{_FORMULA})|://[^\s{{}}\\]++|\\.|(?P<sign>{_PLAIN_SIGN})"
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "~": " ", "{": "", "}": ""}
# Text that the converter must not touch has its signs swapped for characters of private use.
_HIDDEN = {ord(sign): 0x10FF00 + ord(sign) for sign in "\\{}%&#$~-`'"}
_SHOWN = {hidden: sign for sign, hidden in _HIDDEN.items()}


def tex_to_text(source: str) -> str:
    """`M\\"uller` as `Müller`. Formulas, and a text with no sign of TeX, stay as they are."""
    prose = re.sub(_FORMULA, "", source[:_LONGEST])
    return bibtex_to_text(source) if "\\" in prose or "``" in prose else source


def bibtex_to_text(source: str) -> str:
    """The text of what is known to be TeX, so that its braces and dashes are TeX's too."""
    # Google Scholar turns the braces that keep a word's capitals into formulas.
    text = source[:_LONGEST].replace(r"$\{$", "").replace(r"$\}$", "")
    text = re.sub(_PIECE, _hidden, text)
    if "\\" in text:
        try:
            text = _converter()(text)
        except Exception:  # the converter has no error of its own for a macro that it cannot apply
            return source
    else:
        for written, meaning in _LIGATURES.items():
            text = text.replace(written, meaning)
    return text.translate(_SHOWN) + source[_LONGEST:]


def _hidden(piece: re.Match[str]) -> str:
    is_tex = piece[0].startswith("\\") and not piece["formula"]
    return piece[0] if is_tex else piece[0].translate(_HIDDEN)


@cache
def _converter() -> Any:
    from pylatexenc import latex2text, latexwalker, macrospec

    logging.getLogger("pylatexenc").addHandler(logging.NullHandler())  # it would print
    syntax = latexwalker.get_default_latex_context_db()
    syntax.add_context_category("links", [macrospec.MacroSpec("href", "{{")], prepend=True)
    texts = {"href": "%(2)s (%(1)s)", "url": "%s", "LaTeX": "LaTeX", "TeX": "TeX"}
    texts |= {"textless": "<", "textgreater": ">", "textbar": "|", "textunderscore": "_"}
    texts |= {"textbraceleft": "{", "textbraceright": "}", "textquotedbl": '"'}
    texts |= dict.fromkeys(("cite", "citep", "citet", "relax", "xspace", "noindent"), "")
    specs = [latex2text.MacroTextSpec(name, text, discard=True) for name, text in texts.items()]
    meanings = latex2text.get_default_latex_context_db()
    meanings.add_context_category("fields", specs, prepend=True)
    meanings.set_unknown_macro_spec(latex2text.MacroTextSpec("", _unknown_macro))
    converter = latex2text.LatexNodes2Text(meanings, math_mode="verbatim")
    return lambda text: converter.latex_to_text(text, latex_context=syntax)


def _unknown_macro(node: Any, l2tobj: Any) -> str:
    """A macro that styles a text gives that text. Any other may be the paper's name, and stays."""
    if node.nodeargd and node.nodeargd.argnlist:
        return str(l2tobj.nodelist_to_text(node.nodeargd.argnlist[-1:]))
    source, end = node.parsing_state.s, node.pos + node.len
    opens_group = source[node.pos - 1 : node.pos] == "{" and source[end : end + 1].isalnum()
    has_argument = source.startswith("{", end) and not source.startswith("{}", end)
    return "" if opens_group or has_argument else str(node.latex_verbatim())
