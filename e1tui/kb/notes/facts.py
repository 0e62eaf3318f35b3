"""What an item says of its work besides the title: who, when, where, its pages and its ratings.

Everything is quoted from the note.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from e1tui.kb.notes import doubts
from e1tui.kb.notes.draft import SUMMARY_ROLES, Detail, ItemDraft, ItemMatch
from e1tui.kb.notes.headline import is_names
from e1tui.kb.notes.items import Report, report_of
from e1tui.kb.notes.labels import VENUE, Labels, text_of
from e1tui.kb.notes.model import Deferred, Doubt, Item, Packed
from e1tui.kb.notes.node import Kind, Node, Role
from e1tui.kb.notes.points import ItemPlace, WriteUp
from e1tui.text import dates, ids, links, lists, ratings
from e1tui.text.inline import plain
from e1tui.text.sentences import sentences_of
from e1tui.text.strings import one_line, shorten

_Facts = dict[str, Any]  # by the names of an item's fields

_LINES = 40  # of an item; its links stand near its title
_OPENING_LINES, _OPENING_CHARS = 3, 240
_FORGES = ("github.com", "gitlab.com", "gitee.com", "codeberg.org")
_STATED_VENUE = re.compile(
    rf"(?:^|[(（\[【·] ?|(?i:accepted|published|appear)\b[\w ]{{1,20}}? )({VENUE.pattern})"
)
_GRADE_AND_REASON = re.compile(
    r"(?:[⭐★☆🌟\ufe0f]++ ?|[^(（,，;；。—]{0,16}+(?=[(（,，;；。—]|$)|[^ :：]{0,4}[ :：]|)"
    r"(?:[(（](?P<bracketed>.*)[)）][.。]?|[,，;；。—]* ?(?P<rest>.*))"
)


def describe(
    reports: Sequence[Report],
    raised: Sequence[Doubt],
    unsearched: set[Node],
    lines: Sequence[str],
    note_cap: _Facts,
) -> list[Doubt]:
    """Give each item its facts, points and doubts. Returns the doubts that are about none.

    `raised` are the note's doubts but for those in the `unsearched` nodes.
    """
    shares, loose = doubts.shared_out(raised, [report.item for report in reports])
    for position, report in enumerate(reports):
        labels = report.match.draft.labels
        facts: _Facts = {}
        for match in report.matches:
            node = match.node
            text = node.source or "\n".join(lines[node.line - 1 : node.end])
            for name, value in _facts(match.draft, text).items():
                facts[name] = facts.get(name) or value
        facts |= rating_cap(facts["text"], report.item.line, labels) or note_cap
        places = [ItemPlace.of(match.draft, unsearched) for match in report.matches]
        packed = Packed(WriteUp(places, labels, shares.get(position, ())))
        for name in ("points", "quotes", "doubts"):
            facts[name] = Deferred(packed, name)
        report.item = replace(report.item, **facts)
    return loose


def post_of(note: ItemDraft, reports: Sequence[Report]) -> Item | None:
    """The one post whose parts are the items, such as a review of four tools, with what the note
    says outside them. The items get its credibility, and its link as a shared one.

    A digest may have a link in its header too, but most of its items have their own.
    """
    unlinked = sum(not (report.item.ids or report.item.links) for report in reports)
    if unlinked < 2 or 2 * unlinked <= len(reports) or not note.titles:
        return None
    if len(note.stated) != 1 or note.ids:
        return None
    post = report_of(ItemMatch(note, Detail.WRITE_UP), "").item
    grade = ratings.grade(note.value(Role.CREDIBILITY))
    for report in reports:
        if not (item := report.item).ids:
            links = ids.distinct_links(item.links + post.links)
            credibility = item.credibility or grade
            cited = item.cited + post.urls
            report.item = replace(item, links=links, cited=cited, credibility=credibility)
    rest = _without(note.node, {report.match.node for report in reports})
    place = ItemPlace(rest, "", rest.children, None)
    return replace(post, quotes=WriteUp([place], note.labels, ()).quotes)


def _without(node: Node, items: Container[Node]) -> Node:
    kept = (_without(child, items) for child in node.children if child not in items)
    return node._replace(children=tuple(kept))


def rating_cap(text: str, first: int, labels: Labels) -> _Facts:
    """The first 评级上限 in a part of a note that begins on line `first`."""
    words = labels.words_of("cap_labels")
    for number, line in enumerate(text.split("\n") if words.may_occur(text) else (), first):
        shown = one_line(plain(lists.text_of(line[:8000])))
        if stars := ratings.cap(shown, words):
            return {"rating_cap": stars, "cap_passage": (number, shorten(shown, 300))}
    return {}


def _facts(draft: ItemDraft, text: str) -> _Facts:
    """What one place in the note says."""
    origin, credibility = draft.value(Role.ORIGIN), _credibility(draft, text)
    grade = ratings.grade(credibility) if credibility else None
    cells = (cell.text.text for cell in draft.fields_of(Role.CELL) if len(cell.text.text) < 20)
    remarks = " ".join([draft.headline.remarks, *cells])
    pages = _pages(draft)
    return {
        "text": text,
        "opening": _opening(draft),
        "origin": origin,
        "suggested": draft.value(Role.SUGGESTED) or _suggested_in_prose(text, draft.labels),
        "credibility": grade,
        "credibility_reason": _after_grade(credibility) if grade else credibility,
        "rating": _rating(draft, remarks),
        "votes": _votes(draft, f"{remarks} {origin}"),
        "authors": _authors(draft),
        "published": _published(draft),
        "venue": _venue(draft),
        "is_replacement": Role.REPLACEMENT in draft.fields,
        "withdrawal": draft.value(Role.WITHDRAWAL),
        "code": pages.get("code", ""),
        "project": pages.get("project", ""),
        "summary": shorten(draft.value(Role.TLDR) or draft.value(Role.SUMMARY), 2000),
    }


def _opening(draft: ItemDraft) -> tuple[str, ...]:
    """The first lines of its summary, or else of its text. A cheap stand-in for its points."""
    for role in SUMMARY_ROLES:
        if lines := _first_lines(draft.fields_of(role), draft.labels):
            return lines
    if draft.headline.rest:
        return (draft.headline.rest[:_OPENING_CHARS],)
    prose = (node for node in draft.node.children if node.role in (None, Role.OTHER, Role.CELL))
    return _first_lines(prose, draft.labels)


def _first_lines(nodes: Iterable[Node], labels: Labels) -> tuple[str, ...]:
    lines = []
    for top in nodes:
        for node in top.walk():
            if node.kind is not Kind.HEADING and labels.is_worded(node.text.text):
                lines.append(one_line(node.text.text[:_OPENING_CHARS]))
            if len(lines) == _OPENING_LINES:
                return tuple(lines)
    return tuple(lines)


def _credibility(draft: ItemDraft, text: str) -> str:
    """Its field, also under a longer label such as 来源可信度 or after another on its line."""
    words = draft.labels.words_of("credibility_labels")
    if Role.CREDIBILITY in draft.fields or not words.may_occur(text):
        return draft.value(Role.CREDIBILITY)
    for node in draft.node.walk()[:_LINES]:
        for sentence in sentences_of(text_of(node, draft.labels)):
            label, _, value = sentence.replace("：", ":", 1).partition(":")
            if words.ends(label) and ratings.grade(value):
                return value.strip()
    return ""


def _suggested_in_prose(text: str, labels: Labels) -> str:
    """The rest of a sentence such as `建议归入 §1.(6) 评测`, which has no colon to be a field."""
    for line in text.split("\n") if "§" in text else ():
        shown = plain(line[:2000]) if "§" in line else ""
        for word in labels.words_of("suggested_labels").find(shown):
            if section := re.match(r" ?(?:[\w-]+\.md )?§[^。；;]+", shown[word.end() :]):
                return one_line(section[0])
    return ""


def _after_grade(credibility: str) -> str:
    """`two sources` of `★★★★（two sources）`."""
    match = _GRADE_AND_REASON.fullmatch(credibility)
    return match[match.lastindex or 0] if match else ""


def _rating(draft: ItemDraft, remarks: str) -> int | None:
    """Stars are exact, so those on its title go before a field's word, such as 高."""
    cap = draft.labels.words_of("cap_labels").search(remarks) if remarks else None
    on_title = ratings.stars(remarks[: cap.start()] if cap else remarks)
    for field in draft.fields_of(Role.RATING):
        if grade := ratings.stars(field.value) or on_title or ratings.grade(field.value):
            return grade
    return on_title


