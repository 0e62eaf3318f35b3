"""How a chain spells its links, learned from those that it and the doc's other chains have."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import WARNING, Entry
from e1tui.patch.chains import Chain, all_chains
from e1tui.patch.wording import WORDING
from e1tui.text import ids, lists
from e1tui.text.inline import Inline
from e1tui.text.strings import width

ID, NAME, ADDRESS = "\x01", "\x02", "\x03"  # their places in a learned spelling
_CITED = "\x04"
_WIDE_CLOSING = tuple("）】》」”")
_BRACKET = re.compile(r"( ?[(（\[【])(.*)([)）\]】])$", re.S)
_COMMA = re.compile(r" ?· ?|[，；]|[,;](?: |(?!\d))| [—–|] ")
_EXAMPLES = 300


class LinkStyle(NamedTuple):
    sign: str
    separator: str
    after_bracket: str  # the separator after a wide bracket, which often needs no blank
    name: str  # such as `**NAME**` or `[NAME](ADDRESS)`
    arxiv: str  # such as `arXiv:ID`
    brackets: tuple[str, str]
    comma: str  # between the parts in the brackets
    is_id_apart: bool  # whether the id stands before the brackets
    is_id_first: bool  # in them
    is_address_first: bool
    words_width: int  # 0 where links have no words beside their names

    def chained(self, links: Sequence[str]) -> str:
        separators = {True: self.after_bracket, False: self.separator}
        return (
            "".join(one + separators[one.endswith(_WIDE_CLOSING)] for one in links[:-1]) + links[-1]
        )

    def going_on(self, before: str, links: Sequence[str]) -> str:
        """What adds these links after the text `before`."""
        return self.chained([before[-1:], *links])[1:]

    def bracketed(self, parts: Sequence[str]) -> str:
        return self.brackets[0] + self.comma.join(parts) + self.brackets[1] if parts else ""

    def with_parts(self, link: str, parts: Sequence[str]) -> str:
        """A link with more parts at the end of its brackets."""
        inline = Inline(link)
        is_markup = any(span.stop == len(link) for span in inline.spans)
        if parts and not is_markup and _BRACKET.search(link):
            return link[:-1] + self.comma + self.comma.join(parts) + link[-1]
        return link + self.bracketed(parts)


@lru_cache(maxsize=256)
def style_of(doc: LivingDoc, chain: Chain | None) -> LinkStyle:
    """Each habit as the chain shows it, else as the doc does, else as the language has it."""
    own, common = _habits([chain] if chain else []), _habits_of_doc(doc)

    def usual(*habits: str, otherwise: Any) -> Any:
        seen = (each[habit] for each in (own, common) for habit in habits if each.get(habit))
        return next(seen, Counter([otherwise])).most_common(1)[0][0]

    def widest(habit: str) -> int:
        return max([0, *own.get(habit, ()), *common.get(habit, ())])

    sign = usual("sign", otherwise="+")
    separator = usual(sign, otherwise=f" {sign} " if sign in "+·/" else sign + " " * sign.isascii())
    opening, closing = WORDING[doc.language].brackets.split("{}")
    return LinkStyle(
        sign,
        separator,
        usual(f"){sign}", otherwise=separator),
        usual("cited name", "name", otherwise=NAME),
        usual("arxiv", otherwise=f"arXiv:{ID}"),
        usual("brackets", otherwise=(opening, closing)),
        usual("comma", otherwise=" · " if doc.language == "zh" else ", "),
        usual("id apart", otherwise=False),
        usual("id first", otherwise=True),
        usual("address first", otherwise=False),
        widest("words width") and min(max(widest("words width"), 40), 80),
    )


@lru_cache(maxsize=4)
def _habits_of_doc(doc: LivingDoc) -> dict[str, Counter[Any]]:
    return _habits(all_chains(doc))


def _habits(chains: Sequence[Chain]) -> dict[str, Counter[Any]]:
    counts: dict[str, Counter[Any]] = defaultdict(Counter)
    links = [(chain, link) for chain in chains for link in chain.links if link.title]
    for chain, link in links[:: len(links) // _EXAMPLES + 1]:
        for habit, value in _seen_in(chain, link):
            counts[habit][value] += 1
    return counts


def _seen_in(chain: Chain, link: Entry) -> Iterator[tuple[str, object]]:
    """The habits that one link shows, each with its value."""
    if link is not chain.links[0]:
        before = chain.source[max(0, link.start - 12) : link.start]
        if (gap := re.search(rf"(\S)(\s*{re.escape(chain.sign)}\s*)\Z", before)) is not None:
            yield "sign", chain.sign
            yield ")" * gap[1].endswith(_WIDE_CLOSING) + chain.sign, re.sub(r"\s+", " ", gap[2])
    text = re.sub(rf"^{lists.CIRCLED} ?", "", chain.source[link.start : link.link_stop])
    wrap = re.match(rf"(\*\*|\*|`|《|\[|){re.escape(link.title)}(\*\*|\*|`|》|\]\(\S+\)|)", text)
    if not wrap or bool(wrap[1]) != bool(wrap[2]):
        return
    is_linked = wrap[1] == "["
    name = f"[{NAME}]({ADDRESS})" if is_linked else wrap[1] + NAME + wrap[2]
    yield "cited name" if link.ids or link.urls else "name", name
    rest = text[wrap.end() :]
    for cited in Inline(rest).references[:1]:
        if cited.is_id and ids.kind(cited.identifier) == "arxiv":
            spelt, count = re.subn(
                rf"{cited.identifier}(?:v\d+)?", ID, rest[cited.start : cited.stop]
            )
            yield from [("arxiv", spelt)] if count and spelt.count("://") < 2 else []
        rest = rest[: cited.start] + _CITED + rest[cited.stop :]
    bracket = _BRACKET.search(rest)
    if _CITED in rest:
        yield "id apart", not (bracket and _CITED in bracket[2])
    if bracket:
        yield "brackets", (bracket[1], bracket[3])
        parts = _COMMA.split(bracket[2].partition(WARNING)[0].rstrip(" ·,，;；"))
        if _CITED in parts and len(parts) > 1:
            yield "id first" if link.ids else "address first", parts[0] == _CITED
            yield "comma", _COMMA.findall(bracket[2])[0 if parts[0] == _CITED else len(parts) - 2]
        if words := " · ".join(part for part in parts if _CITED not in part):
            yield from [("words width", width(words))] if link.status == "anchored" else []
