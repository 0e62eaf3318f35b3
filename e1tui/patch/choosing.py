"""What the curator does to an entry: write its text or its line, or choose its words or chain."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from e1tui import patch
from e1tui.errors import Failure
from e1tui.kb.living.doc import LivingDoc
from e1tui.messages import tr
from e1tui.patch import Addition, Outcome, chains, own_text, phrases
from e1tui.patch.additions import additions_of, preview_of
from e1tui.patch.wording import WORDING
from e1tui.text import blocks, ids
from e1tui.text.strings import name_key, one_line, safe
from e1tui.triage.evening import Evening
from e1tui.triage.increments.increment import Increment
from e1tui.triage.increments.own_entries import with_own_entry


def with_entry(doc: LivingDoc, addition: Addition, text: str, template: str | None) -> Addition:
    """The addition with a typed text. An empty one, or the drafted one, gives the draft back."""
    text = _typed(text)
    if addition.own.is_line and text and (shown := patch.preview(doc, addition, template)).entry:
        return with_line(doc, addition, shown.new.replace(shown.entry, text, 1), template)
    bare = _without_text(addition)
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
    old = doc.written(drafted.found).text if drafted.found else ""
    return replace(
        bare, own=bare.own.changed(text=text, marker=None if old else marker, revises=old)
    )


def with_line(doc: LivingDoc, addition: Addition, text: str, template: str | None) -> Addition:
    """The addition with the whole line that holds its entry typed anew."""
    text, bare = _typed(text), _without_text(addition)
    drafted = patch.preview(doc, replace(bare, warnings=()), template)
    if not text or text == drafted.new:
        return bare
    if not drafted.old or drafted.entry == drafted.new:
        return with_entry(doc, bare, text, template)
    marker = None if drafted.found else own_text.marker_of(addition, WORDING[doc.language])
    typed = replace(
        bare, own=bare.own.changed(text=text, marker=marker, revises=drafted.old, is_line=True)
    )
    if not drafted.found and not patch.preview(doc, typed, template).found:
        raise Failure(tr("keep its id, its link or its title, or it would go on waiting"))
    return typed


def _typed(text: str) -> str:
    return ids.without_secrets(safe(text)).strip("\n").rstrip()


def _without_text(addition: Addition) -> Addition:
    return replace(
        addition, own=addition.own.changed(text="", marker=None, revises="", is_line=False)
    )


def entries_of(evening: Evening, key: str) -> tuple[Outcome, ...]:
    return preview_of(evening, _placed(evening, key))


def editable(evening: Evening, key: str, whole_line: bool) -> list[str]:
    """For each work, the text that an edit starts from: the curator's own, if that still waits."""
    increment, texts = _placed(evening, key), []
    for member, outcome in zip(increment.members, preview_of(evening, increment), strict=True):
        is_waiting = member.clash and member.own.is_line == whole_line
        shown = outcome.new if whole_line and outcome.old else outcome.entry
        texts.append(member.own.text if is_waiting else shown)
    return texts


def set_entries(
    evening: Evening, key: str, texts: dict[int, str], whole_line: bool = False
) -> bool:
    """Set the entry or the line of each work, by its place; say whether any has changed."""
    increment, template = _placed(evening, key), evening.kb.settings.patch.entry
    shape, additions, shown = (
        increment.shape,
        additions_of(increment),
        editable(evening, key, whole_line),
    )
    for at, text in texts.items():
        if text.strip() != shown[at].strip() or increment.members[at].clash:
            addition = replace(additions[at], is_settled=False)
            own = (with_line if whole_line else with_entry)(
                evening.doc, addition, text, template
            ).own
            fields = own.model_dump(include={"text", "revises", "marker", "is_line"})
            shape = with_own_entry(shape, increment.candidate.works[at], **fields)
    if is_changed := shape.entries != increment.shape.entries:
        evening.shape(key, entries=shape.entries)
    return is_changed


def set_entry(
    evening: Evening, key: str, text: str, at: int | None = None, whole_line: bool = False
) -> bool:
    """For a bundle, the text is that of the work `at`, or else it has a line for each."""
    count, lines = len(evening.row(key).candidate.works), text.strip().split("\n")
    if at is not None or count == 1:
        return set_entries(evening, key, {at or 0: text}, whole_line)
    if text.strip() and len(lines) != count:
        raise Failure(
            tr(
                "this bundle has {count} entries: give a line for each, or name a --member",
                count=count,
            )
        )
    return set_entries(
        evening, key, dict(enumerate(lines if text.strip() else [""] * count)), whole_line
    )


