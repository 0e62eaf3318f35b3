"""What a lookup answers, in the shape of its JSON."""

from typing import Literal, NotRequired, TypedDict

from e1tui.kb.living.model import Status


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
    parts: NotRequired[list["Answer"]]  # for a query with several ids: each id and name in it
    decisions: NotRequired[list[dict[str, str | None]]]  # added by the command, newest first
