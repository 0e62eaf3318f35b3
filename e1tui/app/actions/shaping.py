"""Shaping increments: their sections, their fields, what they are made of, their order."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal

from e1tui.app.actions import verdicts
from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.kb.living.model import Section
from e1tui.triage.increment import Increment
from e1tui.triage.ranking.row import Row
from e1tui.triage.store.shape import FIELDS, Place
from e1tui.widgets import marks
from e1tui.widgets.form import Form, Question
from e1tui.widgets.lines import Line, counted, spread
from e1tui.widgets.menu import Menu
from e1tui.widgets.picker import Choice, Picker


def section_1(controller: AppController) -> None:
    """Take the first suggested section."""
    _take_suggestion(controller, 1)


def section_2(controller: AppController) -> None:
    """Take the second suggested section."""
    _take_suggestion(controller, 2)


def section_3(controller: AppController) -> None:
    """Take the third suggested section."""
    _take_suggestion(controller, 3)


def _take_suggestion(controller: AppController, number: int) -> None:
    suggested = controller.evening.suggestions(controller.row)
    if number > len(suggested):
        raise Failure(
            f"there is no suggestion {number}; {controller.key('section')} searches them all"
        )
    _set_section(controller, controller.row, suggested[number - 1])


def _set_section(controller: AppController, row: Row, chosen: Section) -> None:
    controller.evening.shape(row.key, section=Place.of(chosen))
    controller.notice = [(controller.name(row), ""), (" → ", "muted"), (chosen.heading, "section")]


def section(controller: AppController) -> None:
    """Search all sections. In a bundle, Tab moves only one member."""
    row = controller.row
    increment = controller.evening.increment(row)

    def take(chosen: Section, is_for_one: bool) -> None:
        if is_for_one:
            controller.open(_member_picker(controller, increment, chosen))
        else:
            _set_section(controller, row, chosen)

    tab = "for one member" if len(increment.members) > 1 else ""
    choices = _section_choices(controller, {}, take)
    controller.open(Picker(f"Section for {controller.name(row)}", choices, tab))


def _member_picker(controller: AppController, increment: Increment, chosen: Section) -> Picker:
    from e1tui.triage import fields  # not before the first frame

    def move(number: int, title: str) -> None:
        changes = fields.member_placed(increment, str(number), chosen)
        controller.evening.shape(increment.row.key, **changes)
        controller.notice = [(title, ""), (" → ", "muted"), (chosen.heading, "section")]

    choices = [
        Choice(one.title, one.section.heading if one.section else "", partial(move, at, one.title))
        for at, one in enumerate(increment.members, 1)
    ]
    return Picker(f"Which member goes to {chosen.heading}?", choices)


def further_section(controller: AppController) -> None:
    """Add or remove a further section, for a cross-reference."""
    row = controller.row
    increment = controller.evening.increment(row)
    also = {other.key: Place.of(other, near) for other, near in increment.also}

    def toggle(chosen: Section, is_adjacent: bool) -> None:
        if chosen == increment.section:
            raise Failure("that is its own section; choose another")
        new = Place.of(chosen, is_adjacent)
        is_removed = chosen.key in also and (not is_adjacent or also[chosen.key] == new)
        kept = [each for each in also.values() if each.key != chosen.key]
        controller.evening.shape(row.key, also=tuple(kept if is_removed else [*kept, new]))
        controller.tell(f"{'No longer' if is_removed else 'Also'} in {chosen.heading}")

    notes = {key: f"✓ {'adjacent' if each.adjacent else 'added'}" for key, each in also.items()}
    choices = _section_choices(controller, notes, toggle)
    title = f"Further section for {controller.name(row)}"
    controller.open(Picker(title, choices, tab="choose as adjacent"))


def _section_choices(
    controller: AppController, notes: Mapping[str, str], take: Callable[[Section, bool], None]
) -> list[Choice]:
    doc = controller.evening.doc
    if doc.error:
        raise Failure(f"cannot read {doc.path}: {doc.error}")

    def choice(each: Section) -> Choice:
        count = len(each.entries)
        size = f"{count} {'entry' if count == 1 else 'entries'}" if count else ""
        facts = (notes.get(each.key), *each.trail[1:][-1:], size, f"L{each.line}")
        takes = partial(take, each, False), partial(take, each, True)
        aliases = (each.number, each.number.removeprefix("§"), f"L{each.line}")
        return Choice(each.heading, " · ".join(filter(None, facts)), *takes, aliases)

    return [choice(each) for each in sorted(doc.sections, key=lambda each: not each.target)]


def edit(controller: AppController) -> None:
    """Edit its title, kind, ratings, relation and key points."""
    _open_form(controller, controller.evening.increment(controller.row))


def _open_form(controller: AppController, increment: Increment) -> None:
    from e1tui.triage import fields  # not before the first frame

    evening, row = controller.evening, increment.row
    before = fields.texts_of(increment, evening.doc)
    questions = []
    for name, field in FIELDS.items():
        choices = fields.choices_of(name)
        help = "" if choices else field.help
        questions.append(Question(name, before[name], help, choices, field.is_list))

    def save(after: Mapping[str, str]) -> None:
        if changes := fields.changes_of(after, evening.doc, before):
            evening.shape(row.key, **changes)
        _show_edited(controller, row, bool(changes))

    controller.open(Form(f"Edit {controller.name(row)}", questions, save))


def editor(controller: AppController) -> None:
    """Edit its fields in $EDITOR."""
    from e1tui.app.editor import edit_in_editor  # not before the first frame

    row = controller.row
    # `attempt` is inside, since `suspend` does not restore the terminal after an exception.
    with controller.terminal.suspend(), controller.attempt():
        _show_edited(controller, row, edit_in_editor(controller.evening, row.key))


def _show_edited(controller: AppController, row: Row, is_changed: bool) -> None:
    controller.tell(f"Saved {controller.name(row)}" if is_changed else "Nothing was changed.")


def mark(controller: AppController) -> None:
    """Mark or unmark this candidate, for a bundle or a merge."""
    marked, key = controller.listing.marked, controller.row.key
    if key in marked:
        marked.remove(key)
    else:
        marked.append(key)


def bundle(controller: AppController) -> None:
    """Bundle the marked candidates into one increment."""
    marked = controller.listing.marked
    if len(marked) < 2:
        raise Failure(f"mark two or more candidates with {controller.key('mark')} first")
    _join(controller, marked, "bundle")


def merge(controller: AppController) -> None:
    """Merge the marked ones, or this and its likely duplicate."""
    keys = controller.listing.marked
    if len(keys) < 2:
        controller.await_hints()
        duplicate = controller.evening.duplicate_of(controller.row)
        if not duplicate:
            raise Failure(
                f"no duplicate of it is known; mark both with {controller.key('mark')} first"
            )
        keys = [controller.row.key, duplicate.key]
    _join(controller, keys, "merge")


def _join(controller: AppController, keys: list[str], how: Literal["bundle", "merge"]) -> None:
    whole = controller.evening.bundle(keys, how)
    controller.listing.marked = []
    controller.listing.to_key(whole.key)
    told = f"{'Bundled' if how == 'bundle' else 'Merged'} {len(keys)} candidates"
    controller.tell(f"{told}. {controller.key('split')} takes them apart again.")


def split(controller: AppController) -> None:
    """Take a bundle or a wrong merge apart."""
    row = controller.row
    sources = row.candidate.sources

    def take(source: int | None = None) -> None:
        parts = controller.evening.split(row.key, source)
        controller.listing.to_key(parts[0].key)
        controller.tell(f"Split into {counted(len(parts), 'candidate')}")

    decision = controller.evening.state.decisions.get(row.key)
    if len(sources) < 3 or len(row.candidate.works) > 1 or (decision and decision.members):
        take()
        return
    choices = [
        Choice(f"Only {each.author or 'the card'}: {each.item.title}", "", partial(take, number))
        for number, each in enumerate(sources, 1)
    ]
    controller.open(Picker("Split off", [Choice("Each title by itself", "", take), *choices]))


def add(controller: AppController) -> None:
    """Add a candidate by hand, from an id, a link or a title."""

    def save(values: Mapping[str, str]) -> None:
        row = controller.evening.add(values["what"], values["title"])
        controller.listing.to_key(row.key)
        controller.tell(f"Added {controller.name(row)}")

    questions = [
        Question("what", help="an id, a link or a title"),
        Question("title", help="for an id that has no card"),
    ]
    controller.open(Form("Add a candidate", questions, save, "add"))


def order(controller: AppController) -> None:
    """List the brief's increments, to reorder or edit them."""
    evening = controller.evening

    def number(increment: Increment) -> int:
        return evening.state.increments.index(increment.row.key) + 1

    def shift(step: int, increment: Increment) -> None:
        if 1 <= number(increment) + step <= len(evening.state.increments):
            evening.move(increment.row.key, number(increment) + step)

    def go_to(increment: Increment) -> None:
        controller.dialogs.pop()
        controller.listing.to_key(increment.row.key)

    def lines(increment: Increment, width: int) -> list[Line]:
        left = [(f"{number(increment):>2} ", "muted"), marks.VERDICTS[increment.verdict]]
        left += [(f" {increment.title}", ""), (f" {marks.FLAG}" * len(increment.flags), "bad")]
        where = increment.section
        right = (where.heading[:24], "section") if where else ("its section is gone", "bad")
        return [spread(left, [right], width)]

    moves = {"scroll_down": partial(shift, 1), "scroll_up": partial(shift, -1)}
    tips = [("scroll_up", "earlier"), ("scroll_down", "later"), ("edit", "edit"), ("open", "go to")]
    menu = Menu(
        "Increments, in the brief's order",
        lambda: {each.row.key: each for each in evening.increments},
        lines,
        {**moves, "edit": partial(_open_form, controller), "open": go_to},
        verdicts.undo_and_redo(controller),
        tips,
        f"There is none yet. {controller.key('accept')} accepts a candidate in the queue.",
        start=here.key if isinstance(here := controller.listing.here, Row) else "",
    )
    controller.open(menu)
