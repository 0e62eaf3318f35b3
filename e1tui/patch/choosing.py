"""What the curator does to an entry: write its text, or choose its chain."""

from __future__ import annotations

from dataclasses import replace

from e1tui import patch
from e1tui.errors import Failure
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.written import written
from e1tui.messages import tr
from e1tui.patch import Addition, Outcome, chains, own_text
from e1tui.patch.additions import additions_of, preview_of
from e1tui.patch.wording import WORDING
from e1tui.text import blocks
from e1tui.text.strings import name_key, safe
from e1tui.triage.evening import Evening
from e1tui.triage.increment import Increment
from e1tui.triage.own_entries import with_own_entry


def with_entry(doc: LivingDoc, addition: Addition, text: str, template: str | None) -> Addition:
    """The addition with a typed text. An empty one, or the drafted one, gives the draft back."""
    text = safe(text).strip("\n").rstrip()
    bare = replace(addition, entry="", entry_marker=None, revises="")
    drafted = patch.preview(doc, bare, template)
    if text.strip() in ("", drafted.entry.strip()):
        return bare
    if own_text.is_row(drafted.entry):
        count = len(blocks.cells(drafted.entry.lstrip(" >").partition("\n")[0]))
        if len(blocks.cells(text.lstrip(" >").partition("\n")[0])) != count:
            raise Failure(
                tr(
                    "an entry of this table is a row of {count} cells: {entry}",
                    count=count,
                    entry=drafted.entry,
                )
            )
    marker = own_text.marker_of(addition, WORDING[doc.language])
    old = written(doc, drafted.found).text if drafted.found else ""
    return replace(bare, entry=text, entry_marker=None if old else marker, revises=old)


def entries_of(evening: Evening, key: str) -> tuple[Outcome, ...]:
    return preview_of(evening, _placed(evening, key))


def set_entries(evening: Evening, key: str, texts: dict[int, str]) -> bool:
    """Set the entry of each work, by its place among the works; say whether any has changed."""
    increment, template = _placed(evening, key), evening.kb.settings.patch.entry
    shape, additions, shown = (
        increment.shape,
        additions_of(increment),
        preview_of(evening, increment),
    )
    for at, text in texts.items():
        if text.strip() != shown[at].entry.strip():
            new = with_entry(evening.doc, additions[at], text, template)
            fields = {"text": new.entry, "revises": new.revises, "marker": new.entry_marker}
            shape = with_own_entry(shape, increment.candidate.works[at], **fields)
    if is_changed := shape.entries != increment.shape.entries:
        evening.shape(key, entries=shape.entries)
    return is_changed


def set_entry(evening: Evening, key: str, text: str, at: int | None = None) -> bool:
    """For a bundle, the text is that of the work `at`, or else it has a line for each."""
    count, lines = len(evening.row(key).candidate.works), text.strip().split("\n")
    if at is not None or count == 1:
        return set_entries(evening, key, {at or 0: text})
    if text.strip() and len(lines) != count:
        raise Failure(
            tr(
                "this bundle has {count} entries: give a line for each, or name a --member",
                count=count,
            )
        )
    return set_entries(evening, key, dict(enumerate(lines if text.strip() else [""] * count)))


def chain_choices(doc: LivingDoc, outcome: Outcome) -> list[str]:
    """The names of the chains that a new entry could join, and `none` if it could stand alone."""
    place = next(at for at, section in enumerate(doc.outline) if section is outcome.section)
    found = chains.choices(doc, place) if outcome.action == "added" else ()
    passages = {chain.passage for chain in found}
    has_others = found and any(one.passage not in passages for one in outcome.section.entries)
    return [*dict.fromkeys(chain.name for chain in found), *[chains.NO_CHAIN] * bool(has_others)]


def set_chain(evening: Evening, key: str, name: str, at: int | None = None) -> None:
    """Send a new entry to the chain with that label, that link or that number in its section."""
    increment = _placed(evening, key)
    shape, outcomes = increment.shape, preview_of(evening, increment)
    places = range(len(outcomes)) if at is None else [at]
    found = {at: name and _chain_named(evening.doc, outcomes[at], name) for at in places}
    if name and not any(found.values()):
        names = [one for at in places for one in chain_choices(evening.doc, outcomes[at])]
        if not names:
            raise Failure(
                tr(
                    "{title!r} has no chain to join in {heading}",
                    title=increment.title,
                    heading=outcomes[0].section.heading,
                )
            )
        raise Failure(
            tr(
                "no chain {name!r} in this section; its chains are: {names}",
                name=name,
                names=", ".join(names),
            )
        )
    for place, chain in found.items():
        if chain or not name:
            shape = with_own_entry(shape, increment.candidate.works[place], chain=chain)
    evening.shape(key, entries=shape.entries)


def _chain_named(doc: LivingDoc, outcome: Outcome, name: str) -> str:
    names, key = chain_choices(doc, outcome), name_key(name)
    if not names or key == chains.NO_CHAIN:
        return chains.NO_CHAIN * bool(names)
    found = chains.choices(doc, doc.outline.index(outcome.section))
    fitting = (
        [one for one in names if name_key(one) == key],
        [one for number, one in enumerate(names, 1) if str(number) == key],
        [chain.name for chain in found if key in (name_key(link.title) for link in chain.links)],
        [one for one in names if key and key in name_key(one)],
    )
    return next((each[0] for each in fitting if each), "")


def _placed(evening: Evening, key: str) -> Increment:
    increment = evening.increment(evening.row(key))
    evening.doc.require_readable()
    if increment.section is None:
        raise Failure(
            tr("{title!r} has no section in this doc; choose one first", title=increment.title)
        )
    return increment
