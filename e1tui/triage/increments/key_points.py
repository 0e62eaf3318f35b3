"""An increment's key points and its gist, chosen from what all of its sources say."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from e1tui.errors import Failure
from e1tui.kb.candidates import Candidate, Source, Work
from e1tui.kb.notes.model import Quote, Says
from e1tui.messages import tr
from e1tui.text import ids
from e1tui.text.names import short_name
from e1tui.text.quantities import QUANTITY, Quantity, has_figure, is_gain
from e1tui.text.sentences import sentences_of
from e1tui.text.strings import fold, is_han, labelled, name_key
from e1tui.triage.candidates.merge import owns_several

Point = tuple[Quote, ...]  # a line with all that it leads, or the rows of a table

_MOST = 8
_OF_A_MEMBER = 4
# A point of each rank is taken only while the increment has fewer than so many.
_ROOM = (_MOST, 6, 4, 1)
_RANKS = {Says.FINDING: 0, Says.GIST: 0, Says.SUMMARY: 2, Says.TEXT: 1, Says.COMMENT: 1}
_TERM = re.compile(r"[a-z]{3,}|\d[\d.,]*\d|(?=([\u3400-\u9fff]{2}))")
_NUMBER = re.compile(r"\d[\d.,]*\d|\d")


def sources_about(work: Work, candidate: Candidate) -> tuple[Source, ...]:
    """Those of a bundle's sources that are about one of its works."""
    if len(candidate.works) == 1:
        return candidate.sources
    return tuple(
        source
        for source in candidate.sources
        if any(own in source.item.ids or own in source.item.urls for own in work.identifiers)
        or source.item.title in work.titles
    )


def of(
    candidate: Candidate, texts: Sequence[str] | None = None, picked: Sequence[Quote] = ()
) -> tuple[Quote, ...]:
    """Its points: the curator's `texts` if there are any, else those chosen for it."""
    if texts is not None:
        return _with_origins(texts, picked)
    most = _MOST if len(candidate.works) == 1 else _OF_A_MEMBER
    by_work = [(work.title, _of_work(work, candidate, most)) for work in candidate.works]
    is_one = len({quotes for _, quotes in by_work}) == 1
    return by_work[0][1] if is_one else under_titles(by_work)


def under_titles(members: Iterable[tuple[str, Sequence[Quote]]]) -> tuple[Quote, ...]:
    """A bundle's points: those of each member under its whole title, which stands once."""
    found: list[Quote] = []
    for title, quotes in members:
        if len(quotes) == 1 and not quotes[0].cells:
            text = quotes[0].text
            if not text.startswith(name := short_name(title)):
                text = labelled(title, text) if name == title else f"{title} — {text}"
            found.append(quotes[0]._replace(text=text))
        elif quotes:
            found += [Quote(title), *(quote._replace(depth=quote.depth + 1) for quote in quotes)]
    return tuple(found)


def _of_work(work: Work, candidate: Candidate, most: int) -> tuple[Quote, ...]:
    """Findings and figures first, then what else is said, and nothing twice."""
    ranked = sorted(_ranked(work, sources_about(work, candidate)), key=lambda pair: pair[0])
    findings = [point for rank, point in ranked if rank == 0]
    # Where there are too many findings, those without a figure give way.
    spare = sorted(findings, key=lambda point: not has_figure(_text(point)))[most:]
    taken: list[Point] = []
    terms, numbers = _terms(work.title), set[str]()
    for rank, point in ranked:
        text = _text(point)
        own, figures = _terms(text), set(_NUMBER.findall(text) if has_figure(text) else ())
        is_new = bool(figures - numbers) or len(own - terms) > (
            len(own) / 2 if figures or rank else len(own) / 4
        )
        # Another source gives the same figures in other words, or in another language.
        if figures and figures <= numbers and point[0].path != taken[0][0].path:
            continue
        is_slight = rank > 0 and len(own - terms) < 5 and not figures
        has_room = len(taken) < min(_ROOM[rank], most) and point not in spare
        if has_room and is_new and (not is_slight or not taken):
            taken.append(point)
            terms |= own
            numbers |= figures
    return tuple(quote for point in taken or [p for _, p in ranked[:1]] for quote in point)


