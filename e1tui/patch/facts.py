"""What a new entry says: its facts, made safe to stand in Markdown, its name and its words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import Formatter

from e1tui.errors import Failure
from e1tui.kb.living.names import NameFinder
from e1tui.kb.living.pieces import IN_BRACKETS
from e1tui.kb.living.presence import Status
from e1tui.messages import later, tr
from e1tui.patch.model import Addition
from e1tui.text import dates, escaping, ids
from e1tui.text.escaping import escape, escape_address
from e1tui.text.inline import Inline, plain
from e1tui.text.names import is_coined, split_title
from e1tui.text.sentences import sentences_of
from e1tui.text.spans import SpanKind
from e1tui.text.strings import cut_at, name_key, one_line, shorten, width
from e1tui.text.words import Words, word_list

_TITLE, _NAME, _AUTHORS = 400, 30, 2000  # characters
FIELDS = ("title", "id", "arxiv", "url", "authors", "date", "year", "summary", "marker")
_LONGEST = 120  # columns of a phrase that is offered
_NAME_AT_END = re.compile(r"[(（]([A-Z][a-z]+[A-Z][A-Za-z]*)[)）]$")  # Memory as State (MemYard)
_LABELLED = re.compile(r"^[^，。,.]{1,24}[:：](?!\d|/)|[:：]$")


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
    urls: tuple[str, ...]  # the normal forms of its links
    standing: tuple[Status, bool]  # the status that it is to read as, and whether it is adjacent

    @classmethod
    def of(
        cls,
        addition: Addition,
        marker: str = "",
        in_table: bool = False,
        phrases: Sequence[str] = (),
    ) -> EntryFacts:
        work = addition.work
        identifiers = tuple(sorted(work.ids, key=lambda given: ids.kind(given) != "arxiv"))
        first = identifiers[0] if identifiers else ""
        url = _address(first, work.links) if first else work.link or ""
        # A work known only by its id or address has that for a title.
        title = _quotable(work.title, _TITLE) or (plain(cite(first)) if first else url) or "?"
        venue = _quotable(addition.venue, _TITLE)
        return cls(
            title,
            escape(title, in_table),
            identifiers,
            escape_address(url),
            escape(_quotable(addition.authors, _AUTHORS)),
            _date(addition.published, first),
            "" if ids.scan(addition.summary) else one_line(addition.summary),
            tuple(phrases),
            addition.own.words is not None,
            marker,
            "" if venue.lower().startswith(("arxiv", "preprint")) else escape(venue),
            escape_address(addition.code) if addition.code != url else "",
            escape_address(addition.project) if addition.project != url else "",
            in_table,
            work.urls,
            (addition.status, addition.adjacent),
        )

    @cached_property
    def name(self) -> str:
        """The short name before the title's colon, as Markdown; "" if it has none."""
        name, subtitle = split_title(self.title)
        is_short = name.isascii() and name.count(" ") < 3 and len(name) <= _NAME
        is_quoted = self.written[0] in '"“「《'
        return escape(name, self.in_table) if subtitle and is_short and not is_quoted else ""

    @cached_property
    def arxiv(self) -> str:
        return self.ids[0] if self.ids and ids.kind(self.ids[0]) == "arxiv" else ""

    @cached_property
    def quoted(self) -> str:
        """The title as Markdown in quotation marks, within which nothing reads as syntax."""
        return escaping.quoted(self.written)

    @cached_property
    def references(self) -> list[str]:
        """The identifiers as people write them, or else the address."""
        if self.url and not self.ids:
            return [standing_alone(self.url)]
        return [cite(identifier) for identifier in self.ids]

    def missing_from(self, text: str) -> list[str]:
        """Those of its references that a text lacks."""
        if not self.ids:
            return [] if self.url in text else [*self.references]
        cited = {reference.identifier for reference in Inline(text).references}
        return [cite(identifier) for identifier in self.ids if identifier not in cited]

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
    return re.sub(r" ?[(（][ ,，·]*[)）]|(?<=[(（])[ ,，·]+", "", template)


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
    for link in () if ids.kind(identifier) == "arxiv" else links:
        if ids.of_link(link) == identifier:
            return link
    return ids.link(identifier)


def _date(published: str, identifier: str) -> tuple[str, ...]:
    """The date that a source gives. An arXiv id of the same year supplies a missing month."""
    given = dates.find(published)
    date, year = tuple(str(given[0]).split("-")) if given else (), f"20{identifier[:2]}"
    if identifier[:4].isdigit() and date in ((), (year,)):
        return year, identifier[2:4]
    return date


