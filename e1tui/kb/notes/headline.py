"""An item's first line, taken apart: its number, its clean title, and the rest.

Remarks stand around a title and are no part of it: ids, tags, badges, ratings, dates and emoji.
"""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

from e1tui.kb.notes.labels import EMOJI, VERDICTS, Labels, numbering
from e1tui.kb.notes.node import Style
from e1tui.text import dates, ids, ratings
from e1tui.text.inline import ShownText
from e1tui.text.spans import SpanKind
from e1tui.text.strings import cut_at, fold, has_alnum, is_han, one_line, shorten, width

_Stretch = tuple[int, int]  # a start and a stop in a line
_TITLE_CHARS = 300
_READ_CHARS = 1000  # of a line; no title begins later
_REST_CHARS = 8000

_PUNCTUATION = " \n·•|｜:：,，;；、/—–=+-"
_SIGNS = re.compile(f"[{EMOJI}{_PUNCTUATION}]*")
_END_SIGNS = re.compile(f"(?:[{EMOJI}{_PUNCTUATION.replace('+', '')}]|\\+ )*")  # read backwards
# The bracket of `SE(2)` is part of a formula.
_BRACKET = re.compile(
    r"(?!(?<=[A-Za-z\d])\(\w\))[(（][^()（）]*[)）]|\[[^\[\]]*\]|【[^【】]*】|`[^`]{1,40}`"
)
# A handle, a year, a score, an arXiv category, a version, a priority or a check box.
_IN_REMARK = re.compile(
    r"[⭐★▲👍⬆]|^.@|(?<!\d)20[12]\d(?!\d)|\d ?/ ?(?:5|10)\b"
    r"|(?:cs|stat|eess|math|q-bio|econ|physics)\.[A-Za-z-]{2,8}"
    r"|^.(?:[vP]?\d+|[-xX /!?>]|(?i:new|hot)).$"
)
_HASH_TAGS = re.compile(r"(?<= )(?:#[^\W\d][\w/-]*+ ?)++(?=$|[^\w]|http)|(?<= )\^[\w-]{4,}$")
_NUMBERED_TAG = re.compile(r"【|\[(?:!|[A-Za-z]+-?\d+\])")
_PREFIX = re.compile(r"([^\W\d]{2,10}(?: [A-Za-z]{2,10})?)(?:[:：｜]| ?\|)")
_QUOTED = re.compile(r"《[^》]+》|「[^」]+」|【[^】]+】|[“\"][^“”\"]+[”\"]")
_CITATION = re.compile(
    r'[A-Z][^"“:]{3,300}[.,] (["“][^"”]{8,300}["”])'
    r"|[A-Z][^():]{3,300}\. \((?:19|20)\d\d\)\. ([^.\[]{8,300})\."
)
_BREAK = re.compile(
    r"  (?=[A-Z][^\n]*? [a-z]+ [a-z]+ [a-z][^\n]*\. *(?:\n|$))|"  # two blanks before a sentence
    r"\n|\s[—–|｜·]\s|\s--?\s|——|。|[:：](?=[^:：]*[，。；]|[^:]{60,}[.!]$)"
)
_LAST_WORDS = re.compile(r"(?: [—–|·→-] |——)([^\d—–|·]{1,16})$|(?<=\S) ?[(（]([^()（）]{9,})[)）]$")
_SUBTITLE = re.compile(
    r': (?:["“](?P<quoted>[A-Z][^"”]{15,})["”]|(?P<plain>[A-Z](?:[^.|\n(\[]|\.(?=\w))++))'
)
_COINED = re.compile(r"[A-Z][!-~]*+(?: [!-~]++)*+(?= ?\w+[，；])")
_PERSON = r"[A-Z][\w.'-]*+(?: [A-Z][\w.'-]*+){1,3}"
_NAME = re.compile(r"[\w.'-]+(?: [^\Wa-z\d][\w.'-]*){1,3}")
_BYLINE = re.compile(rf"{_PERSON}(?:, ?{_PERSON} ?(?:[,·|(]|et\b|$)| et[. ]al\b)")


class Headline(NamedTuple):
    number: str = ""
    title: str = ""
    remarks: str = ""  # the tags, signs and brackets that were taken off the title
    alias: str = ""  # a short name that stands before a linked title
    rest: str = ""  # what the line goes on to say
    is_set_off: bool = False  # whether bold type, a link or quotes show where the title ends