def _ranked(work: Work, sources: Sequence[Source]) -> Iterator[tuple[int, Point]]:
    """Each point with its rank, from 0. Beside the best source, others mostly say it again."""
    said = [(source, quotes) for source in sources if (quotes := source.quotes)]
    best = _text(said[0][1]) if said else ""
    is_chinese, known = any(map(is_han, best)), set(_NUMBER.findall(best))

    def is_original(text: str, is_card: bool) -> bool:
        """Whether it is the English that a Chinese write-up was made from, and no further gain."""
        if not is_chinese or any(map(is_han, text)):
            return False
        if is_card and is_gain(best):  # a card's gains are the same ones, rounded
            return True
        gains = (found[0] for found in QUANTITY.finditer(text) if is_gain(found[0]))
        return all(known.issuperset(_NUMBER.findall(gain)) for gain in gains)

    for at, (source, quotes) in enumerate(said):
        for point in grouped(quotes):
            rank, text = _RANKS.get(point[0].says, 3), _text(point)
            if at and is_original(text, not source.is_evidence):
                rank = 3
            elif has_figure(text):
                rank = 0 if rank < 3 else 2
            elif at:
                rank = min(rank + 1, 3)
            # What is said of several works at once may not be about this one.
            is_list = len(set(ids.find_ids(text))) > 1 and (at or rank)
            yield 3 if said[1:] and (is_list or (at and owns_several(source.item))) else rank, point
    if (card := work.card) and card.tldr and card.path not in {source.path for source in sources}:
        rank = 3 if is_original(card.tldr, True) else 0 if has_figure(card.tldr) else 2
        yield rank, (Quote(card.tldr, path=card.path),)


def grouped(quotes: Sequence[Quote]) -> list[Point]:
    """The quotes as points."""
    points: list[Point] = []
    for quote in quotes:
        if points and (quote.depth or (quote.head and quote.head == points[-1][0].head)):
            points[-1] += (quote,)
        else:
            points.append((quote,))
    return points


def _text(point: Point) -> str:
    return " ".join(quote.text for quote in point)


def _terms(text: str) -> set[str]:
    return {found[1] or found[0] for found in _TERM.finditer(fold(text))}


def gist(quotes: Sequence[Quote], name: str, section: str) -> str:
    """The most telling line that a section's text lacks: a gain, another figure, or the first."""
    lines: list[tuple[int, int, str]] = []
    own = _terms(name)
    for point in grouped(quotes):
        lead = "" if point[0].cells else point[0].text
        kind = {Says.GIST: 0, Says.FINDING: 1}.get(point[0].says, 2)
        if not point[1:] or (has_figure(lead) and not lead.endswith((":", "："))):
            pieces = sentences_of(point[0].text)
            lines += ((_weakness(_measured(point[0], one)), kind, one) for one in pieces)
            continue
        # A lead-in says nothing alone. In a table of rivals, the work's own row is the point.
        best = min(
            point[bool(lead) :],
            key=lambda q: (
                name not in q.cells,
                -len(own & _terms("".join(q.cells[:1]))),
                _weakness(_measured(q, q.text)),
            ),
        )
        line = labelled(lead, re.sub("：|: ", " ", best.text, count=1))
        lines.append((_weakness(_measured(best, best.text)), kind, line))
    lines.sort(key=lambda line: line[:2])
    return next((line for *_, line in lines if not _holds(section, line)), "")


def _measured(quote: Quote, text: str) -> str:
    """The part that may give a result. A figure in a table's head is a setting."""
    return " ".join(quote.cells) if quote.cells and has_figure(" ".join(quote.head)) else text


def _weakness(line: str) -> int:
    return 0 if is_gain(line) else 1 if has_figure(line) else 2


