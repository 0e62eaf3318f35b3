"""The text of a new link of a chain: a short name, the id and a few words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.matching import key_of, split_title
from e1tui.kb.living.model import WARNING, Entry, Passage, PassageKind, Section
from e1tui.kb.living.names import COINED
from e1tui.patch.entries import reader_of
from e1tui.patch.facts import EntryFacts
from e1tui.patch.link_style import ADDRESS, ID, NAME, LinkStyle, width
from e1tui.patch.model import Addition
from e1tui.patch.wording import WORDING
from e1tui.text import ids
from e1tui.text.escaping import escape
from e1tui.text.quantities import QUANTITY, has_figure, is_gain
from e1tui.text.strings import is_han, one_line

_ALONE = Passage(PassageKind.PARAGRAPH, 0, 0, 0)
_IN_BRACKETS = re.compile(r" ?[(（]([^()（）]*)[)）]")
_LINKING = re.compile(
    r" (?:for|with|via|in|on|of|using|through|under|by|from|to|at) |[?？，,｜|]", re.I
)
_STOCK_OPENING = re.compile(r"(?i)^(?:the \w+ of|towards?|an?|the|on) ")
_ANNOUNCING = re.compile(r"发布|上线| (?:is out|is here|released)\b")
_RELEASE = re.compile(r"[A-Za-z][\w.-]*(?: [A-Z][\w-]*)* v?\d\d?(?:\.\d+)*(?![\w%.-])", re.ASCII)
_PAUSE = re.compile(r"[，；。！？]|[,;.!?](?: |$)|——| [—–] ")
_CLOSING = 'C "a" ”》」 `b` (arXiv:2001.00003)'
_ALIKE = 0.7  # words that share this much with the name only say it again


def link(doc: LivingDoc, style: LinkStyle, addition: Addition, marker: str) -> str:
    """The most natural spelling that reads back as this work, and as nothing more."""
    facts, name = EntryFacts.of(addition), short_name(style, addition)
    named = EntryFacts.of(replace(addition, work=replace(addition.work, title=name)))
    is_linked = ADDRESS in style.name and bool(facts.url)
    wrap = NAME if ADDRESS in style.name and not is_linked else style.name
    cited = [style.arxiv.replace(ID, facts.arxiv)] if facts.arxiv else []
    cited += facts.references[len(cited) :]
    cited = cited[is_linked:]
    words = _few_words(doc, style, addition, named.title)
    for written, said in ((named.written, words), (named.written, ""), (named.quoted, "")):
        text = wrap.replace(ADDRESS, facts.url).replace(NAME, written)
        parts = [said] if said else []
        if style.is_id_apart:
            text = " ".join([text, *cited])
        else:
            is_first = style.is_id_first if facts.ids else style.is_address_first
            parts = [*cited, *parts] if is_first else [*parts, *cited]
        text += style.bracketed([*parts, marker] if marker else parts)
        read = _read(doc, style, text)
        is_right = len(read) == 1 and key_of(read[0].title) == key_of(named.title)
        wanted = set(facts.ids), addition.status, addition.adjacent
        if is_right and (set(read[0].ids), read[0].status, read[0].adjacent) == wanted:
            break
    return text


def _read(doc: LivingDoc, style: LinkStyle, text: str) -> list[Entry]:
    """How a text reads within a chain. A quotation mark that it leaves open swallows a link."""
    links = ["A (arXiv:2001.00001)", "B (arXiv:2001.00002)", text]
    last, inner = (
        reader_of(doc).entries(_ALONE, style.chained(links + more))[2:] for more in ([], [_CLOSING])
    )
    return last if [one.text for one in last] == [one.text for one in inner[:-1]] else []


def short_name(style: LinkStyle, addition: Addition) -> str:
    """What people call the work: a coined name, else the shortest way that a title puts it."""
    work = addition.work
    title = one_line(work.title)
    if not (work.ids or work.urls):  # nothing else would find it again
        head = split_title(title)[0]
        return head if re.fullmatch(rf"{COINED}|[A-Z][a-z]+", head) else title
    titles = [title] if addition.is_titled else [one_line(one) for one in work.titles]
    names = [name for one in titles for name in _names(one)]
    coined = (name for name in names if re.fullmatch(COINED, name))
    fitting = (name for name in names if 3 < width(name) <= style.name_width)
    return next(coined, "") or next(fitting, "") or min(names, key=width, default=title)


def _names(title: str) -> Iterator[str]:
    """The ways to shorten a title, the best first."""
    head, subtitle = split_title(_IN_BRACKETS.sub("", title))
    # In "Does it scale? A study of X", the name is taken from what follows the question.
    if asked := re.fullmatch(r".+[?？] ?(.{8,})", head):
        head, subtitle = _STOCK_OPENING.sub("", asked[1]), head
    # News of a release is named after the release: Isaac Lab 3.0 is out.
    if _ANNOUNCING.search(head) and (release := _RELEASE.search(head)):
        yield release[0]
    yield from filter(None, [head])
    if not re.fullmatch(COINED, head):
        yield from (
            one for one in _IN_BRACKETS.findall(title) if re.fullmatch(r"[A-Z][A-Za-z-]+", one)
        )
    for part in (head, subtitle):
        part = _STOCK_OPENING.sub("", part)
        cuts = (part[: cut.start()] for cut in reversed(list(_LINKING.finditer(part))))
        yield from (cut for cut in cuts if " " in cut or not cut.isascii())


def _few_words(doc: LivingDoc, style: LinkStyle, addition: Addition, name: str) -> str:
    """The gist's gain, else the opening of the first thing said that is short enough. Never cut."""
    subtitles = [split_title(title)[1] for title in addition.work.titles]
    said = [addition.gist, *subtitles] if has_figure(addition.gist) else [*subtitles, addition.gist]
    said = [addition.gist, *said] if addition.is_gist_set else said
    texts = (*said, *addition.points, addition.summary)
    openings = (words for text in texts for words in _openings(one_line(text[:400]), name))
    gains = () if addition.is_gist_set else _gains(addition.gist, name)
    found = (
        words
        for words in chain(gains, openings)
        if 5 < width(words) <= style.words_width and not ids.scan(words, front_pages=True)
        if any(map(is_han, words)) == (doc.language == "zh") or has_figure(words)
        if not re.search(rf"[()（）\[\]【】{WARNING}↪]|[:：]$", words)
        if sum(char in name for char in words) < _ALIKE * len(words) or words.isascii()
    )
    return escape(next(found, ""), in_table=False)


