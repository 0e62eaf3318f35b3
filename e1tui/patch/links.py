"""A new link of a chain, with the habits of the links that the chain and the doc have."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, product
from statistics import mode
from typing import NamedTuple

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import WARNING, Entry, Passage, PassageKind, Section
from e1tui.kb.living.pieces import IN_BRACKETS
from e1tui.patch.chains import Chain, all_chains
from e1tui.patch.facts import EntryFacts, name_of, subtitles, unasked
from e1tui.patch.form.spelling import arxiv_address
from e1tui.patch.model import WORDING, Addition, PatchWording
from e1tui.text import ids
from e1tui.text.escaping import escape, in_brackets, quoted
from e1tui.text.names import key_of
from e1tui.text.strings import is_han, width

_WIDE_CLOSING = tuple("）】》」”")
_EXAMPLES = 12  # of a chain, and of the whole doc

_LAST_BRACKET = re.compile(r"( ?[(（\[【])((?:[^()（）\[【]|[(（][^()（）]*[)）])*)([)）\]】])$")
_LINKED = re.compile(r"\**\[[^\]]*\]\((http[^)]*)")
_COMMA = re.compile(r"(?<=[0-9]) ?[·,，;；—–] ?")  # after an id
_FEWEST, _MOST = 40, 80  # columns of words; between these, half as many again as others have
_NEEDLESSLY_ESCAPED = re.compile(r"(?<!\\)\\\[[\w ,.-]+\\\](?= |$)|(?<=\w)\\\*(?![\w\\])")
_ALONE = Passage(PassageKind.PARAGRAPH, 0, 0, 0)
# A link that would close any quotation or code which the one before it leaves open.
_CLOSING = 'C "a" ”》」 `b` (arXiv:2001.00003)'


class LinkStyle(NamedTuple):
    wording: PatchWording  # with the links' brackets and commas
    separator: str
    after_bracket: str  # the separator after a wide bracket, which often needs no blank
    words_width: int  # 0 where links have no words beside their names
    emphasis: str  # the marks around a name
    address: str  # of a neighbour, if names are the texts of Markdown links
    is_bare: bool  # whether an id follows its name without brackets

    def chained(self, links: Sequence[str], before: str = "") -> str:
        """The links as a chain, which goes on from the text `before`."""
        text = ""
        for link in links:
            if last := text or before:
                text += self.after_bracket if last.endswith(_WIDE_CLOSING) else self.separator
            text += link
        return text


@lru_cache(maxsize=256)
def style_of(doc: LivingDoc, chain: Chain | None) -> LinkStyle:
    """Each habit as the chain shows it, else as the doc does, else as the language has it."""
    near, far = _examples(doc, chain) if chain else [], _examples(doc, None)
    wording, widest = WORDING[doc.language], 0
    if doc.language == "en":
        wording = wording._replace(comma=", ")
    for texts in (far, near):
        ends = [end for text in texts if "](" not in text and (end := _LAST_BRACKET.search(text))]
        commas = _COMMA.findall("".join(end[2] for end in ends if ids.scan(end[2])))
        brackets = mode([(end[1], end[3]) for end in ends] or [wording.brackets])
        wording = wording._replace(brackets=brackets, comma=mode(commas or [wording.comma]))
        for words in wording.comma.join(end[2] for end in ends).split(wording.comma):
            if words and not (ids.scan(words) or doc.reader.markers.is_all(words)):
                widest = max(widest, _FEWEST, 3 * width(words) // 2)
    cited = list(filter(ids.scan, near)) or list(filter(ids.scan, far)) or [""]
    return LinkStyle(
        wording,
        *_separators(doc, chain),
        min(widest, _MOST),
        emphasis=mode(text.removesuffix(text.lstrip("*")) for text in near or cited),
        address=linked[1] if (linked := _LINKED.match(cited[0])) else "",
        is_bare=mode(map(_has_bare_id, cited)),
    )


def _has_bare_id(link: str) -> bool:
    return "](" not in link and bool(ids.scan(_LAST_BRACKET.sub("", link)))


@lru_cache(maxsize=256)
def _examples(doc: LivingDoc, chain: Chain | None) -> list[str]:
    """The last links of a chain, or some from all over the doc. Those with an id come first."""
    cited, bare = list[str](), list[str]()
    for other in [chain] if chain else all_chains(doc):
        for link in reversed(other.links):
            if link.title and WARNING not in (text := other.text_of(link)):
                (cited if link.is_cited else bare).append(text)
    if not chain:
        cited = cited[:: 1 + len(cited) // _EXAMPLES]
    return (cited + bare)[:_EXAMPLES]


def _separators(doc: LivingDoc, chain: Chain | None) -> tuple[str, str]:
    """What stands between two links, and what does after a wide bracket."""
    chains = all_chains(doc)[-_EXAMPLES:]
    sign = chain.sign if chain and len(chain.links) > 1 else ""
    sign = sign or mode([other.sign for other in chains] or "+")
    usual = {False: f" {sign} " if sign in "+·/" else sign + " " * sign.isascii()}
    for group in (chains, [chain] if chain else []):  # the chain overrules the doc
        gaps = {False: list[str](), True: list[str]()}
        for other in group:
            for left, right in pairwise(other.links[-_EXAMPLES:]):
                gap = other.source[left.stop : right.start]
                if gap.strip(" ") == sign:
                    gaps[other.source.endswith(_WIDE_CLOSING, 0, left.stop)].append(gap)
        usual |= {is_wide: mode(seen) for is_wide, seen in gaps.items() if seen}
    return usual[False], usual.get(True, usual[False])


def link(
    doc: LivingDoc, style: LinkStyle, addition: Addition, marker: str, lead: str | None
) -> tuple[str, str]:
    """The most natural spelling that reads back as this work alone, and the words that it has.

    `lead` is what opens its sentence, if it is to be the first link of one.
    """
    work = replace(addition.work, title=name_of(addition, doc.words))
    facts = EntryFacts.of(replace(addition, work=work))
    names = _as_typed(facts.written), facts.written, _as_typed(facts.quoted), facts.quoted
    address = arxiv_address(facts.arxiv, ids.of_link(style.address), style.address) or facts.url
    for words, name in product((_words(doc, style, addition), ""), dict.fromkeys(names)):
        text = f"[{name}]({address})" if style.address and address else name
        text = style.emphasis + text + style.emphasis
        # A bracket just after a bare address would pass for a part of it.
        if style.is_bare and facts.ids and not (style.address or "://" in facts.references[0]):
            text += f" {facts.references[0]}"
        # An id opens the brackets. An address ends them, where its own end is clear.
        parts = [in_brackets(words), marker]
        parts.insert(0 if facts.ids else 1, style.wording.comma.join(facts.missing_from(text)))
        text += style.wording.bracketed(*parts)
        # With no other link beside it, a name in plain words would read as prose.
        is_entry = lead is None or any(
            read.title for read in doc.reader.entries(_ALONE, lead + text)
        )
        if is_entry and _reads_back(doc, style, facts, text):
            break
    return text, words


def _words(doc: LivingDoc, style: LinkStyle, addition: Addition) -> str:
    """The curator's, or else the first sure phrase in the doc's language that is short enough."""
    if addition.own.words is not None:
        return addition.own.words
    sure, after_name = unasked(addition, doc.words), subtitles(addition, doc.words)
    phrases = sure[:1] if addition.is_gist_set else []
    for text in (*after_name, *sure):
        if any(map(is_han, text)) == (doc.language == "zh"):
            phrases.append(text)
    # Several words before a colon may be only a rubric, which needs its subtitle in any language.
    if " " in name_of(addition, doc.words):
        phrases += after_name
    return next((text for text in phrases if width(text) <= style.words_width), "")


def _as_typed(name: str) -> str:
    """A name without the backslashes that it does not need: `[Re] Foo`, `A*-Thought`."""
    return _NEEDLESSLY_ESCAPED.sub(lambda escaped: escaped[0].replace("\\", ""), name)


def _reads_back(doc: LivingDoc, style: LinkStyle, facts: EntryFacts, text: str) -> bool:
    if not (link := _read(doc, style, text)):
        return False
    # An opening `[Re]` reads as the entry's tag.
    is_named = key_of(facts.title) in (key_of(link.title), key_of(link.tag + link.title))
    pages = {*facts.urls, *ids.pages([facts.url])}  # its link may be one that a post's works share
    is_cited = set(link.ids) == set(facts.ids) and (facts.ids or pages.issuperset(link.urls))
    return bool(is_named and is_cited and (link.status, link.adjacent) == facts.standing)


def _read(doc: LivingDoc, style: LinkStyle, text: str) -> Entry | None:
    """The one link that a text reads as, both at the end of a chain and within one."""
    links, reader = ["A (arXiv:2001.00001)", "B (arXiv:2001.00002)", text], doc.reader
    last = reader.entries(_ALONE, style.chained(links))[2:]
    inner = reader.entries(_ALONE, style.chained([*links, _CLOSING]))[2:]
    is_single = len(last) == 1 and len(inner) == 2 and last[0].text == inner[0].text
    return last[0] if is_single else None


def link_notes(texts: Sequence[str]) -> list[str]:
    """The ⚠️ notes for a link's brackets."""
    return [f"⚠️ {text}" for text in dict.fromkeys(map(in_brackets, texts)) if text]


def reference(doc: LivingDoc, style: LinkStyle, name: str, home: Section, adjacent: bool) -> str:
    """A link that points to an entry in another section. It reads as a mere mention."""
    wording = style.wording
    number = home.number.lstrip("§") or escape(IN_BRACKETS.sub("", home.heading), False)
    see = wording.bracketed(
        wording.only_adjacent if adjacent else "", f"{wording.see_link} §{number}"
    )
    written = escape(name, in_table=False)
    for text in (written + see, quoted(written) + see):
        if (read := _read(doc, style, text)) and read.status == "mentioned":
            return text
    return f"↪ {in_brackets(name)}{see}"
