"""Finds a stored item again after its note was edited or renamed."""

from __future__ import annotations

from collections.abc import Iterable

from e1tui.kb.candidates import Candidate, Source
from e1tui.kb.notes.model import Item
from e1tui.text import ids
from e1tui.text.names import short_name
from e1tui.text.strings import name_key
from e1tui.triage.candidates.merge import owns_several


class ItemFinder:
    """Tonight's items by their line, their short name and their fingerprint."""

    def __init__(self, candidates: Iterable[Candidate]) -> None:
        self._traced: dict[object, list[tuple[str, Source]]] = {}
        for candidate in candidates:
            for source in candidate.sources:
                for trace in _traces(source):
                    self._traced.setdefault(trace, []).append((candidate.key, source))

    def find(self, old: Source) -> tuple[str, Source] | None:
        """The key of the candidate that has the stored item now, and the item as it is now."""
        for trace in _traces(old):
            for key, live in self._traced.get(trace, ()):
                if _is_same(old.item, live.item):
                    return key, live
        return None


def _traces(source: Source) -> tuple[object, ...]:
    if owns_several(source.item):
        return ()  # it is a source of several candidates, and its ids tell them apart
    return (source.path, source.item.line), (source.path, _name(source.item)), source.fingerprint


def _name(item: Item) -> str:
    return name_key(short_name(item.title))


def _is_same(old: Item, live: Item) -> bool:
    """Their ids or links do not differ, and their short names or their key points agree."""
    old_pages, pages = _pages(old), _pages(live)
    if old_pages and pages and old_pages.isdisjoint(pages):
        return False
    if _name(old) == _name(live):
        return True
    text = " ".join((*live.points, *(quote.text for quote in live.quotes)))
    return bool(old.points) and all(point in text for point in old.points)


def _pages(item: Item) -> set[str]:
    return set(map(ids.same_page, (*item.ids, *item.urls)))