def chain_choices(doc: LivingDoc, outcome: Outcome) -> list[str]:
    """The names of the chains that a new entry could join, and `none` if it could stand alone."""
    place = _place_of(outcome, doc)
    found = chains.choices(doc, place) if outcome.action == "added" and not outcome.found else ()
    passages = {chain.passage for chain in found}
    has_others = found and any(one.passage not in passages for one in outcome.section.entries)
    return [*dict.fromkeys(chain.name for chain in found), *[chains.NO_CHAIN] * bool(has_others)]


def set_chain(evening: Evening, key: str, name: str, at: int | None = None) -> None:
    """Send a new entry to the chain with that label, that link or that number in its section."""
    increment = _placed(evening, key)
    places = range(len(increment.members)) if at is None else [at]
    if any(increment.members[place].own.is_line for place in places):
        raise Failure(tr("you edited its line, so it stays there; an empty line frees it"))
    # Giving it a place says that the entry of the same short name is another work's.
    increment = _as_namesake(increment, places, bool(name))
    shape, outcomes = increment.shape, preview_of(evening, increment)
    found = {at: name and _chain_named(evening.doc, outcomes[at], name) for at in places}
    is_freed = name == chains.NO_CHAIN and any(each.own.is_namesake for each in increment.members)
    if name and not any(found.values()) and not is_freed:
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


def set_namesake(evening: Evening, key: str) -> None:
    """Say that the entry which matches it by a short name is another work's."""
    increment = _placed(evening, key)
    evening.shape(
        key, entries=_as_namesake(increment, range(len(increment.members)), True).shape.entries
    )


def _as_namesake(increment: Increment, places: Iterable[int], is_namesake: bool) -> Increment:
    shape = increment.shape
    for member in (increment.members[place] for place in places):
        if member.row.presence.is_by_short_name and member.candidate.identifiers:
            shape = with_own_entry(shape, member.candidate.works[0], is_namesake=is_namesake)
    return replace(increment, shape=shape)


def _chain_named(doc: LivingDoc, outcome: Outcome, name: str) -> str:
    names, key = chain_choices(doc, outcome), name_key(name)
    if not names or key == chains.NO_CHAIN:
        return chains.NO_CHAIN * bool(names)
    found = chains.choices(doc, _place_of(outcome, doc))
    fitting = (
        [one for one in names if name_key(one) == key],
        [one for number, one in enumerate(names, 1) if str(number) == key],
        [chain.name for chain in found if key in (name_key(link.title) for link in chain.links)],
        [one for one in names if key and key in name_key(one)],
    )
    return next((each[0] for each in fitting if each), "")


def _place_of(outcome: Outcome, doc: LivingDoc) -> int:
    return next(at for at, section in enumerate(doc.outline) if section.key == outcome.section.key)


def phrases_of(evening: Evening, key: str) -> list[list[str]]:
    """For each work, the words that its entry could have. Only a drafted entry has any."""
    increment = _placed(evening, key)
    drafted = zip(additions_of(increment), preview_of(evening, increment), strict=True)
    return [
        phrases.on_offer(addition, evening.doc.words)
        if outcome.action == "added" and not addition.own.text
        else []
        for addition, outcome in drafted
    ]


def set_words(evening: Evening, key: str, words: str | None, at: int = 0) -> None:
    """Give a drafted entry these words, or none. None gives the draft back."""
    increment = _placed(evening, key)
    words = words and one_line(_typed(words))
    shape = with_own_entry(increment.shape, increment.candidate.works[at], words=words)
    if words and not preview_of(evening, replace(increment, shape=shape))[at].words:
        raise Failure(tr("its entry has no place for such words; edit its text instead"))
    evening.shape(key, entries=shape.entries)


def _placed(evening: Evening, key: str) -> Increment:
    increment = evening.increment(evening.row(key))
    evening.doc.require_readable()
    if increment.section is None:
        raise Failure(
            tr("{title!r} has no section in this doc; choose one first", title=increment.title)
        )
    return increment
