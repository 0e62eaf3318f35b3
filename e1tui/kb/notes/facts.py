"""What an entry may say of a work besides its title: who, when, where, and its other pages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from e1tui.kb.notes.draft import ItemDraft
from e1tui.kb.notes.headline import is_names
from e1tui.kb.notes.labels import VENUE
from e1tui.kb.notes.node import Kind, Role
from e1tui.kb.notes.points import is_italic
from e1tui.text import dates, ids, links
from e1tui.text.strings import one_line, shorten

_LINES = 40  # of an item; its links stand near its title
_STATED_VENUE = re.compile(
    rf"(?:^|[(（\[【·] ?|(?i:accepted|published|appear)\b[\w ]{{1,20}}? )({VENUE.pattern})"
)
_FORGES = ("github.com", "gitlab.com", "gitee.com", "codeberg.org")


def authors(draft: ItemDraft) -> str:
    """Its field, else the line of names just under its title."""
    below = (node for node in draft.node.children[:1] if not node.role and "," in node.text.text)
    bylines = (node.text.line for node in below if is_italic(node) or is_names(node.text.line))
    stated = draft.value(Role.AUTHORS)
    # One word at the top of a note names the note's own writer.
    if draft.node.kind is Kind.NOTE and stated.isalnum():
        stated = ""
    return shorten(stated or next(bylines, ""), 2000)


def published(draft: ItemDraft) -> str:
    """Its date field, else a month or a day beside its title or its origin."""
    # A note's own date is not its subject's, and neither is that of a note that it quotes.
    roles = [Role.PUBLISHED] if draft.node.kind is Kind.NOTE else [Role.PUBLISHED, Role.DATE]
    fields = (field for role in roles for field in draft.fields.get(role, ()))
    if stated := [date for field in fields for date in _dates(field.value)]:
        # `Year` and `Date` may be two columns, of which the second says more.
        return max((str(date) for date in stated if str(date).startswith(str(stated[0]))), key=len)
    origin, remarks, rest = draft.value(Role.ORIGIN), draft.headline.remarks, draft.headline.rest
    beside = [remarks, "" if ".md" in origin else origin, rest if len(rest) < 20 else ""]
    return next((str(date) for date in _dates(" · ".join(beside)) if date.month), "")


def _dates(text: str) -> list[dates.WrittenDate]:
    """Those that exist and stand outside ids and addresses, the fullest first."""
    if "20" not in text and "19" not in text:
        return []
    found = [date for date in dates.find(text[:300]) if date.date or not date.day]
    taken = ids.scan(text[:300]) if found else []
    found = [date for date in found if not any(a <= date.start < b for _, a, b in taken)]
    return sorted(found, key=lambda date: -len(str(date)))


def venue(draft: ItemDraft) -> str:
    """Its field, else `(ICLR 2026)` beside its title or `Accepted at ICLR 2026` in a comment."""
    if stated := draft.value(Role.VENUE):
        return shorten(stated, 200)
    others = draft.fields.get(Role.OTHER, ())
    comments = (field.value[:200] for field in others if field.label.lower().startswith("comment"))
    beside = (draft.headline.remarks, draft.value(Role.PUBLISHED), draft.value(Role.ORIGIN))
    for text in (*beside, *comments):
        if named := _STATED_VENUE.search(text):
            # A workshop's paper is not the conference's.
            return one_line(named[1]) + " Workshop" * ("workshop" in text.lower())
    return ""


def summary(draft: ItemDraft) -> str:
    return shorten(draft.value(Role.TLDR) or draft.value(Role.SUMMARY), 2000)


def pages(draft: ItemDraft) -> tuple[str, str]:
    """The links to its code and to its project page."""
    found: dict[str, str] = {}
    for words, address in _labelled_links(draft):
        host = links.split(address)[0]
        said = [
            name
            for name in ("code", "project")
            if draft.labels.words_of(f"{name}_words").search(words)
        ]
        by_host = "code" if host in _FORGES else "project" if host.endswith(".github.io") else ""
        found.setdefault(said[0] if said else by_host, one_line(links.public(address)))
    return found.get("code", ""), found.get("project", "")


def _labelled_links(draft: ItemDraft) -> Iterator[tuple[str, str]]:
    """The links that a label or their own text calls something, such as `Code`, and badges."""
    nodes = [*islice(draft.node.walk(), _LINES), *draft.fields.get(Role.CODE, ())]
    for node in nodes:
        is_field = node.role in (Role.CODE, Role.LINK)
        if node.kind is Kind.HEADING and node is not draft.node and not is_field:
            continue
        if node.role in (Role.OTHER, Role.AUTHORS, Role.ORIGIN):
            continue
        for link in (*node.text.references, *node.text.front_pages):
            text = node.text.text[link.start : link.stop] if link.link else ""
            text = "" if "://" in text else text
            is_named = link.link is not None and not draft.labels.is_worded(text)
            if link.address and not link.is_id and (is_field or is_named):
                yield text if is_named and text else node.label.replace("_", " "), link.address
