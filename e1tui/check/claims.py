"""What a brief claims of its works: their status, novelty, stars and independent sources."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePath

from e1tui.check.findings import Finding, error, warning
from e1tui.check.identifiers import titles_at
from e1tui.check.references import is_of_another_evening, paths_in
from e1tui.kb.briefs.model import BriefIncrement, BriefLine, IdOccurrence, ParsedBrief
from e1tui.kb.briefs.parser import VERSION
from e1tui.kb.candidates import Source
from e1tui.kb.notes.file_names import brief_topic
from e1tui.kb.notes.model import Item
from e1tui.messages import later, tr
from e1tui.text import ratings
from e1tui.text.excerpts import CLAUSE, PHRASE, PLUS, STATEMENT
from e1tui.text.strings import name_key
from e1tui.text.words import WordList, word_list
from e1tui.triage.hints.figures import FigureReport, repeated_figures
from e1tui.triage.hints.independence import is_one_voice

# `entered` is "已锚入预备级": an entry of the doc, which either other word may describe.
WORDING = {
    "new": later("NET-new"),
    "unanchored": later("not anchored"),
    "anchored": later("anchored"),
    "provisional": later("provisional"),
    "entered": later("provisional"),
}
_CLASHES = (
    *(("new", "anchored"), ("new", "entered"), ("new", "provisional")),
    *(("unanchored", "anchored"), ("provisional", "anchored")),
)
_DENIAL = re.compile(r"(?:[不非无未]|not |no |non-?)\w{0,2}$")


def status(brief: ParsedBrief) -> Iterator[Finding]:
    """A paper has one status in the living doc: NET-new, provisional or anchored."""
    anchored_names = _anchored_names(brief)
    for paper, lines in stated_statuses(brief).items():
        for occurrence in brief.occurrences.get(paper, ()) if "unanchored" in lines else ():
            for title in titles_at(brief, occurrence):
                lines["anchored"] += anchored_names.pop(name_key(title), [])
        for first, second in _CLASHES:
            if lines[first] and lines[second]:
                message = tr(
                    "{id} is called {first} on line {here}, and {second} on line {there}",
                    id=paper,
                    first=tr(WORDING[first]),
                    here=min(lines[first]),
                    second=tr(WORDING[second]),
                    there=min(lines[second]),
                )
                yield warning(message, *lines[first], *lines[second])
                break


def known_figure(brief: ParsedBrief) -> Iterator[Finding]:
    """The figure in a NET-new increment's title is not one that the baseline already has."""
    covers = WordList(f"{brief.baseline} {verb}" for verb in ("已覆盖", "already covers", "covers"))
    covered = []
    for line in brief.lines if brief.baseline else ():
        if line.entry is None and covers.search(line.text):
            for link in line.whole.split(CLAUSE):
                report = FigureReport(brief.vocabulary, "", "", "", [(line.number, link.text)])
                if report.figures:
                    covered.append(report)
    for increment in brief.increments:
        title = FigureReport(brief.vocabulary, "", "", "", [(increment.line, increment.name)])
        is_new_figure = brief.says(increment.remark, "new") and title.figures
        for entry in covered if is_new_figure else ():
            for figure, known in repeated_figures(title, entry):
                message = tr(
                    '{figure} is called NET-new, but line {line} has "{text}"',
                    figure=figure.match[0],
                    line=known.passage.line,
                    text=known.sentence[-80:],
                )
                yield warning(message, known.passage.line, increment.line)


def stated_statuses(brief: ParsedBrief) -> dict[str, dict[str, list[int]]]:
    """For each paper, the lines on which it is given each status."""
    stated: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    words = "new", "anchored", "not_anchored", "provisional"
    for line in brief.lines:
        if line.occurrences and brief.says(line.unquoted, *words):
            for occurrence in line.occurrences:
                if status := _status_at(brief, occurrence):
                    stated[occurrence.id][status].append(line.number)
    # An increment's heading, and the count in its field of ids, speak of all its ids.
    for increment in brief.increments:
        papers, remark = increment.own_ids, increment.remark
        is_mixed = "+" in remark or brief.says(remark, "anchored")
        if len(papers) == 1 and _calls_new(brief, remark) and not is_mixed:
            stated[papers[0]]["new"].append(increment.line)
        for line in increment.lines_of("ids"):
            if line.whole.search(rf"= ?{len(papers)} ?件? ?{brief.pattern('new')}"):
                for paper in papers:
                    stated[paper]["new"].append(line.number)
    return stated


def _anchored_names(brief: ParsedBrief) -> dict[str, list[int]]:
    """The lines where each name is a link of a chain that a version of the doc has anchored."""
    lines = defaultdict(list)
    for line in brief.lines:
        for statement in line.whole.split(STATEMENT) if line.field == "relation" else ():
            if statement.search(VERSION) and brief.says(statement, "anchored"):
                for link in statement.split(rf"{CLAUSE}|{brief.pattern('anchored')}|等"):
                    lines[name_key(link.text)].append(line.number)
    return lines


