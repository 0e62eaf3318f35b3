"""What a lookup answers, in the shape of its JSON, and the answers for identifiers."""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple, NotRequired, TypedDict

from e1tui.errors import Failure
from e1tui.index.database import Database, Depth
from e1tui.index.doc_table import DocTable
from e1tui.kb.living.presence import Presence, Status
from e1tui.text import ids

if TYPE_CHECKING:
    from e1tui.index.arxiv import Arxiv

MOST_MENTIONS = 20
# With more unknown ids than this, it is quicker to load all known ids than to ask for each one.
_WORTH_SIFTING = 50
_MENTIONS = """
SELECT mentions.id, files.id, path, kind, moment, depth, line, titles, number, class
FROM mentions CROSS JOIN files ON files.id = mentions.file LEFT JOIN cards ON cards.file = files.id
WHERE mentions.id IN ({}) AND (line OR kind = 'card')
ORDER BY kind, number IS NULL, number, CASE kind WHEN 'note' THEN moment END DESC, path
"""


class HitJson(TypedDict):
    section: str
    line: int
    text: str  # the clause
    match: Literal["id", "name"]
    within: NotRequired[Literal["heading", "text"]]  # if it is only a phrase there, and no name


class DocJson(TypedDict):
    topic: str
    status: Status
    adjacent: bool
    hits: list[HitJson]  # strongest first


CardJson = TypedDict("CardJson", {"path": str, "number": int | None, "class": str | None})


class MentionJson(TypedDict):
    path: str
    line: int


class ArxivJson(TypedDict):
    title: str
    authors: list[str]
    published: str
    updated: str
    withdrawal: str | None  # what its record says of one
    other_title: str | None  # what a card or a note calls it, if that is another paper's title


class Answer(TypedDict):
    query: str
    id: str | None
    title: str | None  # from its card, else from the newest note about it
    docs: list[DocJson]
    card: CardJson | None
    mentions: list[MentionJson]  # newest first
    near: list[str]  # for an id known nowhere: known ids one digit away
    similar: list[str]  # for a name that no doc has: "did you mean"
    arxiv: NotRequired[ArxivJson]  # if online, and arXiv has the paper
    parts: NotRequired[list["Answer"]]  # for a sentence or a question: each id and name in it
    decisions: NotRequired[list[dict[str, str | None]]]  # added by the command, newest first


class _MentioningNote(NamedTuple):
    file: int
    moment: str
    titles: list[str] | None  # None until the note is split into items


class IdSources:
    """What the cards and the notes say of one identifier."""

    def __init__(self) -> None:
        self.card: CardJson | None = None
        self.mentions: list[MentionJson] = []
        self.titles: list[str] = []
        self.arxiv: ArxivJson | None = None
        self.untitled: list[int] = []  # the notes that have to be split before `titles` is whole

    def take_titles(self, notes: list[_MentioningNote], recent_since: str) -> None:
        """Add the titles in recent notes, or else those in the first note that has it as an item.

        The first, since later notes mostly just cite it, and splitting each of them takes long.
        """
        for note in notes[:MOST_MENTIONS]:
            if note.moment >= recent_since:
                self._take(note)
        for note in reversed(notes):
            if self.titles or self.untitled:
                break
            self._take(note)

    def _take(self, note: _MentioningNote) -> None:
        if note.titles is None:
            self.untitled.append(note.file)
        else:
            self.titles += note.titles


def gather(database: Database, identifiers: Iterable[str]) -> dict[str, IdSources]:
    """The card, the mentions and the titles of each identifier."""
    pages = {identifier: ids.same_page(identifier) for identifier in identifiers}
    sources = {page: IdSources() for page in sorted(pages.values())}
    database.check_tallies(sources)
    notes: dict[str, list[_MentioningNote]] = {}
    for row in database.rows_among(_MENTIONS, sources):
        page, file, path, kind, moment, depth, line, joined, number, main_class = row
        known, titles = sources[page], list(filter(None, joined.split("\n")))
        if kind == "note":
            mention = _MentioningNote(file, moment or "", titles if depth >= Depth.TITLES else None)
            notes.setdefault(page, []).append(mention)
            if len(known.mentions) < MOST_MENTIONS:
                known.mentions.append({"path": os.fsdecode(path), "line": line})
        elif known.card is None:
            known.card = {"path": os.fsdecode(path), "number": number, "class": main_class}
            known.titles += titles
    recent_since = database.recent_since()
    for page, mentions in notes.items():
        sources[page].take_titles(mentions, recent_since)
    return {identifier: sources[page] for identifier, page in pages.items()}


