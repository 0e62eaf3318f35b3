"""Stage 4, extract: from a match to its item. Everything is quoted from the note."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from e1tui.kb.notes import facts
from e1tui.kb.notes.draft import ItemDraft, ItemMatch
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.mentions import mentions
from e1tui.kb.notes.model import Item
from e1tui.kb.notes.node import Kind, Role
from e1tui.kb.notes.points import opening_of
from e1tui.text import ids, lists, ratings
from e1tui.text.inline import plain
from e1tui.text.strings import one_line, shorten

_GRADE_AND_REASON = re.compile(
    r"(?:[⭐★☆🌟\ufe0f]++ ?|[^(（,，;；。—]{0,16}+(?=[(（,，;；。—]|$)|[^ :：]{0,4}[ :：]|)"
    r"(?:[(（](?P<bracketed>.*)[)）][.。]?|[,，;；。—]* ?(?P<rest>.*))"
)


class RatingCap(NamedTuple):
    """评级上限: the most stars that an item's sources can bear, and the line that says so."""

    stars: int
    line: int
    passage: str


def rating_cap(lines: Sequence[str], first: int, labels: Labels) -> RatingCap | None:
    """The first cap in the lines of a note from line `first` on."""
    words = labels.words_of("cap_labels")
    for number, line in enumerate(lines if words.may_occur("\n".join(lines)) else (), first):
        shown = one_line(plain(lists.text_of(line[:8000])))
        if stars := ratings.cap(shown, words):
            return RatingCap(stars, number, shorten(shown, 300))
    return None


def extract(match: ItemMatch, lines: Sequence[str], cap: RatingCap | None, name: str) -> Item:
    """`lines`, `cap` and `name` are the note's. The name is the title of last resort."""
    draft, node = match.draft, match.node
    own_lines = node.source.split("\n") if node.source else lines[node.line - 1 : node.end]
    own = {reference.identifier for reference in draft.own}
    cited = (one.identifier for inner in node.walk() for one in inner.text.references)
    untitled = ids.spell(draft.ids[0]) if draft.ids else next(iter(_links(draft)), name)
    title, *other_titles = draft.titles or [name if node.kind is Kind.NOTE else one_line(untitled)]
    origin, credibility = draft.value(Role.ORIGIN), draft.value(Role.CREDIBILITY)
    cells = (cell.text.text for cell in draft.fields.get(Role.CELL, ()))
    remarks = " ".join([draft.headline.remarks, *(cell for cell in cells if len(cell) < 20)])
    cap = rating_cap(own_lines, node.line, draft.labels) or cap
    code, project = facts.pages(draft)
    return Item(
        line=node.line,
        end=node.end,
        title=title,
        other_titles=tuple(other_titles),
        ids=tuple(draft.ids),
        links=_links(draft),
        cited=tuple(dict.fromkeys(one for one in cited if one not in own)),
        names=_names(draft) if len(draft.ids) > 1 else (),
        opening=opening_of(draft),
        text="\n".join(own_lines),
        label=draft.headline.number or node.number,
        author_verdict=match.verdict,
        origin=origin,
        suggested=draft.value(Role.SUGGESTED) or _suggested_in_prose(draft, own_lines),
        credibility=ratings.grade(credibility) if credibility else None,
        credibility_reason=_reason(credibility),
        rating=_rating(draft, remarks),
        rating_cap=cap.stars if cap else None,
        cap_passage=(cap.line, cap.passage) if cap else None,
        votes=_votes(draft, f"{remarks} {origin}"),
        authors=facts.authors(draft),
        published=facts.published(draft),
        venue=facts.venue(draft),
        code=code,
        project=project,
        summary=facts.summary(draft),
    )


def _suggested_in_prose(draft: ItemDraft, lines: Sequence[str]) -> str:
    """The rest of a sentence such as `建议归入 §1.(6) 评测`, which has no colon to be a field."""
    words = draft.labels.words_of("suggested_labels")
    for text in (plain(line[:2000]) for line in lines if "§" in line):
        for word in words.find(text):
            if found := re.match(r" ?(?:[\w-]+\.md )?§[^。；;]+", text[word.end() :]):
                return one_line(found[0])
    return ""


def _links(draft: ItemDraft) -> tuple[str, ...]:
    """Its own links as they are spelled; for want of any id or link, a site's front page."""
    if draft.own:
        # An arXiv paper has one address, but a DOI's may be any publisher's.
        linked = (one for one in draft.own if ids.kind(one.identifier) in ("url", "doi"))
        return tuple(one_line(one.address) for one in linked if one.address)
    page = next((page.address for page in draft.node.text.front_pages), draft.front_page)
    return (one_line(page),) if page else ()


def _names(draft: ItemDraft) -> tuple[tuple[str, str], ...]:
    """The fullest name that the item gives each of its ids."""
    names = dict.fromkeys(draft.ids, "")
    for node in draft.node.walk():
        if node.role in (None, Role.ID, Role.LINK, Role.TITLE, Role.POINTS):
            for mention in mentions(node.text, draft.labels):
                if (identifier := mention.reference.identifier) in names:
                    names[identifier] = max(names[identifier], mention.name, key=len)
    return tuple(pair for pair in names.items() if pair[1])


def _reason(credibility: str) -> str:
    """What follows the grade: `★★★★（two sources）` gives `two sources`."""
    if not credibility or ratings.grade(credibility) is None:
        return credibility
    found = _GRADE_AND_REASON.fullmatch(credibility)
    return found["bracketed"] or found["rest"] or "" if found else ""


def _rating(draft: ItemDraft, remarks: str) -> int | None:
    grades = (ratings.grade(field.value) for field in draft.fields.get(Role.RATING, ()))
    cap = draft.labels.words_of("cap_labels").search(remarks) if remarks else None
    return next(filter(None, grades), None) or ratings.stars(
        remarks[: cap.start() if cap else None]
    )


def _votes(draft: ItemDraft, remarks: str) -> int | None:
    short = (node.text.text for node in draft.node.children[:8] if len(node.text.text) < 120)
    beside = " ; ".join([remarks, draft.headline.rest[-40:], *short])
    return ratings.count(draft.value(Role.VOTES)) or ratings.votes(beside)