def _holds(section: str, line: str) -> bool:
    figures, words = _digested(section)
    own = [Quantity.of(found) for found in QUANTITY.finditer(line)]
    held = [one for one in own if any(map(one.equals, figures))]
    # One round figure may stand there by chance.
    if held and held[0] is own[0] and (held[0].is_distinctive or held[1:]):
        return True
    key = name_key(line)
    pieces = [key[at : at + 8] for at in range(0, min(len(key), 160), 8)]
    return held == own and 3 * sum(piece in words for piece in pieces) >= 2 * len(pieces)


@lru_cache(64)
def _digested(section: str) -> tuple[set[Quantity], str]:
    return set(map(Quantity.of, QUANTITY.finditer(section))), name_key(section)


def _with_origins(texts: Sequence[str], known: Sequence[Quote]) -> tuple[Quote, ...]:
    """The curator's points, each as the quote that has its text; a typed one has only that."""
    by_text = {quote.text: quote for quote in reversed(known)}
    found = [by_text.get(text) for text in texts]
    quotes: list[Quote] = []
    for text, quote, below in zip(texts, found, [*found, None][1:], strict=True):
        above = quotes[-1] if quotes else None
        quote = quote or Quote(text, depth=min(above.depth, below.depth) if above and below else 0)
        deepest = above.depth + (not above.cells) if above else 0
        quotes.append(quote._replace(depth=min(quote.depth, deepest)))
    return tuple(quotes)


_NEAR_LINES = 4  # lines; between a lead-in and its table stand a blank line and the table's head


def place_of(quote: Quote, points: Sequence[Quote]) -> int | None:
    """Where a line of a note stands among the points, also after the note's lines have moved.

    A point may have a title before the line's text, and may lack the to-do that ended it.
    """
    for at, point in enumerate(points):
        is_here = (point.path, point.line) == (quote.path, quote.line)
        if point.text == quote.text or (
            is_here and (point.text.endswith(quote.text) or point.text in quote.text)
        ):
            return at
    return None


def with_taken(points: Sequence[Quote], quotes: Sequence[Quote]) -> list[Quote]:
    """The points with a line and those that it leads, which leave any place that they had."""
    rest = [point for point in points if place_of(point, quotes) is None]
    at, depth = _slot(rest, quotes[0])
    shift = depth - quotes[0].depth
    taken = (quote._replace(depth=quote.depth + shift) for quote in dict.fromkeys(quotes))
    return [*rest[:at], *taken, *rest[at:]]


def _slot(points: Sequence[Quote], quote: Quote) -> tuple[int, int]:
    """A new point goes last, but a row or a nested line joins its table or its list, if taken."""
    for at, point in sorted(enumerate(points), key=lambda pair: abs(pair[1].line - quote.line))[:2]:
        if point.path != quote.path or abs(point.line - quote.line) > _NEAR_LINES:
            continue
        if point.head == quote.head and (quote.cells or (point.depth and quote.depth)):
            return (_end(points, at) if point.line <= quote.line else at), point.depth
        if quote.depth and point.line < quote.line and point.text.endswith((":", "：")):
            return at + 1, point.depth + 1
    return len(points), 0


def _end(points: Sequence[Quote], at: int) -> int:
    """Where a point ends, with all that it leads."""
    if not 0 <= at < len(points):
        raise Failure(
            tr("there is no point {number}; it has {count}", number=at + 1, count=len(points))
        )
    later = (i for i in range(at + 1, len(points)) if points[i].depth <= points[at].depth)
    return next(later, len(points))


def without(points: Sequence[Quote], at: int) -> list[Quote]:
    return [*points[:at], *points[_end(points, at) :]]


def with_moved(points: Sequence[Quote], at: int, step: int) -> tuple[list[Quote], int]:
    """The points after one has passed `step` others of its depth, and where it stands then."""
    block, rest = points[at : _end(points, at)], without(points, at)
    depth = block[0].depth
    first = next((i + 1 for i in reversed(range(at)) if rest[i].depth < depth), 0)
    last = next((i for i in range(at, len(rest)) if rest[i].depth < depth), len(rest))
    places = [*(i for i in range(first, last) if rest[i].depth == depth), last]
    to = places[max(0, min(places.index(at) + step, len(places) - 1))]
    return [*rest[:to], *block, *rest[to:]], to
