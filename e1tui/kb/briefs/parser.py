"""From text to a brief: its lines, its title, its parts, and the entries and tables in them.

Briefs are often passed on as plain text, where headings and tables have lost their marks and a
Markdown parser sees only paragraphs. So each line is read by itself, the same way in both forms.
"""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise, product

from e1tui.kb import front_matter
from e1tui.kb.briefs import tables
from e1tui.kb.briefs.model import (
    BriefField,
    BriefFlag,
    BriefIncrement,
    BriefLine,
    ParsedBrief,
    PartRole,
)
from e1tui.text import blocks, dates, links, lists
from e1tui.text.inline import Inline, plain_with_targets
from e1tui.text.strings import narrow
from e1tui.text.words import WORDS, WordList, Words, word_list

VERSION = re.compile(r"(?<![A-Za-z0-9.])v[0-9]{1,6}(?:\.[0-9]{1,6}){0,3}(?![A-Za-z0-9]|\.[0-9])")
NUMBER = rf"{lists.CIRCLED}|\([0-9]{{1,5}}\)"  # of an entry, in narrow text
COUNTERS = "条件个项篇"  # after these a number is a count, as in `3 条`

_OPENING = 3000  # characters, within which the title stands
# A heading has the first of these roles whose words it holds.
_ROLES: tuple[PartRole, ...] = (
    *("handoff", "summary", "sources", "flags", "ids", "increments", "relation"),
)
_CHAPTER = re.compile(rf"[{lists.HAN_DIGITS}]{{1,3}}、|[IVX]{{1,4}}\. ")
_INCREMENT_FIELDS = ("source", "points", "relation", "section", "ids", "credibility")
_FLAG_FIELDS = ("problem", "action", "priority", "deadline", "resolution", "concerns")
# In plain text a list has lost its indent, so these fields run up to the next label.
_LIST_FIELDS = ("points", "problem")
_PRIORITY = re.compile(r"(?:^|[(,;·|] ?|优先级 ?|priority )(P[0-2]) ?(?=$|[),;·|])")
_AFTER_FIELD_LABEL = r" ?(?:\([^()]{0,200}\))? ?(?::|$) ?"
_PLAIN_NUMBER = rf"#?[0-9]{{1,4}}(?=$|[:.、·]|\s(?![{COUNTERS}]))"


def parse_brief(text: str, words: Words = WORDS) -> ParsedBrief | None:
    """The brief in `text`; None if `text` is something else, which its opening mostly shows."""
    title_words = word_list(words["brief_title"])
    if not title_words.search(text[:_OPENING]):
        return None
    unread = _read_lines(front_matter.mask(text))
    lines = list(islice(unread, 3))
    title = next((line for line in lines if _is_title(line, title_words)), None)
    if title is None:
        return None
    lines += unread
    date = None
    for line in lines[:4]:
        if not date and (day := dates.first_day(line.text)):
            date = day.date
    opening = heading_pattern(words)
    increments: list[BriefIncrement] = []
    flags: list[BriefFlag] = []
    for part in _parts(lines, title, opening, words):
        for heading, in_entry in _entries(part, opening):
            if heading["increment"]:
                increments.append(_increment(heading, in_entry, words))
            else:
                flags.append(_flag(heading, in_entry, date, words))
            for line in in_entry:
                line.entry = increments[-1] if heading["increment"] else flags[-1]
    if not (increments or flags or any(line.opens_part and line.role != "other" for line in lines)):
        return None
    topic, baseline = _topic(title.text, title_words), _baseline(lines, words)
    rows = list(tables.read_rows(lines, topic or "", words))
    last = lines[-1]
    if last.kind == "text" and not last.field and word_list(("E1",)).search(last.text):
        last.is_signature, last.role, last.entry, last.row = True, "summary", None, None
    return ParsedBrief(topic, date, baseline, lines, increments, flags, rows, words)


def _is_title(line: BriefLine, title_words: WordList) -> bool:
    is_sentence = line.text.endswith((".", "。")) or len(line.text) > 300
    return line.kind != "item" and not is_sentence and bool(title_words.search(line.text))


