"""An increment's key points and its gist: chosen from its sources, or picked by the curator."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from e1tui.errors import Failure
from e1tui.kb.candidates import Candidate, Source, Work
from e1tui.kb.notes.model import Quote, Says
from e1tui.messages import tr
from e1tui.text import ids
from e1tui.text.names import short_name
from e1tui.text.quantities import QUANTITY, Quantity, has_figure, is_gain, quantities_in
from e1tui.text.sentences import sentences_of
from e1tui.text.strings import labelled, name_key
from e1tui.text.terms import terms_of

Point = tuple[Quote, ...]  # a line with all that it leads, or the rows of a table


MOST, MOST_OF_A_MEMBER = 8, 4  # lines
_FEW = 3  # lines; with fewer, the summary or plain text adds its first sentences
_NEW_SHARE = 0.35  # of a further point's terms must be new, unless a figure is
# Where to find what a work is, the likeliest place first.
_OPENINGS = (Says.GIST, Says.SUMMARY, Says.FINDING, Says.TEXT, Says.COMMENT, Says.BACKGROUND)
_NEAR_LINES = 4  # between a lead-in and its table stand a blank line and the table's head
_NUMBER = re.compile(r"\d[\d.,]*\d|\d")


def sources_about(work: Work, candidate: Candidate) -> tuple[Source, ...]:
    """Those of a bundle's sources that are about one of its works."""
    if len(candidate.works) == 1:
        return candidate.sources
    identifiers = set(work.identifiers)
    return tuple(
        source
        for source in candidate.sources
        if identifiers & {*source.item.ids, *source.item.urls} or source.item.title in work.titles
    )


def of(
    candidate: Candidate, texts: Sequence[str] | None = None, picked: Sequence[Quote] = ()
) -> tuple[Quote, ...]:
    """A candidate's points: the curator's `texts` if there are any, else those chosen for it."""
    if texts is not None:
        return _as_quotes(texts, picked)
    most = MOST if len(candidate.works) == 1 else MOST_OF_A_MEMBER
    chosen = [_choose(work, sources_about(work, candidate), most) for work in candidate.works]
    if len(set(chosen)) == 1:
        return chosen[0]
    return under_titles(zip((work.title for work in candidate.works), chosen, strict=True))


def under_titles(
    members: Iterable[tuple[str, Sequence[Quote]]], most: int | None = None
) -> tuple[Quote, ...]:
    """A bundle's points: those of each member under its whole title, which stands once."""
    points: list[Quote] = []
    for title, quotes in members:
        if len(quotes) == 1 and not quotes[0].cells:
            name, text = short_name(title), quotes[0].text
            if not text.startswith(name):
                text = labelled(title, text) if name == title else f"{title} — {text}"
            points.append(quotes[0]._replace(text=text))
        elif quotes:
            points.append(Quote(title))
            points += (quote._replace(depth=quote.depth + 1) for quote in quotes[:most])
    return tuple(points)


def _choose(work: Work, sources: Sequence[Source], most: int) -> tuple[Quote, ...]:
    """What the work is, then its findings and results, and nothing twice."""
    said = [grouped(source.quotes) for source in sources if source.quotes]
    if work.card and work.card.tldr:
        said.append([(Quote(work.card.tldr, says=Says.SUMMARY, path=work.card.path),)])
    if not said:
        return ()
    best, *others = sorted(said, key=lambda points: all(map(_is_about_several, points)))
    plain = [point for point in best if point[0].says <= Says.TEXT] or best[:1]
    first = min(plain, key=lambda point: _OPENINGS.index(point[0].says))
    plain.remove(first)
    findings = [point for point in plain if _is_finding(point)]
    # Where there are too many, results go before the rest, and sentences before tables.
    by_worth = sorted(findings, key=lambda point: (not has_figure(_text(point)), len(point) > _FEW))
    # An opening with no result of its own leaves room for some.
    taken = _added([], [first], most - 2 * (bool(findings) and not has_figure(_text(first))))
    taken = _added(taken, by_worth, most)
    taken = _added(taken, sorted(plain, key=lambda point: point[0].says), _FEW)
    taken[1:] = sorted(taken[1:], key=lambda point: point[0].line)
    for points in others:
        taken = _added(taken, [point for point in points if _has_new_gain(point, taken)], most)
    return sum(taken, ())