def headline(whole: ShownText, labels: Labels, is_heading: bool) -> Headline:
    """Take a line apart. All of a heading is its title, but other lines go on after theirs."""
    is_cut = len(whole.text) > _READ_CHARS
    line = _FirstLine(whole.part(0, _READ_CHARS) if is_cut else whole, labels)
    text, set_off = line.text, line.set_off()
    if is_heading and not (set_off and line.ends_heading(set_off)):
        start, stop = line.start, (text + "\n").index("\n", line.start)
    else:
        start, stop = set_off or (line.start, line.first_break())
    goes_on = line.after_remarks(stop)
    name = _COINED.match(text, start, stop) if whole.opens_with_reference and not set_off else None
    if name and text.startswith("。", stop):  # a sentence is no title, but its subject is one
        stop, goes_on = name.end(), start
    ends = _REST_CHARS if is_cut else max(goes_on, line.end_of_words())
    title, removed = line.title(start, stop, bool(set_off))
    remarks = [text[: line.start], *removed, text[stop:goes_on], text[ends:]]
    return Headline(
        numbering(text, labels).number,
        shorten(title, _TITLE_CHARS),
        " · ".join(filter(str.strip, remarks)),
        one_line(text[line.start : start]).strip(_PUNCTUATION) if line.in_type() else "",
        _without_end_signs(one_line(whole.text[goes_on:ends])).lstrip(".。 "),
        bool(set_off),
    )


