"""The table of an increment's fields.

Each line of `IncrementShape` is a stored field, a line of the app's form and of the text in
`$EDITOR`, and an option of `e1tui edit`. The brief's facts take it by its name.
"""

from __future__ import annotations

from enum import Enum, auto
from typing import Annotated, NamedTuple

from pydantic import Field

from e1tui.kb.living.model import Section
from e1tui.messages import later
from e1tui.store.draft import Draft, IncrementKind
from e1tui.store.snapshots import OneLine, Stored, StoredQuote

Stars = Annotated[int, Field(ge=1, le=5)]


class Place(Stored):
    """A section of the living doc."""

    key: str
    heading: str
    adjacent: bool = False
    is_suggested: bool = False  # of a bundle's member, until a verdict or the curator settles it

    @classmethod
    def of(cls, section: Section, adjacent: bool = False, is_suggested: bool = False) -> Place:
        key, heading = section.key, section.heading
        return cls(key=key, heading=heading, adjacent=adjacent, is_suggested=is_suggested)


class OwnEntry(Stored):
    """What the curator set on one work's entry in the doc."""

    names: frozenset[str]  # of the work
    text: str = ""  # as Markdown; without one, the patch drafts it
    revises: str = ""  # the doc's own entry, if the text was made from that
    marker: str | None = None  # the one that the verdict asked for when the text was typed
    chain: str = ""  # the name of the chain that it is to join
    words: str | None = None  # those beside its name in a drafted entry
    is_line: bool = False  # whether `text` and `revises` are the whole line that holds the entry
    is_namesake: bool = False  # whether the doc's entry of the same short name is another work's


class Input(Enum):
    """What the curator types for a field. `triage/increments/fields.py` reads and writes each."""

    TEXT = auto()
    LINES = auto()
    CHOICE = auto()
    STARS = auto()
    YES_NO = auto()
    SECTION = auto()
    SECTIONS = auto()
    ENTRIES = auto()


class Editable(NamedTuple):
    """How the curator edits a field."""

    input: Input
    help: str  # a message: `tr` words it
    option: str = ""  # of `e1tui edit`, if it is not the field's name
    option_help: str = ""  # if `help` speaks of lines, and the option is repeated instead
    choices: tuple[tuple[str, str], ...] = ()  # each value, and its Chinese word

    @property
    def is_list(self) -> bool:
        return self.input in (Input.LINES, Input.SECTIONS, Input.ENTRIES)


class IncrementShape(Stored):
    """What the curator set on an increment. `Increment` fills in the rest from its sources."""

    title: Annotated[
        OneLine | None, Editable(Input.TEXT, later("as it stands in the brief and the patch"))
    ] = None
    kind: Annotated[
        IncrementKind | None,
        Editable(
            Input.CHOICE,
            later("event, method or engineering (事件级, 方法学级, 工程数据级)"),
            choices=(("event", "事件级"), ("method", "方法学级"), ("engineering", "工程数据级")),
        ),
    ] = None
    importance: Annotated[Stars | None, Editable(Input.STARS, later("1-5, shown as ⭐"))] = None
    credibility: Annotated[Stars | None, Editable(Input.STARS, later("1-5, shown as ★"))] = None
    reason: Annotated[OneLine | None, Editable(Input.TEXT, later("for the credibility"))] = None
    provisional: Annotated[bool, Editable(Input.YES_NO, later("yes or no"))] = False
    section: Annotated[
        Place | None, Editable(Input.SECTION, later("§1.(3), a heading's text, or L41"))
    ] = None
    also: Annotated[
        tuple[Place, ...],
        Editable(
            Input.SECTIONS,
            later("further sections, one a line; end one with (adjacent) to mark it"),
            option_help=later("further sections, repeatable; end one with (adjacent) to mark it"),
        ),
    ] = ()
    neighbours: Annotated[
        tuple[OneLine, ...] | None,
        Editable(
            Input.ENTRIES,
            later("the doc's entries by name or id, one a line; or none"),
            "neighbour",
            later("the doc's entries by name or id, repeatable; or none"),
        ),
    ] = None
    relation: Annotated[
        OneLine | None,
        Editable(
            Input.TEXT, later("to the doc; left empty, it is made of the neighbours and the gist")
        ),
    ] = None
    gist: Annotated[
        OneLine | None,
        Editable(Input.TEXT, later("the one line that says what it adds to the doc")),
    ] = None
    points: Annotated[
        tuple[OneLine, ...] | None,
        Editable(Input.LINES, later("one a line"), "point", later("repeatable")),
    ] = None
    entries: tuple[OwnEntry, ...] = ()
    # Of a bundle, the section of each work. Without them, all go to `section`.
    member_sections: tuple[Place, ...] = ()
    # Not edited: for those of the texts above that were picked, the quotes that they are.
    picked: tuple[StoredQuote, ...] = ()
    # The drafts that were accepted or chosen. An empty tuple asks for the plain reading.
    drafts: tuple[Draft, ...] | None = None


FIELDS: dict[str, Editable] = {
    name: info.metadata[0] for name, info in IncrementShape.model_fields.items() if info.metadata
}