def check_template(template: str) -> None:
    """Raise a `Failure` that names the fault, if the `patch.entry` setting has one."""
    try:
        fields = list(Formatter().parse(template))
    except ValueError as error:
        message = later("patch.entry: {error}; write {{{{ and }}}} for a brace itself")
        raise Failure(tr(message, error=error)) from error
    for _, name, spec, conversion in fields:
        if name in FIELDS and (spec or conversion):
            message = later("patch.entry: a field takes no format; write {{{name}}} by itself")
            raise Failure(tr(message, name=name))
        if name is not None and name not in FIELDS:
            message = later("patch.entry: unknown field {{{name}}}; the choices are {choices}")
            choices = ", ".join(f"{{{field}}}" for field in FIELDS)
            raise Failure(tr(message, name=name, choices=choices))
    if all(name != "title" for _, name, _, _ in fields):
        raise Failure(tr("patch.entry: an entry needs its title; add {title}", title="{title}"))


def _quotable(text: str, length: int) -> str:
    """`text` without ids and links, which would count as entries of the doc."""
    text = shorten(one_line(text), 4 * length)
    text = IN_BRACKETS.sub(lambda bracket: "" if ids.scan(bracket[0]) else bracket[0], text)
    for _, start, stop in reversed(ids.scan(text)):
        before, after = text[: ids.label_start(text, start)], text[stop:]
        text = f"{before}…{after}" if before.strip(" :：·-") else after.lstrip(" :：·-")
    return shorten(" ".join(text.split()), length)


def name_of(addition: Addition, words: Words) -> str:
    """What a link calls the work: the name before a title's colon, or else a whole title."""
    if addition.name and addition.work.identifiers:
        return addition.name
    work, names, at_end = addition.work, [], []
    for title in work.titles if work.identifiers and not addition.is_titled else [work.title]:
        if name_key(name := _split(title, words)[0]):
            names.append(name)
        if work.identifiers:  # which find it again under any name
            at_end += _NAME_AT_END.findall(title)
    coined = next(filter(is_coined, names + at_end), "")
    return coined or min(names, key=width, default=one_line(work.title))


def _split(title: str, words: Words) -> tuple[str, str]:
    """A title's name and its subtitle. A label such as `精读：` or a site's name is neither."""
    title = cut_at(IN_BRACKETS.sub("", one_line(title)), (" | ", "｜")).strip()
    name, subtitle = split_title(title)
    if subtitle and not NameFinder(words).key(name):
        return _split(subtitle, words) if name.count(" ") < 1 else (title, "")
    is_whole = sum(map(name.count, '"“”《》「」')) % 2 == 0  # no quotation is cut
    # A few words of Chinese before a colon are a rubric, and no name.
    is_rubric = name.lower() == name.upper() and len(name) < 6
    return (name, subtitle) if is_whole and not is_rubric else (title, "")


def _opens_with(text: str, name: str) -> bool:
    following = text[len(name) : len(name) + 1]
    is_longer_name = following == "-" or (following.isascii() and following.isalnum())
    return text.startswith(name) and not is_longer_name


def unasked(addition: Addition, words: Words) -> list[str]:
    """The phrases that surely describe the work, the best first."""
    name = name_of(addition, words)
    sentences = (*sentences_of(addition.summary), *addition.points)
    quoted = [text for text in sentences if _opens_with(text, name) and _stands_alone(text, words)]
    # In a summary, "we" are the work's own authors.
    if _stands_alone(re.sub(r"(?i)\b(?:we|our)\b", "X", addition.summary), words):
        quoted.insert(0, addition.summary)
    return _distinct([addition.gist * addition.is_gist_set, *quoted])


def subtitles(addition: Addition, words: Words) -> list[str]:
    key, phrases = name_key(name_of(addition, words)), []
    for title in addition.work.titles:
        name, subtitle = _split(title, words)
        if name_key(name) == key and _stands_alone(subtitle, words):
            phrases.append(subtitle)
    return _distinct(phrases)


def on_offer(addition: Addition, words: Words) -> list[str]:
    """All that the curator can choose from by key."""
    points = (text for text in addition.points if _stands_alone(text, words))
    phrases = _distinct([*subtitles(addition, words), *unasked(addition, words), *points])
    return [phrase for phrase in phrases if width(phrase) <= _LONGEST]


def _stands_alone(text: str, words: Words) -> bool:
    """Whether a text has no label, no id, no 我 and no first word that points back."""
    opening = word_list(words["pointing_back"], words["this_work"]).match(text)
    points_back = opening and not word_list(words["this_work"]).fullmatch(opening[0])
    is_cut = text.endswith(("…", "..."))
    return not (
        points_back
        or is_cut
        or _LABELLED.search(text)
        or ids.scan(text, front_pages=True)
        or word_list(words["first_person"]).search(text)
    )


def _distinct(texts: Iterable[str]) -> list[str]:
    phrases = (one_line(text).rstrip("。.；;，, ") for text in texts)
    return list(dict.fromkeys(filter(None, phrases)))