class _FirstLine:
    """A line with its remarks. Its title, or a name before that, begins at `start`."""

    def __init__(self, shown: ShownText, labels: Labels) -> None:
        self.shown, self.text, self.labels = shown, shown.text, labels
        self.remarks = _remarks_in(shown, labels)
        self.start = self._title_start()

    def after_remarks(self, position: int) -> int:
        """Where the words go on, past punctuation, emoji and remarks."""
        for start, stop in [*self.remarks, (len(self.text) + 1, 0)]:
            if signs := _SIGNS.match(self.text, position):
                position = signs.end()
            if start > position:
                break
            position = max(position, stop)
        return position

    def end_of_words(self) -> int:
        """Where the words end, before the ids, links and figures that trail the line."""
        stop = len(self.text)
        for start, end in reversed(self.remarks):
            is_last = _SIGNS.fullmatch(self.text, end, stop)
            if not is_last or self.labels.is_worded(self.text[start:end]):
                break
            stop = start
        return stop

    def _title_start(self) -> int:
        """After a number, tags such as `[NLP-1]`, and words like `精读：`."""
        style, _, start = numbering(self.text, self.labels)
        if style is Style.DOTTED and self.shown.opening(SpanKind.LINK):
            start = 0  # `[2.5 Years of…](…)`
        for _ in range(6):
            start = self.after_remarks(start)
            if not self.text.startswith("[", start) and self.shown.is_linked(start, start + 1):
                break  # a link's text is the title that its page has
            if (bracket := _BRACKET.match(self.text, start)) and self._is_tag(bracket):
                start = bracket.end()
            elif stop := self._field_in_cell(start):
                start = stop
            elif (prefix := _PREFIX.match(self.text, start)) and self._is_prefix(prefix[1]):
                start = prefix.end()
            else:
                break
        return start

    def _field_in_cell(self, start: int) -> int:
        """In a line like `ID｜7/10｜主分类 KV｜…`, where a cell with a figure or a field ends."""
        cell = cut_at(self.text[start:], "|｜")
        if not self.shown.opens_with_reference or start + len(cell) == len(self.text):
            return 0
        word = cut_at(cell, " :：")
        is_field = not any(map(str.isalpha, cell)) or (self.labels.role(word) and is_han(word[0]))
        return start + len(cell) if is_field else 0

    def _is_tag(self, bracket: re.Match[str]) -> bool:
        """A bracket that markup parts from the title, or that the title repeats."""
        start, inside = self.after_remarks(bracket.end()), bracket[0][1:-1].lower()
        title, is_parted = self.text[start:].lower(), False
        for span in self.shown.spans:
            if span.start == bracket.start() + 1 and span.kind is SpanKind.LINK:
                return False
            is_parted |= span.start in (start, bracket.start() + 1) or span.stop == bracket.end()
        is_repeated = len(inside) > 2 and title.startswith(inside)
        is_tag = is_parted or is_repeated or _NUMBERED_TAG.match(bracket[0])
        return bool(is_tag and title) and bracket[0][0] != "`"

    def _is_prefix(self, word: str) -> bool:
        """`精读：` and `Rejected:` stand before a title; `Skip:` may be the title's own name."""
        if word.isascii():
            is_verdict = word.endswith(("ed", "ing")) and self.labels.only(word, VERDICTS)
            return is_verdict or self.labels.only(word, "readings")
        is_reading = self.labels.words_of("readings").search(word)
        return bool(is_reading) or self.labels.only(word, VERDICTS, "numbered")

    def set_off(self) -> _Stretch | None:
        """The title, if a link, bold or italic type, quotes or a citation's form show it."""
        if name := self._linked_title() or self.in_type():
            return self._with_subtitle(*name)
        citation = _CITATION.match(self.text, self.start)
        return citation.span(citation.lastindex or 0) if citation else None

    def _linked_title(self) -> _Stretch | None:
        """The first link that has words, if only a short name or a verb stands before it."""
        for kind, first, stop, *_ in self.shown.spans:
            title, before = self.text[first:stop], self.text[self.start : first].strip()
            if kind is SpanKind.WIKI_LINK and before.count(" ") < 2:
                # A task says what to do with a page: `read [[Title]]`.
                if before.isascii() and before.replace(" ", "").isalpha():
                    return first, stop
            elif kind is SpanKind.LINK and stop > self.start and self.labels.is_worded(title):
                is_short = len(before) <= 42 and len(title) > max(len(before) - 2, 11)
                is_name = is_short and before[-1:] in ":：|·—–-])"
                is_title = is_name or not self.labels.is_worded(before) or _QUOTED.fullmatch(title)
                typed = self.in_type()
                is_inside = typed and typed[1] > stop  # one word of a bold title may be a link
                return (max(first, self.start), stop) if is_title and not is_inside else None
        return None

    def in_type(self) -> _Stretch | None:
        """The bold or italic text, the wiki link or the quotation that the line opens with."""
        kinds = (SpanKind.STRONG, SpanKind.EMPHASIS, SpanKind.WIKI_LINK)
        spans, start = self.shown.spans, self.start
        stops = [span.stop for span in spans if span.kind in kinds and span.start <= start]
        if quoted := _QUOTED.match(self.text, self.start):
            stops.append(quoted.end())
        for stop in stops:
            if self.labels.is_worded(self.text[self.start : stop]):
                return self.start, stop
        return None

    def _with_subtitle(self, start: int, stop: int) -> _Stretch:
        """Only the name may be set off, as in `**Alder**: Paged Drafts for Long Outputs`."""
        colon = stop - 1 if self.text.endswith(":", 0, stop) else stop
        subtitle = _SUBTITLE.match(self.text, colon, self._next_remark(stop))
        if not subtitle or self.text[start:stop].count(" ") > 2 or is_byline(subtitle[0][2:]):
            return start, stop
        if subtitle["quoted"]:
            return subtitle.span("quoted")
        initials = [word[0] for word in subtitle["plain"].split() if len(word) > 4]
        is_title = len(initials) > 2 and all(map(str.isupper, initials))
        return start, subtitle.end() if is_title else stop

    def _next_remark(self, position: int) -> int:
        return next((start for start, _ in self.remarks if start >= position), len(self.text))

    def ends_heading(self, set_off: _Stretch) -> bool:
        """Whether what follows a heading's link or bold title is no part of that title."""
        start, stop = set_off
        is_parted = self.text[stop:].lstrip(" ")[:1] in "·|｜—–-(（[`\n"
        return start == self.start and (is_parted or self.after_remarks(stop) == len(self.text))

    def first_break(self) -> int:
        """The first remark, dash, summary or colon before a sentence, in a line with no markup."""
        text, summary = self.text, len(self.text)
        for word in self.labels.words_of("summary_openings").find(text):
            # `We propose` opens a summary, but `we propose` may stand in a title.
            opening = word.start()
            if opening > self.start and text[opening - 1] == " " and not text[opening].islower():
                summary = opening
                break
        stop = min(summary, self._next_remark(self.start + 1))
        mark = _BREAK.search(text, self.start, summary)
        return min(mark.start(), stop) if mark else stop

    def title(self, start: int, stop: int, is_set_off: bool) -> tuple[str, list[str]]:
        """The title in a stretch of the line, and the remarks that were taken out of it."""
        is_linked = self.shown.is_linked(start, stop)
        left_out = []
        for first, last in self.remarks:
            if first >= stop or last <= start:
                continue
            # Between the words of a title that is set off, a bracket with a year is one of them.
            is_between = is_set_off and first > start and self.after_remarks(last) < stop
            if not is_between or (not is_linked and self.shown.part(first, last).references):
                left_out.append((first, last))
        bounds = pairwise([(0, start), *left_out, (stop, stop)])
        pieces = (self.text[after:before] for (_, after), (before, _) in bounds)
        whole = one_line(" ".join(filter(has_alnum, pieces)))
        title = _without_end_signs(whole)
        if ending := _LAST_WORDS.search(title):
            # A longer Chinese bracket at the end is a comment, but `(MLEB)` is part of the title.
            is_comment = ending[2] and not is_linked and any(map(is_han, ending[2]))
            if is_comment or (ending[1] and self.labels.only(ending[1], VERDICTS, "remarks")):
                title = title[: ending.start()]
        removed = [*(self.text[first:last] for first, last in left_out), whole[len(title) :]]
        title = title[1:-1].rstrip(",") if _QUOTED.fullmatch(title) else title
        return (title if title.endswith("..") else title.removesuffix(".")).strip(), removed


