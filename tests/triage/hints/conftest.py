"""Hints are tested from the files up, as a curator's notes would bring them about."""

import itertools

import pytest

from e1tui.kb.cards import read_card
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.living.doc import read_doc
from e1tui.kb.notes.read import read_note
from e1tui.triage.candidates.merge import merge, sources_of
from e1tui.triage.hints.rules import find_hints


class Night:
    """A knowledge base made of the given texts, and the hints in it."""

    def __init__(self, root, entries, notes, cards, settings, has_cards):
        files = {"organized/knowledge/t.md": f"# t\n\n## §1.(1) Systems\n\n{entries}\n"}
        for at, (name, text) in enumerate(notes):
            files[f"inbox/{name}" + ("" if "/" in name else f"/2026-09-16-1{at}00-n.md")] = text
        for identifier, title in cards:
            files[f"organized/paper_cards/1-{identifier.replace('.', '-')}.md"] = f"# {title}\n"
        for name, text in {**files, "e1tui.toml": settings}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        kb = KnowledgeBase.open(str(root))
        doc = read_doc(kb, "t")
        read = [read_note(kb, path) for path in sorted(root.glob("inbox/*/*"))]
        known = [read_card(kb, path) for path in root.glob("organized/paper_cards/*")]
        self.candidates = merge(sources_of(read, [], "t"), {card.id: card for card in known})
        presences = [doc.presence(c.ids, c.works[0].titles, c.urls) for c in self.candidates]
        self.each = list(find_hints(self.candidates, presences, doc, has_cards))
        self.hints = [hint for hints in self.each for hint in hints]
        self.kinds = [hint.kind for hint in self.hints]


@pytest.fixture
def night(tmp_path):
    """`night(doc entries, (author or path, note), …)`."""
    folders = itertools.count()

    def make(entries, *notes, cards=(), settings="", has_cards=False):
        return Night(tmp_path / str(next(folders)), entries, notes, cards, settings, has_cards)

    return make


@pytest.fixture
def note():
    """A note with one item, which starts on line 3 and has its summary on line 6."""

    def write(title, source, summary="", more=""):
        return f"# Notes\n\n## 1. {title}\n\n- 来源：{source}\n- 要点：{summary}\n{more}"

    return write
