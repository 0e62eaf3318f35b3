"""Looks into the stores that earlier programs made. Each has a `make.sh`; never change one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from e1tui.store.events import EVENTS

STORES = Path(__file__).parent / "stores"
_SETS = {"aliases", "names", "overrides"}  # which are written in any order


def format_of(store):
    with closing(sqlite3.connect(store)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def events_of(store):
    with closing(sqlite3.connect(store)) as connection:
        return connection.execute("SELECT kind, body FROM events ORDER BY seq").fetchall()


def parsed(body):
    def with_sets(record):
        return record | {name: set(map(str, record[name])) for name in _SETS & record.keys()}

    return json.loads(body, object_hook=with_sets)


def assert_read_whole(store):
    for kind, body in events_of(store):
        written = EVENTS[kind].model_validate_json(body).model_dump_json(exclude_defaults=True)
        assert parsed(written) == parsed(body)
