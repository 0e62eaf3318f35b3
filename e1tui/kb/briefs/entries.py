"""The numbered entries of a brief: its increments and its flags."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Sequence

from e1tui.kb.briefs.model import BriefField, BriefFlag, BriefIncrement, BriefLine
from e1tui.text import dates, lists
from e1tui.text.strings import narrow
from e1tui.text.words import Words, word_list

NUMBER = rf"{lists.CIRCLED}|\([0-9]{{1,5}}\)"  # of an entry, in narrow text
COUNTERS = "条件个项篇"  # after these a number is a count, as in `3 条`

_INCREMENT_FIELDS = ("source", "points", "relation", "section", "ids", "credibility")
_FLAG_FIELDS = ("problem", "action", "priority", "deadline", "resolution", "concerns")
# In plain text a list has lost its indent, so these fields run up to the next label.
_LIST_FIELDS = ("points", "problem")
_PRIORITY = re.compile(r"(?:^|[(,;·|] ?|优先级 ?|priority )(P[0-2]) ?(?=$|[),;·|])")
_AFTER_FIELD_LABEL = r" ?(?:\([^()]{0,200}\))? ?(?::|$) ?"
_PLAIN_NUMBER = rf"#?[0-9]{{1,4}}(?=$|[:.、·]|\s(?![{COUNTERS}]))"


def heading_pattern(words: Words) -> re.Pattern[str]:
    """Matches what opens an entry's heading, such as `增量 ①` or `⚠️ Flag 2:`."""
    label = _labels(("increment", "flag"), words)
    return re.compile(rf"\W{{0,4}}{label} ?(?P<number>{NUMBER}|{_PLAIN_NUMBER})[\s:.、·—-]*")


def increment(opening: re.Match[str], lines: Sequence[BriefLine], words: Words) -> BriefIncrement:
    title = _field("title", lines[:1], opening.end())
    fields = _fields(lines[1:], _INCREMENT_FIELDS, words)
    number, (name, remark) = lists.number_of(opening["number"]), last_brackets(title.text)
    return BriefIncrement(number, title, name, remark, title.line, lines[-1].number, fields)


def flag(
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
        name if carried or closed or exported_as or _priority(state) else title,
        lines[0].number,
        lines[-1].number,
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
        fields=fields,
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
