"""From the places where a note reports a thing to its items: one for each thing.

Here an item gets its title, ids and links, which is all that a lookup needs. `facts.py` adds
the rest.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from e1tui.kb.notes.draft import Detail, ItemDraft, ItemMatch
from e1tui.kb.notes.model import AuthorVerdict, Item
from e1tui.kb.notes.node import Kind, Role
from e1tui.kb.notes.ownership import mentions
from e1tui.text import ids, links
from e1tui.text.strings import cut_at, name_key, one_line

_KEPT = 8  # other titles, and links


class _By(Enum):
    ID = auto()
    LINK = auto()
    TITLE = auto()
    NAME = auto()  # the part of a title before its colon, or its first words


@dataclass(eq=False)
class Report:
    """An item, and the places in the note that it is made of, the fullest first."""

    item: Item
    matches: list[ItemMatch]

    @property
    def match(self) -> ItemMatch:
        return self.matches[0]


def report_of(match: ItemMatch, name: str) -> Report:
    """The item of one place. `name` is the title of last resort."""
    draft, node = match.draft, match.node
    addresses = _addresses(draft)
    if node.kind is not Kind.NOTE and (draft.ids or addresses):
        name = ids.spell(draft.ids[0]) if draft.ids else addresses[0]
    title, *other_titles = draft.titles or [one_line(name)]
    cited = {}
    for inner in node.walk():
        for reference in inner.text.references:
            if reference.identifier not in draft.identifiers:
                cited[reference.identifier] = True
    item = Item(
        node.line,
        node.end,
        title,
        other_titles=tuple(other_titles),
        ids=tuple(draft.ids),
        links=addresses,
        cited=tuple(cited),
        names=_names(draft) if len(draft.ids) > 1 else (),
        label=draft.headline.number or node.number,
        author_verdict=match.verdict,
    )
    return Report(item, [match])


def _addresses(draft: ItemDraft) -> tuple[str, ...]:
    """Its own links as they are spelled; for want of any id or link, a site's front page."""
    if not draft.owned:
        pages = draft.node.text.front_pages
        page = pages[0].address if pages else draft.front_page
        return (one_line(page),) if page else ()
    # An arXiv paper has one address, but a DOI's may be any publisher's.
    return tuple(
        one_line(reference.address)
        for reference in draft.owned
        if reference.address and ids.kind(reference.identifier) in ("url", "doi")
    )


def _names(draft: ItemDraft) -> tuple[tuple[str, str], ...]:
    """The fullest name that the item gives each of its ids."""
    names = dict.fromkeys(draft.ids, "")
    for node in draft.node.walk():
        if node.role in (None, Role.ID, Role.LINK, Role.TITLE, Role.POINTS):
            for mention in mentions(node.text, draft.labels):
                if (identifier := mention.reference.identifier) in names:
                    names[identifier] = max(names[identifier], mention.name, key=len)
    return tuple(pair for pair in names.items() if pair[1])


def merge(reports: Sequence[Report]) -> list[Report]:
    """One report for each thing, in order. The fullest stays, and the others fill its gaps."""
    reports = _without_groupings(reports)
    _mark_shared_links(reports)
    known: dict[tuple[_By, str], Report] = {}
    absorbed = set()
    for report in sorted(reports, key=_fullness, reverse=True):
        keys, best = _keys(report.item), report
        for by, key in keys:
            if (by, key) in known and _is_same(known[by, key], report, by):
                best = known[by, key]
                _absorb(best, report)
                absorbed.add(report)
                break
        for name in keys + _first_words(report):
            known.setdefault(name, best)
    return [report for report in reports if report not in absorbed]


def _without_groupings(reports: Sequence[Report]) -> list[Report]:
    """A line that only groups papers which the note also reports one by one is no item."""
    alone = {report.item.ids[0] for report in reports if len(ids.on_arxiv(report.item.ids)) == 1}

    def is_grouping(report: Report) -> bool:
        papers = ids.on_arxiv(report.item.ids)
        return len(papers) > 1 and alone >= set(papers) and report.match.detail < Detail.WRITE_UP

    return [report for report in reports if not is_grouping(report)]


