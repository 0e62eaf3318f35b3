"""What the sources say of the candidate under the cursor, and what is doubtful about it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import accumulate, chain, islice

from rich.cells import cell_len

from e1tui.kb.candidates import Source, Work
from e1tui.kb.notes.model import Quote
from e1tui.messages import later, tr
from e1tui.text import ids
from e1tui.triage.candidates.story_bundle import offered_keys
from e1tui.triage.evening import Evening
from e1tui.triage.hints import Hint, HintPassage
from e1tui.triage.increments.increment import Increment
from e1tui.triage.ranking.row import Row
from e1tui.widgets import marks
from e1tui.widgets.lines import (
    BLANK,
    Line,
    StyledText,
    at_most,
    cut,
    head,
    joined,
    rule,
    side_by_side,
    spread,
    wrap,
)
from e1tui.widgets.listing import FoldHeading, QueueListing

_ROOMY = 16  # with fewer lines than this, none is spent on spacing
_POINTS = 5  # so many are in view, if need be cut short, whatever else there is to tell
_FOLDS = {
    "undecided": later(
        "An earlier evening left these undecided, and nobody has reported them since."
    ),
    "muted": later(
        "These come only from feeds or sites that were muted. The mute key brings them back."
    ),
    "anchored": later("The living doc has these already, so accepting one adds nothing to it."),
    "off-topic": later("Little in these is like the living doc."),
    "replaced": later(
        "arXiv announced new versions of these, and the living doc has none of them."
    ),
    "seen": later("An earlier evening decided on these, and no new source has appeared since."),
    "dropped": later("Their own authors looked at these and passed them over."),
}
_AUTHOR_VERDICTS = {
    "unverified": later("unverified"),
    "low": later("ranked low"),
    "rejected": later("dropped"),
}


class EvidenceView:
    def __init__(self, evening: Evening, listing: QueueListing, keys: Mapping[str, str]) -> None:
        """`keys` has the key of each action."""
        self._evening, self._listing, self._keys = evening, listing, keys
        self._shown_key, self._top = "", 0
        self._is_turned = False  # once it is, no point is cut short

    def turn(self, pages: int, width: int, height: int) -> None:
        if width and height:
            self.draw(width, height)  # it goes on from what the keys before would have shown
        self._top, self._is_turned = max(0, self._top + pages * max(height // 2, 1)), True

    def draw(self, width: int, height: int) -> list[Line]:
        here = self._listing.here
        if (key := here.key if isinstance(here, Row) else "") != self._shown_key:
            self._shown_key, self._top, self._is_turned = key, 0, False
        if not isinstance(here, Row):
            title, paragraphs = self._why_no_candidate(here)
            rows = list(wrap([(title, "strong")], width))
            for paragraph in paragraphs:
                rows += [BLANK, *wrap([(paragraph, "")], width)]
            return rows
        increment = self._listing.increment(here)
        rows = list(islice(self._lines(increment, width, height), self._top + height + 1))
        self._top = max(0, min(self._top, len(rows) - height))
        rows = rows[self._top :]
        if len(rows) > height:
            more = [(self._keys["scroll_down"], "key"), (tr(" more ▾"), "muted")]
            rows[height - 1] = spread(rows[height - 1], more, width)
        return rows

    def _why_no_candidate(self, heading: FoldHeading | None) -> tuple[str, list[str]]:
        keys, query = self._keys, self._listing.query
        if heading:
            which = tr(marks.FOLDS[heading.fold])
            title = tr("{count:candidate|candidates} {which}", count=heading.size, which=which)
            why, how = tr(_FOLDS[heading.fold]), tr("{key} shows them.", key=keys["open"])
            if heading.is_open:
                how = tr("{key} folds them away.", key=keys["open"])
            return title, [why] if query else [why, how]
        if query:
            how = tr(
                "{clear} clears it. {lookup} searches the living docs.",
                clear=keys["show_all"],
                lookup=keys["lookup"],
            )
            return tr("Nothing matches the filter"), [how]
        how = tr(
            "{key} adds a candidate by hand. New notes appear here as they arrive.", key=keys["add"]
        )
        return tr("An empty evening"), [self._evening.why_empty, how]

    def _lines(self, increment: Increment, width: int, height: int) -> Iterator[Line]:
        """All its lines: what it is, its key points, and only then whatever explains."""
        evening, keys, gap = self._evening, self._keys, [BLANK] if height >= _ROOMY else []
        row, most = increment.row, 3 if gap else 2
        top = at_most(wrap([(increment.title, "strong")], width), most, width)
        top += at_most(wrap(_facts(increment, width), width), most, width)
        top += [*_verdict(evening, increment, width), *_headline(row), *gap]
        notices = list(_notices(evening, increment, keys, width))
        room = height - len(top) - bool(notices) * (1 + len(gap))
        points = _points(increment, keys, width, None if self._is_turned else room)
        # A notice that the points push out of view is announced above them, by its first line.
        body = chain(points, _drafted(increment, keys, width), _members(row), gap)
        shown = list(islice(body, height))
        starts = accumulate(map(len, notices), initial=len(top) + len(shown))
        hidden = notices[bisect_left(list(starts), height - 1) :]
        announced = [at_most(notice, 1, width)[0] for notice in hidden[:1]]
        if hidden[1:]:
            announced[0] = spread(announced[0], [(f"+{len(hidden) - 1}", "warn")], width)
        yield from chain(top, announced, gap if announced else (), shown, body, *notices)
        yield from gap if notices else ()
        yield from _origin(evening, increment, width)
        for source in row.candidate.sources:
            yield from chain(gap, _source(source, width))
        yield from _rest_of_notes(evening, increment, width)


def _points(
    increment: Increment, keys: Mapping[str, str], width: int, room: int | None
) -> Iterator[Line]:
    """The longest of the first points give way until these fit the `room`."""
    sign = f"{marks.DRAFTED} " if "points" in increment.drafted else "• "
    points = (
        list(wrap([(quote.text, "")], width, [(_bullet(quote, sign), "accent")]))
        for quote in increment.key_points
    )
    first = list(islice(points, _POINTS))
    sizes = list(map(len, first))
    while first and room is not None and sum(sizes) > max(room, len(sizes)):
        sizes[max(reversed(range(len(sizes))), key=sizes.__getitem__)] -= 1
    for rows, size in zip(first, sizes, strict=True):
        yield from at_most(rows, size, width)
    yield from chain.from_iterable(points)
    if not first:
        pick, edit = keys["note"], keys["edit"]
        advice = tr("No key points. {pick} picks some, {edit} types them.", pick=pick, edit=edit)
        yield from wrap([(advice, "muted")], width)


def _bullet(quote: Quote, sign: str) -> str:
    return "  " * quote.depth + ("│ " if quote.cells else sign)


def _drafted(increment: Increment, keys: Mapping[str, str], width: int) -> Iterator[Line]:
    texts = {
        tr("gist: "): increment.gist if "gist" in increment.drafted else "",
        tr("relation: "): increment.comparison,
        tr("credibility: "): increment.from_draft("reason"),
        tr("kind: "): tr(increment.from_draft("kind")),
    }
    for label, text in texts.items():
        if text:
            yield from wrap([(label, "muted"), (text, "")], width, [(f"{marks.DRAFTED} ", "aside")])
    if increment.drafted:
        told = later("by {model} · {cited} cited lines · {draft} plain reading")
        legend = tr(told, model=increment.drafts[0].model, **keys)
        yield from wrap([(legend, "muted")], width, [(f"{marks.DRAFTED} ", "muted")])


def _sign(model: str) -> StyledText:
    return marks.DRAFTED if model else "", "aside"


def _members(row: Row) -> Iterator[Line]:
    if len(row.candidate.works) > 1:
        for work, presence in zip(row.candidate.works, row.presences, strict=True):
            named = joined([(_address(work), "muted"), (work.title, "")], " ")
            yield [marks.status_tag(presence.status), *named]


def _origin(evening: Evening, increment: Increment, width: int) -> Iterator[Line]:
    explanations = [
        (tr("gist: "), increment.shape.gist),
        (tr("relation: "), increment.shape.relation),
        (tr("credibility: "), "" if "reason" in increment.drafted else increment.reason),
        (tr("why: "), "; ".join(increment.row.rank.reasons)),
    ]
    for hint in evening.hints_of(increment.row):
        if hint.kind in marks.QUIET_HINTS:
            explanations.append((tr("{kind}: ", kind=tr(hint.kind)), hint.message))
    for label, text in explanations:
        if text:
            yield from wrap([(text, "")], width, [(label, "muted")])


def _source(source: Source, width: int) -> Iterator[Line]:
    """An item as its author wrote it."""
    from e1tui.widgets.rendering import rendered  # not before the first frame

    yield rule(_byline(source) or tr("card"), width)
    yield [(_place(source.path, source.item.line, width), "muted")]
    lines = source.item.text.split("\n") if source.item.text else source.item.points
    for number, line in enumerate(lines):
        if line.strip():
            yield from rendered(lines, number, width)


def _rest_of_notes(evening: Evening, increment: Increment, width: int) -> Iterator[Line]:
    """What else its notes report, which may belong with it."""
    own_lines = {(source.path, source.item.line) for source in increment.candidate.sources}
    paths = {path for path, _ in own_lines}
    for note in evening.window.notes:
        if note.path in paths and len(note.items) > 1:
            yield from (BLANK, rule(tr("also in {name}'s note", name=note.author), width))
            for item in note.items:
                if (note.path, item.line) not in own_lines:
                    texts = (item.title, ""), (" ".join(item.opening), "muted")
                    yield [("• ", "muted"), *joined(texts)]


def _address(work: Work) -> str:
    return " ".join(map(ids.spell, work.ids)) or (work.link or "").split("://")[-1]


def _facts(increment: Increment, width: int) -> Line:
    candidate, presence = increment.candidate, increment.row.presence
    status, colour = marks.status_text(presence.status, presence.adjacent)
    if presence.hits and presence.hits[0].match == "name":
        status = tr("{status}, matched by name", status=status)
    card, stars, works = candidate.card, increment.credibility, candidate.works
    facts = (tr("card"), card.number, card.main_class) if card else ()
    number = " ".join(str(fact) for fact in facts if fact)
    address = _address(works[0]) or tr("no id")
    if len(works) != 1:
        address = tr("bundle of {count}", count=len(works))
    importance = increment.importance and tr("importance {stars}", stars=increment.importance)
    return joined(
        [
            (status, colour),
            *cut([(address, "accent")], width - 2),
            (number or tr("no card"), "muted"),
            (tr(increment.shape.kind or ""), "aside"),
            (importance or "", "muted"),
            ("★" * stars + "☆" * (5 - stars) if stars else "", "warn"),
            (f"{candidate.votes}▲" if candidate.votes else "", "muted"),
        ]
    )


def _byline(source: Source) -> str:
    if not source.author:
        return ""
    when = f"{source.time:%H:%M}" if source.time else f"{source.date:%m-%d}" if source.date else ""
    label = source.item.label
    if label.isascii() and label.isdigit():
        label = tr("item {number}", number=label)
    verdict = tr(_AUTHOR_VERDICTS.get(source.item.author_verdict, ""))
    kind = tr("{topic} brief", topic=source.brief_of) if source.brief_of else verdict
    return " ".join(filter(None, (source.author, when, label))) + (f" ({kind})" if kind else "")


def _verdict(evening: Evening, increment: Increment, width: int) -> Iterator[Line]:
    key, order = increment.row.key, evening.state.increments
    if increment.verdict:
        sign, colour = marks.VERDICTS[increment.verdict]
        told = tr(marks.DECIDED[increment.verdict])
        if increment.shape.provisional:
            told = tr("{verdict} as provisional", verdict=told)
        if (curator := evening.state.decisions[key].curator) not in ("", evening.curator):
            told = tr("{verdict} by {curator}", verdict=told, curator=curator)
        if key in order:
            told = tr("{verdict}: increment {number}", verdict=told, number=order.index(key) + 1)
        yield from wrap([(told, colour)], width, [(f"{sign} ", colour)])


def _headline(row: Row) -> Iterator[Line]:
    """Why its points are not those of the whole work."""
    if row.corrects:
        mark, word, colour = marks.OF_ROWS["corrects"]
        yield [(f" {tr(mark)}: {tr(word)} ", colour)]
    if row.memory and row.memory.kind == "new-source":
        since = tr("new since {date}", date=row.memory.date)
        yield [(f"{marks.MEMORY} {since}", "key"), (f" · {', '.join(row.memory.authors)}", "muted")]


def _notices(
    evening: Evening, increment: Increment, keys: Mapping[str, str], width: int
) -> Iterator[list[Line]]:
    """What may need an answer, the most pressing first. The first line of each stands for it."""

    def notice(mark: str, line: Line) -> list[Line]:
        return list(wrap(line, width, [(f"{mark} ", marks.OF_ROWS[mark][2])]))

    row = increment.row
    for flag in increment.flags:
        line = [marks.flag_label(flag), (f" {flag.text}  ", "")]
        yield list(wrap([*line, *marks.flag_facts(flag, evening.date)], width))
    for hint in evening.hints_of(row):
        if hint.kind == "corrects" and row.corrects:
            yield [*wrap([(hint.message, "bad")], width), *_passages(hint, width, "bad")]
        elif hint.kind not in marks.QUIET_HINTS:
            kind = tr("{kind}: ", kind=tr(hint.kind))
            told = joined([_sign(hint.drafted_by), (kind, "warn"), (hint.message, "")], "")
            yield [*notice(marks.HINT, told), *_passages(hint, width, "warn")]
    for item in increment.ledger:
        told = [(f"{item.label} ", "warn"), (item.text, "")]
        yield at_most(wrap(told, width, [(tr("ledger: "), "warn")]), 3, width)
    if elsewhere := evening.elsewhere(row):
        places = [
            tr("{status} in {topic}", status=tr(place.status), topic=place.topic)
            for place in elsewhere
        ]
        yield notice(marks.ELSEWHERE, joined((place, "section") for place in places))
    if offered_keys(evening, row):
        offer = tr("{key} bundles its story: ", key=keys["bundle"])
        yield notice(marks.STORY, [(offer, "section"), (evening.scan.stories[row.key].title, "")])
    for doubt in evening.doubts_of(row):
        told = joined([_sign(doubt.drafted_by), (doubt.priority, "warn"), (doubt.text, "")], " ")
        yield notice(marks.DOUBT, told)
    if duplicate := evening.duplicate_of(row):
        same = [(tr("likely the same as "), "aside"), (duplicate.candidate.title, "")]
        yield notice(marks.DUPLICATE, same)
    if memory := row.memory:
        yield notice(marks.MEMORY, [(memory.text, "aside")])


def _passages(hint: Hint, width: int, colour: str) -> list[Line]:
    room = (width - 1) // max(len(hint.passages), 1) - 3
    columns = [_passage(passage, room) for passage in hint.passages]
    return side_by_side([[], *columns], [1] + [room] * len(columns), (" │ ", colour))


def _passage(passage: HintPassage, width: int) -> list[Line]:
    place = [(_place(passage.path, passage.line, width), "muted")]
    return [place, *wrap([(passage.text, "")], width)]


def _place(path: str, line: int, width: int) -> str:
    """`path:line`, shortened in the middle: the author's folder and the line tell the most."""
    whole = f"{path}:{line}" if line else path
    if cell_len(whole) <= width:
        return whole
    *folders, name = whole.split("/")
    is_dated = name[:1].isdigit()  # any other name tells more than its folder
    start = f"{folders[-1]}/" if folders and is_dated else ""
    room = max(width - cell_len(start), 8)
    if cell_len(name) > room:
        name = "…" + head(name[::-1], room - 1)[::-1]
    return start + name
