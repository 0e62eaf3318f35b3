"""Which clauses of a passage are the links of one `A + B + C` chain, and where a link ends."""

from __future__ import annotations

import re
from collections.abc import Sequence

from e1tui.kb.living.model import PassageKind
from e1tui.kb.living.pieces import WORDS, ParsedPassage, PieceKind, starting_in
from e1tui.kb.living.splitting import Clause
from e1tui.text.strings import is_han
from e1tui.text.vocabulary import Words
from e1tui.text.words import word_list

SIGNS = "+＋、;；,，·/"
_ENDING = re.compile(r"[，。；;]|[,.](?![\w])|→|->|⇒|——|[=＝] ?[0-9]")
_AND_SO_ON = re.compile(r"(?<=[ -~])等(?![价待级效于同])|等$")
_RUNS_ON = re.compile(r" ?[a-z\u3400-\u9fff]")
_BEFORE_MARKER = re.compile(r"[ ,，·*]*")
_SEE = (
    r"[(（\[【](?:[^()（）]{{0,24}}[ ·,，;；])?{see} ?§"
    r"(?:[^()（）]|[(（][^()（）]*[)）])*[)）\]】][.。]?$"
)


class ChainReader:
    def __init__(self, words: Words) -> None:
        self._closers = word_list(words["chain_closers"])
        self._see = re.compile(_SEE.format(see=f"(?:{word_list(words['see_words']).pattern})"))

    def numbers(self, passage: ParsedPassage, clauses: Sequence[Clause]) -> list[int]:
        """For each clause its chain, counted from 1 within the passage, or else 0."""
        numbers, count = [0] * len(clauses), 0
        if passage.kind not in (PassageKind.PARAGRAPH, PassageKind.ITEM):
            return numbers
        for at, clause in enumerate(clauses[1:], 1):
            is_joined = clause.sign and clause.sign in SIGNS and not clause.is_labelled
            # What follows "and" closes a list, so it has to stay the last.
            if not is_joined or passage.source.startswith(" and ", clause.start):
                continue
            if not numbers[at - 1]:
                numbers[at - 1] = count = count + 1
            elif clauses[at - 1].sign != clause.sign and clause.sign in "+＋":
                numbers[at - 1] = count = count + 1  # a plus binds more closely than a comma
            elif clauses[at - 1].sign != clause.sign:
                continue
            numbers[at] = count
        return numbers

    def link_stop(self, passage: ParsedPassage, start: int, stop: int, is_last: bool) -> int:
        """Where a link's own words end, and what is said of the whole chain begins."""
        references = starting_in(passage.references, start, stop)
        first = references[-1].stop if references else start + 1
        end = stop
        for at, last, kind in passage.between(first, stop):
            at, last = max(at, first), min(last, stop)
            if kind is PieceKind.GROUP_END and is_last:
                end = at
                break
            if kind is not WORDS or at >= last:
                continue
            is_after_bracket = passage.at(at - 1).kind is PieceKind.BRACKET
            for marker in starting_in(passage.markers, at, last):
                gap = passage.source[at : marker.start]
                if _BEFORE_MARKER.fullmatch(gap) or (at > first and gap.strip() == "→"):
                    at, is_after_bracket = marker.stop, True
            text = passage.source[at:last]
            closers = self._closers.find(text) if is_last else ()
            # After a Chinese character, a closing word such as 构成 may be part of the name.
            found: list[re.Match[str] | None] = []
            found += (one for one in closers if not is_han(passage.source[at + one.start() - 1]))
            found.append(_AND_SO_ON.search(text))
            found.append(_ENDING.search(text) if is_last else None)
            found.append(_RUNS_ON.match(text) if is_last and is_after_bracket else None)
            if any(found):
                end = at + min(one.start() for one in found if one)
                break
        return passage.trimmed(start, end)[1]

    def only_refers(self, link: str) -> bool:
        """Whether a link only points to an entry elsewhere: `Foo（见 §1.(3)）`."""
        return "§" in link and self._see.search(link) is not None
