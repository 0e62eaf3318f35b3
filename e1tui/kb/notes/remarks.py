"""What stands around a title and is no part of it: ids, tags, badges, ratings, dates, emoji."""

from __future__ import annotations

import re
from collections.abc import Iterator

from e1tui.kb.notes.labels import VERDICTS, Labels
from e1tui.kb.notes.node import Style
from e1tui.kb.notes.numbering import EMOJI, numbering
from e1tui.text import dates, ids, ratings
from e1tui.text.inline import ShownText
from e1tui.text.spans import SpanKind

Stretch = tuple[int, int]  # a start and a stop in a line
PUNCTUATION = " \n·•|｜:：,，;；、/—–=+-"

_SIGNS = re.compile(f"[{EMOJI}{PUNCTUATION}]*")
_BRACKET = re.compile(r"[(（][^()（）]*[)）]|\[[^\[\]]*\]|【[^【】]*】|`[^`]{1,40}`")
# A handle, a year, a score, an arXiv category, a version, a priority or a check box.
_IN_REMARK = re.compile(
    r"[⭐★▲👍⬆]|^.@|(?<!\d)20[12]\d(?!\d)|\d ?/ ?(?:5|10)\b"
    r"|(?:cs|stat|eess|math|q-bio|econ|physics)\.[A-Za-z-]{2,8}"
    r"|^.(?:[vP]?\d+|[-xX /!?>]|(?i:new|hot)).$"
)
_HASH_TAGS = re.compile(r"(?<= )(?:#[^\W\d][\w/-]*+ ?)++(?=$|[^\w]|http)|(?<= )\^[\w-]{4,}$")
_FORMULA = re.compile(r"(?<=[A-Za-z\d])\(\w\)")  # `SE(2)`
_NUMBERED_TAG = re.compile(r"【|\[(?:!|[A-Za-z]+-?\d+\])")
_PREFIX = re.compile(r"([^\W\d]{2,10}(?: [A-Za-z]{2,10})?)(?:[:：｜]| ?\|)")
_BEFORE_QUOTE = re.compile(r'[^\W\d][\w ]{1,20}(?=["“《])')  # Notes on "Title"


def remarks_in(line: ShownText, labels: Labels) -> list[Stretch]:
    """The stretches of `line` that could be no part of a title, in order and without overlaps."""
    text = line.text
    found = [(one.start, one.stop) for one in (*line.references, *line.front_pages) if not one.link]
    found += [
        (span.start, span.stop)
        for span in line.spans
        if span.kind is SpanKind.LINK and not labels.is_worded(text[span.start : span.stop])
    ]
    found += [
        bracket.span()
        for bracket in _BRACKET.finditer(text)
        if any(bracket.start() - 2 < stop and start < bracket.end() for start, stop in found)
        or (_is_remark(bracket[0], labels) and not _FORMULA.match(text, bracket.start()))
    ]
    found += [figure.span() for figure in ratings.find(text)]
    found += (date for date in _dates_at_ends(text) if not (date[0] and _is_in_link(line, date[0])))
    found += [tags.span() for tags in _HASH_TAGS.finditer(text)] if " #" in text else []
    # A link's text may open with the id, before the title.
    linked = (one for one in line.references[:1] if one.link and one.is_id)
    opening = (ids.scan(text[: one.stop])[:1] for one in linked)
    found += [
        (ids.label_start(text, a), b)
        for each in opening
        for _, a, b in each
        if not any(map(str.isalpha, text[: ids.label_start(text, a)]))
    ]
    joined: list[Stretch] = []
    for start, stop in sorted(found):
        if joined and start < joined[-1][1]:
            joined[-1] = joined[-1][0], max(stop, joined[-1][1])
        elif start < stop:
            joined.append((start, stop))
    return joined


def _is_remark(bracket: str, labels: Labels) -> bool:
    return len(bracket) > 2 and bool(
        _IN_REMARK.search(bracket)
        or labels.words_of("remarks").search(bracket)
        or labels.is_verdict(bracket[1:-1], is_tag=True)
        or labels.only(bracket, "link_words")
        or ratings.votes(bracket)
    )


def _dates_at_ends(text: str) -> Iterator[Stretch]:
    """A date that opens the line, or that a dash or a dot parts from its end."""
    for date in dates.find(text) if "20" in text else ():
        before, after = text[: date.start], text[date.stop :]
        opens = not any(map(str.isalnum, before)) and not after[:1].isalnum()
        if date.month and (opens or (not after and before.rstrip().endswith(tuple("·|—–-")))):
            yield date.start, date.stop


def after_remarks(line: ShownText, at: int, remarks: list[Stretch]) -> int:
    """Where the words go on after `at`, past punctuation, emoji and remarks."""
    for start, stop in [*remarks, (len(line.text) + 1, 0)]:
        signs = _SIGNS.match(line.text, at)
        at = signs.end() if signs else at
        if start > at:
            break
        at = max(at, stop)
    return at


def title_start(line: ShownText, remarks: list[Stretch], labels: Labels) -> int:
    """Where the title begins: after a number, tags such as `[NLP-1]`, and words like `精读：`."""
    style, _, at = numbering(line.text, labels)
    at = 0 if style is Style.DOTTED and line.opening(SpanKind.LINK) else at  # `[2.5 Years of…](…)`
    for _ in range(6):
        at = after_remarks(line, at, remarks)
        if line.text[at : at + 1] != "[" and _is_in_link(line, at):
            break  # a link's text is the title that its page has
        if (bracket := _BRACKET.match(line.text, at)) and _is_tag(bracket, line, remarks):
            at = bracket.end()
        elif (prefix := _PREFIX.match(line.text, at)) and _is_prefix(prefix[1], labels):
            at = prefix.end()
        elif (kind := _BEFORE_QUOTE.match(line.text, at)) and labels.only(kind[0], "readings"):
            at = kind.end()
        else:
            break
    return at


def _is_in_link(line: ShownText, at: int) -> bool:
    return any(one.kind is SpanKind.LINK and one.start <= at < one.stop for one in line.spans[:9])


def _is_tag(bracket: re.Match[str], line: ShownText, remarks: list[Stretch]) -> bool:
    """A bracket that markup parts from the title, or that the title repeats, unlike `[MASK]`."""
    start, inside = after_remarks(line, bracket.end(), remarks), bracket[0][1:-1]
    title = line.text[start:]
    marked = [span for span in line.spans if span.start == bracket.start() + 1]
    if not title or bracket[0][0] == "`" or any(span.kind is SpanKind.LINK for span in marked):
        return False
    is_parted = any(span.start == start or span.stop == bracket.end() for span in line.spans)
    is_repeated = len(inside) > 2 and title.lower().startswith(inside.lower())
    return is_parted or is_repeated or bool(marked or _NUMBERED_TAG.match(bracket[0]))


def _is_prefix(word: str, labels: Labels) -> bool:
    """`精读：` and `Rejected:` stand before a title; `Skip:` may be the title's own name."""
    if word.isascii():
        is_verdict = word.endswith(("ed", "ing")) and labels.only(word, VERDICTS)
        return is_verdict or labels.only(word, "readings")
    return labels.only(word, VERDICTS, "numbered") or bool(labels.words_of("readings").search(word))


def before_remarks(line: ShownText, remarks: list[Stretch], labels: Labels) -> int:
    """Where the words end, before the ids, links and figures that trail the line."""
    stop = len(line.text)
    for start, end in reversed(remarks):
        if not _SIGNS.fullmatch(line.text, end, stop) or labels.is_worded(line.text[start:end]):
            break
        stop = start
    return stop
