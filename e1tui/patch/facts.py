"""What a new entry says, made safe to stand in Markdown."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from string import Formatter

from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.patch.form import spelling
from e1tui.patch.model import Addition
from e1tui.text import dates, escaping, ids
from e1tui.text.escaping import escape, escape_address
from e1tui.text.inline import Inline, plain
from e1tui.text.names import split_title
from e1tui.text.sentences import sentences_of
from e1tui.text.spans import SpanKind
from e1tui.text.strings import one_line, shorten

_TITLE, _NAME, _AUTHORS = 400, 30, 2000  # characters
FIELDS = ("title", "id", "arxiv", "url", "authors", "date", "year", "summary", "marker")


@dataclass(frozen=True)
class EntryFacts:
    title: str  # plain
    written: str  # the title as Markdown
    ids: tuple[str, ...]
    url: str  # as its source spells it, and fit to be a link's target
    authors: str
    date: tuple[str, ...]  # the year, and perhaps the month and the day
    summary: str  # whole, and plain
    phrases: tuple[str, ...]  # those that may describe it, the best first
    is_chosen: bool  # whether the curator chose the first of them, or none
    marker: str
    venue: str
    code: str
    project: str
    in_table: bool

    @classmethod
    def of(
        cls,
        addition: Addition,
        marker: str = "",
        in_table: bool = False,
        phrases: Sequence[str] = (),
    ) -> EntryFacts:
        work = addition.work
        own = tuple(sorted(work.ids, key=lambda one: ids.kind(one) != "arxiv"))
        url = _address(own[0], work.links) if own else work.link or ""
        # A work known only by its id or address has that for a title.
        title = _quotable(work.title, _TITLE) or (plain(cite(own[0])) if own else url) or "?"
        date = _date(addition.published, own[0] if own else "")
        venue = _quotable(addition.venue, _TITLE)
        return cls(
            title,
            escape(title, in_table),
            own,
            escape_address(url),
            escape(_quotable(addition.authors, _AUTHORS)),
            date,
            "" if ids.scan(addition.summary) else one_line(addition.summary),
            tuple(phrases),
            addition.own.words is not None,
            marker,
            "" if re.match(r"(?i)arxiv|preprint", venue) else escape(venue),
            escape_address(addition.code) if addition.code != url else "",
            escape_address(addition.project) if addition.project != url else "",
            in_table,
        )

    @cached_property
    def name(self) -> str:
        """The short name before the title's colon, as Markdown; "" if it has none."""
        name, subtitle = split_title(self.title)
        is_name = (
            subtitle and name.isascii() and name.count(" ") < 3 and self.written[0] not in '"“「《'
        )
        return escape(name, self.in_table) if is_name and len(name) <= _NAME else ""

    @cached_property
    def venue_year(self) -> str:
        year = spelling.split_venue(self.venue)[2]
        return year and f"20{year}"[-4:]

    @cached_property
    def arxiv(self) -> str:
        return self.ids[0] if self.ids and ids.kind(self.ids[0]) == "arxiv" else ""

    @cached_property
    def written_url(self) -> str:
        """The address as it can stand in running text."""
        return standing_alone(self.url) if self.url else ""

    @cached_property
    def quoted(self) -> str:
        """The title as Markdown in quotation marks, within which nothing reads as syntax."""
        return escaping.quoted(self.written)

    @cached_property
    def references(self) -> list[str]:
        """The identifiers as people write them, or else the address."""
        return [cite(one) for one in self.ids] or ([self.written_url] if self.url else [])

    def fill(self, template: str) -> str:
        """The `patch.entry` setting with these facts in it."""
        words = (
            "".join(self.phrases[:1]) if self.is_chosen else "".join(sentences_of(self.summary)[:1])
        )
        values = {
            "title": self.written,
            "id": "".join(self.references[:1]),
            "arxiv": self.arxiv,
            "url": self.url,
            "authors": self.authors.rstrip("."),
            "date": "-".join(self.date),
            "year": "".join(self.date[:1]),
            "summary": escape(words.rstrip("。."), self.in_table),
            "marker": self.marker,
        }
        missing = [f"{{{name}}}" for name, value in values.items() if not value]
        return _without_fields(template, missing).format_map(values).strip()


