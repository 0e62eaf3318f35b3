"""The few words that a patch writes itself, in each language."""

from collections.abc import Sequence
from typing import NamedTuple

from e1tui.kb.living.model import Language


class PatchWording(NamedTuple):
    provisional: str
    adjacent: str  # the marker of an adjacent entry, which is provisional too
    only_adjacent: str
    anchored: str  # in place of a provisional marker
    promoted: str  # beside a marker that has to stay
    see: str
    see_link: str  # before a section's number, in a link's brackets
    brackets: str
    colon: str
    stop: str
    also: str  # opens a sentence that only lists further works
    link: str
    dispute: str  # the headings of ledgers that a doc lacks
    question: str

    def bracketed(self, parts: Sequence[str]) -> str:
        """What follows a title: ` (arXiv:2609.13285 · provisional)`, or nothing."""
        return self.brackets.format(" · ".join(parts)) if parts else ""


WORDING: dict[Language, PatchWording] = {
    "zh": PatchWording(
        provisional="预备级",
        adjacent="邻接级预备",
        only_adjacent="邻接级",
        anchored="实质锚入",
        promoted="实质锚入",
        see="{work}，见 {section}",
        see_link="见",
        brackets="（{}）",
        colon="：",
        stop="。",
        also="另有 ",
        link="链接",
        dispute="争议",
        question="开放问题",
    ),
    "en": PatchWording(
        provisional="provisional",
        adjacent="adjacent, provisional",
        only_adjacent="adjacent",
        anchored="anchored",
        promoted="promoted",
        see="{work}, see {section}",
        see_link="see",
        brackets=" ({})",
        colon=": ",
        stop=".",
        also="Also: ",
        link="link",
        dispute="Disputes",
        question="Open questions",
    ),
}
