"""A new entry, written by example.

Each neighbour's parts are filled with the new work's facts, which gives one draft for each. The
draft that most of the others agree with wins. A cell or a labelled line is voted on by itself.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote

from rapidfuzz.distance import Indel

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.matching import split_title
from e1tui.patch import spelling
from e1tui.patch.facts import EntryFacts, standing_alone
from e1tui.patch.parts import LINKS, Part, PartReader, PartRole, R, role_named
from e1tui.patch.wording import WORDING
from e1tui.text.escaping import escape
from e1tui.text.inline import plain
from e1tui.text.words import word_list

# Where a marker or an id that has no place of its own can go; the first that is there is used.
IN_STATUS, IN_BRACKETS, AFTER_TITLE = PLACES = "\2\3\4"
_PLACEHOLDER = re.compile(r"[-–—/]+|N/?A|n/a|None|无|⚠\ufe0f?|❌|✗")
_BREAK = re.compile(r"\n|<br|\|", re.IGNORECASE)
_FACTS = (R.TITLE, R.ID, R.AUTHOR, R.DATE, R.VENUE, R.SUMMARY, *LINKS)
_ONCE = (R.TITLE, R.SUMMARY, R.AUTHOR)  # these stand in one field only


class Example(NamedTuple):
    """A neighbour, and how much its vote counts."""

    opening: str  # its bullet, number or heading marks
    parts: tuple[Part, ...]
    head: str  # of its table
    arxiv: str
    weight: float

    @classmethod
    def read(cls, text: str, head: str, others: Sequence[str], doc: LivingDoc) -> Example:
        reader = PartReader(text, head, others, doc)
        return cls(reader.opening, reader.read(), head, reader.arxiv, 1)

    def of(self, *roles: PartRole) -> list[Part]:
        return _of(self.parts, *roles)


class Vote(NamedTuple):
    text: str
    agreed: float  # the share of the neighbours that would write it so
    example: Example


def _of(parts: Sequence[Part], *roles: PartRole) -> list[Part]:
    return [one for part in parts for one in part.walk() if one.role in roles]


class EntryWriter:
    """Writes one work as these examples would. `definitions` gathers its reference links."""

    def __init__(self, doc: LivingDoc, examples: Sequence[Example], facts: EntryFacts) -> None:
        self._doc, self._facts, self._fields = doc, facts, dict[str, str]()
        self._preprints = word_list(doc.words["preprints"])
        self._examples = [one._replace(weight=one.weight * self._likeness(one)) for one in examples]
        self.definitions: dict[str, str] = {}
        titles = [plain(part.text) for one in examples for part in one.of(R.TITLE)]
        is_short = [title.count(" ") < 2 and ":" not in title for title in titles]
        # Where the neighbours go by their short names, so does a work that has an id.
        self._is_by_name = len(titles) > 2 and sum(is_short) >= 0.8 * len(titles) and facts.ids
        summaries = [len(part.text) for one in examples for part in one.of(R.SUMMARY)]
        self._summary = facts.summary_within(int(1.5 * max(summaries, default=0)))
        self._preprint = self._preprint_word()

    def _has_venue(self, example: Example) -> bool:
        return any(not self._preprints.match(part.text) for part in example.of(R.VENUE))

    def _likeness(self, example: Example) -> float:
        """A preprint is best written like another preprint, and a post like another post."""
        is_other_kind = bool(example.arxiv) != bool(self._facts.arxiv)
        is_other_stage = self._has_venue(example) != bool(self._facts.venue)
        lacks_code = bool(self._facts.code) and not example.of(R.CODE)
        return 0.4 ** (is_other_kind + is_other_stage + lacks_code)

    def _preprint_word(self) -> str:
        """What the neighbours put for the venue of a paper that has none yet, which may be ""."""
        words = Counter[str]()
        for example in self._examples:
            if example.arxiv and not self._has_venue(example):
                names = [spelling.split_venue(part.text)[0] for part in example.of(R.VENUE)]
                words["".join(names[:1])] += example.weight  # type: ignore[assignment]
        return (words.most_common(1)[0][0] if words else "arXiv") if self._facts.arxiv else ""

    def votes(self, head: str) -> list[Vote]:
        """The drafts for a list, or for the table under `head`; the best first."""
        return self._voted([(one.parts, one) for one in self._examples if one.head == head])

    def _voted(self, forms: Sequence[tuple[Sequence[Part], Example]]) -> list[Vote]:
        drafts: dict[str, tuple[Sequence[Part], Example]] = {}
        weights: dict[str, float] = {}
        for parts, example in forms:
            if not (example.head and parts is example.parts):
                parts = _with_links(parts, [other for other, _ in forms])
            if text := self._joined(parts, example):
                drafts.setdefault(text, (parts, example))
                weights[text] = weights.get(text, 0) + example.weight
        outlines = {text: self._outline(text) for text in drafts}
        # A fact counts for a draft if enough neighbours give theirs; few have code or a venue.
        facts, total = self._facts, sum(example.weight for _, example in forms)
        given = {R.AUTHOR: facts.authors, R.VENUE: facts.venue, R.CODE: facts.code}
        given |= {
            R.SUMMARY: facts.summary,
            R.NAME: facts.name,
            R.LINK: facts.url,
            R.DATE: "".join(facts.date),
        }
        wanted = [
            role
            for role, value in given.items()
            if value
            and sum(one.weight for parts, one in forms if _of(parts, role))
            > total * (0.03 if role in (R.VENUE, R.CODE) else 0.15 if role is R.AUTHOR else 0.4)
        ]
        votes = []
        for text, (parts, example) in drafts.items():
            agreed = sum(
                weight * Indel.normalized_similarity(outlines[text], outlines[other]) ** 4
                for other, weight in weights.items()
            )
            share = agreed / sum(weights.values())
            told = sum(
                0.3 if role in (R.NAME, R.DATE) else 1 for role in wanted if _of(parts, role)
            )
            votes.append((share + told, Vote(text, share, example)))
        return [vote for _, vote in sorted(votes, key=lambda vote: -vote[0])]

    def _outline(self, text: str) -> str:
        """A draft with its long values cut short, so that what differs is its form."""
        for value in filter(None, (self._summary, self._facts.written, self._facts.authors)):
            text = text.replace(value, "###")
        return re.sub(r"https?://[^\s)]+(?=[^\s)]{14})", "", text)

    def _joined(self, parts: Sequence[Part], example: Example, is_link: bool = False) -> str:
        """The parts that have a value, with the punctuation that belongs to those."""
        gaps, items = [part.text for part in parts[::2]], parts[1::2]
        values = [self._value(part, example, is_link) for part in items]
        if example.head and any(part.role is R.FIELD for part in items):
            return _row(gaps, values)
        for at in reversed(range(len(items))):
            # Fixed words lead up to a value, and go where it goes.
            is_led_to = at + 1 < len(items) and values[at + 1] and not _BREAK.search(gaps[at + 1])
            is_sign = _of(items[at : at + 1], R.FIXED) and len(_of(items[at : at + 1], *R)) < 3
            if is_sign and not is_link and not is_led_to:
                values[at] = ""
        text, passed = "", gaps[:1]
        for part, value, gap in zip(items, values, gaps[1:], strict=True):
            if value:
                text = (
                    _add(text, _gap(passed) if text else gaps[0].strip(" ,.:") * (len(passed) == 1))
                    + value
                )
                text += AFTER_TITLE * bool(parts is not None and _of([part], R.TITLE))
                passed = []
            passed.append(gap)
        return _add(text, _ending(passed)) if text else ""

    def _value(self, part: Part, example: Example, is_link: bool) -> str:
        facts = self._facts
        match part.role:
            case R.FIXED if is_link and not facts.arxiv:
                return re.sub(
                    r"(?i)\b(?:pdf|arxiv|abs)\b", WORDING[self._doc.language].link, part.text
                )
            case R.FIXED | R.NUMBER:
                return part.text
            case R.TITLE:
                is_named = example.of(R.SUBTITLE) or self._is_by_name
                return (
                    facts.name
                    if is_named and facts.name and not example.of(R.NAME)
                    else facts.written
                )
            case R.NAME:
                return facts.name
            case R.SUBTITLE:
                return split_title(facts.written)[1] if facts.name else ""
            case R.GROUP:
                inside = self._joined(part.inside, example, is_link).replace(AFTER_TITLE, "")
                is_id = part.text in "(（" and part.inside[-2:-1] and part.inside[-2].role is R.ID
                is_cell = part.text.startswith("<td")
                return (
                    part.text + inside + IN_BRACKETS * bool(is_id) + part.closing
                    if inside or is_cell
                    else ""
                )
            case R.FIELD:
                return self._field(part, example)
            case R.LINK | R.CODE | R.PROJECT:
                return self._link(part, example)
            case R.ID if facts.arxiv and (
                found := re.fullmatch(r"(?i)(arxiv\W*)?[0-9.]{9,10}(?:v\d+)?", part.text)
            ):
                return (found[1] or "") + facts.arxiv
            case R.ID:
                return "" if is_link and not facts.ids else "".join(facts.references[:1])
            case R.BADGE:
                return self._badge(part, example, is_link)
            case R.REPOSITORY:
                return escape(spelling.repository(facts.code))
            case R.FOOTNOTE:
                return (
                    "[^]"
                    if facts.references
                    and self._doc.definitions
                    and part is example.of(R.FOOTNOTE)[0]
                    else ""
                )
            case R.AUTHOR if facts.authors:
                return spelling.authors(facts.authors, part.text)
            case R.DATE if like := spelling.read_date(part.text, example.arxiv):
                is_of_venue = like.fields == "y" and facts.venue_year
                return spelling.date((facts.venue_year,) if is_of_venue else facts.date, like)
            case R.VENUE:
                return self._venue(part.text)
            case R.SUMMARY:
                summary = self._summary
                if not summary and self._is_by_name and facts.name:
                    summary = split_title(facts.written)[1]
                stop = part.text[-1] if part.text[-1] in ".。" else ""
                return _add(summary, stop) if summary else ""
        return ""

    def _venue(self, like: str) -> str:
        facts = self._facts
        name, _, year, rest = spelling.split_venue(facts.venue)
        if not facts.venue:
            name, year = self._preprint, "".join(facts.date[:1])
        _, gap, old_year, _ = spelling.split_venue(like)
        year = f"20{year}"[-4:][-len(old_year) :] if year else ""
        return name + (gap + year if old_year and year else "") + rest if name else ""

    def _link(self, part: Part, example: Example) -> str:
        facts = self._facts
        own = spelling.arxiv_address(facts.arxiv, part.address) or facts.url
        address = {R.CODE: facts.code, R.PROJECT: facts.project}.get(part.role, own)
        if not part.closing:
            return address and (f"<{address}>" if part.text[0] == "<" else standing_alone(address))
        inside = self._joined(part.inside, example, True).replace(AFTER_TITLE, "")
        if not address:
            return inside if _of(part.inside, R.TITLE, R.NAME) else ""
        inside = inside or ("paper" if part.role is R.LINK else str(part.role))
        if part.address in part.text + part.closing:
            opening, closing = (
                one.replace(part.address, address) for one in (part.text, part.closing)
            )
            # The text that a link shows on hovering is the neighbour's own.
            return opening + inside + re.sub(r' +"[^"]*"\)$', ")", closing)
        if part.closing.endswith(")") or part.text != "[":
            return f"[{inside}]({address})"
        if address not in self.definitions.values():
            self.definitions[self._label(part)] = address
        label = next(label for label, its in self.definitions.items() if its == address)
        return f"[{inside}][{label}]"

    def _label(self, like: Part) -> str:
        """A label for a reference link that the doc does not use yet: a number, or the name."""
        taken = {*self._doc.definitions, *self.definitions}
        if like.closing.strip("[]").isdigit():
            return str(1 + max((int(one) for one in taken if one.isdecimal()), default=0))
        words = re.findall(r"[^\W_]+", plain(self._facts.name) or self._facts.title)[:3]
        label = (
            "-".join([*words, *([like.role] if like.role is not R.LINK else [])]).lower() or "link"
        )
        return next(
            one
            for one in (label, *(f"{label}-{n}" for n in range(2, len(taken) + 3)))
            if one not in taken
        )

    def _badge(self, part: Part, example: Example, is_link: bool) -> str:
        """An image with the new work's id, repository, venue or date; or a link's usual icon."""
        facts, text = self._facts, part.text
        code = "".join(spelling.repository(one.address) for one in example.of(R.CODE)[:1])
        starred = re.search(r"/github/[\w-]+/([\w.-]+/[\w.-]+?)(?:\.svg)?(?![\w.-])", text)
        for old, new in (
            (example.arxiv, facts.arxiv),
            (starred[1] if starred else code, spelling.repository(facts.code)),
        ):
            if old and old in text and re.search("badge|shields", text):
                return text.replace(old, new) if new else ""
        if part.inside:
            shown = part.inside[1]._replace(text=unquote(part.inside[1].text).replace("--", "-"))
            # On a link to arXiv, the word names the site and no venue.
            is_site = is_link and self._preprints.fullmatch(shown.text) and facts.arxiv
            value = shown.text if is_site else self._value(shown, example, is_link)
            return value and text + quote(value.replace("-", "--"), safe="'") + part.closing
        times = sum(part in other.of(R.BADGE) for other in self._examples)
        return text if is_link and (times > 1 or not re.search(r"\d{4}[.-]|%2F", text)) else ""

    def _field(self, part: Part, example: Example) -> str:
        if part.key not in self._fields:
            self._fields[part.key] = self._field_value(part.key)
        value = self._fields[part.key]
        if not example.head:
            return part.text + value if value else ""
        widths = {len(_written(one)) for one, _ in self._alike(part.key)[:6]}
        if not value.strip(IN_STATUS):
            return f" {value}".ljust(min(widths) * (len(widths) == 1 and not part.inside))
        is_padded = [bool(part.text), bool(part.closing or (part.text and not part.inside))]
        return (" " * is_padded[0] + value + " " * is_padded[1]).ljust(
            min(widths) * (len(widths) < 3 and len(part.closing) > 1)
        )

    def _alike(self, key: str) -> list[tuple[Part, Example]]:
        return [
            (part, one) for one in self._examples for part in one.of(R.FIELD) if part.key == key
        ]

    def _field_value(self, key: str) -> str:
        """What the neighbours' fields of this name agree on; else what the name asks for."""
        alike, role = self._alike(key), role_named(key.strip(), self._doc)
        forms = [
            (part.inside, example)
            for part, example in alike
            if all(self._home(one.role) == key for one in _of(part.inside, *_ONCE))
        ]
        votes = self._voted([(parts, one) for parts, one in forms if parts])
        shown = ["".join(map(_written, part.inside)) for part, _ in alike]
        filled = [text for text in shown if text and not _PLACEHOLDER.fullmatch(text)]
        # What a stray cell or two hold says nothing of a column that holds other things.
        told = sum(bool(parts and self._joined(parts, one)) for parts, one in forms)
        if votes and (role is not R.OWN or 3 * told > len(filled)):
            return votes[0].text
        facts = self._facts
        named = {R.AUTHOR: facts.authors, R.VENUE: facts.venue, R.DATE: "-".join(facts.date)}
        named |= {R.SUMMARY: "" if self._home(R.SUMMARY) else self._summary}
        named |= {
            R.CODE: facts.code and f"[code]({facts.code})",
            R.PROJECT: facts.project and f"[project]({facts.project})",
        }
        named |= {R.LINK: "" if filled else "".join(facts.references[:1])}
        is_status = role is R.STATUS and alike[0][1].head
        blanks = Counter(text for text in shown if text not in filled)
        blank = max(blanks, key=blanks.__getitem__, default="")
        return IN_STATUS if is_status else named.get(role) or blank

    def _home(self, role: PartRole) -> str:
        """The field in which most neighbours have this part."""
        keys = Counter(
            part.key for one in self._examples for part in one.of(R.FIELD) if _of(part.inside, role)
        )
        return keys.most_common(1)[0][0] if keys else ""