def _is_finding(point: Point) -> bool:
    """Whether it stands under a label for findings, or gives a result outside an aside."""
    says = point[0].says
    return says is Says.FINDING or (says <= Says.TEXT and has_figure(_text(point)))


def _is_about_several(point: Point) -> bool:
    return len(set(ids.find_ids(_text(point)))) > 1


def _has_new_gain(point: Point, taken: Sequence[Point]) -> bool:
    """Another source mostly says the same again, in other words or in another language."""
    if not _is_finding(point) or _is_about_several(point):
        return False
    gains = " ".join(figure[0] for figure in QUANTITY.finditer(_text(point)) if is_gain(figure[0]))
    known = set(_NUMBER.findall(_text(sum(taken, ()))))
    return not known.issuperset(_NUMBER.findall(gains))


def _added(taken: list[Point], offered: Iterable[Point], most: int) -> list[Point]:
    """The points with those on offer that say something new, up to so many lines."""
    taken, known = list(taken), _text(sum(taken, ()))
    terms, numbers = terms_of(known), set(_NUMBER.findall(known))
    for point in offered:
        room, text = most - sum(map(len, taken)), _text(point)
        if room < min(len(point), 2):  # a lead-in needs one of its lines
            continue
        own_terms = terms_of(text)
        has_new_figure = has_figure(text) and not numbers.issuperset(_NUMBER.findall(text))
        if not taken or has_new_figure or len(own_terms - terms) > _NEW_SHARE * len(own_terms):
            taken.append(point[:room])
            terms, numbers = terms | own_terms, numbers.union(_NUMBER.findall(text))
    return taken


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


def gist(quotes: Sequence[Quote], name: str, section: str) -> str:
    """The most telling line that a section's text lacks: a gain, another figure, or the first."""
    lines: list[tuple[int, int, str]] = []
    for point in grouped(quotes):
        first = point[0]
        lead = "" if first.cells else first.text
        label_order = {Says.GIST: 0, Says.FINDING: 1}.get(first.says, 2)
        if len(point) == 1 or (has_figure(lead) and not lead.endswith((":", "："))):
            for sentence in sentences_of(first.text):
                lines.append((_weakness(first._replace(text=sentence)), label_order, sentence))
        else:  # a lead-in says nothing alone
            best = _most_telling(point[1:] if lead else point, name)
            colon = "：" if "：" in best.text else ": "
            line = labelled(lead, best.text.replace(colon, " ", 1))
            lines.append((_weakness(best), label_order, line))
    lines.sort(key=lambda line: line[:2])
    return next((line for *_, line in lines if not _holds(section, line)), "")


def _most_telling(quotes: Sequence[Quote], name: str) -> Quote:
    """In a table of rivals, the row of the work called `name`. Else the best figure's line."""

    def order(quote: Quote) -> tuple[bool, int, int]:
        shared = terms_of(name) & terms_of(quote.cells[0]) if quote.cells else ()
        return name not in quote.cells, -len(shared), _weakness(quote)

    return min(quotes, key=order)


def _weakness(quote: Quote) -> int:
    """0 for a gain, 1 for another figure, and 2 for none. One in a table's head is a setting."""
    text = " ".join(quote.cells) if has_figure(" ".join(quote.head)) else quote.text
    if is_gain(text):
        return 0
    return 1 if has_figure(text) else 2


def _holds(section: str, line: str) -> bool:
    """Whether a section's text has the line's leading figure, or all its figures and most words."""
    section_figures, section_letters = _digested(section)
    figures = quantities_in(line)
    held = [figure for figure in figures if any(map(figure.equals, section_figures))]
    # One round figure may stand there by chance.
    if held and held[0] is figures[0] and (held[0].is_distinctive or len(held) > 1):
        return True
    letters = name_key(line)[:160]
    are_held = [letters[i : i + 8] in section_letters for i in range(0, len(letters), 8)]
    return held == figures and 3 * sum(are_held) >= 2 * len(are_held)


