"""The list of the kinds of hint, and the search for all of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from e1tui.kb.candidates import Candidate
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.presence import Presence
from e1tui.text import ids
from e1tui.text.strings import name_key
from e1tui.text.words import Words
from e1tui.triage.hints import corrections, disputes, independence, numbers, ratings, typos
from e1tui.triage.hints.context import HintContext
from e1tui.triage.hints.hint import Hint, HintDraft, Priority

_Rule = Callable[[Candidate, Presence, HintContext], Iterator[HintDraft]]
_RULES: dict[str, tuple[Priority, _Rule]] = {
    "id-typo": ("P1", typos.id_typo),
    "number-conflict": ("P1", numbers.number_conflict),
    "already-covered": ("P2", numbers.already_covered),
    "refutes": ("P0", disputes.refutes),
    "corrects": ("P1", corrections.corrects),
    "echo": ("P2", independence.echo),
    "rating-cap": ("P2", ratings.rating_cap),
    "no-card": ("P2", ratings.no_card),
}
KINDS = (*_RULES, "open-flag")  # `triage/unfolding.py` finds the last, which depends on the flags
_MOST_OF_A_KIND = 3  # on one candidate


def find_hints(
    candidates: Sequence[Candidate],
    presences: Sequence[Presence],
    doc: LivingDoc,
    words: Words,
    has_cards: bool,
    shelved: Sequence[Candidate] = (),
) -> list[tuple[Hint, ...]]:
    """The hints on each candidate, the most urgent first. `shelved` are only compared with."""
    context = HintContext([*candidates, *shelved], doc, words, has_cards)
    return [_hints(*pair, context) for pair in zip(candidates, presences, strict=True)]


def corrects_doc(candidate: Candidate, presence: Presence, context: HintContext) -> bool:
    """Whether it has a hint that an entry of the doc is wrong or out of date."""
    rules: list[_Rule] = [corrections.corrects, disputes.refutes]
    if presence.status == "anchored" and context.entry(presence.hits[0].clause).quantities:
        rules.append(partial(numbers.number_conflict, among_notes=False))
    drafts = (draft for rule in rules for draft in rule(candidate, presence, context))
    return any(draft.passages[1].path == context.doc.path for draft in drafts)


def _hints(candidate: Candidate, presence: Presence, context: HintContext) -> tuple[Hint, ...]:
    if candidate.dropped or not candidate.sources:
        return ()
    found: dict[str, Hint] = {}
    for priority, rule in _RULES.values():
        for draft in islice(rule(candidate, presence, context), _MOST_OF_A_KIND):
            hint = draft.hint(_subject(candidate), priority, context.doc.language)
            found.setdefault(hint.key, hint)
    return tuple(sorted(found.values(), key=lambda hint: hint.priority))


def _subject(candidate: Candidate) -> str:
    """What the candidate will still be known by on another evening."""
    return next(
        iter((*candidate.ids, *sorted(map(ids.same_page, candidate.urls)))),
        name_key(candidate.title),
    )
