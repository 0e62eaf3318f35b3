"""The sample is what the demo, the README and many other tests rely on."""

import datetime as dt
from collections import Counter
from pathlib import Path

import pytest

from e1tui.kb.cards import read_card
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.living.doc import read_doc
from e1tui.kb.notes.read import read_note
from e1tui.text import ids
from e1tui.triage.hints.rules import KINDS

KB = KnowledgeBase.open(str(Path(__file__).parent.parent / "sample_kb"))


@pytest.fixture
def queue(e1tui, sample):
    options = ("--kb", sample, "--topic", "inference", "--date", "2026-09-16")
    return e1tui("candidates", "--all", "--json", *options).json


def test_it_shows_most_kinds_of_hint_once(queue):
    shown = [(hint["kind"], row["title"][:7]) for row in queue for hint in row["hints"]]
    assert sorted(kind for kind, _ in shown) == sorted(set(KINDS) - {"withdrawn", "corrects"})
    assert dict(shown) == {
        "id-typo": "TideBat",
        "number-conflict": "Kestrel",
        "already-covered": "Prefill",
        "refutes": "Orthrus",
        "open-flag": "SlackSe",
        "echo": "Harbor：",
        "rating-cap": "MCP × A",
        "no-card": "Random ",
    }


def test_its_evening_has_every_sort_of_candidate(queue):
    kept = [row for row in queue if not row["dropped"]]
    assert len(queue) > len(kept) >= 30
    assert {row["status"] for row in kept} == {"anchored", "provisional", "mentioned", "absent"}
    assert any(not row["ids"] for row in kept)
    assert any(len({one["author"] for one in row["sources"]} - {"", None}) > 1 for row in kept)


def test_its_notes_and_cards_read_cleanly():
    notes = [read_note(KB, path) for path in KB.root.glob("inbox/**/*.*")]
    cards = [read_card(KB, path) for path in KB.cards.iterdir()]
    assert [one.path for one in notes + cards if one.error or one.warnings] == []
    assert {note.author for note in notes} == {"tom", "jay", "spark", "flyp", "stephen"}
    assert {note.date for note in notes} == {dt.date(2026, 9, day) for day in (15, 16, 17)}
    assert all(note.items for note in notes)
    assert len(cards) == 30
    assert all(card.id and card.title and card.added for card in cards)


@pytest.mark.parametrize(("topic", "language"), [("inference", "zh"), ("agents", "en")])
def test_a_docs_counters_and_id_list_are_true(topic, language):
    doc = read_doc(KB, topic)
    found = {identifier for identifier, _, _ in ids.scan("\n".join(doc.lines[:-1]))}
    counts = Counter(map(ids.kind, found))
    assert doc.language == language
    assert list(doc.counters.values()) == [counts[kind] for kind in ("arxiv", "cve", "doi", "url")]
    assert ids.find_ids(doc.lines[-1]) == sorted(one for one in found if ids.kind(one) == "arxiv")


def test_its_briefs_pass_the_check(e1tui, sample):
    result = e1tui("check", *sample.glob("inbox/*/*-e1prep.md"), "--kb", sample, "--json")
    assert [finding for finding in result.json if finding["severity"] == "error"] == []