@lru_cache(64)
def _digested(section: str) -> tuple[set[Quantity], str]:
    return set(quantities_in(section)), name_key(section)


# What the curator does to the points.


def _as_quotes(texts: Sequence[str], picked: Sequence[Quote]) -> tuple[Quote, ...]:
    """Each text as the quote that it was picked from. A typed one is nested like its neighbours."""
    by_text = {quote.text: quote for quote in reversed(picked)}
    quotes: list[Quote] = []
    for text, next_text in zip(texts, [*texts[1:], ""], strict=False):
        above = quotes[-1] if quotes else None
        below = by_text.get(next_text)
        typed = Quote(text, depth=min(above.depth, below.depth) if above and below else 0)
        quote = by_text.get(text, typed)
        deepest = above.depth + (not above.cells) if above else 0
        quotes.append(quote._replace(depth=min(quote.depth, deepest)))
    return tuple(quotes)


def place_of(quote: Quote, points: Sequence[Quote]) -> int | None:
    """Where a line of a note stands among the points, also after the note's lines have moved.

    A point may have a title before the line's text, and may lack the to-do that ended it.
    """
    for place, point in enumerate(points):
        is_same_line = (point.path, point.line) == (quote.path, quote.line)
        overlaps = point.text.endswith(quote.text) or point.text in quote.text
        if point.text == quote.text or (is_same_line and overlaps):
            return place
    return None


def with_taken(points: Sequence[Quote], quotes: Sequence[Quote]) -> list[Quote]:
    """The points with a line and those that it leads, which leave any place that they had."""
    rest = [point for point in points if place_of(point, quotes) is None]
    place, depth = _slot(rest, quotes[0])
    shift = depth - quotes[0].depth
    taken = (quote._replace(depth=quote.depth + shift) for quote in dict.fromkeys(quotes))
    return [*rest[:place], *taken, *rest[place:]]


def _slot(points: Sequence[Quote], quote: Quote) -> tuple[int, int]:
    """A new point's place and depth: last, unless its table or its list is among the points."""
    by_distance = sorted(enumerate(points), key=lambda pair: abs(pair[1].line - quote.line))
    for place, point in by_distance[:2]:
        if point.path != quote.path or abs(point.line - quote.line) > _NEAR_LINES:
            continue
        if point.head == quote.head and (quote.cells or (point.depth and quote.depth)):
            return (_end(points, place) if point.line <= quote.line else place), point.depth
        if quote.depth and point.line < quote.line and point.text.endswith((":", "：")):
            return place + 1, point.depth + 1
    return len(points), 0


def _end(points: Sequence[Quote], place: int) -> int:
    """Where a point ends, with all that it leads."""
    if not 0 <= place < len(points):
        raise Failure(
            tr("there is no point {number}; it has {count}", number=place + 1, count=len(points))
        )
    end = place + 1
    while end < len(points) and points[end].depth > points[place].depth:
        end += 1
    return end


def without(points: Sequence[Quote], place: int) -> list[Quote]:
    return [*points[:place], *points[_end(points, place) :]]


def with_moved(points: Sequence[Quote], place: int, step: int) -> tuple[list[Quote], int]:
    """The points after one has passed `step` others of its depth, and where it stands then."""
    block, rest = points[place : _end(points, place)], without(points, place)
    depth = block[0].depth
    # It stays under its lead-in.
    first = last = place
    while first > 0 and rest[first - 1].depth >= depth:
        first -= 1
    while last < len(rest) and rest[last].depth >= depth:
        last += 1
    stops = [*(i for i in range(first, last) if rest[i].depth == depth), last]
    goal = stops[max(0, min(stops.index(place) + step, len(stops) - 1))]
    return [*rest[:goal], *block, *rest[goal:]], goal
