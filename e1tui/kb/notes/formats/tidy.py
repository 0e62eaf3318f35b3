"""Mend what a Markdown parser would misread. Every line keeps its number."""

import re

from e1tui.text import lists

_COLOURS = re.compile(r"^(?:\x1b\[[0-9;]{0,20}m){1,4}|\x1b\[0?m$", re.MULTILINE)
_FENCED = re.compile(
    r"(?ims)^(`{3,}|~{3,})(?:markdown|md|text|jsonl?)?[ \t]*$(?:(.*)^\1[ \t]*$|(.*))"
)
_HTML_HEADING = re.compile(r"(?i)<h([1-6])(?: [^<>]*)?>(.*)</h\1>")
_SUMMARY = re.compile(r"(?i)<summary[^<>]*>((?:(?!</?summary).)*+)</summary>")
_WRAPPER = re.compile(r"(?i)</?(?:details|summary|div|p|ul|ol|li|center|blockquote)(?: [^<>]*)?>")
_TIGHT_HEADING = re.compile(r"^#{2,6}(?=[^\s#])")
_TABLE_RULE = re.compile(r"\|\s*+:?-++:?\s*+(?:\|\s*+:?-++:?\s*+)++\|?\s*")
# A comment, an embedded file, the second colon of a field, and the sign that folds a callout.
_OBSIDIAN = re.compile(
    r"(?s)(?<!\S)%%.{0,5000}?%%|!\[\[[^\[\]\n]*+\]\]|(?<=[\w*]:):(?= )"
    r"|(?<=[a-z]\])[+-](?= )"
)
_WRAPPED_LINES = 20


def unwrapped(text: str) -> str:
    """`text` without what it was saved in: a terminal's colour codes, or one code fence."""
    text = _COLOURS.sub("", text) if "\x1b" in text else text
    opening = min(text.find(fence, 0, 300) % 301 for fence in ("```", "~~~"))
    found = _FENCED.match(text, opening)
    # A chat model wraps its whole answer, with a title or a sentence at most before and after it.
    is_whole = found and len(text) - len(found[0]) < min(300, len(found[0]))
    if found and is_whole:
        return text[:opening] + (found[2] or found[3] or "") + text[found.end() :]
    return text


def tidy(text: str) -> str:
    """`text` with `•` bullets, HTML wrappers and wrapped table rows as ordinary Markdown."""
    if "%%" in text or "::" in text or "[!" in text or "![[" in text:
        text = _OBSIDIAN.sub(lambda found: "\n" * found[0].count("\n"), text)
    lines = text.replace("\u00a0", " ").replace("\u3000", " ").split("\n")
    for at, line in enumerate(lines):
        if (marker := lists.marker(line)) and not marker.sign.isascii():
            line = lines[at] = f"{marker.indent}- {line[marker.stop :]}"
        if "<" in line:
            lines[at] = _without_wrappers(line)
        elif line.startswith("##"):
            lines[at] = _TIGHT_HEADING.sub(r"\g<0> ", line)
        elif line.startswith("|") and _TABLE_RULE.fullmatch(line):
            _join_wrapped_rows(lines, at)
    return "\n".join(lines)


def _without_wrappers(line: str) -> str:
    text = line.lstrip()
    indent = line[: len(line) - len(text)]
    # In a cell, `<details>` parts a title from its summary.
    text = _SUMMARY.sub("<br>" if text.startswith("|") else _as_lead, text)
    text = _WRAPPER.sub(lambda tag: "- " if tag[0].lower() == "<li>" else "", text).strip()
    if heading := _HTML_HEADING.fullmatch(text):
        text = f"{'#' * int(heading[1])} {heading[2]}"
    return indent + text


def _as_lead(summary: re.Match[str]) -> str:
    """The summary of `<details>` is a label or a title, as a bold line is."""
    text = summary[1].strip()
    return text if any(mark in text for mark in ("**", "<b>", "<strong>", "<h")) else f"**{text}** "


def _join_wrapped_rows(lines: list[str], rule: int) -> None:
    """Put each wrapped row on its first line, and leave empty rows where the rest was."""
    bars = lines[rule].count("|")
    at = rule + 1
    while at < len(lines) and lines[at].startswith("|"):
        row, stop = lines[at].rstrip(), at + 1
        for more in range(at + 1, min(at + _WRAPPED_LINES, len(lines))):
            if (row.endswith("|") and row.count("|") >= bars) or lines[more].startswith(("|", "#")):
                break
            row = f"{row} {lines[more].strip()}".rstrip()
            if row.endswith("|"):
                lines[at], stop = row, more + 1
        lines[at + 1 : stop] = ["|  |"] * (stop - at - 1)
        at = stop