def _without_fields(template: str, fields: list[str]) -> str:
    """A template without some fields, and without the link, brackets or punctuation of each."""
    for link in reversed(Inline(template).of(SpanKind.LINK)):
        if any(field in link.target for field in fields):
            text = template[link.text_start : link.text_stop]
            template = template[: link.start] + text + template[link.stop :]
    for field in fields:
        name = rf"(?<!\{{){re.escape(field)}"
        framed = rf"[(（\[*_]+(?:\w+:)?{name}[)）\]*_]+"
        template = re.sub(rf"[ ,，:：·—–-]*(?:{framed}|{name})", "", template)
    return re.sub(r"(?<=[(（])[ ,，·]+", "", re.sub(r" ?[(（][)）]", "", template))


def cite(identifier: str) -> str:
    """The identifier as Markdown that reads back as it: as people write it, or else as its link."""
    written = escape(ids.spell(identifier))
    is_read = ids.find_ids(written) == [identifier]
    return written if is_read else standing_alone(escape_address(ids.link(identifier)))


def standing_alone(address: str) -> str:
    """An address for running text, in angle brackets if its end or its signs could be misread."""
    places = [place for _, *place in ids.scan(address, front_pages=True)]
    is_clear = address.isascii() and places == [[0, len(address)]] and escape(address) == address
    return address if is_clear else f"<{address}>"


def _address(identifier: str, links: tuple[str, ...]) -> str:
    """The source's own link to a DOI or a draft, if it gives one; else the identifier's page."""
    given = (link for link in links if ids.of_link(link) == identifier)
    return (
        ids.link(identifier)
        if ids.kind(identifier) == "arxiv"
        else next(given, ids.link(identifier))
    )


def _date(published: str, identifier: str) -> tuple[str, ...]:
    """The date that a source gives. An arXiv id of the same year supplies a missing month."""
    date = tuple(part for found in dates.find(published)[:1] for part in str(found).split("-"))
    month = re.match(r"([0-9]{2})([0-9]{2})\.", identifier)
    if month and date in ((), (f"20{month[1]}",)):
        return f"20{month[1]}", month[2]
    return date


def check_template(template: str) -> None:
    """Raise a `Failure` that names the fault, if the `patch.entry` setting has one."""
    try:
        found = list(Formatter().parse(template))
    except ValueError as error:
        raise Failure(
            tr("patch.entry: {error}; write {{{{ and }}}} for a brace itself", error=error)
        ) from error
    for _, name, spec, conversion in found:
        if name in FIELDS and (spec or conversion):
            raise Failure(
                tr("patch.entry: a field takes no format; write {{{name}}} by itself", name=name)
            )
        if name is not None and name not in FIELDS:
            choices = ", ".join(f"{{{field}}}" for field in FIELDS)
            raise Failure(
                tr(
                    "patch.entry: unknown field {{{name}}}; the choices are {choices}",
                    name=name,
                    choices=choices,
                )
            )
    if all(name != "title" for _, name, _, _ in found):
        raise Failure(tr("patch.entry: an entry needs its title; add {title}", title="{title}"))


def _quotable(text: str, length: int) -> str:
    """`text` without ids and links, which would count as entries of the doc."""
    text = shorten(one_line(text), 4 * length)
    cited: list[tuple[int, int]] = []  # ids that follow each other count as one
    for _, start, stop in ids.scan(text):
        start = ids.label_start(text, start)
        if cited and not text[cited[-1][1] : start].strip(" ,·"):
            start = cited.pop()[0]
        cited.append((start, stop))
    for start, stop in reversed(cited):
        text = _joined(text[:start], text[stop:])
    return shorten(" ".join(text.split()), length)


def _joined(before: str, after: str) -> str:
    """The text on both sides of an id that is cut out: with its brackets, or else for a `…`."""
    opening, closing = re.search(r" ?[(（\[][ ,·]*$", before), re.match(r"[ ,·]*[)）\]]", after)
    if opening and closing:
        before, after = before[: opening.start()], after[closing.end() :]
        needs_blank = before[-1:].isascii() and after[:1].isalnum()
        return f"{before} {after}" if needs_blank else before + after
    return f"{before}…{after}" if before.strip(" :：·-") else after.lstrip(" :：·-")
