"""A new entry, written by example: each neighbour gives a draft, and the most agreed one wins.

A draft is a neighbour's parts filled with the new work's facts. What nobody gave is left out. A
cell or a labelled line is voted on by itself, among the fields of its name.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote

from rapidfuzz.distance import Indel

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.pieces import IN_BRACKETS
from e1tui.patch.facts import EntryFacts, standing_alone
from e1tui.patch.form import spelling
from e1tui.patch.form.parts import Example, Is, Part, has, role_named
from e1tui.patch.model import WORDING
from e1tui.text.escaping import escape
from e1tui.text.names import split_title
from e1tui.text.strings import width
from e1tui.text.words import word_list

# Where a marker or an id that has no place of its own can go; the first that is there is used.
AFTER_ID, AFTER_TITLE = "\2", "\3"
_BREAK = re.compile(r"(?i)\n|<br|\|")
_PLACEHOLDERS = ("", "n/a", "na", "none", "null", "无", "⚠", "⚠️", "❌", "✗")  # and dashes
_ONCE = (Is.TITLE, Is.SUMMARY, Is.AUTHOR)  # these stand in one field only
_FACTS = frozenset(Is) - {Is.GAP, Is.FIXED, Is.OWN, Is.GROUP, Is.FIELD}
_SHORT = 60  # columns; so many words fit beside any neighbour
_VOTERS = 7
_UNLIKE = 0.02  # what is left of a neighbour's vote for each way in which its work is another kind

_Form = tuple[Sequence[Part], Example]  # all of an example's parts, or those of one field


class Vote(NamedTuple):
    text: str
    agreed: float  # the share of the neighbours that would write it so
    example: Example


class EntryWriter:
    """Writes one work as these examples would."""

    def __init__(self, doc: LivingDoc, examples: Sequence[Example], facts: EntryFacts) -> None:
        self._doc, self._examples, self._facts = doc, examples, facts
        self._fields: dict[str, list[tuple[Part, Example]]] = defaultdict(list)  # by their key
        self._values: dict[str, str] = {}  # of the fields that have been voted on
        longest, short_titles = 0, 0
        for example in examples:
            for field in example.of(Is.FIELD):
                self._fields[field.key].append((field, example))
            for summary in example.of(Is.SUMMARY):
                longest = max(longest, width(summary.text))
            title = example.of(Is.TITLE)[0].text
            short_titles += title.count(" ") < 2 and ":" not in title
        # Where the neighbours go by their short names, so does a work that has an id.
        is_by_name = facts.name and facts.ids and short_titles >= max(3, 0.8 * len(examples))
        self._title = facts.name if is_by_name else facts.written
        limit = max(_SHORT, 1.5 * longest)
        fitting = [text for text in facts.phrases if facts.is_chosen or width(text) <= limit]
        if is_by_name and not facts.is_chosen:
            fitting.append(split_title(facts.title)[1])
        self.summary = escape(fitting[0], facts.in_table) if fitting else ""
        self._given = {
            Is.AUTHOR: facts.authors,
            Is.VENUE: facts.venue,
            Is.DATE: "-".join(facts.date),
            Is.SUMMARY: self.summary,
            Is.LINK: "".join(facts.references[:1]),
            Is.CODE: facts.code and f"[code]({facts.code})",
            Is.PROJECT: facts.project and f"[project]({facts.project})",
        }

    def best(self, head: str) -> Vote | None:
        """The most agreed draft for a list, or for the table under `head`."""
        forms = [(example.parts, example) for example in self._examples if example.head == head]
        # Rows differ only in their padding, once their cells have been voted on.
        return self._voted(forms[:3] if head else forms)

    def _has_venue(self, example: Example) -> bool:
        preprints = word_list(self._doc.words["preprints"])
        return any(not preprints.match(part.text) for part in example.of(Is.VENUE))

    def _weight(self, form: _Form) -> float:
        """A work is best written like one of its kind, which has a place for each of its facts."""
        parts, example = form
        unlike = int(bool(example.arxiv) != bool(self._facts.arxiv))
        unlike += self._has_venue(example) != bool(self._facts.venue)
        for role in (Is.AUTHOR, Is.SUMMARY, Is.CODE, Is.PROJECT):
            unlike += bool(self._given[role]) and not has(parts, role)
        return example.weight * _UNLIKE**unlike

    def _voted(self, forms: Sequence[_Form]) -> Vote | None:
        authors: dict[str, Example] = {}  # the first that gave each draft
        weights = defaultdict[str, float](float)
        for form in sorted(forms, key=self._weight, reverse=True)[:_VOTERS]:
            if text := self._filled(*form):
                authors.setdefault(text, form[1])
                weights[text] += self._weight(form)
        votes = []
        for text, example in authors.items():
            agreed = 0.0
            for other, weight in weights.items():
                agreed += weight * Indel.normalized_similarity(text, other) ** 4
            votes.append(Vote(text, agreed / sum(weights.values()), example))
        return max(votes, key=lambda vote: vote.agreed, default=None)

    def _filled(self, parts: Sequence[Part], example: Example, is_link: bool = False) -> str:
        """The parts that have a value, with the punctuation that belongs to those."""
        if not parts:
            return ""
        gaps, items = [part.text for part in parts[::2]], parts[1::2]
        values = [self._value(part, example, is_link) for part in items]
        if example.head and parts is example.parts:
            row = "|".join(values)
            is_open = "|" not in gaps[0] and values[0].strip() and values[-1].strip()
            return row.strip() if is_open else f"|{row}|"
        # Fixed words, and a label over a line of its own, go where the value after them goes.
        following = ""
        for place in reversed(range(0 if is_link else len(items))):
            roles = items[place].roles - {Is.GAP, Is.GROUP}
            if roles == {Is.FIELD} and has(items[place + 1 : place + 2], Is.SUMMARY):
                values[place] = following and items[place].text
            elif roles == {Is.FIXED} and (not following or _BREAK.search(gaps[place + 1])):
                values[place] = ""
            following = values[place]
        text, passed = "", gaps[:1]
        for part, value, gap in zip(items, values, gaps[1:], strict=True):
            if value:
                text = _add(text, _gap(passed)) + value if text else value
                text += AFTER_TITLE if Is.TITLE in part.roles else ""
                passed = []
            passed.append(gap)
        stop = "." if passed[0].startswith(".") else ""
        ending = stop + passed[-1].lstrip(",:：，;" + stop) if passed[1:] else passed[0]
        is_dangling = example.head and _BREAK.search(ending)  # a line break that ends a cell
        return text if is_dangling or not text else _add(text, ending)

    def _value(self, part: Part, example: Example, is_link: bool) -> str:
        facts = self._facts
        match part.role:
            case Is.FIXED if is_link and not facts.arxiv:
                link = WORDING[self._doc.language].link
                return re.sub(r"(?i)\b(?:pdf|arxiv|abs)\b", link, part.text)
            case Is.FIXED | Is.NUMBER:
                return part.text
            case Is.TITLE:
                return facts.written if example.of(Is.NAME) else self._title
            case Is.NAME:
                return facts.name
            case Is.GROUP:
                inside = self._filled(part.inside, example, is_link).replace(AFTER_TITLE, "")
                if part.text in "(（" and has(part.inside[-2:-1], Is.ID) and inside:
                    inside += AFTER_ID
                return inside and part.text + inside + part.closing
            case Is.FIELD:
                return self._field(part, example)
            case Is.LINK | Is.CODE | Is.PROJECT:
                return self._link(part, example)
            case Is.ID if facts.arxiv and example.arxiv and example.arxiv in part.text:
                return part.text[: part.text.index(example.arxiv)] + facts.arxiv
            case Is.ID if part is example.of(Is.ID)[0] and (facts.ids or not is_link):
                return self._given[Is.LINK]
            case Is.BADGE:
                return self._badge(part, example)
            case Is.AUTHOR if facts.authors:
                return spelling.authors(facts.authors, part.text)
            case Is.DATE if like := spelling.read_date(part.text, example.arxiv):
                year = spelling.split_venue(facts.venue)[2] if like.fields == "y" else ""
                return spelling.date((f"20{year}"[-4:],) if year else facts.date, like)
            case Is.VENUE if facts.venue:
                return spelling.venue(facts.venue, part.text)
            case Is.VENUE if facts.arxiv:
                is_published = self._has_venue(example)
                preprint = "arXiv" if is_published else spelling.split_venue(part.text)[0]
                return spelling.venue(" ".join((preprint, *facts.date[:1])), part.text)
            case Is.SUMMARY if self.summary:
                return _add(self.summary, part.text[-1] if part.text[-1] in ".。" else "")
        return ""

    def _field(self, part: Part, example: Example) -> str:
        if part.key not in self._values:
            self._values[part.key] = ""  # a field may hold another of its name
            self._values[part.key] = self._agreed(part.key, is_cell=bool(example.head))
        value = self._values[part.key]
        if not example.head:
            # A bracket that has lost the words before it is a bracket no more.
            if bracket := IN_BRACKETS.fullmatch(value):
                value = bracket[1]
            return value and part.text + value
        # A cell is padded like the neighbour's.
        left, right = " " * bool(part.text), " " * bool(part.closing if part.inside else part.text)
        return left + value + right if value else " "

    def _agreed(self, key: str, is_cell: bool) -> str:
        """What the fields of one name agree on; else what the name asks for, or their blank."""
        role, forms, blanks = role_named(key, self._doc), [], Counter[str]()
        elsewhere = [fact for fact in _ONCE if self._home(fact) not in ("", key)]
        for field, example in self._fields[key]:
            shown = field.written.removeprefix(field.text).removesuffix(field.closing)
            if shown.lower().strip("-–—/") in _PLACEHOLDERS:
                blanks[shown] += 1
            elif not has(field.inside, *elsewhere):
                forms.append((field.inside, example))
        # A field of an unknown name is filled only if it often holds facts, and is not about other
        # things: that a neighbour's paper is its own dataset says nothing of the new one.
        known = sum(has(parts, *_FACTS) for parts, _ in forms)
        is_usual = 3 * known > len(self._fields[key]) - blanks.total()
        is_other = not is_cell and word_list(self._doc.words["other_links"]).search(key)
        if (role is not Is.OWN or (is_usual and not is_other)) and (vote := self._voted(forms)):
            return vote.text
        is_told = self._home(role) if role in _ONCE else role is Is.LINK and forms
        asked = "" if is_told else self._given.get(role)
        return asked or max(blanks, key=blanks.__getitem__, default="")

    def _home(self, role: Is) -> str:
        """The key of the field in which the neighbours mostly have a fact; "" if in none."""
        keys = Counter[str]()
        for key, fields in self._fields.items():
            keys[key] = sum(role in field.roles for field, _ in fields)
        return max(+keys, key=keys.__getitem__, default="")

    def _link(self, part: Part, example: Example) -> str:
        facts = self._facts
        paper = spelling.arxiv_address(facts.arxiv, example.arxiv, part.address) or facts.url
        address = {Is.CODE: facts.code, Is.PROJECT: facts.project}.get(part.role, paper)
        if not part.closing:
            return address and (f"<{address}>" if part.text[0] == "<" else standing_alone(address))
        inside = self._filled(part.inside, example, True).replace(AFTER_TITLE, "")
        if not address:
            return inside if has(part.inside, Is.TITLE, Is.NAME) else ""
        inside = inside or ("paper" if part.role is Is.LINK else part.role)
        if part.text != "[" and part.address in part.text:
            return part.text.replace(part.address, address) + inside + part.closing
        return f"[{inside}]({address})"

    def _badge(self, part: Part, example: Example) -> str:
        """A badge that shows the new work's id, repository, venue or date."""
        facts, image = self._facts, part.text
        if part.inside:
            shown = part.inside[1]._replace(text=unquote(part.inside[1].text).replace("--", "-"))
            value = self._value(shown, example, False)
            return value and image + quote(value.replace("-", "--"), safe="'") + part.closing
        starred = re.search(r"/github/[\w-]+/([\w.-]+/[\w.-]+?)(?:\.svg)?(?![\w.-])", image)
        repository = starred[1] if starred else "", spelling.repository(facts.code)
        is_badge = "badge" in image or "shields" in image  # and no figure of that paper
        for old, new in (repository, (example.arxiv, facts.arxiv)):
            if is_badge and old and new and old in image:
                return image.replace(old, new)
        return ""


def _add(text: str, gap: str) -> str:
    """No full stop follows a text that has ended."""
    has_ended = text.rstrip(AFTER_ID + AFTER_TITLE).endswith((*".?!。？！…",))
    return text + (gap.lstrip(".。") if has_ended else gap)


def _gap(gaps: Sequence[str]) -> str:
    """What parts two values, of the gaps around the parts that were left out between them."""
    stop = "." if gaps[0].startswith(".") else ""
    if gaps[1:] and (breaks := list(filter(_BREAK.search, gaps))):
        return stop + breaks[-1].lstrip(".,;:，。")
    if stop and not gaps[-1].strip():
        return gaps[0]
    return gaps[-1] or " " * gaps[0].endswith(" ")
