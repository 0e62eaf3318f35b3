"""The doubts that tonight's notes raise about a candidate."""

from __future__ import annotations

from collections.abc import Sequence

from e1tui.kb.candidates import Candidate, digest
from e1tui.kb.notes.model import Doubt, Note
from e1tui.text.strings import name_key
from e1tui.text.words import word_list


def key_of(doubt: Doubt, candidate: Candidate) -> str:
    """What a flag or a dismissal stores to settle it. Many works share a doubt such as "no code",
    so the key names the work whose source raises it."""
    raising = (
        s.item for s in candidate.sources if any(d.text == doubt.text for d in s.item.doubts)
    )
    about = next((item.ids[:1] or name_key(item.title) for item in raising), "")
    return f"doubt:{digest(name_key(doubt.text), about)}"


class LooseDoubts:
    """Those that are about no item of their own note. They may name another note's."""

    def __init__(self, notes: Sequence[Note]) -> None:
        self._doubts = [one._replace(path=note.path) for note in notes for one in note.doubts]
        self._text = "\n".join(doubt.text for doubt in self._doubts).lower()

    def about(self, candidate: Candidate) -> list[Doubt]:
        if not self._doubts:
            return []
        names = (name for work in candidate.works for name in (*work.ids, work.name))
        if found := tuple(name for name in names if len(name) > 3 and name.lower() in self._text):
            return [doubt for doubt in self._doubts if word_list(found).search(doubt.text)]
        return []


def about(candidate: Candidate, loose: LooseDoubts) -> list[Doubt]:
    """Each once, the most urgent first, and otherwise in the order of its sources."""
    own = (one._replace(path=s.path) for s in candidate.sources for one in s.item.doubts)
    distinct: dict[str, Doubt] = {}
    for doubt in (*own, *loose.about(candidate)):
        distinct.setdefault(name_key(doubt.text), doubt)
    return sorted(distinct.values(), key=lambda doubt: doubt.priority or "P1")
