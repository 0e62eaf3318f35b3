"""A line or paragraph of Markdown, parsed once: what a reader sees of it, and what it refers to."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from e1tui.text import ids, links, spans
from e1tui.text.spans import Span, SpanKind
from e1tui.text.strings import has_alnum, one_line, without

_UNSEEN = (SpanKind.IMAGE, SpanKind.COMMENT)

_KEPT = (SpanKind.LINK, SpanKind.WIKI_LINK, SpanKind.STRONG, SpanKind.EMPHASIS, SpanKind.CODE)


class Reference(NamedTuple):
    """An id or an address in a text. In a link, its place is that of the whole link."""

    identifier: str  # in its normal form, which is "" for a site's front page
    start: int  # with the `arXiv:` or `doi:` before it
    stop: int
    address: str = ""  # as the source spells it; "" for a bare id
    link: Span | None = None  # the link or badge that it stands in

    @property
    def is_id(self) -> bool:
        return bool(self.identifier) and ids.kind(self.identifier) != "url"


class Inline:
    """Inline Markdown. Every position is one in `source`, so a part needs no second parse.

    `definitions` are those of `blocks.link_definitions`, for reference links, and of
    `blocks.footnotes`, if what a footnote refers to is to count where it is cited.
    """

    def __init__(self, source: str, definitions: Mapping[str, str] | None = None) -> None:
        self.source, self._definitions = source, definitions or {}
        self.spans = spans.find(source, definitions) if has_markup(source) else []
        # Where each stretch of markup stops; and where it starts, in the source and in `shown`.
        self._stops: list[int] = []
        self._starts: list[tuple[int, int]] = []
        pieces, done, length = [], 0, 0
        for start, stop, meaning in sorted(_markup(self.spans, source)):
            if start >= done:  # else it lies in an image or a comment
                pieces += [source[done:start], meaning]
                self._starts.append((start, length + start - done))
                self._stops.append(stop)
                length, done = length + start - done + len(meaning), stop
        self._starts.append((len(source), length + len(source) - done))
        # What a reader sees, with a newline for each `<br>`. Code and formulas stay as written.
        self.shown = "".join(pieces) + source[done:]

    def of(self, *kinds: SpanKind) -> list[Span]:
        return [span for span in self.spans if span.kind in kinds]

    def shown_at(self, position: int) -> int:
        """The place in `shown` of a position in the source."""
        start, shown = self._starts[bisect_right(self._stops, position)]
        return shown - max(0, start - position)

    def plain(self, start: int = 0, stop: int | None = None, code_marks: bool = True) -> str:
        """What is shown from `start` to `stop`, on one line; without `code_marks`, no backticks."""
        if self._stops:
            start, stop = self.shown_at(start), stop and self.shown_at(stop)
        text = self.shown[start:stop]
        return " ".join((text if code_marks else text.replace("`", "")).split())

    def text(self, span: Span) -> str:
        """What stands between the marks of a span, also of an image or a comment."""
        if span.kind in _UNSEEN:
            return plain(self.source[span.text_start : span.text_stop])
        return self.plain(span.text_start, span.text_stop)

    @cached_property
    def references(self) -> list[Reference]:
        """The ids and addresses in order, those in comments and struck text too.

        The address of an image or in a tag is none, but the id on a badge is.
        """
        references: list[Reference] = []
        done = 0
        for span in self.of(SpanKind.LINK, SpanKind.IMAGE, SpanKind.FOOTNOTE, SpanKind.TAG):
            if span.start >= done:  # else it lies in `outer`, as a badge does in its link
                references += bare_references(self.source, done, span.start)
                outer, done, seen = span, span.stop, set()
            for identifier, address in self._given_by(span):
                if identifier not in seen:
                    seen.add(identifier)
                    references.append(
                        Reference(identifier, outer.start, outer.stop, address, outer)
                    )
        return references + bare_references(self.source, done, len(self.source))

    def _given_by(self, span: Span) -> Iterator[tuple[str, str]]:
        """The identifiers that a span gives, each with its address if it has one."""
        text, named = self.source[span.text_start : span.text_stop], []
        if span.kind is SpanKind.LINK and links.is_address(span.target):
            yield ids.of_link(span.target), span.target
        elif span.kind is SpanKind.LINK:
            named = ids.find_ids(span.target)
        elif span.kind is SpanKind.IMAGE:
            named = ids.on_badge(span.target)
        elif span.kind is SpanKind.FOOTNOTE:
            footnote = Inline(self._definitions.get(f"^{span.target.casefold()}", ""))
            for reference in footnote.references:
                yield reference.identifier, reference.address
        else:
            text = self.source[span.start : span.stop]
        if "://" not in text:  # an address in a link's text is often cut short
            named += ids.find_ids(text)
        for identifier in named:
            yield identifier, ""


def _markup(markup: list[Span], source: str) -> Iterator[tuple[int, int, str]]:
    """Each stretch of markup, and what is shown in its place."""
    for kind, start, stop, text_start, text_stop, target in markup:
        if kind in _UNSEEN or text_start == stop:
            meaning = target if kind is SpanKind.CHARACTER else ""
            yield start, stop, "\n" if kind is SpanKind.BREAK else meaning
        elif source[start] not in "`$":
            yield from ((start, text_start, ""), (text_stop, stop, ""))


def bare_references(text: str, start: int = 0, stop: int | None = None) -> list[Reference]:
    """The ids and addresses that are written out in a stretch of `text`."""
    references = []
    for identifier, first, last in ids.scan(text[start:stop], front_pages=True):
        written = text[start + first : start + last]
        address = links.unescape(written) if links.is_address(written) else ""
        references.append(
            Reference(identifier, ids.label_start(text, start + first), start + last, address)
        )
    return references


def has_markup(source: str) -> bool:
    """A quick test that is false only where there is no span."""
    # On long lines, a search for each character is quicker than one search for any.
    return any(map(source.__contains__, "*[<`_\\&~$"))


def plain(source: str, code_marks: bool = True) -> str:
    """What a reader sees of `source`: see `Inline.plain`."""
    return Inline(source).plain(code_marks=code_marks)


def plain_with_targets(markup: Inline, pages: bool = False) -> str:
    """What a reader sees, with `[Moss](https://arxiv.org/abs/ID)` as `Moss (arXiv:ID)`.

    A link whose text gives the id needs no more. With `pages`, other addresses are added too.
    """
    text = markup.shown
    if markup.of(SpanKind.LINK):
        for reference in reversed(markup.references):
            link, target = reference.link, reference.identifier
            if not (link and target and (pages or reference.is_id)):
                continue
            if all(shown != target for shown, _, _ in ids.scan(markup.text(link))):
                end = markup.shown_at(link.stop)
                text = f"{text[:end]} ({ids.spell(target)}){text[end:]}"
    return " ".join(text.replace("`", "").split())


class ShownText(NamedTuple):
    """A text without markup. Rules can read it as words, and look up the markup by position."""

    text: str = ""  # a `<br>` is a newline
    spans: tuple[Span, ...] = ()  # links, bold and italic type, and code
    references: tuple[Reference, ...] = ()  # those with an identifier, outside comments
    front_pages: tuple[Reference, ...] = ()  # links that identify nothing

    @classmethod
    def of_markdown(cls, source: str, definitions: Mapping[str, str] | None = None) -> ShownText:
        if not has_markup(source) or not (inline := Inline(source, definitions)).spans:
            return cls.of_plain(source)
        if struck := inline.of(SpanKind.STRUCK):  # which its author took back
            rest = without(source, ((span.start, span.stop) for span in struck))
            inline = Inline(rest, definitions)
        references = inline.references
        for comment in inline.of(SpanKind.COMMENT)[:99]:
            references = [
                kept for kept in references if not comment.start < kept.start < comment.stop
            ]
        return cls._placed(inline.shown, inline.of(*_KEPT), references, inline.shown_at)

    @classmethod
    def of_plain(cls, text: str) -> ShownText:
        """A text in which no character is markup."""
        references = bare_references(text)
        return cls._placed(text, (), references, lambda place: place) if references else cls(text)

    @classmethod
    def _placed(
        cls,
        text: str,
        spans: Iterable[Span],
        references: Iterable[Reference],
        place: Callable[[int], int],
    ) -> ShownText:
        """`place` gives the position in `text` for each position of the spans and references."""
        moved, identifying, front_pages = [], [], []
        for span in spans:
            start, stop = place(span.start), place(span.stop)
            moved.append(Span(span.kind, start, stop, start, stop, span.target))
        for identifier, start, stop, address, link in references:
            reference = Reference(identifier, place(start), place(stop), address, link)
            if identifier:
                identifying.append(reference)
            else:
                front_pages.append(reference)
        return cls(text, tuple(moved), tuple(identifying), tuple(front_pages))

    def part(self, start: int, stop: int | None = None) -> ShownText:
        """The text from `start` to `stop` without blanks at its ends, with what lies in it."""
        stop = len(self.text) if stop is None else stop
        piece = self.text[start:stop]
        text, offset = piece.strip(), stop - len(piece.lstrip())
        if len(text) == len(self.text):
            return self
        if not (self.spans or self.references or self.front_pages):
            return ShownText(text)

        def place(position: int) -> int:
            return min(max(position - offset, 0), len(text))

        def holds(mark: Span | Reference) -> bool:
            # A link around a badge shows no text, and belongs to the part that it touches.
            is_touching = start <= mark.start == mark.stop <= stop
            return is_touching or (mark.stop > start and mark.start < stop)

        references = filter(holds, (*self.references, *self.front_pages))
        return self._placed(text, filter(holds, self.spans), references, place)

    def after(self, words: str) -> ShownText:
        """The text with `words` before it."""
        shift = len(words)
        return self._placed(words + self.text, self.spans, self.references, lambda old: old + shift)

    def is_linked(self, start: int, stop: int) -> bool:
        """Whether a stretch of the text lies in one link."""
        for span in self.spans[:9]:  # what is asked about stands near the start
            if span.kind is SpanKind.LINK and span.start <= start < stop <= span.stop:
                return True
        return False

    def opening(self, *kinds: SpanKind) -> Span | None:
        """The span that stands before any word, if it is of one of these kinds."""
        first = self.spans[0] if self.spans and self.spans[0].kind in kinds else None
        return None if first and has_alnum(self.text[: first.start]) else first

    @property
    def opens_with_reference(self) -> bool:
        """Whether a bare id or address stands before any word."""
        if not self.references or self.references[0].link:
            return False
        return not has_alnum(self.text[: self.references[0].start])

    @property
    def line(self) -> str:
        """The text, safe to show and on one line."""
        return one_line(self.text[:8000])

    @property
    def is_empty(self) -> bool:
        return not (self.text or self.references)

    @property
    def ids(self) -> list[str]:
        return [reference.identifier for reference in self.references if reference.is_id]