def _votes(draft: ItemDraft, remarks: str) -> int | None:
    if stated := draft.value(Role.VOTES):
        return ratings.count(stated)
    short = (node.text.text for node in draft.node.children[:8] if len(node.text.text) < 120)
    return ratings.votes(" ; ".join([remarks, draft.headline.rest[-40:], *short]))


def _authors(draft: ItemDraft) -> str:
    """Its field, else the line of names just under its title."""
    stated = draft.value(Role.AUTHORS)
    # One word at the top of a note names the note's own writer.
    if stated and not (draft.node.kind is Kind.NOTE and stated.isalnum()):
        return shorten(stated, 2000)
    for node in draft.node.children[:1]:
        if not node.role and "," in node.text.text and (node.is_italic or is_names(node.text.line)):
            return shorten(node.text.line, 2000)
    return ""


def _published(draft: ItemDraft) -> str:
    """Its date field, else a month or a day beside its title or its origin."""
    # A note's own date is not its subject's, and neither is that of a note that it quotes.
    roles = [Role.PUBLISHED] if draft.node.kind is Kind.NOTE else [Role.PUBLISHED, Role.DATE]
    if stated := [date for field in draft.fields_of(*roles) for date in _dates(field.value)]:
        # `Year` and `Date` may be two columns, of which the second says more.
        return max((date for date in stated if date.startswith(stated[0])), key=len)
    origin, rest = draft.value(Role.ORIGIN), draft.headline.rest
    beside = [draft.headline.remarks, "" if ".md" in origin else origin]
    fullest = next(iter(_dates(" · ".join([*beside, rest] if len(rest) < 20 else beside))), "")
    return fullest if "-" in fullest else ""


