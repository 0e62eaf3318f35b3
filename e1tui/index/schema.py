"""The tables of the index, and the tallies that show whether one of them has lost a row."""

# Paths are bytes, since a file's name need not be UTF-8. A changed file gets a new row in `files`,
# and a row's id is never used again. So whatever is stored under a file's id never goes stale: a
# join with `files` drops it. A `moment` is a date and perhaps a time, as text that sorts.
_TABLES = (
    """CREATE TABLE folders (
        path BLOB PRIMARY KEY, stamp TEXT, subfolders BLOB, notes INTEGER, cards INTEGER,
        problem BLOB)""",
    # `unread`: not yet scanned for identifiers. `untitled`: not yet split into items.
    """CREATE TABLE files (
        id INTEGER PRIMARY KEY AUTOINCREMENT, path BLOB UNIQUE, folder BLOB, stamp TEXT,
        changed INTEGER, kind TEXT, moment TEXT, dated_by_name INTEGER, brief_of BLOB,
        problem BLOB, unread INTEGER, untitled INTEGER)""",
    "CREATE INDEX files_by_folder ON files (folder, path)",
    "CREATE INDEX files_by_moment ON files (kind, moment)",
    "CREATE INDEX files_by_change ON files (changed)",
    "CREATE INDEX briefs ON files (brief_of, moment) WHERE brief_of IS NOT NULL",
    "CREATE INDEX problems ON files (kind) WHERE problem IS NOT NULL",
    "CREATE INDEX undated ON files (kind) WHERE kind = 'note' AND NOT dated_by_name",
    "CREATE INDEX unread ON files (kind, moment, unread) WHERE unread",
    # The ids that `files` once had. A row that is in neither table was lost.
    "CREATE TABLE gone (file INTEGER PRIMARY KEY)",
    "CREATE TRIGGER going AFTER DELETE ON files BEGIN INSERT INTO gone VALUES (OLD.id); END",
    """CREATE TABLE cards (
        file INTEGER PRIMARY KEY, id TEXT, number INTEGER, class TEXT, title TEXT, card BLOB)""",
    "CREATE INDEX cards_by_id ON cards (id)",
    "CREATE INDEX cards_by_number ON cards (number)",
    # The first line on which a note has an identifier.
    """CREATE TABLE mentions (
        id TEXT, moment TEXT, file INTEGER, line INTEGER,
        PRIMARY KEY (id, moment DESC, file)) WITHOUT ROWID""",
    # The titles of a note's items, each under an identifier that the item owns.
    """CREATE TABLE titles (
        file INTEGER, position INTEGER, id TEXT, title TEXT,
        PRIMARY KEY (id, file, position)) WITHOUT ROWID""",
    "CREATE INDEX titles_by_file ON titles (file, position)",
    # Every identifier that a card or a note has or once had, with its tally.
    "CREATE TABLE seen (id TEXT PRIMARY KEY, tally INTEGER) WITHOUT ROWID",
    "CREATE TABLE parsed (sequence INTEGER PRIMARY KEY, file INTEGER UNIQUE, note BLOB)",
    # Any other value, which holds only as long as its key is the same.
    "CREATE TABLE cached (name BLOB PRIMARY KEY, key TEXT, value BLOB)",
)

# SQLite does not notice a row that damage has changed or hidden, and a lost title would turn
# "matched by name" into "absent". So each row of these tables adds a number to its id's tally.
_NUMBERS = {
    "cards": "{row}.file + crc32(CAST(quote({row}.title) AS BLOB))",
    "titles": "{row}.file + crc32(CAST(quote({row}.title) AS BLOB))",
    "mentions": "{row}.file + {row}.line",
}
_TRIGGER = """CREATE TRIGGER {table}_{event} AFTER {event} ON {table} WHEN {row}.id NOT NULL BEGIN
    INSERT INTO seen VALUES ({row}.id, {sign}({number}))
    ON CONFLICT (id) DO UPDATE SET tally = tally + excluded.tally; END"""
_TRIGGERS = [
    _TRIGGER.format(table=table, event=event, row=row, sign=sign, number=number.format(row=row))
    for table, number in _NUMBERS.items()
    for event, row, sign in (("INSERT", "NEW", "+"), ("DELETE", "OLD", "-"))
]
_SUM = " + ".join(
    f"(SELECT total({number.format(row=table)}) FROM {table} WHERE id = asked.column1)"
    for table, number in _NUMBERS.items()
)

STATEMENTS = (*_TABLES, *_TRIGGERS)
# Those of some identifiers whose rows do not add up to their tally.
WRONG_TALLIES = f"""SELECT column1 FROM (VALUES {{}}) AS asked
    WHERE {_SUM} != (SELECT total(tally) FROM seen WHERE id = asked.column1)"""
