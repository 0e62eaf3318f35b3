"""Titles and names that are written in LaTeX, as text."""

import logging
import re

from pylatexenc.latex2text import LatexNodes2Text

logging.getLogger("pylatexenc").addHandler(logging.NullHandler())  # it would print on the screen
_CONVERTER = LatexNodes2Text(math_mode="verbatim")
_LONGEST = 5000


def as_text(source: str) -> str:
    """`M{\\"u}ller` as `Müller`. Formulas stay as they are written."""
    source = re.sub(r"(?<!\\)[%&#]", r"\\\g<0>", source[:_LONGEST]) if "\\" in source else source
    if "\\" in source or "$" in source:
        try:
            return str(_CONVERTER.latex_to_text(source))
        except Exception:  # the converter has no error of its own for a macro that it cannot apply
            pass
    for written, meaning in (("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("~", " ")):
        source = source.replace(written, meaning)
    return source.replace("{", "").replace("}", "")