def _dates(text: str) -> list[str]:
    """The dates that exist and stand outside ids and addresses, the fullest first."""
    written = dates.find(ids.without(text[:300])) if "20" in text or "19" in text else []
    return sorted(
        (str(date) for date in written if date.date or not date.day), key=len, reverse=True
    )


def _venue(draft: ItemDraft) -> str:
    """Its field, else `(ICLR 2026)` beside its title or `Accepted at ICLR 2026` in a comment."""
    if stated := draft.value(Role.VENUE):
        return shorten(stated, 200)
    texts = [draft.headline.remarks, draft.value(Role.PUBLISHED), draft.value(Role.ORIGIN)]
    for field in draft.fields_of(Role.OTHER):
        if field.label.lower().startswith("comment"):
            texts.append(field.value[:200])
    for text in texts:
        if named := _STATED_VENUE.search(text):
            # A workshop's paper is not the conference's.
            return one_line(named[1]) + (" Workshop" if "workshop" in text.lower() else "")
    return ""


def _pages(draft: ItemDraft) -> dict[str, str]:
    """The links to its `code` and to its `project` page."""
    pages: dict[str, str] = {}
    for words, address in _labelled_links(draft):
        pages.setdefault(
            _kind_of_page(words, address, draft.labels), one_line(links.public(address))
        )
    return pages


def _kind_of_page(words: str, address: str, labels: Labels) -> str:
    for kind in ("code", "project"):
        if labels.words_of(f"{kind}_words").search(words):
            return kind
    host = links.split(address)[0]
    if host in _FORGES:
        return "code"
    return "project" if host.endswith(".github.io") else ""


def _labelled_links(draft: ItemDraft) -> Iterator[tuple[str, str]]:
    """The links that a label or their own text calls something, such as `Code`, and badges."""
    for node in draft.node.walk()[:_LINES] + draft.fields_of(Role.CODE):
        is_field = node.role in (Role.CODE, Role.LINK)
        is_subheading = node.kind is Kind.HEADING and node is not draft.node and not is_field
        if is_subheading or node.role in (Role.OTHER, Role.AUTHORS, Role.ORIGIN):
            continue
        for link in node.text.references + node.text.front_pages:
            if not link.address or link.is_id:
                continue
            text = node.text.text[link.start : link.stop] if link.link else ""
            text = "" if "://" in text else text
            is_named = link.link is not None and not draft.labels.is_worded(text)
            if is_field or is_named:
                yield text if is_named and text else node.label.replace("_", " "), link.address
