"""The topic's previous brief, whether e1tui exported it or someone wrote it by hand."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from e1tui.index.index import BriefFile, Index
from e1tui.index.stamps import stamp
from e1tui.kb import files
from e1tui.kb.layout import KnowledgeBase
from e1tui.store.database import Store
from e1tui.store.events import Exported, Flag
from e1tui.text import ids, lists
from e1tui.text.inline import plain
from e1tui.text.strings import name_key
from e1tui.text.words import Words, word_list

if TYPE_CHECKING:
    from e1tui.kb.briefs.model import BriefFlag


@dataclass(frozen=True)
class PreviousBrief:
    path: str
    date: dt.date
    increments: int
    ids: tuple[str, ...]  # those of its increments
    flags: tuple[Flag, ...]  # the open ones, not yet numbered
    closed: tuple[Flag, ...] = ()  # by it, or by another brief that the store has not heard of


def read_previous(
    kb: KnowledgeBase, index: Index, store: Store, topic: str, date: dt.date
) -> PreviousBrief | None:
    """The topic's latest brief before `date`. An exported one may lie outside the inbox."""
    exports = store.latest("exported", date)
    briefs = [brief for brief in index.briefs(topic) if brief.date < date]
    previous = None
    for brief in reversed(briefs):
        is_ours = brief.date in exports
        key = f"{brief.path} {stamp(brief.path)} {is_ours}"
        if previous := index.cached(f"previous {topic}", key, partial(_read, kb, brief, is_ours)):
            break
    if not exports or (previous and previous.date >= max(exports)):
        # Only the brief of the evening on which a flag is closed says so.
        last = max(store.latest("opened", date), default=date)
        missed = [brief for brief in briefs if brief.date >= last and brief.date not in exports]
        if previous and missed:
            key = str([(brief.path, stamp(brief.path)) for brief in missed])
            closed = index.cached(f"closed {topic}", key, partial(_closed, kb, missed))
            return replace(previous, closed=closed)
        return previous
    day = max(exports)
    path, increments = store.event(exports[day], Exported).brief, store.increments(day)
    return PreviousBrief(path, day, len(increments), tuple(" ".join(increments).split()), ())


def _closed(kb: KnowledgeBase, briefs: list[BriefFile]) -> tuple[Flag, ...]:
    closed: tuple[Flag, ...] = ()
    for file in briefs:
        if brief := _read(kb, file, is_ours=False):
            closed += brief.closed
    return closed


def _read(kb: KnowledgeBase, brief: BriefFile, is_ours: bool) -> PreviousBrief | None:
    """If e1tui exported it, the store has its flags, so only those added by hand are read."""
    from e1tui.kb.briefs import parse_brief

    try:
        text = files.read_text(brief.path)
        parsed = parse_brief(text, kb.settings.vocabulary)
    except files.Unreadable:
        return None
    if parsed is None:
        return None
    named = " ".join(
        increment.fields["ids"].text if "ids" in increment.fields else increment.title
        for increment in parsed.increments
    )
    flags = [
        _taken_over(flag, brief.date, kb.settings.vocabulary)
        for flag in parsed.flags
        if not (is_ours and flag.exported_as)
    ]
    if not is_ours:
        flags += _listed_as_closed(text, brief.date, kb.settings.vocabulary)
    return PreviousBrief(
        kb.relative(brief.path),
        brief.date,
        len(parsed.increments),
        tuple(ids.find_ids(named)),
        tuple(flag for flag in flags if not flag.closed),
        tuple(flag for flag in flags if flag.closed),
    )


def _listed_as_closed(text: str, date: dt.date, words: Words) -> Iterator[Flag]:
    """An export gives each closed flag one line: `- F1 Its heading (closed): how`."""
    form = rf"(F[0-9]+) (.+?) ?[(（]{word_list(words['brief_closed']).pattern}[)）][:： ]*(.*)"
    for line in text.split("\n"):
        is_listed = line.startswith(("- ", "* ")) and line[2:].lstrip("*").startswith("F")
        if is_listed and (parts := re.match(form, plain(line[2:]))):
            flag_id, title, how = parts.groups()
            yield Flag(id=flag_id, title=title, text="", resolution=how, raised=date, closed=date)


def _taken_over(flag: BriefFlag, date: dt.date, words: Words) -> Flag:
    """A brief's flag as one of the store's. `date` is the brief's."""
    concerns = flag.fields.get("concerns")
    references = concerns.references if concerns else ()
    about = [reference.identifier for reference in references if reference.identifier]
    filed = re.search(r"\b[DO][0-9]+\b", concerns.text) if concerns else None
    bullet = lists.marker(flag.text)  # left over where plain text ran a list into one line
    text = flag.text[bullet.stop :] if bullet and not bullet.number else flag.text
    return Flag(
        id="",
        title=flag.title,
        text=text or flag.title,
        action="" if flag.action.strip() in words["brief_no_action"] else flag.action,
        priority=flag.priority or "P1",
        deadline=flag.deadline,
        block=flag.block,
        filed=filed[0] if filed else None,
        aliases=frozenset(about or ids.find_ids(flag.title) or ids.find_ids(flag.text)[:1]),
        raised=flag.raised or date,
        closed=date if flag.closed else None,
        resolution=flag.fields["resolution"].text if "resolution" in flag.fields else "",
    )


def closed_elsewhere(previous: PreviousBrief, known: Collection[Flag]) -> list[Flag]:
    """The store's open flags that a brief written without it has closed, as closed ones."""
    closed = {}
    for flag in known:
        for other in previous.closed:
            is_later = other.closed and flag.raised <= other.closed
            if not flag.closed and is_later and _is_same(flag, other):
                closed[flag.id] = flag.changed(closed=other.closed, resolution=other.resolution)
    return list(closed.values())


def _is_same(flag: Flag, written: Flag) -> bool:
    """A brief gives a flag's text, or only a heading: `Its work · the start of its text…`."""
    text = name_key(flag.text)
    if text == name_key(written.text):
        return not (flag.aliases and written.aliases) or bool(flag.aliases & written.aliases)
    name, _, opening = written.title.rpartition(" · ")
    start = name_key(opening.removesuffix("…"))
    fits = text.startswith(start) if opening.endswith("…") else text == start
    # The curator may have retitled the work, and another store may number its flags otherwise.
    is_of_work = flag.id == written.id or name_key(name) in name_key(flag.title)
    return (fits and is_of_work) or name_key(written.title) == name_key(flag.heading)


def inherited(previous: PreviousBrief, known: Collection[Flag], last_number: int) -> list[Flag]:
    """The brief's open flags that the store lacks, numbered on from `last_number`."""
    texts = {name_key(flag.text) for flag in known}
    # A flag may have been reworded since, here or by whoever carried it over.
    headings = {name_key(flag.heading) for flag in known}
    new: list[Flag] = []
    for flag in previous.flags:
        if name_key(flag.text) not in texts and name_key(flag.title) not in headings:
            flag_id = f"F{last_number + len(new) + 1}"
            new.append(flag.model_copy(update={"id": flag_id, "inherited": True}))
    return new
