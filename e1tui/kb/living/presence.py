"""What a living doc says of one work.

`lookup` imports this module, so these are plain named tuples: importing `dataclasses` would add a
quarter to its time.
"""

from __future__ import annotations

from collections import namedtuple

from e1tui import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Literal

    from e1tui.kb.living.model import Fit, Status

STRENGTH = {"anchored": 3, "provisional": 2, "mentioned": 1, "absent": 0, "unknown": 0}


class Hit(
    namedtuple(
        "Hit", "clause match fit status adjacent section section_key line text title ids urls"
    )
):
    """One clause of the doc that names the work."""

    clause: int  # its place in `Body.clauses`
    match: Literal["id", "name"]
    fit: Fit
    status: Status
    adjacent: bool
    # The rest is the same for every hit in the clause.
    section: str  # the heading; empty above the first one
    section_key: str
    line: int
    text: str
    title: str  # of the entry; empty in running text
    ids: tuple[str, ...]
    urls: tuple[str, ...]

    def as_mention(self) -> Hit:
        return self._replace(status="mentioned", adjacent=False)


class Presence(namedtuple("Presence", "status adjacent hits")):
    """The work's status in the doc, which is that of its strongest hit."""

    status: Status
    adjacent: bool
    hits: tuple[Hit, ...]  # strongest first

    @property
    def is_by_short_name(self) -> bool:
        """Whether only a short name ties the work to its entry, which may be another work's."""
        own = [hit for hit in self.hits if hit.status == self.status != "mentioned"]
        return bool(own) and all(hit.match == "name" and hit.fit != "title" for hit in own)
