"""What a heading or a label says of the text under it: findings, a summary, doubts or neither."""

from __future__ import annotations

import re
from functools import lru_cache

from e1tui.kb.notes.labels import SECTIONS, Labels
from e1tui.kb.notes.model import Says
from e1tui.kb.notes.node import Kind, Node
from e1tui.text.strings import width

_LONGEST_NAME = 60  # columns; a longer heading is a sentence
_BETWEEN_NAMES = re.compile(r"[/&|、与和及()（）\[\]【】:：,，?？]| and | or | of ")
# The first list that has a word of a name decides. None is for what is no point.
_BY_WORD = (
    ("tldr_labels", Says.GIST),
    ("housekeeping_parts", None),
    ("background_parts", Says.BACKGROUND),
    ("finding_parts", Says.FINDING),
    ("summary_parts", Says.SUMMARY),
    ("comment_parts", Says.COMMENT),
)


def name_of(node: Node) -> str:
    """Its label, or its text if that heads what follows."""
    is_caption = node.kind is Kind.HEADING or node.may_lead or bool(node.children)
    name = node.label or (node.text.text if is_caption and node.kind is not Kind.ROW else "")
    return name if width(name[:99]) <= _LONGEST_NAME else ""


@lru_cache(4096)
def says_under(name: str, above: Says, labels: Labels) -> Says | None:
    """What kind of thing stands under a name. One that tells nothing leaves it as `above`."""
    for words, says in _BY_WORD:
        if (
            labels.words_of(words).search(name)
            if says is not None
            else labels.names(name, words, slack=4)
        ):
            return says
    return None if labels.names(name, *SECTIONS) else above


@lru_cache(4096)
def heads_doubts(name: str, labels: Labels) -> bool:
    """Whether a name such as 待补查 or `Main limitations` stands over doubts about the work."""
    doubts = labels.words_of("doubt_parts")
    if labels.words_of("doubting_headings").search(name):
        return True
    if not doubts.search(name) or labels.words_of("earlier_work").search(name):
        return False
    if labels.words_of("merits").search(name):  # its own parts will tell which are which
        return False
    ends_in_one = any(doubts.ends(part.strip(), slack=3) for part in _BETWEEN_NAMES.split(name))
    return ends_in_one or labels.names(name, "doubt_parts")
