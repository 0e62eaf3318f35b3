"""Text and addresses written as Markdown that shows exactly them, in a paragraph or a table."""

import re
from itertools import accumulate

from e1tui.text import links, lists
from e1tui.text.inline import Inline, plain
from e1tui.text.spans import SpanKind
from e1tui.text.strings import one_line

_SPECIAL = re.compile(
    r"[\\`*\[\]|]|<(?![ =0-9])|(?<![^\W_])_|_(?![^\W_])|~(?=~)|(?<=~)~|&(?=#?\w+;)"
)
# Not every renderer knows formulas, so in one, what could open a link or a tag is escaped.
_UNSAFE_FORMULA = re.compile(r"<[/!?]|<[A-Za-z][\w+.-]*[\s/>:@]|`|\]\(|^[^\[]*\]|\[[^\]]*$")

_ESCAPED_BRACKETS = str.maketrans({"(": r"\(", "（": r"\(", ")": r"\)", "）": r"\)"})


def escape(text: str, in_table: bool = True) -> str:
    """One line of text as Markdown. Code and formulas stay as they are, where that is safe.

    A bar ends a table's cell even in those, so without `in_table` more of them can stay.
    """
    has_literal = "`" in text or "$" in text
    pieces, done = [], 0
    for span in Inline(text).of(SpanKind.CODE, SpanKind.FORMULA) if has_literal else ():
        written = text[span.start : span.stop]
        is_unsafe = _UNSAFE_FORMULA.search(written) if written[0] == "$" else "```" in written
        ends_cell = in_table and "|" in written.replace(r"\|", "")
        if not (is_unsafe or ends_cell):
            pieces += [_escaped(text[done : span.start]), written]
            done = span.stop
    source = "".join([*pieces, _escaped(text[done:])])
    # A backslash inside code or a formula would be shown. Then the whole text is escaped, so that
    # it has neither.
    if has_literal and plain(source) != " ".join(text.split()):
        source = _escaped(text).replace("$", r"\$")
    if (marker := lists.marker(source)) and marker.number:
        return f"{marker.number}\\{source[len(marker.number) :]}"
    return re.sub(r"^(?:[#>=]|[-+](?=[-\s]|$))", r"\\\g<0>", source)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def in_brackets(text: str) -> str:
    """Text as Markdown that stays within a link's brackets: no full stop, plus or lone bracket."""
    text = escape(one_line(text).rstrip("。").replace("。", "；"), in_table=False)
    text = re.sub(r"(?<=[ )）~>])\+(?![0-9])", r"\\+", text).replace("＋", r"\+")
    text = text.replace('"', r"\"") if text.count('"') % 2 else text
    depths = [0, *accumulate((char in "(（") - (char in ")）") for char in text)]
    is_balanced = min(depths) == depths[-1] == 0
    return text if is_balanced else text.translate(_ESCAPED_BRACKETS)


def quoted(source: str) -> str:
    """Markdown in quotation marks of a kind that it does not have itself."""
    for opening, closing in ('""', "“”", "「」", "《》"):
        if opening not in source and closing not in source:
            return opening + source + closing
    return '"' + source.replace('"', "'") + '"'


def escape_address(address: str) -> str:
    """An address as it is spelled, but for secrets and for what would end a Markdown link."""
    address = links.with_encoded(links.public(address), ' "<>[\\]`|')
    is_balanced = re.fullmatch(r"(?:[^()]++|\([^()]*+\))*+", address)
    return address if is_balanced else links.with_encoded(address, "()")