def _openings(text: str, name: str) -> Iterator[str]:
    """A text up to its first pause, and the same after a label; without its asides."""
    text = _IN_BRACKETS.sub("", text).strip()
    subject = "|".join(map(re.escape, (name, name.rpartition(" ")[2])))
    text = re.sub(rf"^(?:{subject})(?:[:：] ?| (?:is |是|(?=[^A-Z\d])))", "", text)
    opening = _PAUSE.split(text)[0].strip()
    yield re.sub(r"：|: ", " ", opening)
    label, _, rest = opening.replace(": ", "：").partition("：")
    yield from (rest, label) if rest else ()


def _gains(gist: str, name: str) -> Iterator[str]:
    """The gist's first clause with a gain, then in English that gain with what it measures, as
    in `83% attack success`. A later clause may be only the price of that gain."""
    clauses = _PAUSE.split(one_line(gist[:400]))
    for clause in [one for one in clauses if is_gain(one) or one[:1].isdecimal()][:1]:
        yield from filter(is_gain, _openings(clause, name))
        for found in QUANTITY.finditer(clause):
            phrase = _LINKING.split(clause[found.start() :])[0].strip()
            is_whole = is_gain(found[0]) and re.fullmatch(
                r"(?: [a-z-]+){2,3}", phrase[len(found[0]) :]
            )
            yield from (
                [phrase] if is_whole and not re.search(r" (?:and|but|than)\b", phrase) else []
            )


def notes(warnings: Sequence[str]) -> list[str]:
    """⚠️ notes that stay within a link's brackets: a full stop or a lone bracket would end them."""
    texts = (one_line(warning).rstrip("。").replace("。", "；") for warning in warnings)
    return [f"⚠️ {_closed(escape(text, in_table=False))}" for text in dict.fromkeys(texts) if text]


def _closed(text: str) -> str:
    text = re.sub(r"(?<=[ )）~>])\+", r"\\+", text).replace("＋", r"\+")
    text = text.replace('"', r"\"") if text.count('"') % 2 else text
    rest, count = text, 1
    while count:
        rest, count = re.subn(r"[(（][^()（）]*[)）]", "", rest)
    return text.translate(_ESCAPED_BRACKETS) if re.search("[()（）]", rest) else text


_ESCAPED_BRACKETS = str.maketrans({"(": r"\(", "（": r"\(", ")": r"\)", "）": r"\)"})


def reference(doc: LivingDoc, style: LinkStyle, name: str, home: Section, adjacent: bool) -> str:
    """A link that points to an entry in another section. It reads as a mere mention."""
    wording = WORDING[doc.language]
    number = "§" + (home.number.lstrip("§") or escape(_IN_BRACKETS.sub("", home.heading), False))
    parts = [*([wording.only_adjacent] if adjacent else []), f"{wording.see_link} {number}"]
    written = escape(name, in_table=False)
    for spelt in (written, '"' + re.sub(r'["()]', r"\\\g<0>", written) + '"'):
        text = spelt + style.bracketed(parts)
        if [one.status for one in _read(doc, style, text)] == ["mentioned"]:
            return text
    return f"↪ {notes([name])[0].removeprefix('⚠️ ')}{style.bracketed(parts)}"
