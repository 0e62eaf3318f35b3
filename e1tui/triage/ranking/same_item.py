"""Finds a stored item again after it was retitled, or after a release has read it differently."""

from __future__ import annotations

from collections.abc import Iterable

from e1tui.kb.candidates import Candidate, Source
from e1tui.kb.notes.model import Item
from e1tui.store.stored_names import any_cut_short, differ_by_omission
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
        near = (found for trace in _traces(old) for found in self._traced.get(trace, ()))
        return next(((key, live) for key, live in near if _is_same(old.item, live.item)), None)


def _traces(source: Source) -> tuple[object, ...]:
    if owns_several(source.item):
        return ()  # it is a source of several candidates, and its ids tell them apart
    return (source.path, source.item.line), (source.path, _name(source.item)), source.fingerprint


def _name(item: Item) -> str:
    return name_key(short_name(item.title))


def _is_same(old: Item, live: Item) -> bool:
    """Their ids or links do not differ, and their titles or their key points agree."""
    stored, names = (*old.ids, *old.urls), (*live.ids, *live.urls)
    if stored and names and not any_cut_short(stored, names):
        return False
    # Releases choose points differently, but each quotes them from the same text.
    said = " ".join((*live.points, *(quote.text for quote in live.quotes)))
    has_same_points = bool(old.points) and all(point in said for point in old.points)
    return _name(old) == _name(live) or has_same_points or differ_by_omission(old.title, live.title)
