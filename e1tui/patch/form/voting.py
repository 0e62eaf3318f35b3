"""A new entry, written by example: each neighbour gives a draft, and the most agreed one wins.

A cell or a labelled line is voted on by itself, among the fields of its name.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from e1tui.kb.living.doc import LivingDoc
from e1tui.patch.facts import EntryFacts
from e1tui.patch.form.filling import IN_STATUS, Filler
from e1tui.patch.form.parts import LINKS, Example, Is, Part, has, role_named, within
from e1tui.text.words import word_list

_PLACEHOLDER = re.compile(r"(?i)|[-–—/]+|n/?a|none|null|无|⚠\ufe0f?|❌|✗")
_FACTS = (Is.TITLE, Is.ID, Is.AUTHOR, Is.DATE, Is.VENUE, Is.SUMMARY, *LINKS)
_ONCE = (Is.TITLE, Is.SUMMARY, Is.AUTHOR)  # these stand in one field only
# If more than this share of the neighbours give a fact, a draft with room for it gains votes.
_SHARE_AND_GAIN = {
    **dict.fromkeys((Is.VENUE, Is.CODE), (0.03, 1)),
    Is.AUTHOR: (0.15, 1),
    **dict.fromkeys((Is.LINK, Is.SUMMARY), (0.4, 1)),
    **dict.fromkeys((Is.NAME, Is.DATE), (0.4, 0.3)),
}
_VOTERS = 7
_Form = tuple[Sequence[Part], Example]


class Vote(NamedTuple):
    text: str
    agreed: float  # the share of the neighbours that would write it so
    example: Example


class EntryWriter:
    """Writes one work as these examples would."""

    def __init__(self, doc: LivingDoc, examples: Sequence[Example], facts: EntryFacts) -> None:
        self._doc, self._facts, self.filler = doc, facts, Filler(doc, examples, facts)
        self._examples = [one._replace(weight=one.weight * self._likeness(one)) for one in examples]
        self._given = {
            Is.AUTHOR: facts.authors,
            Is.VENUE: facts.venue,
            Is.DATE: "-".join(facts.date),
            Is.NAME: facts.name,
            Is.SUMMARY: self.filler.summary,
            Is.LINK: "".join(facts.references[:1]),
            Is.CODE: facts.code and f"[code]({facts.code})",
            Is.PROJECT: facts.project and f"[project]({facts.project})",
        }
        fields: dict[str, list[_Form]] = defaultdict(list)
        for example in self._examples:
            for field in example.of(Is.FIELD):
                fields[field.key].append((field.inside, example))
        counts = {
            role: Counter(key for key in fields for parts, _ in fields[key] if has(parts, role))
            for role in _ONCE
        }
        self._homes = {role: its.most_common(1)[0][0] for role, its in counts.items() if its}
        self.filler.fields = {key: self._field(key, forms) for key, forms in fields.items()}

    def votes(self, head: str) -> list[Vote]:
        """The drafts for a list, or for the table under `head`; the best first."""
        forms = [(one.parts, one) for one in self._examples if one.head == head]
        # Rows differ only in their padding, once their cells have been voted on.
        return self._voted(forms[:3] if head else forms)

    def _likeness(self, example: Example) -> float:
        """A preprint is best written like another preprint, and a post like another post."""
        is_other_kind = bool(example.arxiv) != bool(self._facts.arxiv)
        is_other_stage = self.filler.has_venue(example) != bool(self._facts.venue)
        lacks_code = bool(self._facts.code) and not example.of(Is.CODE)
        return 0.4 ** (is_other_kind + is_other_stage + lacks_code)

    def _voted(self, forms: Sequence[_Form]) -> list[Vote]:
        drafts: dict[str, _Form] = {}
        weights = defaultdict[str, float](float)
        lent = [_lent(role, forms) for role in (Is.CODE, Is.PROJECT) if self._given[role]]
        total = sum(example.weight for _, example in forms)
        gains = {
            role: gain
            for role, (share, gain) in _SHARE_AND_GAIN.items()
            if self._given[role]
            and sum(one.weight for parts, one in forms if has(parts, role)) > share * total
        }
        # The forms with the most weight are tried, and for each wanted fact the best form with
        # it.
        ranks = sorted(range(len(forms)), key=lambda at: -forms[at][1].weight)
        having = (next(at for at in ranks if has(forms[at][0], role)) for role in gains)
        for parts, example in (forms[at] for at in sorted({*ranks[:_VOTERS], *having})):
            for found in filter(None, () if example.head and parts is example.parts else lent):
                parts = _with_link(parts, *found)
            if text := self.filler.filled(parts, example):
                drafts.setdefault(text, (parts, example))
                weights[text] += example.weight
        outlines, ranked = {text: self._outline(text) for text in drafts}, []
        for text, (parts, example) in drafts.items():
            agreed = sum(
                weight * Indel.normalized_similarity(outlines[text], outlines[other]) ** 4
                for other, weight in weights.items()
            ) / sum(weights.values())
            gained = sum(gain for role, gain in gains.items() if has(parts, role))
            ranked.append((agreed + gained, Vote(text, agreed, example)))
        return [vote for _, vote in sorted(ranked, key=lambda one: -one[0])]

    def _outline(self, text: str) -> str:
        """A draft with its long values cut short, so that what differs is its form."""
        for value in filter(None, (self.filler.summary, self._facts.written, self._facts.authors)):
            text = text.replace(value, "###")
        return re.sub(r"https?://[^\s)]+(?=[^\s)]{14})", "", text)

    def _field(self, key: str, forms: Sequence[_Form]) -> str:
        """What the fields of one name agree on; else what the name asks for, or their blank."""
        role = role_named(key, self._doc)
        shown = ["".join(part.written for part in parts) for parts, _ in forms]
        blanks = Counter(text for text in shown if _PLACEHOLDER.fullmatch(text))
        usable = [
            (parts, example)
            for parts, example in forms
            if parts and all(self._homes[one.role] == key for one in within(parts, *_ONCE))
        ]
        # What a stray cell or two hold says nothing of a column that holds other things.
        known = sum(has(parts, *_FACTS, Is.NAME, Is.NUMBER, Is.BADGE) for parts, _ in usable)
        is_known = role is not Is.OWN or 3 * known > len(shown) - blanks.total()
        # That a neighbour's paper is its own dataset says nothing of the new one.
        if role is Is.OWN and not forms[0][1].head:
            is_known &= not word_list(self._doc.words["other_links"]).search(key)
        if is_known and (votes := self._voted(usable)):
            return votes[0].text
        if role is Is.STATUS and forms[0][1].head:
            return IN_STATUS
        is_told = role in self._homes or (role is Is.LINK and len(shown) > blanks.total())
        asked = "" if is_told else self._given.get(role)
        return asked or max(blanks, key=blanks.__getitem__, default="")


def _lent(role: Is, forms: Sequence[_Form]) -> tuple[Sequence[Part], int] | None:
    """The nearest neighbour's parts that have such a link by itself, and its place among them."""
    for parts, _ in forms:
        for at, part in enumerate(parts):
            if role in part.roles and part.roles.isdisjoint((Is.TITLE, Is.LINK)):
                return parts, at
    return None


def _with_link(parts: Sequence[Part], other: Sequence[Part], at: int) -> Sequence[Part]:
    """With another neighbour's link, if it has none such: after what that follows, or first."""
    link = other[at]
    roles = [one.role for one in within([link], *LINKS)]
    if has(parts, *roles) or (link.key and any(link.key == one.key for one in parts)):
        return parts
    for before in reversed(list(within(other[:at], *_FACTS))):
        if ends := [end for end, part in enumerate(parts, 1) if before.role in part.roles]:
            is_last = ends[-1] == len(parts) - 1 and at == len(other) - 2
            rest = other[-1:] if is_last else parts[ends[-1] :]
            return (*parts[: ends[-1]], other[at - 1], link, *rest)
    return (parts[0], link, other[at + 1], *parts[1:]) if at < len(other) - 2 else parts
