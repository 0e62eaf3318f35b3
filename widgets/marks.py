"""How statuses, verdicts and flags look, wherever they are shown. None relies on colour alone."""

from __future__ import annotations

import datetime as dt
from typing import TYPE_CHECKING

from rich.cells import set_cell_size

from e1tui.messages import later, tr
from e1tui.widgets.lines import Line, StyledText, joined

if TYPE_CHECKING:  # the first frame comes before these are imported
    from e1tui.kb.living.presence import Status
    from e1tui.store.events import Flag, Verdict
    from e1tui.triage.ranking.row import Fold

# status: (tag in the queue, word, colour)
STATUSES: dict[Status, tuple[str, str, str]] = {
    "absent": (later("NEW"), later("NET-new"), "accent"),
    "provisional": (later("PROV"), later("provisional"), "warn"),
    "mentioned": (later("MENT"), later("only mentioned"), "aside"),
    "anchored": (later("ANCH"), later("anchored"), "good"),
    "unknown": ("?", later("status unknown"), "bad"),
}
VERDICTS: dict[Verdict | None, StyledText] = {
    "accept": ("✓", "good"),
    "adjacent": ("≈", "section"),
    "mention": ("·", "aside"),
    "skip": ("✗", "muted"),
    None: (" ", ""),
}
DECIDED: dict[Verdict, str] = {
    "accept": later("accepted"),
    "adjacent": later("marked adjacent"),
    "mention": later("mentioned"),
    "skip": later("skipped"),
}
FOLDS: dict[Fold, str] = {
    "undecided": later("left undecided earlier"),
    "muted": later("muted"),
    "anchored": later("already anchored"),
    "off-topic": later("off topic"),
    "replaced": later("new versions of old papers"),
    "seen": later("decided on earlier evenings"),
    "dropped": later("dropped by their authors"),
}
# Names that are stored or typed in English, and that pass through `tr` on their way to the screen:
# an increment's fields, the choices of forms, and the kinds of hint.
NAMES = (
    *(later("kind"), later("importance"), later("credibility"), later("reason")),
    *(later("also"), later("relation"), later("none"), later("dispute"), later("question")),
    *(later("event"), later("method"), later("engineering")),
    *(later("id-typo"), later("number-conflict"), later("already-covered")),
    *(later("refutes"), later("corrects"), later("open-flag"), later("echo")),
    *(later("rating-cap"), later("no-card"), later("withdrawn"), later("conflict")),
    *(later("points"), later("doubts"), later("name"), later("conflicts")),
)
CURSOR, MARKED, DRAFTED = "▶", "+", "✎"
FLAG, HINT, DOUBT, DUPLICATE, MEMORY = "⚑", "!", "?", "=", "↺"
ELSEWHERE, STORY, AUTHORS = "↗", "&", "×"
# The marks of the queue's rows, the most pressing first. name: (mark, word, colour)
OF_ROWS = {
    "corrects": (later("FIX"), later("corrects the doc"), "alarm"),
    FLAG: (FLAG, later("flag"), "bad"),
    HINT: (HINT, later("hint"), "warn"),
    DOUBT: (DOUBT, later("doubt"), "warn"),
    DUPLICATE: (DUPLICATE, later("duplicate"), "aside"),
    MEMORY: (MEMORY, later("seen before"), "aside"),
    ELSEWHERE: (ELSEWHERE, later("other topic"), "section"),
    STORY: (STORY, later("story"), "section"),
    AUTHORS: (AUTHORS, later("authors"), "muted"),
    **{str(status): marking for status, marking in reversed(STATUSES.items())},
    "absent": (later("NEW"), later("not in the doc"), "accent"),
}
QUIET_HINTS = ("echo", "no-card")  # these say how it was reported, and not that it may be wrong

LEGEND = (
    ("✓ ≈ · ✗", later("accepted, adjacent, mentioned, skipped")),
    (later("NEW PROV"), later("not in the living doc; in it as provisional")),
    (later("MENT ANCH"), later("only mentioned in the doc; anchored in it")),
    (later("FIX"), later("a source corrects or retracts what the doc holds")),
    ("×2", later("so many authors report it independently")),
    (f"{FLAG} {HINT} {DOUBT}", later("it has an open flag; a hint; a doubt that a source raises")),
    (f"{DUPLICATE} {MEMORY}", later("a likely duplicate; decided on an earlier evening")),
    (
        f"{ELSEWHERE} {STORY}3",
        later("another topic has it; three are offered as one story"),
    ),
    (DRAFTED, later("drafted by a model")),
    (MARKED, later("marked for a bundle")),
)


def status_text(status: Status, is_adjacent: bool = False) -> StyledText:
    _, word, colour = STATUSES[status]
    return tr("{status}, adjacent", status=tr(word)) if is_adjacent else tr(word), colour


def status_tag(status: Status) -> StyledText:
    """In five cells, so that the titles after it line up."""
    tag, _, colour = STATUSES[status]
    return set_cell_size(tr(tag), 5), colour


def flag_label(flag: Flag) -> StyledText:
    colour = "muted" if flag.closed else "bad" if flag.priority == "P0" else "warn"
    return f"{FLAG} {flag.id} {flag.priority}", colour


def flag_facts(flag: Flag, today: dt.date) -> Line:
    overdue = flag.is_overdue(today)
    ledger = flag.ledger and tr("to file: {ledger}", ledger=tr(flag.ledger))
    if flag.filed:
        ledger = tr("filed as {label}", label=flag.filed)
    deadline, closed = flag.deadline, tr("closed {resolution}", resolution=flag.resolution)
    carried = tr("carried over from {date}", date=flag.raised)
    return joined(
        [
            (tr(" OVERDUE {date} ", date=deadline) if overdue else "", "alarm"),
            (tr("due {date}", date=deadline) if deadline and not overdue else "", "muted"),
            (tr("blocks the patch entry") if flag.block and not flag.closed else "", "bad"),
            (carried if flag.raised < today else "", "muted"),
            (ledger or "", "muted"),
            (closed.strip() if flag.closed else "", "good"),
        ]
    )