def _topic(title: str, title_words: WordList) -> str | None:
    """What the title holds besides the word for a brief and the date."""
    for date in reversed(dates.find(title)):
        if date.month:
            title = f"{title[: date.start]}·{title[date.stop :]}"
    pieces = re.split(rf"{title_words.pattern}(?:简报)?|[·|:—]", title)
    return next(filter(None, (piece.strip(" -()") for piece in pieces)), None)


def _parts(
    lines: Sequence[BriefLine], title: BriefLine, opening: re.Pattern[str], words: Words
) -> Iterator[Sequence[BriefLine]]:
    """The lines of each top-level division, marked with its role."""
    eligible = {
        index: line
        for index, line in enumerate(lines)
        if line.number > title.number and not _entry_heading(line, opening)
    }
    level = min((line.depth for line in eligible.values() if _is_marked(line)), default=None)
    starts = [index for index in eligible if _opens_part(lines, index, level, words)]
    for start, stop in pairwise([0, *starts, len(lines)]):
        if start:
            lines[start].opens_part, role = True, _role(lines[start].text, words)
            for line in lines[start:stop]:
                line.role = role
        yield lines[start:stop]


def _is_marked(line: BriefLine) -> bool:
    """Whether a line is a Markdown heading, other than that of a subsection such as `1.2`."""
    chapter, _, rest = line.text.partition(".")
    return line.kind == "heading" and not (chapter.isdecimal() and rest[:1].isdecimal())


def _opens_part(lines: Sequence[BriefLine], index: int, level: int | None, words: Words) -> bool:
    """Whether a line heads a part. `level` is that of the parts' Markdown headings, if any."""
    line = lines[index]
    if line.kind == "row" or line.source[0].isspace():
        return False
    if _is_marked(line):
        return line.depth == level or bool(_CHAPTER.match(line.text))
    if line.kind == "text" and _CHAPTER.match(line.text):
        return len(line.text) < 200
    # With no mark and no number, a heading is a short line that stands alone and names a role.
    is_unmarked = line.kind == "text" or line.source[0].isdigit()
    is_alone = all(abs(near.number - line.number) != 1 for near in lines[index - 1 : index + 2])
    name = last_brackets(line.text)[0]
    is_name = len(name) < 60 and set(name).isdisjoint(":。.·") and not name[:1].isdecimal()
    can_be = level is None or name in words["brief_part_summary"]
    return is_unmarked and is_alone and is_name and can_be and _role(name, words) != "other"


def _role(heading: str, words: Words) -> PartRole:
    name = last_brackets(heading)[0]
    for role in _ROLES:
        if word_list(words[f"brief_part_{role}"]).search(name):
            return role
    return "other"


def _entry_heading(line: BriefLine, opening: re.Pattern[str]) -> re.Match[str] | None:
    return opening.match(line.text) if line.kind in ("heading", "text") else None


def _entries(
    part: Sequence[BriefLine], opening: re.Pattern[str]
) -> Iterator[tuple[re.Match[str], Sequence[BriefLine]]]:
    """What opens the heading of each increment or flag in a part, and the entry's lines."""
    role = part[0].role
    if role not in ("increments", "flags", "summary", "other"):
        return
    headings = {}
    for index, line in enumerate(part):
        if heading := _entry_heading(line, opening):
            headings[index] = heading
    starts = [index for index in headings if part[index].kind == "heading"] or headings
    for start, stop in pairwise([*starts, len(part)]):
        first = part[start]
        for index in range(start + 1, stop):
            if first.kind == part[index].kind == "heading" and part[index].depth <= first.depth:
                stop = index
                break
        # Elsewhere, a line that begins with "increment ①" and has nothing under it is a reference.
        if role in ("increments", "flags") or (stop > start + 1 and role == "other") or first.depth:
            yield headings[start], part[start:stop]


def heading_pattern(words: Words) -> re.Pattern[str]:
    """Matches what opens an entry's heading, such as `增量 ①` or `⚠️ Flag 2:`."""
    label = _labels(("increment", "flag"), words)
    return re.compile(rf"\W{{0,4}}{label} ?(?P<number>{NUMBER}|{_PLAIN_NUMBER})[\s:.、·—-]*")