def _mark_shared_links(reports: Sequence[Report]) -> None:
    """A page that several write-ups link to stays with each, but is cited too, and so identifies
    none of them."""
    titles: defaultdict[str, set[str]] = defaultdict(set)
    for report in reports:
        for url in report.item.urls if report.match.detail is Detail.WRITE_UP else ():
            titles[url].add(report.item.title)
    sole = {report.item.urls for report in reports if report.match.draft.headline.is_set_off}
    for report in reports:
        item = report.item
        # A further link is shared too, if it is all that another title has.
        anothers = [url for url in item.urls[1:] if (url,) in sole and not item.ids]
        if shared := tuple(url for url in item.urls if len(titles[url]) > 1 or url in anothers):
            report.item = replace(item, cited=item.cited + shared)


def _fullness(report: Report) -> tuple[int, bool, bool, int]:
    match, item, head = report.match, report.item, report.match.draft.head
    # A paragraph that has a link in one of its sentences only comments on that work.
    is_in_prose = head and head[0].link_text and head[0].reference.start > len(item.title) + 1
    is_comment = is_in_prose and match.node.kind is Kind.LEAD and not match.draft.describing_fields
    detail = Detail.MENTION if is_comment else match.detail
    length = 0 if detail is Detail.WRITE_UP else len(item.title)
    is_sentence = match.node.kind is Kind.ROW and match.node.text.text == f"{item.title}."
    return detail, bool(item.ids), bool(match.draft.titles) and not is_sentence, length


def _keys(item: Item) -> list[tuple[_By, str]]:
    """What it may be known by, the surest first."""
    titles = (item.title, *item.other_titles)
    keys = [(_By.ID, identifier) for identifier in item.ids]
    keys += [(_By.LINK, ids.same_page(url)) for url in item.urls]
    keys += [(_By.TITLE, name_key(title)) for title in titles]
    for title in titles:
        if len(name := name_key(cut_at(title, (*":：(（", " — ", " – ", " - ")))) > 2:
            keys.append((_By.NAME, name))
    return keys


def _first_words(report: Report) -> list[tuple[_By, str]]:
    """The first words of a write-up's title, by which a table that sums the note up may call it."""
    words = report.item.title.split(maxsplit=3) if report.match.detail is Detail.WRITE_UP else []
    return [(_By.NAME, name_key("".join(words[:count]))) for count in range(2, len(words))]


def _is_same(best: Report, report: Report, by: _By) -> bool:
    item, other = report.item, best.item
    if item.ids and other.ids:
        return item.ids[0] == other.ids[0] or set(item.ids) <= set(other.ids)
    if by is _By.LINK:
        return True
    if item.urls and other.urls:
        is_one_page = links.without_place(item.urls[0]) == links.without_place(other.urls[0])
        return by is _By.TITLE and is_one_page
    # A short name alone is enough only for a recap of something that has more said of it.
    is_recap = report.match.detail < best.match.detail and not (item.urls and other.ids)
    return by is _By.TITLE or is_recap


def _absorb(best: Report, report: Report) -> None:
    item, more = best.item, report.item
    # A table of decisions overrules a write-up; a line in a list of rejects does not.
    is_decision = report.match.node.kind is Kind.ROW and bool(more.ids)
    overrules = best.match.detail is not Detail.WRITE_UP or is_decision
    title = more.title if overrules and more.title.startswith(f"{item.title}:") else item.title
    titles = (*item.other_titles, *report.match.draft.titles[:1])
    others = dict.fromkeys(other for other in titles if name_key(other) != name_key(title))
    is_open = item.author_verdict is AuthorVerdict.LISTED and not best.match.remark
    best.matches.append(report.match)
    best.item = replace(
        item,
        title=title,
        other_titles=tuple(others)[:_KEPT],
        ids=tuple(dict.fromkeys(item.ids + more.ids)),
        links=ids.distinct_links(item.links + more.links)[:_KEPT],
        cited=tuple(name for name in item.cited if name not in more.ids + more.urls),
        author_verdict=more.author_verdict if overrules and is_open else item.author_verdict,
    )
