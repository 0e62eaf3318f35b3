"""One brief in its other forms."""

import re

_HEADINGS = (
    (r".*E1 (预消化简报|brief) ?[(（]", "# "),
    (r"状态(摘要|输出)$|[一二三四五六七]、", "## "),
    (r"[0-9]\.[0-9] |(增量|待核实|矛盾) [①-⑳]", "### "),
)


def as_markdown(text):
    """Plain text with headings, bullets and bold labels. Every line keeps its number."""
    lines = []
    for line in text.split("\n"):
        marks = next((marks for start, marks in _HEADINGS if re.match(start, line)), "")
        line = re.sub(r"^  (\s*)• ", r"\1- ", line)
        if not marks:
            line = re.sub(r"^(\s*- )?([\u3400-\u9fff][^:：(（*]{1,40})(?=[:：])", r"\1**\2**", line)
        lines.append(marks + re.sub(r"[\w/.-]+\.md", r"`\g<0>`", line, flags=re.ASCII))
    return "\n".join(lines)


def unfolded(text):
    """The lists that plain text ran into one line, with an item a line again."""
    folded = r"(?<=[:：]) (?=- |1\. ).*"
    return re.sub(folded, lambda rest: re.sub(r"(?:^| )(- |[0-9]\. )", r"\n  \1", rest[0]), text)


def as_plain(text):
    """Markdown as it is after copying from a rendered page. Every line keeps its number."""
    lines = []
    for line in text.split("\n"):
        if line.startswith("|"):
            cells = re.split(r"(?<!\\)\|", line)
            line = " ".join(cell.strip() for cell in cells if cell.strip(" -:"))
        line = re.sub(r"^(\s*)- ", r"  \1• ", re.sub(r"^#+ ", "", line))
        lines.append(re.sub(r"\\(.)", r"\1", re.sub(r"(?<!\\)(\*\*|`)", "", line)))
    return "\n".join(lines)
