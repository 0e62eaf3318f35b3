"""How statuses, verdicts and flags look, wherever they are shown. None relies on colour alone."""

from __future__ import annotations

import datetime as dt

from e1tui.kb.living.model import Status
from e1tui.triage.ranking.row import Fold
from e1tui.triage.store.events import Flag, Verdict
from e1tui.widgets.lines import Line, StyledText, joined

# status: (tag in the queue, word, colour)
STATUSES: dict[Status, tuple[str, str, str]] = {
    "absent": ("NEW", "NET-new", "accent"),
    "provisional": ("PROV", "provisional", "warn"),
    "mentioned": ("MENT", "only mentioned", "aside"),
    "anchored": ("ANCH", "anchored", "good"),
    "unknown": ("?", "status unknown", "bad"),
}
VERDICTS: dict[Verdict | None, StyledText] = {
    "accept": ("✓", "good"),
    "adjacent": ("≈", "section"),
    "mention": ("·", "aside"),
    "skip": ("✗", "muted"),
    None: (" ", ""),
}
FOLDS: dict[Fold, str] = {
    "undecided": "left undecided earlier",
    "muted": "muted",
    "anchored": "already anchored",
    "off-topic": "off topic",
    "seen": "decided on earlier evenings",
    "dropped": "dropped by their authors",
}
CURSOR, MARKED = "▶", "+"
FLAG, HINT, DOUBT, DUPLICATE, MEMORY = "⚑", "!", "?", "=", "↺"

LEGEND = (
    ("✓ ≈ · ✗", "accepted, adjacent, mentioned, skipped"),
    ("NEW PROV", "not in the living doc; in it as provisional"),
    ("MENT ANCH", "only mentioned in the doc; anchored in it"),
    ("×2", "so many authors report it independently"),
    (f"{FLAG} {HINT} {DOUBT}", "it has an open flag; a hint; a doubt that a source raises"),
    (f"{DUPLICATE} {MEMORY}", "a likely duplicate; decided on an earlier evening"),
    (MARKED, "marked for a bundle"),
)


def flag_label(flag: Flag) -> StyledText:
    colour = "muted" if flag.closed else "bad" if flag.priority == "P0" else "warn"
    return f"{FLAG} {flag.id} {flag.priority}", colour


def flag_facts(flag: Flag, today: dt.date) -> Line:
    overdue = flag.is_overdue(today)
    ledger = f"filed as {flag.filed}" if flag.filed else flag.ledger and f"to file: {flag.ledger}"
    return joined(
        [
            (f" OVERDUE {flag.deadline} " if overdue else "", "alarm"),
            (f"due {flag.deadline}" if flag.deadline and not overdue else "", "muted"),
            ("blocks the patch entry" if flag.block and not flag.closed else "", "bad"),
            (f"carried over from {flag.raised}" if flag.raised < today else "", "muted"),
            (ledger or "", "muted"),
            (f"closed {flag.resolution}".strip() if flag.closed else "", "good"),
        ]
    )
