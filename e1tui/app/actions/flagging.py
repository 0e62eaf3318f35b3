"""Flags, hints and doubts."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable
from functools import partial
from typing import get_args

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.kb.notes.model import Doubt
from e1tui.messages import later, tr
from e1tui.store.events import Flag, Ledger, Priority
from e1tui.triage.date_and_curator import parse_date
from e1tui.triage.hints import Hint
from e1tui.triage.increments.ledger import OpenItem
from e1tui.triage.ranking.row import Row
from e1tui.widgets import marks
from e1tui.widgets.dialog import Menu, Pause
from e1tui.widgets.form import ChoiceField, Form, FormField, TextField, yes_or_no
from e1tui.widgets.lines import BLANK, Line, wrap


def flag(controller: AppController) -> None:
    """Flag a doubt: type it, and Enter saves it."""
    # A form opens in any case, or the sentence typed next would run as commands.
    if isinstance(row := controller.listing.here, Row) and not controller.dialog:
        store = partial(controller.evening.flag, row.key)
        _open_form(controller, tr("Flag {name}", name=controller.name(row)), store)
    else:
        flag_nothing(controller)


def flag_nothing(controller: AppController) -> None:
    """Raise a flag that belongs to no candidate."""
    _open_form(controller, tr("Flag, on no candidate"), partial(controller.evening.flag, None))


def _open_form(
    controller: AppController, title: str, store: Callable[..., Flag], old: Flag | None = None
) -> None:
    now = old or Flag(id="", text="", raised=controller.evening.date)
    deadline, ledgers = str(now.deadline or ""), ("", *get_args(Ledger))
    fields: dict[str, FormField] = {
        later("text"): TextField(now.text, tr("what is doubtful?")),
        later("action"): TextField(now.action, tr("what should be done about it")),
        later("priority"): ChoiceField(now.priority, get_args(Priority)),
        later("deadline"): TextField(deadline, tr("YYYY-MM-DD, or +3 for in three days")),
        later("blocking"): yes_or_no(now.block, tr("holds its entry out of the patch")),
        later("ledger"): ChoiceField(now.ledger or "", ledgers, tr("file it in the doc")),
    }

    def save(text: str, action: str, priority: str, due: str, blocking: str, ledger: str) -> None:
        saved = store(
            text=text,
            action=action,
            priority=priority,
            deadline=_deadline(due.strip(), controller.evening.date),
            block=blocking == "yes",
            ledger=ledger or None,
        )
        show_saved(controller, saved)

    controller.open(Form(title, fields, save))


def show_saved(controller: AppController, saved: Flag) -> None:
    controller.notice = [marks.flag_label(saved), (tr(" saved: {text}", text=saved.text), "")]


def _deadline(written: str, today: dt.date) -> dt.date | None:
    if written[:1] == "+" and written[1:].isdecimal() and len(written) < 5:
        return today + dt.timedelta(days=int(written[1:]))
    return parse_date(written, tr("the deadline")) if written else None


def flags(controller: AppController) -> None:
    """List the open flags and the doc's open items, to edit, answer or close them."""
    evening, here = controller.evening, controller.listing.here
    row = here if isinstance(here, Row) else None
    borne_on = evening.increment(row).ledger if row else ()

    def listed() -> dict[str, Flag | OpenItem]:
        entries: dict[str, Flag | OpenItem] = {}
        entries |= {flag.id: flag for flag in sorted(evening.flags, key=lambda flag: flag.priority)}
        entries |= {item.label: item for item in evening.open_items}
        return dict(sorted(entries.items(), key=lambda pair: urgency(pair[1])))

    def urgency(entry: Flag | OpenItem) -> tuple[bool, bool, bool]:
        is_closed = isinstance(entry, Flag) and bool(entry.closed)
        return is_closed, not entry.is_overdue(evening.date), entry not in borne_on

    def edit(old: Flag | OpenItem) -> None:
        if not isinstance(old, Flag) or old.id == old.closes:
            controller.open(Pause())
            raise Failure(tr("{id} is the doc's own, so it can only be closed", id=_id(old)))
        title = tr("Edit flag {id}", id=old.id)
        _open_form(controller, title, partial(evening.edit_flag, old.id), old)

    def settle(old: Flag | OpenItem, resolution: str, answer: str | None = None) -> None:
        closed = evening.close_flag(_id(old), resolution, answer)
        controller.tell(f"{tr('Closed {id}', id=closed.id)}  {closed.resolution}".strip(), "good")

    def close(old: Flag | OpenItem) -> None:
        fields = {later("resolution"): TextField("", tr("how it was settled"))}
        title = tr("Close {id}: {text}", id=_id(old), text=old.text)
        controller.open(Form(title, fields, partial(settle, old), later("close it")))

    keys = {"edit": edit, "open": edit, "skip": close}
    tips = [("edit", later("edit")), ("skip", later("close")), ("flag", later("new flag"))]
    if row:
        keys["accept"] = lambda old: settle(old, "", row.key)
        tips.insert(2, ("accept", later("this candidate answers it")))
    if_empty = tr(
        "No flag is open. {key} raises one that belongs to no candidate.",
        key=controller.key("flag"),
    )
    start = borne_on[0].label if borne_on else ""
    tips.append(("undo", later("undo")))
    menu = Menu(tr("Flags"), listed, partial(_lines, evening.date), keys, tips, if_empty, start)
    menu.shares = (*menu.shares, "flag")
    controller.open(menu)


