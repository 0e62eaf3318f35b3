"""The names of a doc's entries, and which of them a candidate's sources speak of."""

from __future__ import annotations

import re
from collections.abc import Sequence

from e1tui.kb.candidates import Candidate
from e1tui.kb.living.model import Section
from e1tui.text.names import split_title
from e1tui.text.strings import narrow
from e1tui.text.terms import Lexicon

_LINK = re.compile(r"https?://[!-~]+")
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[-.][A-Za-z0-9]+)*")
_LENGTH = 4000
_NAME_WORDS = 3  # a longer title is a phrase, and its first word is no name


class EntryNames:
    """Names are compared with their case, so `Mercury` is not found in `mercury`."""

    def __init__(self, sections: Sequence[Section], lexicon: Lexicon) -> None:
        entries = [entry for section in sections for entry in section.entries]
        heads = [split_title(entry.title)[0] for entry in entries]
        # A word that the doc uses in headings or in other titles is a subject, such as KV.
        subjects = {word for section in sections for word in _WORD.findall(section.heading)}
        self._by_id: dict[str, str] = {}
        names = set()
        for entry, head in zip(entries, heads, strict=True):
            words = head.split()
            name = words[0] if 0 < len(words) <= _NAME_WORDS else ""
            is_name = len(words) == 1 or not (name.istitle() or name.islower())
            if is_name and len(name) > 2 and not lexicon.is_everyday(name):
                names.add(name)
            self._by_id |= dict.fromkeys(entry.ids, head)
        self._names = frozenset(names - subjects)

    def named_by(self, candidate: Candidate) -> list[str]:
        """The entries that its sources name or cite, in their order."""
        items = [source.item for source in candidate.sources if not source.brief_of]
        text = " ".join([candidate.title, *(item.text[:_LENGTH] for item in items)])
        found = [
            word for word in _WORD.findall(_LINK.sub(" ", narrow(text))) if word in self._names
        ]
        found += [self._by_id[one] for item in items for one in item.cited if one in self._by_id]
        own = {self._by_id.get(one) for one in candidate.ids}
        return [name for name in dict.fromkeys(found) if name not in own]