def _increment(opening: re.Match[str], lines: Sequence[BriefLine], words: Words) -> BriefIncrement:
    title = _field("title", lines[:1], opening.end())
    fields = _fields(lines[1:], _INCREMENT_FIELDS, words)
    number, (name, remark) = lists.number_of(opening["number"]), last_brackets(title.text)
    return BriefIncrement(number, title.line, lines[-1].number, lines, fields, title, name, remark)


def _flag(
    opening: re.Match[str], lines: Sequence[BriefLine], day: dt.date | None, words: Words
) -> BriefFlag:
    """The flag on these lines. `day` is the date of the brief, for deadlines without a year."""
    title = _field("title", lines[:1], opening.end()).text.lstrip("⚠️❗🚩 ")
    fields = _fields(lines[1:], _FLAG_FIELDS, words)
    texts = {name: field.text for name, field in fields.items()}
    name, state = last_brackets(title)
    action, terms = last_brackets(texts.get("action", ""))
    carried = _has_mark(words["brief_carried"], title, state)
    closed = _has_mark(words["brief_closed"], title, state)
    deadline = dates.first_day(texts.get("deadline", ""), day)
    for place in (terms, state, texts.get("priority", ""), action):
        deadline = deadline or _due(place, day, words)
    exported_as = re.match(r"F[0-9]+\b", state)
    raised = dates.first_day(state, day) if exported_as and carried else None
    return BriefFlag(
        lists.number_of(opening["number"]),
        lines[0].number,
        lines[-1].number,
        lines,
        fields,
        title=name if carried or closed or exported_as or _priority(state) else title,
        text=texts.get("problem", "") if texts else "\n".join(line.shown for line in lines[1:]),
        action=action if _priority(terms) else texts.get("action", ""),
        priority=_priority(texts.get("priority", "")[:2], terms, state, title[:2], action),
        deadline=deadline.date if deadline else None,
        carried=carried,
        closed=closed,
        block=_has_mark(
            words["brief_blocking"], "", f"{terms} {state} {texts.get('priority', '')}"
        ),
        raised=raised.date if raised else None,
        exported_as=exported_as[0] if exported_as else None,
    )


def last_brackets(text: str) -> tuple[str, str]:
    """`text` without the brackets that end it, and what they hold."""
    if text.endswith((")", "）")):
        depth = 0
        for index in reversed(range(len(text))):
            depth += (text[index] in ")）") - (text[index] in "(（")
            if depth == 0:
                return text[:index].rstrip(), text[index + 1 : -1]
    return text, ""


def _priority(*places: str) -> str | None:
    """The first priority that stands by itself, as `P50` or a P0 within a sentence does not."""
    for place in places:
        if match := _PRIORITY.search(narrow(place)):
            return match[1]
    return None


def _due(text: str, day: dt.date | None, words: Words) -> dates.WrittenDate | None:
    """The day that follows a word for a deadline."""
    for label in word_list(words["brief_deadline"]).find(text):
        due = dates.first_day(text[label.end() :][:40].lstrip(":：至于 "), day)
        if due and due.start == 0:
            return due
    return None


def _has_mark(marks: tuple[str, ...], title: str, state: str) -> bool:
    """Whether a word for a state opens a flag's title, or stands in the brackets that end it."""
    mark = rf"(?<!not ){word_list(marks).pattern}(?!-)"
    return bool(re.match(rf"\[?{mark}(?:[\]:]| ·|(?<![a-zA-Z]) )", title) or re.search(mark, state))


def _labels(names: Sequence[str], words: Words) -> str:
    """A pattern for the words of the lists `brief_NAME`, with a group named after each."""
    groups = (f"(?P<{name}>{word_list(words['brief_' + name]).pattern})" for name in names)
    return f"(?:{'|'.join(groups)})"


