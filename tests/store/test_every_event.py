"""A store that release 475d98f wrote, with every kind of event and every optional field set.

`stores/every-event/make.sh` made it, and kept what that release says about it in `expected/`.
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest
from pydantic import BaseModel

from e1tui.store.events import EVENTS, Decision
from e1tui.store.snapshots import StoredCandidate

FIXTURE = Path(__file__).parent / "stores" / "every-event"
FORMAT_1_KINDS = {
    *("opened", "decided", "shaped", "regrouped", "moved", "flagged", "dismissed", "remarked"),
    *("writing", "exported", "applied", "undone", "redone"),
}


def expected(name):
    return json.loads((FIXTURE / "expected" / name).read_text())


def only(names, rows):
    return {row["key"]: {name: row[name] for name in names} for row in rows}


def released_part(now, then):
    """JSON may gain fields."""
    if isinstance(then, dict):
        return {name: released_part(now[name], then[name]) for name in then}
    if isinstance(then, list):
        return [released_part(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_holds(now, then):
    assert released_part(now, then) == then


@pytest.fixture
def store(team):
    """The store and the doc, without the notes and cards that the decisions were made on."""
    doc = (FIXTURE / "kb/organized/knowledge/serving.md").read_text()
    # The release took the filed flag on trust; now the ledger has to have it.
    team.doc.write_text(doc + "- O4 The traces are private\n")
    return shutil.copyfile(FIXTURE / "decisions.sqlite", team.write(".e1tui/decisions.sqlite", ""))


@pytest.fixture
def records(store):
    """The type and the JSON of everything in the store."""
    with closing(sqlite3.connect(store)) as connection:
        events = connection.execute("SELECT kind, body FROM events").fetchall()
        decisions = connection.execute("SELECT decision FROM verdicts").fetchall()
    return [(EVENTS[kind], body) for kind, body in events] + [
        (Decision, body) for (body,) in decisions if body
    ]


def test_it_holds_every_kind_of_event(records):
    assert {model for model, _ in records} == {Decision, *map(EVENTS.get, FORMAT_1_KINDS)}
    assert {json.loads(body).get("how") for _, body in records} == {
        *(None, "bundle", "merge", "split", "add", "raise", "edit", "close", "inherit")
    }


def test_each_record_is_written_as_the_release_wrote_it(records):
    def parsed(text):
        """Aliases are a set, which is written in any order."""
        return json.loads(text, object_hook=lambda d: d | {"aliases": set(d.get("aliases", ()))})

    for model, body in records:
        written = model.model_validate_json(body).model_dump_json(exclude_defaults=True)
        assert parsed(written) == parsed(body)


def test_a_restored_candidate_has_lost_nothing(records):
    decided = [model.model_validate_json(body) for model, body in records if '"subjects"' in body]
    stored = [subject.candidate for event in decided for subject in event.subjects]
    assert len(stored) > 10
    assert [StoredCandidate.of(each.restored) for each in stored] == stored


def test_events_are_made_only_of_the_stores_own_types():
    waiting, seen = list(EVENTS.values()), []
    while waiting:
        if (part := waiting.pop()) not in seen:
            seen.append(part)
            waiting += get_args(part)
            if isinstance(part, type) and issubclass(part, BaseModel):
                part.model_rebuild()
                waiting += [field.annotation for field in part.model_fields.values()]
    modules = {getattr(part, "__module__", "") for part in seen}
    assert {module for module in modules if module.startswith("e1tui.")} == {
        "e1tui.store.draft",
        "e1tui.store.events",
        "e1tui.store.shape",
        "e1tui.store.snapshots",
    }


@pytest.mark.usefixtures("store")
def test_it_gives_the_releases_candidates_and_flags(team):
    released = expected("candidates.json")
    names = released[0].keys() - {"sections"}
    assert_holds(only(names, team.json("candidates", "--all")), only(names, released))
    assert_holds(team.json("flag", "--list"), expected("flags.json"))


@pytest.mark.usefixtures("store")
def test_it_gives_the_releases_brief_and_patch(team):
    written, released = team.json("export", "--format", "json"), expected("brief.json")
    brief = json.loads((team.root / written["brief"]).read_text())
    # What is worded from the sources may be worded better now; what was stored must be there.
    assert "It orders batches." in brief["increments"][0]["points"][0]
    del released["increments"][0]["points"]
    for increment in released["increments"]:
        del increment["neighbours"]
        for source in increment["sources"]:
            del source["origins"]
    for flag in released["flags"]:
        del flag["title"]
    assert_holds(brief, released)
    patches = (team.root / written["patch"], FIXTURE / "expected/doc.patch")
    drafted_words = r"(?m)(?<=\w): [A-Z][\w ]+(?=\*\*)|(?<=\)): .*$"
    now, then = (re.sub(drafted_words, "", each.read_text()) for each in patches)
    assert now == then


@pytest.mark.usefixtures("store")
def test_its_keys_aliases_marks_and_dismissed_hints_match_the_notes_on_the_next_evening(team):
    shutil.copytree(FIXTURE / "kb", team.root, dirs_exist_ok=True)
    team.doc.write_bytes((FIXTURE / "expected/applied.md").read_bytes())
    team.next_day()
    names = ("memory", "flags", "hints")
    now = team.json("candidates", "--all")
    assert_holds(only(names, now), only(names, expected("next-evening.json")))