def _with_links(parts: Sequence[Part], others: Sequence[Sequence[Part]]) -> Sequence[Part]:
    """With links to code and to a project page where it has none, as another neighbour has them."""
    for role in (R.CODE, R.PROJECT):
        lent = (
            (other, at)
            for other in others
            for at, part in enumerate(other)
            if _of([part], role) and not _of([part], R.TITLE, R.LINK)
        )
        other, at = next(lent, ((), 0))
        if not other or _of(parts, role) or any(other[at].key == one.key != "" for one in parts):
            continue
        # It follows what it follows there, or else opens the entry.
        followed = (
            max(places)
            for before in reversed(other[:at])
            for one in _of([before], *_FACTS)
            if (places := [to for to, part in enumerate(parts) if _of([part], one.role)])
        )
        if after := next(followed, 0):
            parts = (*parts[: after + 1], *other[at - 1 : at + 1], *parts[after + 1 :])
        elif at < len(other) - 2:
            parts = (parts[0], *other[at : at + 2], *parts[1:])
    return parts


def _written(part: Part) -> str:
    return part.text + "".join(map(_written, part.inside)) + part.closing


def _row(gaps: Sequence[str], cells: Sequence[str]) -> str:
    row = "|".join(cells)
    has_edges = "|" in gaps[0] or not (cells[0].strip() and cells[-1].strip(" " + IN_STATUS))
    return (
        f"|{row}|"
        if has_edges and ("|" in gaps[-1] or "|" not in gaps[0] or not cells[-1].strip())
        else gaps[0] + row.rstrip()
    )


def _add(text: str, gap: str) -> str:
    """No full stop follows a text that has ended."""
    has_ended = text.rstrip(PLACES).endswith((".", "?", "!", "。", "？", "！", "…"))
    return text + (gap.lstrip(".。") if has_ended else gap)


def _gap(gaps: Sequence[str]) -> str:
    """What parts two values, of the gaps around the parts that were left out between them."""
    if len(gaps) == 1:
        return gaps[0]
    stop = "." * gaps[0].startswith(".")
    if breaks := [gap for gap in gaps if _BREAK.search(gap)]:
        return stop + breaks[-1].lstrip(".,;:，。")
    return gaps[0] if stop and not gaps[-1].strip() else gaps[-1] or gaps[0][-1:].strip(",.:：，")


def _ending(gaps: Sequence[str]) -> str:
    """What ends the last value."""
    if len(gaps) == 1:
        return gaps[0]
    return "." + gaps[-1].lstrip(".") if gaps[0].startswith(".") else gaps[-1].lstrip(",:：，;")
