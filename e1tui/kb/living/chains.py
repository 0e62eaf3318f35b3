"""Which clauses of a passage are the links of one `A + B + C` chain, and where a link ends."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby

from e1tui.kb.living.model import PassageKind
from e1tui.kb.living.pieces import WORDS, ParsedPassage, PieceKind, starting_in
from e1tui.kb.living.splitting import Clause
from e1tui.text.strings import is_han
from e1tui.text.words import Words, word_list

SIGNS = "+＋、;；,，·/"

PLAIN_WORDS = -1  # what is listed in 覆盖电话、会议、方言
_ENDING = re.compile(r"[，。；;]|[,.](?![\w])|→|->|⇒|——|[=＝] ?[0-9]")

_NAME = re.compile(r"[A-Z]|[a-z][-.]?[0-9]|[a-z][-.][a-z]")
_AND_SO_ON = re.compile(r"(?<=[ -~])等(?![价待级效于同])|等$")
_RUNS_ON = re.compile(r" ?[a-z\u3400-\u9fff]")
_BEFORE_MARKER = re.compile(r"[ ,，·*]*")
# `→ v3.22 闭合` says which version had the links before it.
_CLOSING_MARK = (
    r"(?:→|->|⇒) ?(?P<bold>\**)(?:§[^+＋。;；→]{{1,24}}?)?(?:{closed}(?: in |于| )?)?"
    r"(?P<version>[vV][0-9]+(?:\.[0-9]+)*)(?: ?{closed})?(?P=bold)"
)
_SEE = (
    r"[(（\[【](?:[^()（）]{{0,24}}[ ·,，;；])?{see} ?§"
    r"(?:[^()（）]|[(（][^()（）]*[)）])*[)）\]】][.。]?$"
)


class ChainReader:
    def __init__(self, words: Words) -> None:
        self._closers = word_list(words["chain_closers"])
        closed = word_list(words["closing_words"]).pattern
        self.closing_mark = re.compile(_CLOSING_MARK.format(closed=closed))
        self._see = re.compile(_SEE.format(see=f"(?:{word_list(words['see_words']).pattern})"))

    def numbers(self, passage: ParsedPassage, clauses: Sequence[Clause]) -> list[int]:
        """For each clause its chain, counted from 1 within the passage; else 0 or `PLAIN_WORDS`."""
        numbers, count = [0] * len(clauses), 0
        if passage.kind not in (PassageKind.PARAGRAPH, PassageKind.ITEM):
            return numbers
        for at, clause in enumerate(clauses):
            if clause.is_led:
                numbers[at] = count = count + 1
            is_joined = clause.sign and clause.sign in SIGNS and not clause.is_labelled
            # What follows "and" closes a list, so it has to stay the last.
            if not is_joined or passage.source.startswith(" and ", clause.start):
                continue
            if not numbers[at - 1]:
                numbers[at - 1] = count = count + 1
            elif clauses[at - 1].is_led:
                pass
            elif clauses[at - 1].sign != clause.sign and clause.sign in "+＋":
                numbers[at - 1] = count = count + 1  # a plus binds more closely than a comma
            elif clauses[at - 1].sign != clause.sign:
                continue
            numbers[at] = count
        # Among words that a plus joins, one work shows that all are works. Elsewhere each must.
        for number, linked in groupby(range(len(clauses)), [*numbers].__getitem__):
            places = list(linked) if number else []
            plain = [at for at in places if not _shows_work(passage, clauses[at])]
            if plain == places or clauses[places[-1]].sign not in "+＋":
                for at in plain:
                    numbers[at] = PLAIN_WORDS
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
            found += _AND_SO_ON.search(text), self.closing_mark.search(text)
            found.append(_ENDING.search(text) if is_last else None)
            found.append(_RUNS_ON.match(text) if is_last and is_after_bracket else None)
            if any(found):
                end = at + min(one.start() for one in found if one)
                break
        return passage.trimmed(start, end)[1]

    def only_refers(self, link: str) -> bool:
        """Whether a link only points to an entry elsewhere: `Foo（见 §1.(3)）`."""
        return "§" in link and self._see.search(link) is not None


def _shows_work(passage: ParsedPassage, clause: Clause) -> bool:
    """Whether a listed clause has an id, a marker, a title, a remark or a name with a capital."""
    if clause.references or clause.markers or clause.shared or clause.is_led:
        return True
    ending = passage.search(_ENDING, clause.start, clause.stop)
    place = clause.start, ending.start() if ending else clause.stop
    is_set_off = passage.has(PieceKind.TITLE, *place) or passage.has(PieceKind.BRACKET, *place)
    return is_set_off or passage.search(_NAME, *place) is not None