def add_papers(arxiv: "Arxiv", sources: Mapping[str, IdSources]) -> list[str]:
    """Give each id its real title, in the place of any that is another paper's. Gives warnings."""
    from e1tui.text.names import contradicts, is_untitled

    warnings = []
    try:
        arxiv.ask(sources)
    except Failure as failure:
        warnings.append(str(failure))
    papers = arxiv.known()
    for identifier in sources.keys() & papers.keys():
        known, paper = sources[identifier], papers[identifier]
        fitting, foreign = [], []
        for title in known.titles:
            if contradicts(title, paper.title, paper.abstract):
                foreign.append(title)
            elif not is_untitled(title):
                fitting.append(title)
        known.titles = [*fitting, paper.title]
        known.arxiv = {
            "title": paper.title,
            "authors": paper.authors,
            "published": paper.published,
            "updated": paper.updated,
            "withdrawal": paper.withdrawal or None,
            "other_title": foreign[0] if foreign else None,
        }
    return warnings


def answers(
    database: Database, tables: Mapping[str, DocTable], sources: Mapping[str, IdSources]
) -> dict[str, Answer]:
    """The answer for each identifier, with the identifier itself as its query."""
    answered: dict[str, Answer] = {}
    unknown = []
    for identifier, known in sources.items():
        titles = list(dict.fromkeys(known.titles))
        work_ids, urls = ((), [identifier]) if ids.kind(identifier) == "url" else ([identifier], ())
        docs = [
            doc_json(topic, table.presence(work_ids, titles, urls))
            for topic, table in tables.items()
        ]
        answered[identifier] = {
            "query": identifier,
            "id": identifier,
            "title": titles[0] if titles else None,
            "docs": docs,
            "card": known.card,
            "mentions": known.mentions,
            "near": [],
            "similar": [],
        }
        if known.arxiv:
            answered[identifier]["arxiv"] = known.arxiv
        if not (known.card or known.mentions or any(doc["hits"] for doc in docs)):
            unknown.append(identifier)
    for identifier, near in _near(database, tables, unknown).items():
        answered[identifier]["near"] = near
    return answered


def doc_json(topic: str, presence: Presence) -> DocJson:
    hits: list[HitJson] = [
        {"section": hit.section, "line": hit.line, "text": hit.text, "match": hit.match}
        for hit in presence.hits
    ]
    return {"topic": topic, "status": presence.status, "adjacent": presence.adjacent, "hits": hits}


def has_entry(doc: DocJson) -> bool:
    return doc["status"] in ("anchored", "provisional")


def _near(
    database: Database, tables: Mapping[str, DocTable], unknown: list[str]
) -> dict[str, list[str]]:
    """The known ids one digit away from each: those in a doc first, then those with a card."""
    neighbours = {identifier: ids.neighbours(identifier) for identifier in unknown}
    wanted = set().union(*neighbours.values())
    places = {}  # 0 for an id in a doc, 1 for one with a card, 2 for one in a note
    for table in tables.values():
        places.update(dict.fromkeys(filter(table.has_id, wanted), 0))
    if len(unknown) > _WORTH_SIFTING:
        [seen] = database.column("SELECT coalesce(group_concat(id, ' '), '') FROM tallies")
        wanted.intersection_update(seen.split())
    query = """SELECT mentions.id, min(CASE kind WHEN 'card' THEN 1 ELSE 2 END)
        FROM mentions CROSS JOIN files ON files.id = file
        WHERE mentions.id IN ({}) AND (line OR kind = 'card') GROUP BY 1"""
    places = dict(database.rows_among(query, sorted(wanted))) | places
    return {
        identifier: sorted(places.keys() & others, key=lambda near: (places[near], near))
        for identifier, others in neighbours.items()
    }
