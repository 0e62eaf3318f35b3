"""A neighbour's parts filled with a new work's facts. What nobody gave is left out."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from urllib.parse import quote, unquote

from e1tui.kb.living.doc import LivingDoc
from e1tui.patch.facts import EntryFacts, standing_alone
from e1tui.patch.form import spelling
from e1tui.patch.form.parts import Example, Is, Part, has
from e1tui.patch.wording import WORDING
from e1tui.text.escaping import escape
from e1tui.text.names import key_of, split_title
from e1tui.text.strings import width
from e1tui.text.words import word_list

# Where a marker or an id that has no place of its own can go; the first that is there is used.
IN_STATUS, IN_BRACKETS, AFTER_TITLE = PLACES = "\2", "\3", "\4"
NEW_FOOTNOTE = "\5"
_BREAK = re.compile(r"(?i)\n|<br|\|")

_SHORT = 60  # columns; so many words fit beside any neighbour


class Filler:
    """Fills parts for one work. The examples decide what no single one of them can show."""

    def __init__(self, doc: LivingDoc, examples: Sequence[Example], facts: EntryFacts) -> None:
        self._doc, self._examples, self._facts = doc, examples, facts
        self._preprints = word_list(doc.words["preprints"])
        self.fields: dict[str, str] = {}  # the value of each cell or labelled line, by its key
        self.definitions: dict[str, str] = {}  # the label of each new reference link's address
        self._widths = defaultdict[str, list[int]](list)
        for cell in (cell for one in examples if one.head for cell in one.parts[1::2]):
            self._widths[cell.key].append(len(cell.written))
        summaries = [part.text for one in examples for part in one.of(Is.SUMMARY)]
        self.summary = escape(_words(doc, facts, summaries), facts.in_table)
        titles = [part.text for one in examples for part in one.of(Is.TITLE)]
        short = sum(title.count(" ") < 2 and ":" not in title for title in titles)
        # Where the neighbours go by their short names, so does a work that has an id.
        self._is_by_name = bool(facts.name and facts.ids and short >= max(3, 0.8 * len(titles)))
        self._subtitle = split_title(facts.written)[1] if facts.name else ""
        named = [found for one in examples if len(found := one.of(Is.NAME, Is.TITLE)) == 2]
        self._repeats_name = len(named) < 3 or any(
            key_of(one.text) in key_of(other.text)
            for pair in named
            for one, other in (pair, pair[::-1])
        )
        # What the neighbours put for the venue of a preprint, which may be nothing.
        words = defaultdict[str, float](float)
        for one in (one for one in examples if one.arxiv and not self.has_venue(one)):
            venue = "".join(part.text for part in one.of(Is.VENUE)[:1])
            words[spelling.split_venue(unquote(venue))[0]] += one.weight
        self._preprint = max(words, key=words.__getitem__, default="arXiv") if facts.arxiv else ""

    def has_venue(self, example: Example) -> bool:
        return any(not self._preprints.match(part.text) for part in example.of(Is.VENUE))

    def filled(self, parts: Sequence[Part], example: Example, is_link: bool = False) -> str:
        """The parts that have a value, with the punctuation that belongs to those."""
        if not parts:
            return ""
        gaps, items = [part.text for part in parts[::2]], parts[1::2]
        values = [self._value(part, example, is_link) for part in items]
        if example.head and parts is example.parts:
            row = "|".join(values)
            is_open = "|" not in gaps[0] and values[0].strip() and values[-1].strip(" " + IN_STATUS)
            return row.strip() if is_open else f"|{row}|"
        for at in reversed(range(0 if is_link else len(items))):
            # Fixed words lead up to a value, and go where it goes.
            roles = items[at].roles - {Is.GAP, Is.GROUP}
            if roles == {Is.FIELD} and has(items[at + 1 : at + 2], Is.SUMMARY):
                values[at] = values[at + 1] and items[at].text  # a label over its own line
            elif roles == {Is.FIXED} and (
                _BREAK.search(gaps[at + 1]) or not any(values[at + 1 : at + 2])
            ):
                values[at] = ""
        text, passed = "", gaps[:1]
        for part, value, gap in zip(items, values, gaps[1:], strict=True):
            if value:
                text = _add(text, _gap(passed)) if text else ""
                text, passed = text + value + AFTER_TITLE * (Is.TITLE in part.roles), []
            passed.append(gap)
        stop = "." * passed[0].startswith(".")
        ending = stop + passed[-1].lstrip(",:：，;" + stop) if passed[1:] else passed[0]
        return text and _add(text, ending)

    def _value(self, part: Part, example: Example, is_link: bool) -> str:
        facts = self._facts
        match part.role:
            case Is.FIXED if is_link and not facts.arxiv:
                link = WORDING[self._doc.language].link
                return re.sub(r"(?i)\b(?:pdf|arxiv|abs)\b", link, part.text)
            case Is.FIXED | Is.NUMBER:
                return part.text
            case Is.TITLE if facts.name and example.of(Is.NAME):
                return facts.written if self._repeats_name else self._subtitle
            case Is.TITLE:
                is_named = self._is_by_name or (facts.name and example.of(Is.SUBTITLE))
                return facts.name if is_named else facts.written
            case Is.NAME:
                return facts.name
            case Is.SUBTITLE:
                return self._subtitle
            case Is.GROUP:
                inside = self.filled(part.inside, example, is_link).replace(AFTER_TITLE, "")
                if part.text in "(（" and has(part.inside[-2:-1], Is.ID) and inside:
                    inside += IN_BRACKETS
                return inside and part.text + inside + part.closing
            case Is.FIELD:
                return self._field(part, example)
            case Is.LINK | Is.CODE | Is.PROJECT:
                return self._link(part, example)
            case Is.ID if facts.arxiv and example.arxiv and example.arxiv in part.text:
                return part.text[: part.text.index(example.arxiv)] + facts.arxiv
            case Is.ID if facts.ids or not is_link:
                return "".join(facts.references[:1])
            case Is.BADGE:
                return self._badge(part, example, is_link)
            case Is.REPOSITORY:
                return escape(spelling.repository(facts.code))
            case Is.FOOTNOTE if facts.references and part is example.of(Is.FOOTNOTE)[0]:
                return NEW_FOOTNOTE
            case Is.AUTHOR if facts.authors:
                return spelling.authors(facts.authors, part.text)
            case Is.DATE if like := spelling.read_date(part.text, example.arxiv):
                is_of_venue = like.fields == "y" and facts.venue_year
                return spelling.date((facts.venue_year,) if is_of_venue else facts.date, like)
            case Is.VENUE:
                preprint = self._preprint and " ".join((self._preprint, *facts.date[:1]))
                return spelling.venue(facts.venue or preprint, part.text)
            case Is.SUMMARY if summary := self.summary or self._subtitle * self._is_by_name * (
                not facts.is_chosen
            ):
                return _add(summary, part.text[-1] if part.text[-1] in ".。" else "")
        return ""

    def _field(self, part: Part, example: Example) -> str:
        value = self.fields.get(part.key, "")
        if not example.head:
            # A bracket that has lost the words before it is a bracket no more.
            value = re.sub(r"^[(（]([^()（）]*)[)）]$", r"\1", value)
            return value and part.text + value
        # A cell is padded like the neighbour's, and takes the column's width if most cells share
        # it.
        left, right = " " * bool(part.text), " " * bool(part.closing if part.inside else part.text)
        widths = self._widths[part.key][:6]
        is_aligned = widths.count(min(widths)) > max(1, len(widths) / 2)
        cell = left + value + right if value.strip(IN_STATUS) else f" {value}"
        return cell.ljust(min(widths) * (is_aligned and len(part.text + part.closing) > 2))

    def _link(self, part: Part, example: Example) -> str:
        facts = self._facts
        own = spelling.arxiv_address(facts.arxiv, part.address) or facts.url
        address = {Is.CODE: facts.code, Is.PROJECT: facts.project}.get(part.role, own)
        if not part.closing:
            return address and (f"<{address}>" if part.text[0] == "<" else standing_alone(address))
        inside = self.filled(part.inside, example, True).replace(AFTER_TITLE, "")
        if not address:
            return inside if has(part.inside, Is.TITLE, Is.NAME) else ""
        inside = inside or ("paper" if part.role is Is.LINK else part.role)
        if part.text != "[" and part.address in part.text:
            return part.text.replace(part.address, address) + inside + part.closing
        if part.text != "[" or part.closing.endswith(")"):
            return f"[{inside}]({address})"
        if address not in self.definitions:
            self.definitions[address] = self._label(part)
        return f"[{inside}][{self.definitions[address]}]"

    def _label(self, like: Part) -> str:
        """A label for a reference link that the doc does not use yet: a number, or the name."""
        taken = {*self._doc.definitions, *self.definitions.values()}
        if like.closing.strip("[]").isdecimal():
            return str(1 + max((int(one) for one in taken if one.isdecimal()), default=0))
        words = re.findall(r"[^\W_]+", self._facts.name or self._facts.title)[:3]
        name = "-".join(words + [like.role] * (like.role is not Is.LINK or not words)).lower()
        return next(one for at in count(1) if (one := name + f"-{at}" * (at > 1)) not in taken)

    def _badge(self, part: Part, example: Example, is_link: bool) -> str:
        """An image with the new work's id, repository, venue or date; or a link's usual icon."""
        facts, text = self._facts, part.text
        if part.inside:
            shown = part.inside[1]._replace(text=unquote(part.inside[1].text).replace("--", "-"))
            # On a link to arXiv, the word names the site and no venue.
            is_site = is_link and facts.arxiv and self._preprints.fullmatch(shown.text)
            value = shown.text if is_site else self._value(shown, example, is_link)
            return value and text + quote(value.replace("-", "--"), safe="'") + part.closing
        starred = re.search(r"/github/[\w-]+/([\w.-]+/[\w.-]+?)(?:\.svg)?(?![\w.-])", text)
        repository = starred[1] if starred else "", spelling.repository(facts.code)
        for old, new in (repository, (example.arxiv, facts.arxiv)):
            if old and old in text:
                return text.replace(old, new) if new and re.search("badge|shields", text) else ""
        is_icon = is_link and sum(part in one.of(Is.BADGE) for one in self._examples) > 1
        return text if is_icon else ""


def _words(doc: LivingDoc, facts: EntryFacts, neighbours: Sequence[str]) -> str:
    """The curator's, or else the first whole phrase not much longer than the neighbours'."""
    if facts.is_chosen:
        return "".join(facts.phrases[:1])
    longest = max(_SHORT, 1.5 * max(map(width, neighbours), default=0))
    return next((text for text in facts.phrases if width(text) <= longest), "")


def _add(text: str, gap: str) -> str:
    """No full stop follows a text that has ended."""
    has_ended = text.rstrip("".join(PLACES)).endswith((*".?!。？！…",))
    return text + (gap.lstrip(".。") if has_ended else gap)


def _gap(gaps: Sequence[str]) -> str:
    """What parts two values, of the gaps around the parts that were left out between them."""
    stop = "." * gaps[0].startswith(".")
    if gaps[1:] and (breaks := [gap for gap in gaps if _BREAK.search(gap)]):
        return stop + breaks[-1].lstrip(".,;:，。")
    return gaps[0] if stop and not gaps[-1].strip() else gaps[-1] or " " * gaps[0].endswith(" ")
