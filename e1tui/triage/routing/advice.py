"""The sections that a candidate's sources ask for (建议归入)."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from e1tui.kb.candidates import Candidate, Source
from e1tui.kb.living.model import Section
from e1tui.kb.living.sections import in_text
from e1tui.text.strings import fold
from e1tui.text.terms import Lexicon

_LENGTH = 1000


class SectionAdvice:
    """Reads 建议归入 against one doc's headings."""

    def __init__(self, topic: str, sections: Sequence[Section], lexicon: Lexicon) -> None:
        self._topic = topic
        self._file = re.compile(rf"(?<![a-z0-9_-]){re.escape(fold(topic))}(?:\.md| ?§)")
        self._sections = [replace(section, entries=()) for section in sections]
        self._lexicon = lexicon

    def sections(self, candidate: Candidate) -> list[Section]:
        """The targets asked for, without entries: each source's first choice, then the others."""
        choices = [
            choice
            for source in candidate.sources
            if source.item.suggested
            for choice in enumerate(self._asked_by(source))
        ]
        choices.sort(key=lambda choice: choice[0])
        return list({section.key: section for _, section in choices}.values())

    def place(self, candidate: Candidate) -> str | None:
        """Where in this doc a source wants it: a heading, or else just the topic."""
        if asked := self.sections(candidate):
            return asked[0].heading
        named = (self._names_doc(source.item.suggested) for source in candidate.sources)
        return self._topic if any(named) else None

    def _names_doc(self, text: str) -> bool:
        return bool(text) and self._file.search(fold(text[:_LENGTH])) is not None

    def _asked_by(self, source: Source) -> list[Section]:
        text = source.item.suggested[:_LENGTH]
        if source.brief_of:
            # A section in a brief is one of that brief's own doc, unless it names another doc.
            text = f"{source.brief_of}.md {text}"
        named = [one for one in in_text(self._sections, text, self._topic) if one.target]
        if self._names_doc(text):
            return named
        # Every topic reads the same notes and may have a §1.(3), so the words must agree too.
        label = self._lexicon.terms(text).keys()
        return [
            section
            for section in named
            if not label or not label.isdisjoint(self._lexicon.terms(section.heading))
        ]