def _status_at(brief: ParsedBrief, occurrence: IdOccurrence) -> str | None:
    """The status that an id's row or clause gives it."""
    paper, line, start, stop = occurrence
    text = line.unquoted
    if line.field in ("title", "points", "source", "section") or text.skips(start):
        return None
    if line.row:
        cells = text[stop:].kept().replace(line.row.title, "", 1) if line.row.id == paper else ""
        return _status_in(brief, cells, is_proposal=line.role == "sources")
    # In `a name (arXiv:ID)` the clause is the one around the brackets.
    bracket = text.bracket(start)
    if bracket and bracket[0] == start and len(line.ids_between(*bracket)) == 1:
        start, stop = bracket[0] - 1, bracket[1] + 1
    ends = rf"{CLAUSE}|,(?![0-9])|·"
    clause = text[text.before(start, ends).start : text.after(stop, ends).stop]
    if len(line.ids_between(clause.start, clause.stop)) > 1:
        return None
    is_in_entry = line.entry is not None and line.field != "ids"
    is_proposal = is_in_entry or line.role in ("sources", "handoff", "flags")
    status = _status_in(brief, clause.kept(), is_proposal)
    return (
        None if status is None or is_of_another_evening(brief, line, occurrence.start) else status
    )


def _status_in(brief: ParsedBrief, text: str, is_proposal: bool) -> str | None:
    """The status in a clause. Where the brief proposes or reports, "NET-new" is none."""
    for path in paths_in(text):
        if not path.endswith(f"{brief.topic}.md") and "paper_cards" not in path:
            return None  # it speaks of another doc
    if brief.says(text, "not_anchored"):
        return "unanchored"
    if brief.says(text, "anchored") and (not is_proposal or "已" in text or VERSION.search(text)):
        return "entered" if brief.says(text, "provisional") else "anchored"
    provisional = brief.pattern("provisional")
    if re.search(
        rf"{VERSION.pattern}\W{{0,3}}{provisional}|{provisional} in {VERSION.pattern}", text
    ):
        return "provisional"
    return "new" if not is_proposal and _calls_new(brief, text) else None


def _calls_new(brief: ParsedBrief, text: str) -> bool:
    """Whether a text calls a paper new to the doc, as neither a new card nor a promotion does."""
    new = brief.words("new").search(text)
    if not new or brief.says(text, "promoted"):
        return False
    following = text[new.end() :].lstrip()
    return not (brief.words("card").match(following) or following.startswith(("入库", "卡")))


def rating_cap(brief: ParsedBrief) -> Iterator[Finding]:
    """An increment's stars keep to the cap that it states."""
    stated = re.compile(rf"{brief.pattern('cap')}(?: of| is|为)?[: ]*({ratings.STATED})")
    for increment in brief.increments:
        lines = increment.lines
        caps: dict[int, int] = {}  # each with its line
        for line in lines:
            for written in stated.findall(line.text):
                caps.setdefault(ratings.value(written), line.number)
        rated = {line.number: _rating(line, stated) for line in lines} if caps else {}
        stars = max(rated.values(), default=0)
        if cap := ratings.exceeded_cap(stars, caps):
            values = {"stars": stars, "most": cap, "line": caps[cap]}
            message = tr("{stars} stars, above the cap of {most} on line {line}", **values)
            yield error(message, caps[cap], *(number for number in rated if rated[number] > cap))


def _rating(line: BriefLine, stated_cap: re.Pattern[str]) -> int:
    """The importance that ends a heading, or the credibility that opens its field; else 0."""
    if line.field == "title":
        caps = [cap.span() for cap in stated_cap.finditer(line.text)]
        # The stars may also end the name, which counts as a quotation.
        for text in (line.unquoted.without(caps), line.whole.without(caps)[-12:]):
            if drawn := list(text.find(ratings.DRAWN)):
                return ratings.value(drawn[-1][0])
    given = line.field == "credibility" and line.unquoted.match(rf"[^:]*: ?({ratings.STATED})")
    return ratings.value(given[1]) if given else 0


def independence(brief: ParsedBrief) -> Iterator[Finding]:
    """Authors who are called independent are several, and none is only a brief of the others."""
    for increment in brief.increments:
        sources = list(filter(None, map(as_source, _notes(brief, increment))))
        if not sources or not is_one_voice(sources):
            continue
        everyone = {source.author for source in sources}
        only_briefs = everyone - {source.author for source in sources if source.is_evidence}
        names = word_list(tuple(sorted(everyone)), brief.words("authors").words)
        author = rf"{names.pattern}(?!/)"  # and not the folder in a path
        lines = increment.lines_of("title", "source", "credibility")
        if claims := [line.number for line in lines if _calls_independent(brief, line, author)]:
            message = tr(
                'the sources are called "independent", but all are {authors}\'s'
                if len(everyone) == 1
                else 'the sources are called "independent", but {authors} is only a brief, '
                "and briefs repeat notes",
                authors=" + ".join(sorted(only_briefs or everyone)),
            )
            yield warning(message, *claims)


def _calls_independent(brief: ParsedBrief, line: BriefLine, author: str) -> bool:
    """Whether the word stands beside an author. `a.com + b.org 双源独立` is of sites."""
    for word in line.unquoted.find(brief.pattern("independent")):
        lead = line.unquoted.before(word.start(), rf"[;。·]|{PLUS}")[-50:]
        rest = line.unquoted.after(word.end(), PHRASE)[:40]
        if (lead.search(author) or rest.search(author)) and not lead.search(_DENIAL):
            return True
    return False


def _notes(brief: ParsedBrief, increment: BriefIncrement) -> list[str]:
    """The paths of the notes among an increment's sources."""
    texts = (line.whole.unbracketed().kept() for line in increment.lines_of("source"))
    return [path for path in paths_in(" ".join(texts)) if "paper_cards/" not in path]


def as_source(path: str) -> Source | None:
    """What a note's path shows of it. Its author is the folder of the inbox that it lies in."""
    file = PurePath(path.replace("/_candidates/", "/"))
    author = file.parent.name.casefold()
    if author in ("", "inbox", "knowledge"):
        return None
    return Source(path, author, Item(1, 1, ""), brief_of=brief_topic(file.name))
