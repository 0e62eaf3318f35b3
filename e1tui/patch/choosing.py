"""What the curator does to an entry: write its text or its line, or choose its words or chain."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from e1tui import patch
from e1tui.errors import Failure
from e1tui.kb.living.doc import LivingDoc
from e1tui.messages import later, tr
from e1tui.patch import chains, entries, facts
from e1tui.patch.additions import additions_of, preview_of
from e1tui.patch.model import WORDING, Addition, Outcome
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
    if entries.is_row(drafted.entry):
        count = len(blocks.cells(drafted.entry.lstrip(" >").partition("\n")[0]))
        if len(blocks.cells(text.lstrip(" >").partition("\n")[0])) != count:
            message = later("an entry of this table is a row of {count} cells: {entry}")
            raise Failure(tr(message, count=count, entry=drafted.entry))
    if drafted.found:
        return _with_own(bare, text=text, revises=doc.written(drafted.found).text)
    return _with_own(bare, text=text, marker=WORDING[doc.language].marker(addition))


def with_line(doc: LivingDoc, addition: Addition, text: str, template: str | None) -> Addition:
    """The addition with the whole line that holds its entry typed anew."""
    text, bare = _typed(text), _without_text(addition)
    drafted = patch.preview(doc, replace(bare, warnings=()), template)
    if not text or text == drafted.new:
        return bare
    if not drafted.old or drafted.entry == drafted.new:
        return with_entry(doc, bare, text, template)
    marker = None if drafted.found else WORDING[doc.language].marker(addition)
    typed = _with_own(bare, text=text, marker=marker, revises=drafted.old, is_line=True)
    if not drafted.found and not patch.preview(doc, typed, template).found:
        raise Failure(tr("keep its id, its link or its title, or it would go on waiting"))
    return typed


def _typed(text: str) -> str:
    return ids.without_secrets(safe(text)).strip("\n").rstrip()


def _without_text(addition: Addition) -> Addition:
    return _with_own(addition, text="", marker=None, revises="", is_line=False)


def _with_own(addition: Addition, **fields: object) -> Addition:
    return replace(addition, own=addition.own.changed(**fields))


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
    shape, additions = increment.shape, additions_of(increment)
    shown, typed = editable(evening, key, whole_line), with_line if whole_line else with_entry
    for place, text in texts.items():
        if text.strip() != shown[place].strip() or increment.members[place].clash:
            addition = typed(
                evening.doc, replace(additions[place], is_settled=False), text, template
            )
            fields = addition.own.model_dump(include={"text", "revises", "marker", "is_line"})
            shape = with_own_entry(shape, increment.candidate.works[place], **fields)
    if is_changed := shape.entries != increment.shape.entries:
        evening.shape(key, entries=shape.entries)
    return is_changed


def set_entry(
    evening: Evening, key: str, text: str, member: int | None = None, whole_line: bool = False
) -> bool:
    """For a bundle, the text is that of one `member`, or else it has a line for each."""
    count, lines = len(evening.row(key).candidate.works), text.strip().split("\n")
    if member is not None or count == 1:
        return set_entries(evening, key, {member or 0: text}, whole_line)
    if not text.strip():
        lines *= count
    elif len(lines) != count:
        message = later("this bundle has {count} entries: give a line for each, or name a --member")
        raise Failure(tr(message, count=count))
    return set_entries(evening, key, dict(enumerate(lines)), whole_line)


def chain_choices(doc: LivingDoc, outcome: Outcome) -> list[str]:
    """The names of the chains that a new entry could join, and `none` if it could stand alone."""
    if outcome.action != "added" or outcome.found:
        return []
    choices = chains.choices(doc, doc.place_of(outcome.section))
    names = list(dict.fromkeys(chain.name for chain in choices))
    passages = {chain.passage for chain in choices}
    if names and any(entry.passage not in passages for entry in outcome.section.entries):
        names.append(chains.NO_CHAIN)
    return names


def set_chain(evening: Evening, key: str, name: str, member: int | None = None) -> None:
    """Send a new entry to the chain with that label, that link or that number in its section."""
    increment = _placed(evening, key)
    places = range(len(increment.members)) if member is None else [member]
    if any(increment.members[place].own.is_line for place in places):
        raise Failure(tr("you edited its line, so it stays there; an empty line frees it"))
    # Giving it a place says that the entry of the same short name is another work's.
    increment = _as_namesake(increment, places, bool(name))
    shape, outcomes, offered = increment.shape, preview_of(evening, increment), list[str]()
    is_placed = name == chains.NO_CHAIN and any(work.own.is_namesake for work in increment.members)
    for place in places:
        offered += chain_choices(evening.doc, outcomes[place])
        chain = name and _chain_named(evening.doc, outcomes[place], name)
        if chain or not name:
            shape = with_own_entry(shape, increment.candidate.works[place], chain=chain)
            is_placed = True
    if is_placed:
        evening.shape(key, entries=shape.entries)
    elif offered:
        message = later("no chain {name!r} in this section; its chains are: {names}")
        raise Failure(tr(message, name=name, names=", ".join(offered)))
    else:
        message = later("{title!r} has no chain to join in {heading}")
        raise Failure(tr(message, title=increment.title, heading=outcomes[0].section.heading))


def set_namesake(evening: Evening, key: str) -> None:
    """Say that the entry which matches it by a short name is another work's."""
    increment = _placed(evening, key)
    increment = _as_namesake(increment, range(len(increment.members)), True)
    evening.shape(key, entries=increment.shape.entries)


def _as_namesake(increment: Increment, places: Iterable[int], is_namesake: bool) -> Increment:
    shape = increment.shape
    for place in places:
        member = increment.members[place]
        if member.row.presence.is_by_short_name and member.candidate.identifiers:
            shape = with_own_entry(shape, member.candidate.works[0], is_namesake=is_namesake)
    return replace(increment, shape=shape)


def _chain_named(doc: LivingDoc, outcome: Outcome, typed: str) -> str:
    """The chain that a typed name, number, link or part of a name means, in that order; or ""."""
    names, key = chain_choices(doc, outcome), name_key(typed)
    if not names or not key:
        return ""
    meanings = {chains.NO_CHAIN: chains.NO_CHAIN}
    for name in names:
        meanings.setdefault(name_key(name), name)
    for number, name in enumerate(names, 1):
        meanings.setdefault(str(number), name)
    for chain in chains.choices(doc, doc.place_of(outcome.section)):
        for link in chain.links:
            meanings.setdefault(name_key(link.title), chain.name)
    return meanings.get(key) or next((name for name in names if key in name_key(name)), "")


def phrases_of(evening: Evening, key: str) -> list[list[str]]:
    """For each work, the words that its entry could have. Only a drafted entry has any."""
    increment, phrases = _placed(evening, key), []
    outcomes = preview_of(evening, increment)
    for addition, outcome in zip(additions_of(increment), outcomes, strict=True):
        is_drafted = outcome.action == "added" and not addition.own.text
        phrases.append(facts.on_offer(addition, evening.doc.words) if is_drafted else [])
    return phrases


def set_words(evening: Evening, key: str, words: str | None, member: int = 0) -> None:
    """Give a drafted entry these words, or none. None gives the draft back."""
    increment = _placed(evening, key)
    words = words and one_line(_typed(words))
    shape = with_own_entry(increment.shape, increment.candidate.works[member], words=words)
    if words and not preview_of(evening, replace(increment, shape=shape))[member].words:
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
