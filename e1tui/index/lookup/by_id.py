"""What a lookup answers, in the shape of its JSON, and the answers for identifiers."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, NotRequired, TypedDict

from e1tui.index.database import Database, Depth
from e1tui.index.doc_table import DocTable
from e1tui.kb.living.presence import Hit, Presence, Status
from e1tui.text import ids
from e1tui.text.names import contradicts, is_untitled

if TYPE_CHECKING:
    from e1tui.index.arxiv import ArxivPaper

MOST_MENTIONS = 20
# With more unknown ids than this, it is quicker to load all known ids than to ask for each one.
_WORTH_SIFTING = 50
_MENTIONS = """
SELECT mentions.id, files.id, path, kind, coalesce(moment, ''), depth, line, titles, number, class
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


class _Mention(NamedTuple):
    """A card or a note that has an identifier."""

    file: int
    path: bytes
    kind: str
    moment: str
    depth: int
    line: int
    titles: str  # one a line; not known until a note is read to `Depth.TITLES`
    number: int | None
    main_class: str | None


def new_answer(query: str, mentions: list[MentionJson]) -> Answer:
    """An answer that knows nothing yet but the notes that have the query."""
    return {
        "query": query,
        "id": None,
        "title": None,
        "docs": [],
        "card": None,
        "mentions": mentions,
        "near": [],
        "similar": [],
    }


def answers(
    database: Database,
    tables: Mapping[str, DocTable],
    identifiers: Sequence[str],
    papers: Mapping[str, "ArxivPaper"],
    read_titles: Callable[[list[int]], None],
) -> dict[str, Answer]:
    """The answer for each identifier. `read_titles` is given the notes whose titles are needed."""
    pages = {identifier: ids.same_page(identifier) for identifier in identifiers}
    mentions, titles = _mentions_and_titles(database, sorted(set(pages.values())), read_titles)
    answered, unknown = {}, []
    for identifier, page in pages.items():
        answer = answered[identifier] = _from_files(identifier, mentions[page])
        called = titles[page]
        if identifier in papers:
            called, answer["arxiv"] = _by_arxiv(called, papers[identifier])
        answer["title"] = called[0] if called else None
        work_ids, urls = ((), [identifier]) if ids.kind(identifier) == "url" else ([identifier], ())
        for topic, table in tables.items():
            answer["docs"].append(doc_json(topic, table.presence(work_ids, called, urls)))
        if not (mentions[page] or any(doc["hits"] for doc in answer["docs"])):
            unknown.append(identifier)
    for identifier, near in _near(database, tables, unknown).items():
        answered[identifier]["near"] = near
    return answered


def _mentions_and_titles(
    database: Database, waiting: Collection[str], read_titles: Callable[[list[int]], None]
) -> tuple[dict[str, list[_Mention]], dict[str, list[str]]]:
    """For each page its cards and then its notes, newest first; and the titles that they give."""
    mentions: dict[str, list[_Mention]] = {}
    titles, recent_since = {}, database.recent_since()
    while waiting:
        database.check_tallies(waiting)
        mentions |= {page: [] for page in waiting}
        for page, *columns in database.rows_among(_MENTIONS, waiting):
            mentions[page].append(_Mention(*columns))
        unread: dict[str, list[int]] = {}
        for page in waiting:
            sources = _title_sources(mentions[page], recent_since)
            given = "\n".join(source.titles for source in sources).split("\n")
            titles[page] = list(dict.fromkeys(filter(None, given)))
            if files := [source.file for source in sources if source.depth < Depth.TITLES]:
                unread[page] = files
        if waiting := unread.keys():
            read_titles(list(set().union(*unread.values())))
    return mentions, titles


def _title_sources(mentions: list[_Mention], recent_since: str) -> list[_Mention]:
    """The card and the recent notes, or else the first note that has the work as an item.

    The first, since later notes mostly just cite it, and splitting each of them takes long.
    """

    def may_have_title(mention: _Mention) -> bool:
        return mention.depth < Depth.TITLES or bool(mention.titles.strip("\n"))

    cards = [mention for mention in mentions if mention.kind == "card"]
    notes = mentions[len(cards) :]
    recent = [note for note in notes[:MOST_MENTIONS] if note.moment >= recent_since]
    preferred = list(filter(may_have_title, cards[:1] + recent))
    return preferred or list(filter(may_have_title, notes))[-1:]


def _from_files(identifier: str, mentions: list[_Mention]) -> Answer:
    """An answer with the identifier's first card and its newest notes."""
    answer = new_answer(identifier, [])
    answer["id"] = identifier
    for mention in mentions:
        if mention.kind == "note" and len(answer["mentions"]) < MOST_MENTIONS:
            answer["mentions"].append({"path": os.fsdecode(mention.path), "line": mention.line})
        elif mention.kind == "card" and not answer["card"]:
            path = os.fsdecode(mention.path)
            answer["card"] = {"path": path, "number": mention.number, "class": mention.main_class}
    return answer


def _by_arxiv(titles: list[str], paper: "ArxivPaper") -> tuple[list[str], ArxivJson]:
    """The titles with the real one in the place of any that is another paper's, and the record."""
    foreign = [title for title in titles if contradicts(title, paper.title, paper.abstract)]
    fitting = [title for title in titles if title not in foreign and not is_untitled(title)]
    return [*fitting, paper.title], {
        "title": paper.title,
        "authors": paper.authors,
        "published": paper.published,
        "updated": paper.updated,
        "withdrawal": paper.withdrawal or None,
        "other_title": foreign[0] if foreign else None,
    }


def doc_json(topic: str, presence: Presence) -> DocJson:
    hits = list(map(hit_json, presence.hits))
    return {"topic": topic, "status": presence.status, "adjacent": presence.adjacent, "hits": hits}


def hit_json(hit: Hit) -> HitJson:
    return {"section": hit.section, "line": hit.line, "text": hit.text, "match": hit.match}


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
        places.update(dict.fromkeys(table.ids_among(wanted), 0))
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
