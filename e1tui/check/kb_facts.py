"""What the knowledge base can tell about one brief."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from e1tui import limits
from e1tui.check.paths import paths_in
from e1tui.index.index import Index
from e1tui.index.lookup import look_up
from e1tui.kb import files
from e1tui.kb.briefs import ParsedBrief
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.notes.file_names import brief_topic
from e1tui.store import history
from e1tui.text import ids
from e1tui.text.excerpts import CLAUSE, Excerpt
from e1tui.text.strings import name_key, narrow


class KbFacts:
    def __init__(self, kb: KnowledgeBase, brief: ParsedBrief, path: str, topic: str | None) -> None:
        self.kb = kb
        self.index = Index(kb)
        self._brief = brief
        self._path = Path(path) if os.path.exists(path) else kb.root / path
        self._topic = topic

    @cached_property
    def doc(self) -> LivingDoc | None:
        """The brief's living doc; None if the knowledge base has none for its topic."""
        if self._topic or self.kb.doc:
            return self.index.doc(self.kb.topic(self._topic))
        topics = {name_key(topic): topic for topic in self.kb.docs()}
        named = (self._brief.topic, brief_topic(self._path.name))
        found = (topics[key] for name in named if (key := name_key(name or "")) in topics)
        topic = next(found, None)
        return self.index.doc(topic) if topic else None

    def added_by_brief(self, identifiers: Sequence[str]) -> set[str]:
        """The ids that the brief's own patch put into the doc.

        An export after `apply` replaces the patch, so the evening's decisions count as well.
        """
        try:
            patch = files.read_text(self._path.with_suffix(".patch"), limits.DOC_BYTES).split("\n")
        except files.Unreadable:
            patch = []
        added = {found for line in patch if line.startswith("+") for found in ids.find_ids(line)}
        # A long line that only gained an entry is removed and added again with all it held.
        added -= _kept(patch)
        evening = (self.doc and self.doc.topic, str(self._brief.date))
        return added | {
            identifier
            for identifier, verdicts in history.decided(str(self.kb.root), [*identifiers]).items()
            for verdict in verdicts
            if (verdict["topic"], verdict["date"]) == evening
            and verdict["verdict"] in ("accept", "adjacent")
        }

    def titles_of(self, identifier: str) -> list[str]:
        """The paper's title on its card or in the notes, if they have it."""
        assert self.doc
        title = look_up(self.kb.location, [identifier], self.doc.topic)[0]["title"]
        return [title] if title else []

    def has_file(self, written: str, line: str) -> bool:
        """Whether a file is there, however much of its path `line` gives."""
        kb, path = self.kb, written
        for top in (kb.settings.folders.inbox, kb.settings.folders.cards, kb.settings.folders.docs):
            if (at := path.find(f"/{top}/")) >= 0:
                path = path[at + 1 :]  # the brief's author had the knowledge base elsewhere
        folders = (kb.root, (kb.root / kb.settings.folders.docs).parent, self._path.parent)
        if any(os.path.exists(folder / each) for folder in folders for each in (written, path)):
            return True
        if any(each.endswith("/" + path) for each in self._files.get(path.rpartition("/")[2], ())):
            return True
        return any(name.endswith(written) and name in line for name in self._names_with_blanks)

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        """The paths of notes and cards, by file name."""
        found = defaultdict(list)
        for top in (*self.kb.inboxes, *filter(None, [self.kb.cards])):
            if top.is_file():
                found[narrow(top.name)].append(narrow(str(top)))
            for folder, _, names in os.walk(top):
                for name in names:
                    found[narrow(name)].append(narrow(os.path.join(folder, name)))
        return found

    @cached_property
    def _names_with_blanks(self) -> list[str]:
        """File names with a blank or a bracket, of which only the end reads as a file name."""
        return [name for name in self._files if paths_in(name) != [name]]


def _kept(patch: Sequence[str]) -> set[str]:
    """The ids whose clause the patch leaves as it was. That of a promoted entry changes."""
    before, after = (
        {
            clause.text
            for line in patch
            if line.startswith(sign)
            for clause in Excerpt(narrow(line[1:])).split(CLAUSE)
        }
        for sign in "-+"
    )
    return {found for clause in before & after for found in ids.find_ids(clause)}