def _remarks_in(line: ShownText, labels: Labels) -> list[_Stretch]:
    """The stretches of `line` that could be no part of a title, in order and without overlaps."""
    text, stretches = line.text, []
    for reference in line.references + line.front_pages:
        if not reference.link:
            stretches.append((reference.start, reference.stop))
    for span in line.spans:
        if span.kind is SpanKind.LINK and not labels.is_worded(text[span.start : span.stop]):
            stretches.append((span.start, span.stop))
    # A link's text may open with the id, before the title.
    if line.references and line.references[0].link and line.references[0].is_id:
        for _, start, stop in ids.scan(text[: line.references[0].stop])[:1]:
            if not any(map(str.isalpha, text[: ids.label_start(text, start)])):
                stretches.append((ids.label_start(text, start), stop))
    links = list(stretches)
    for bracket in _BRACKET.finditer(text):
        has_link = any(
            bracket.start() - 2 < stop and start < bracket.end() for start, stop in links
        )
        if has_link or _is_remark(bracket[0], labels):
            stretches.append(bracket.span())
    stretches += (mark.span() for mark in (*ratings.find(text), *_HASH_TAGS.finditer(text)))
    # A date may open the line, or end it after a dash or a dot.
    for date in dates.find(text) if "20" in text else ():
        before, after = text[: date.start], text[date.stop :]
        opens = not has_alnum(before) and not after[:1].isalnum()
        ends = not after and before.rstrip().endswith(tuple("·|—–-"))
        if date.month and (opens or ends):
            stretches.append((date.start, date.stop))
    joined: list[_Stretch] = []
    for start, stop in sorted(stretches):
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


def _without_end_signs(text: str) -> str:
    signs = _END_SIGNS.match(text[::-1])
    return text[: len(text) - signs.end()] if signs else text


def same_name(name: str, title: str) -> bool:
    """Whether a name, or its part before a colon, stands in a title as a word of its own."""
    name, title = cut_at(fold(name), ":(").strip(), fold(title)
    if len(name) < 3 or name not in title:
        return False
    before, _, after = title.partition(name)
    beside = before[-1:] + after[:1]
    return not any(char.isascii() and (char.isalnum() or char == "-") for char in beside)


def is_byline(text: str) -> bool:
    """Whether a text opens with the names of people."""
    return _BYLINE.match(text) is not None


def is_names(text: str) -> bool:
    """Whether a text is nothing but the names of people."""
    names = (name.strip().removeprefix("and ") for name in text.split(","))
    return all(_NAME.fullmatch(name) and name[0].isupper() for name in names)


def title_strength(text: str) -> int:
    """How much a text looks like a title, and not like a category, a label or a byline."""
    if is_byline(text):
        return 0
    has_subtitle = ":" in text or "：" in text
    return min(width(text), 60) + (20 if has_subtitle else 0)
