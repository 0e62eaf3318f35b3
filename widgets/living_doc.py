"""The doc pane: the candidate's section, its nearest entries, and the sentence as it will read."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce

from e1tui.errors import Failure
from e1tui.kb.living.model import Entry, Section
from e1tui.messages import later, tr
from e1tui.store.events import INCREMENTS
from e1tui.triage.evening import Evening
from e1tui.triage.increments.increment import Increment
from e1tui.triage.ranking.row import Row
from e1tui.widgets import marks
from e1tui.widgets.lines import BLANK, Line, at_most, packed, rule, spread, wrap
from e1tui.widgets.listing import QueueListing
from e1tui.widgets.reader import changed_line

_ROOMY = 10  # with fewer lines than this, none is spent on spacing
_SPARE = 2  # with more lines than this left over, they show the section
_AROUND = (120, 50, 20)  # characters on each side of a change
_VERBS = {
    "added": later("adds"),
    "promoted": later("promotes it in place"),
    "revised": later("revises its entry"),
}
_OF_THE_ENTRY = ("name", "words", "section", "chain")
_OUTCOMES_KEPT = 50

_Changes = Sequence[tuple[str, str]]  # each line of the doc as it is, and as it will read
_Outcome = tuple[str, _Changes]


class DocView:
    def __init__(self, evening: Evening, listing: QueueListing, keys: Mapping[str, str]) -> None:
        """`keys` has the key of each action."""
        self._evening, self._listing, self._keys = evening, listing, keys
        self._outcomes: deque[tuple[Increment, _Outcome]] = deque(maxlen=_OUTCOMES_KEPT)

    def look_ahead(self) -> None:
        """Draft the next row's entry while the curator reads this one. It is most of a move."""
        listing = self._listing
        for row in listing.entries[listing.cursor + 1 : listing.cursor + 2]:
            if isinstance(row, Row) and self._evening.scan.suggester.is_ready:
                with suppress(Failure):
                    self._outcome(listing.increment(row))

    def rehearsal(self) -> Callable[[], None]:
        """Work for another thread, after which `draw` has its imports and the doc's forms."""
        row = self._listing.here
        increment = self._evening.increment(row) if isinstance(row, Row) else None

        def rehearse() -> None:
            if increment:
                with suppress(Failure):
                    _outcome_of(self._evening, increment, self._keys)

        return rehearse

    def _outcome(self, increment: Increment) -> _Outcome:
        for seen, outcome in self._outcomes:
            if seen is increment:
                return outcome
        outcome = _outcome_of(self._evening, increment, self._keys)
        self._outcomes.append((increment, outcome))
        return outcome

    def draw(self, width: int, height: int) -> Iterator[Line]:
        evening, row = self._evening, self._listing.here
        if not isinstance(row, Row):
            return
        is_ready, increment = evening.scan.suggester.is_ready, self._listing.increment(row)
        suggested = evening.suggestions(row) if is_ready else ()
        nearest = evening.nearest_entries(increment) if is_ready else ()
        caption, colour = tr("Learning the doc's sections…"), "muted"
        changes: _Changes = ()
        if is_ready:
            try:
                caption, changes = self._outcome(increment)
            except Failure as failure:
                caption, colour = str(failure), "bad"
        gap = [BLANK] if height >= _ROOMY else []
        choices = packed(self._choices(increment.section, suggested), width)
        top = [*choices, *_further(increment), *gap]
        room = max(height - len(top) - len(gap), 2)
        outcome = list(wrap([(caption, colour)], width))
        for old, new in changes:
            outcome += _change(old, new, width, (room - len(outcome)) // len(changes))
        outcome = at_most(outcome, room, width)
        room = height - len(top) - len(outcome) - len(gap)
        context = _context(increment, nearest, width, room)
        yield from (*top, *context, *(gap if context else ()), *outcome)
        if room - len(context) > _SPARE:
            yield from _contents(filter(None, (increment.section, *suggested)), width)

    def _choices(self, chosen: Section | None, suggested: Sequence[Section]) -> Iterator[Line]:
        keys = (self._keys[action] for action in ("section_1", "section_2", "section_3"))
        choices = list(zip(keys, suggested, strict=False))
        if chosen and all(section.key != chosen.key for _, section in choices):
            choices.insert(0, (marks.CURSOR, chosen))
        for key, section in choices:
            heading = section.heading or tr("(top of the doc)")
            if chosen and section.key == chosen.key:
                yield [(f" {key} ", "chip"), (f" {heading}", "section")]
            else:
                yield [(f" {key} ", "key"), (f" {heading}", "muted")]


def _outcome_of(evening: Evening, increment: Increment, keys: Mapping[str, str]) -> _Outcome:
    """What accepting does to the doc: a caption, and each line before and after."""
    from e1tui.patch.additions import preview_of  # not before the first key
    from e1tui.patch.choosing import chain_choices

    doc = evening.doc
    if doc.error:
        raise Failure(tr("Cannot read {path}: {reason}", path=doc.path, reason=doc.error))
    if increment.section is None:
        raise Failure(tr("It has no section in this doc. {key} chooses one.", key=keys["section"]))
    if blocking := ", ".join(flag.id for flag in increment.blocked_by):
        raise Failure(tr("Held out of the patch by {flags}.", flags=blocking))
    if increment.clash:
        raise Failure(increment.clash)
    outcomes = preview_of(evening, increment)
    changes = [outcome for outcome in outcomes if outcome.action != "kept"]
    if not changes and increment.row.presence.is_by_short_name:
        return tr("Only its name matches. {key} adds it as another work.", key=keys["chain"]), []
    if not changes and increment.row.status != "anchored" and increment.why_no_entry:
        return increment.why_no_entry[0], []
    if not changes:
        return tr("The doc has it already. {key} revises its entry.", key=keys["entry"]), []
    verbs = dict.fromkeys(tr(_VERBS[outcome.action]) for outcome in changes)
    does = reduce(lambda first, other: tr("{does} and {also}", does=first, also=other), verbs)
    is_accepted = increment.verdict in INCREMENTS
    remarks = [tr("The patch {does}" if is_accepted else "Accepting {does}", does=does)]
    if drafted := [tr(part) for part in increment.drafted if part in _OF_THE_ENTRY]:
        remarks.append(f"{marks.DRAFTED} {', '.join(drafted)}")
    if changes[0].chain and len(chain_choices(doc, changes[0])) > 1:
        remarks.append(tr("{key} chain: {chain}", key=keys["chain"], chain=changes[0].chain))
    if changes[0].old:
        remarks.append(tr("{key} edits the line", key=keys["line"]))
    if any(outcome.is_guess for outcome in changes):
        remarks.append(tr("The form is a guess; {key} edits it.", key=keys["entry"]))
    return " · ".join(remarks), [(outcome.old, outcome.new) for outcome in changes]


def _contents(sections: Iterable[Section], width: int) -> Iterator[Line]:
    """What each section holds, from the end, where entries are added."""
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


def _context(increment: Increment, near: Sequence[Entry], width: int, room: int) -> list[Line]:
    """What the doc says of the candidate already, then the entries nearest to it."""
    presence, section = increment.row.presence, increment.section
    rows: list[Line] = []
    hit = next(iter(presence.hits), None)
    if hit:
        word, colour = marks.status_text(hit.status)
        where = hit.section or tr("the opening")
        place = tr(" in {section}, line {line}", section=where, line=hit.line)
        rows.append([(word, colour), (place, "muted")])
        quoted = wrap([(hit.text, "")], width, [("│ ", colour)], [("│ ", colour)])
        rows += at_most(quoted, min(3, max(room - 1, 1)), width)
    nearest = [entry for entry in near if not hit or entry.text != hit.text]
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