def _id(entry: Flag | OpenItem) -> str:
    return entry.id if isinstance(entry, Flag) else entry.label


def _lines(today: dt.date, flag: Flag | OpenItem, width: int) -> list[Line]:
    margin = [("  ", "")]
    if not isinstance(flag, Flag):
        overdue = tr(" OVERDUE {date} ", date=flag.deadline) if flag.is_overdue(today) else ""
        head = [
            (flag.label, "warn"),
            ("  " + tr("in the doc's ledger") + "  ", "muted"),
            (overdue, "bad"),
        ]
        return [head, *wrap([(flag.text, "")], width, margin), BLANK]
    title = flag.title or tr("on no candidate")
    about = (f"  {title}", "muted" if flag.closed else "strong")
    lines = [[marks.flag_label(flag), about], *wrap([(flag.text, "")], width, margin)]
    if flag.action:
        lines += wrap([(flag.action, "")], width, [("  → ", "muted")])
    if facts := marks.flag_facts(flag, today):
        lines += wrap(facts, width, margin)
    return [*lines, BLANK]


def flag_hint(controller: AppController) -> None:
    """Turn the first hint, or else the first doubt, into a flag."""
    evening, first = controller.evening, _first_hint(controller)
    if isinstance(first, Hint):
        show_saved(controller, evening.flag_hint(controller.row.key, first))
    else:
        show_saved(controller, evening.flag_doubt(controller.row.key, first))


def dismiss_hint(controller: AppController) -> None:
    """Dismiss the first hint, or else the first doubt, for good."""
    if isinstance(first := _first_hint(controller), Hint):
        controller.evening.dismiss(first)
        controller.tell(tr("Dismissed the {kind} hint", kind=tr(first.kind)))
    else:
        controller.evening.dismiss_doubt(controller.row.key, first)
        controller.tell(tr("Dismissed the doubt: {text}", text=first.text))


def _first_hint(controller: AppController) -> Hint | Doubt:
    controller.await_hints()
    evening, row = controller.evening, controller.row
    hints = evening.hints_of(row)
    marked = [hint for hint in hints if hint.kind not in marks.QUIET_HINTS]
    if raised := marked or evening.doubts_of(row) or hints:
        return raised[0]
    raise Failure(
        tr(
            "it has no hint or doubt; those that do are marked {hint} or {doubt}",
            hint=marks.HINT,
            doubt=marks.DOUBT,
        )
    )


def doubts(controller: AppController) -> None:
    """List the doubts that its sources raise, to flag or dismiss them."""
    evening, key = controller.evening, controller.row.key

    def open_ones() -> dict[str, Doubt]:
        return {doubt.text: doubt for doubt in evening.doubts_of(evening.row(key))}

    def flag(priority: str, doubt: Doubt) -> None:
        doubt = doubt._replace(priority=priority or doubt.priority)
        show_saved(controller, evening.flag_doubt(key, doubt))

    def dismiss(doubt: Doubt) -> None:
        evening.dismiss_doubt(key, doubt)
        controller.tell(tr("Dismissed the doubt: {text}", text=doubt.text))

    # The list stays open when it is empty, so that a key too many is no verdict.
    flagging = dict.fromkeys(("flag", "flag_hint", "accept", "open"), partial(flag, ""))
    menu = Menu(
        tr("Doubts about {name}", name=controller.name(controller.row)),
        open_ones,
        _doubt_lines,
        flagging
        | {digit: partial(flag, f"P{digit}") for digit in "012"}
        | {"skip": dismiss, "dismiss_hint": dismiss},
        [
            ("flag", later("flag it")),
            ("0 1 2", later("as P0, P1, P2")),
            ("skip", later("dismiss")),
            ("undo", later("undo")),
        ],
        tr("Its sources raise no doubt that is still open."),
    )
    controller.open(menu)


def _doubt_lines(doubt: Doubt, width: int) -> list[Line]:
    lines = list(wrap([(f"{doubt.priority} ".lstrip(), "warn"), (doubt.text, "")], width))
    if doubt.action:
        lines += wrap([(doubt.action, "")], width, [("→ ", "muted")])
    return [*lines, [(f"{doubt.path}:{doubt.line}", "muted")], BLANK]
