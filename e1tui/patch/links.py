"""The text of a new link of a chain: a short name, the id and a few words."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import product

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, Passage, PassageKind, Section
from e1tui.patch import phrases
from e1tui.patch.entries import reader_of
from e1tui.patch.facts import EntryFacts
from e1tui.patch.link_style import ADDRESS, ID, NAME, LinkStyle
from e1tui.patch.model import Addition
from e1tui.patch.wording import WORDING
from e1tui.text.escaping import escape, in_brackets, quoted
from e1tui.text.names import key_of
from e1tui.text.strings import is_han, width

_ALONE = Passage(PassageKind.PARAGRAPH, 0, 0, 0)
_IN_BRACKETS = re.compile(r" ?[(（]([^()（）]*)[)）]")
_CLOSING = 'C "a" ”》」 `b` (arXiv:2001.00003)'


def link(doc: LivingDoc, style: LinkStyle, addition: Addition, marker: str) -> tuple[str, str]:
    """The most natural spelling that reads back as this work alone, and the words that it has."""
    work = replace(addition.work, title=phrases.name_of(addition, doc.words))
    facts = EntryFacts.of(replace(addition, work=work))
    is_linked = ADDRESS in style.name and bool(facts.url)
    wrap = NAME if ADDRESS in style.name and not is_linked else style.name
    cited = [style.arxiv.replace(ID, facts.arxiv)] if facts.arxiv else []
    cited += facts.references[len(cited) :]
    cited = cited[is_linked:]
    words = _words(doc, style, addition)
    names = _as_typed(facts.written), facts.written, _as_typed(facts.quoted), facts.quoted
    for said, name in product(dict.fromkeys((words, "")), dict.fromkeys(names)):
        text = wrap.replace(ADDRESS, facts.url).replace(NAME, name)
        parts = [in_brackets(said)] if said else []
        # A bracket or a full stop right after a bare address would become a part of it.
        if style.is_id_apart and "://" not in "".join(cited):
            text = " ".join([text, *cited])
        else:
            is_first = style.is_id_first if facts.ids else style.is_address_first
            parts = [*cited, *parts] if is_first else [*parts, *cited]
        text += style.bracketed([*parts, marker] if marker else parts)
        read = _read(doc, style, text)
        # An opening `[Re]` reads as the entry's tag.
        is_right = len(read) == 1 and key_of(facts.title) in (
            key_of(read[0].title),
            key_of(read[0].tag + read[0].title),
        )
        wanted = set(facts.ids), addition.status, addition.adjacent
        if is_right and (set(read[0].ids), read[0].status, read[0].adjacent) == wanted:
            break
    return text, said


def _words(doc: LivingDoc, style: LinkStyle, addition: Addition) -> str:
    """The curator's, or else the first sure phrase in the doc's language that is short enough."""
    if addition.own.words is not None:
        return addition.own.words
    sure, subtitles = phrases.unasked(addition, doc.words), phrases.subtitles(addition, doc.words)
    own = sure[: addition.is_gist_set]
    fitting = [
        text for text in (*subtitles, *sure) if any(map(is_han, text)) == (doc.language == "zh")
    ]
    # Several words before a colon may be only a rubric, which needs its subtitle in any language.
    fitting += subtitles if " " in phrases.name_of(addition, doc.words) else ()
    return next((text for text in (*own, *fitting) if width(text) <= style.words_width), "")


def _as_typed(name: str) -> str:
    """A name without the backslashes that it does not need: `[Re] Foo`, `A*-Thought`."""
    name = re.sub(r"(?<!\\)\\\[([\w ,.-]+)\\\](?= |$)", r"[\1]", name)
    return re.sub(r"(?<=\w)\\\*(?![\w\\])", "*", name)


def _read(doc: LivingDoc, style: LinkStyle, text: str) -> list[Entry]:
    """How a text reads within a chain. A quotation mark that it leaves open swallows a link."""
    links = ["A (arXiv:2001.00001)", "B (arXiv:2001.00002)", text]
    last, inner = (
        reader_of(doc).entries(_ALONE, style.chained(links + more))[2:] for more in ([], [_CLOSING])
    )
    return last if [one.text for one in last] == [one.text for one in inner[:-1]] else []


def reference(doc: LivingDoc, style: LinkStyle, name: str, home: Section, adjacent: bool) -> str:
    """A link that points to an entry in another section. It reads as a mere mention."""
    wording = WORDING[doc.language]
    number = "§" + (home.number.lstrip("§") or escape(_IN_BRACKETS.sub("", home.heading), False))
    parts = [*([wording.only_adjacent] if adjacent else []), f"{wording.see_link} {number}"]
    written = escape(name, in_table=False)
    for spelt in (written, quoted(written)):
        text = spelt + style.bracketed(parts)
        if [one.status for one in _read(doc, style, text)] == ["mentioned"]:
            return text
    return f"↪ {in_brackets(name)}{style.bracketed(parts)}"
