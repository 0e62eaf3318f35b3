"""The doc pane: the candidate's section, its nearest entries, and the sentence as it will read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from e1tui.messages import tr
from e1tui.widgets import marks
from e1tui.widgets.lines import BLANK, Line, at_most, packed, rule, spread, wrap
from e1tui.widgets.pane import Pane
from e1tui.widgets.reader import changed_line

if TYPE_CHECKING:  # the first frame comes before these are imported
    from e1tui.kb.living.model import Entry, Section
    from e1tui.triage.increments.increment import Increment

_ROOMY = 10  # with fewer lines than this, none is spent on spacing
_SPARE = 2  # with more lines than this left over, they show the section
_AROUND = (120, 50, 20)  # characters on each side of a change


class DocPlacement(NamedTuple):
    increment: Increment
    suggestions: Sequence[tuple[str, Section]]  # each with its key
    nearest: Sequence[Entry]
    caption: str  # what the verdict does to the doc
    changes: Sequence[tuple[str, str]] = ()  # each line of the doc as it is, and as it will read
    is_refused: bool = False  # the caption says why nothing can be added


class DocPane(Pane[DocPlacement]):
    def draw(self, value: DocPlacement, width: int, height: int) -> Iterator[Line]:
        gap = [BLANK] if height >= _ROOMY else []
        top = [*_choices(value, width), *_further(value.increment), *gap]
        caption = [(value.caption, "bad" if value.is_refused else "muted")]
        room = max(height - len(top) - len(gap), 2)
        outcome = list(wrap(caption, width))
        for old, new in value.changes:
            outcome += _change(old, new, width, (room - len(outcome)) // len(value.changes))
        outcome = at_most(outcome, room, width)
        room = height - len(top) - len(outcome) - len(gap)
        context = _context(value, width, room)
        yield from (*top, *context, *(gap if context else ()), *outcome)
        if room - len(context) > _SPARE:
            yield from _sections(value, width)


def _sections(value: DocPlacement, width: int) -> Iterator[Line]:
    """What its section holds, from the end, where entries are added. Then the other suggestions."""
    sections = filter(None, (value.increment.section, *(pair[1] for pair in value.suggestions)))
    for section in {section.key: section for section in sections if section.entries}.values():
        count = tr("{count:entry|entries}, last first", count=len(section.entries))
        yield from (BLANK, rule(f"{section.heading} · {count}", width))
        for entry in reversed(section.entries):
            yield [("• ", "muted"), (entry.text, "muted")]


def _change(old: str, new: str, width: int, room: int) -> list[Line]:
    """New lines, or a change with as much of its sentence as there is room for."""
    from e1tui.patch.diff import in_sentence  # not before the first key

    if not old:
        rows: list[Line] = []
        for line in filter(None, new.split("\n")):
            rows += wrap([(line, "good")], width, [("+ ", "good")])
        return rows
    for around in _AROUND:
        margin, text = changed_line(
            ("~", in_sentence(old.replace("\n", " "), new.replace("\n", " "), around))
        )
        if len(rows := list(wrap(text, width, margin))) < room:
            break
    return rows


def _choices(value: DocPlacement, width: int) -> list[Line]:
    chosen = value.increment.section
    choices = list(value.suggestions)
    if chosen and all(section.key != chosen.key for _, section in choices):
        choices.insert(0, ("", chosen))
    labels: list[Line] = []
    for key, section in choices:
        heading = section.heading or tr("(top of the doc)")
        if chosen and section.key == chosen.key:
            labels.append([(f" {key or marks.CURSOR} ", "chip"), (f" {heading}", "section")])
        else:
            labels.append([(f" {key} ", "key"), (f" {heading}", "muted")])
    return packed(labels, width)


def _further(increment: Increment) -> list[Line]:
    """The members of a bundle that go to other sections, and the cross-references."""
    lines: list[Line] = []
    for member in increment.members if increment.shape.member_sections else ():
        if member.section and member.section is not increment.section:
            whose = tr("for {title}", title=member.title)
            lines.append([(f"{member.section.heading} ", "section"), (whose, "muted")])
    names = ", ".join(
        tr("{section} (adjacent)", section=other.heading) if near else other.heading
        for other, near in increment.also
    )
    if names:
        lines.append([(tr("also "), "muted"), (names, "section")])
    return lines


def _context(value: DocPlacement, width: int, room: int) -> list[Line]:
    """What the doc says of the candidate already, then the entries nearest to it."""
    presence, section = value.increment.row.presence, value.increment.section
    rows: list[Line] = []
    hit = next(iter(presence.hits), None)
    if hit:
        word, colour = marks.status_text(hit.status)
        where = hit.section or tr("the opening")
        place = tr(" in {section}, line {line}", section=where, line=hit.line)
        rows.append([(word, colour), (place, "muted")])
        quoted = wrap([(hit.text, "")], width, [("│ ", colour)], [("│ ", colour)])
        rows += at_most(quoted, min(3, max(room - 1, 1)), width)
    nearest = [entry for entry in value.nearest if not hit or entry.text != hit.text]
    if nearest and room - len(rows) > len(nearest):
        rows += [BLANK] if rows and room - len(rows) > len(nearest) + 1 else []
        rows.append([(tr("Nearest entries"), "muted")])
    elif section and not section.entries:
        rows.append([(tr("This section has no entries yet."), "muted")])
    for entry in nearest:
        rows.append(
            spread([("• ", "muted"), (entry.text, "")], [(f"L{entry.line}", "muted")], width)
        )
    return rows[: max(room, 0)]