def _fields(
    lines: Sequence[BriefLine], names: Sequence[str], words: Words
) -> dict[str, BriefField]:
    pattern = re.compile(_labels(names, words) + _AFTER_FIELD_LABEL)
    fields: dict[str, tuple[list[BriefLine], int]] = {}  # each field's lines, and its label's end
    current: list[BriefLine] = []  # the lines of the field being read
    is_list = False
    top = None  # the depth of the last label
    for line in lines:
        label = pattern.match(line.text)
        # A quoted key point may begin with a label too, but it is indented further, or comes again.
        depth = 0 if line.kind == "heading" else line.depth
        if label and (top is None or depth <= top):
            name, top = str(label.lastgroup), depth
            if name not in fields:
                current, is_list = [line], name in _LIST_FIELDS or label.end() == len(line.text)
                fields[name] = current, label.end()
                continue
        wraps = current and line.kind == "text" and line.number == current[-1].number + 1
        if current and (is_list or wraps or line.depth > current[0].depth):
            current.append(line)
        else:
            current = []
    return {name: _field(name, *fields[name]) for name in fields}


def _field(name: str, lines: Sequence[BriefLine], label_end: int) -> BriefField:
    """The field that these lines make up. They are marked with its name."""
    for line in lines:
        line.field = name
    text = "\n".join(line.shown for line in lines)
    label, text = text[:label_end], text[label_end:].lstrip("\n")
    return BriefField(text, lines[0].number, lines[-1].number, label, lines)


def _baseline(lines: Sequence[BriefLine], words: Words) -> str | None:
    """The version that stands nearest to a word for the baseline, above the increments."""
    end = next((line.number for line in lines if line.role in ("increments", "flags")), _OPENING)
    marks = word_list(words["brief_baseline"])
    texts = [line.text[:_OPENING] for line in lines if line.number < end]
    # Those lines come first whose label is such a word.
    for text in sorted(texts, key=lambda text: not marks.search(text.partition(":")[0][:12])):
        if text.partition(".md")[0].endswith("e1prep"):
            continue  # it lists an earlier brief, and gives that brief's baseline
        pairs = product(marks.find(text), VERSION.finditer(text))
        versions = [(abs(version.start() - mark.start()), version[0]) for mark, version in pairs]
        if versions and min(versions)[0] < 80:
            return min(versions)[1]
    return None


def _read_lines(text: str) -> Iterator[BriefLine]:
    """The lines of `text` that show something, not yet placed in the brief."""
    definitions = blocks.link_definitions(text)
    in_comment = False
    for number, source in enumerate(text.split("\n"), 1):
        if in_comment:
            _, closed, source = source.partition("-->")
            in_comment = not closed
        elif source.lstrip().startswith("<!--") and "-->" not in source:
            in_comment = True
        if not in_comment and not _is_only_markup(source):
            line = _line(number, source.lstrip("\ufeff").expandtabs(4), definitions)
            if line.text:
                yield line


def _is_only_markup(source: str) -> bool:
    """Whether a line is a rule, a fence, or the address of a reference link."""
    if "]:" in source:
        return any(map(links.is_address, blocks.link_definitions(source).values()))
    text = source.strip()
    is_fence = text.startswith(("```", "~~~")) and "`" not in text.lstrip("`")
    return is_fence or not text.strip("-=*_|: \t")


def _line(number: int, written: str, definitions: Mapping[str, str]) -> BriefLine:
    source = written.lstrip()
    indent = len(written) - len(source)
    if source.startswith("|"):
        cells = [Inline(cell, definitions) for cell in blocks.cells(source)]
        texts = [plain_with_targets(cell) for cell in cells]
        shown, narrowed = " ".join(filter(None, texts)), tuple(map(narrow, texts))
        return BriefLine(number, written, cells, shown, narrow(shown), "row", cells=narrowed)
    start = lists.text_start(source)
    markup = Inline(source[start:], definitions)
    shown = plain_with_targets(markup)
    line = BriefLine(number, written, [markup], shown, narrow(shown))
    if start and (marker := lists.marker(source)):
        line.kind, line.depth = "item", indent + len(marker.indent) + 1
    elif start and source.startswith("#") and indent < 4:
        line.kind, line.depth = "heading", source.count("#", 0, start)
    return line
