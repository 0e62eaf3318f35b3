"""The names under which a brief mentions each paper."""

from __future__ import annotations

import re

from e1tui.check.checked_brief import CheckedBrief, IdOccurrence
from e1tui.kb.briefs import BriefIncrement
from e1tui.kb.briefs.parser import VERSION
from e1tui.text import sections
from e1tui.text.excerpts import PHRASE
from e1tui.text.strings import narrow
from e1tui.text.words import LATIN_WORD

Name = tuple[str, ...]  # its words as written, each Han character being one

_WORD = re.compile(rf"{LATIN_WORD}(?:_{LATIN_WORD})*|[\u3400-\u9fff]")
_ENDS = rf"{PHRASE}|[=()\"]| / "


def words_of(text: str) -> Name:
    return tuple(_WORD.findall(narrow(text)))


def folded(name: Name) -> Name:
    return tuple(word.casefold() for word in name)


def names_at(brief: CheckedBrief, one: IdOccurrence) -> list[Name]:
    """What may be the paper's name: its row's title, or the words on either side of its id."""
    line = one.line
    if line.row and line.row.id == one.id:
        said = [line.row.title]
    else:
        lead = line.text[max(0, one.start - 150) : one.start].removesuffix("(")
        rest = line.text[one.stop : one.stop + 200]
        said = [re.split(rf"{_ENDS}|:", lead.rstrip(' "'))[-1]]
        said += re.split(_ENDS, rest.lstrip(' ("'))[:1]
        if line.text.endswith(".md", 0, one.stop) and rest.startswith("("):
            said += rest.split(")")[0].split("·")  # a card's brackets hold its date first
    is_own = line.field in ("ids", "title")
    if is_own and isinstance(line.entry, BriefIncrement) and len(brief.own_ids(line.entry)) == 1:
        said.append(narrow(line.entry.name))
    remark = brief.pattern("anchored", "provisional", "promoted", "new", "main_class", "increment")
    noise = rf"{remark}|{sections.NUMBER}|{VERSION}|§IX|\S{{0,200}}\.md"
    # The brief's Chinese runs straight on from an English name, so each run is tried alone too.
    said += [run for each in said if not each.isascii() for run in re.findall("[ -~]{3,}", each)]
    names = dict.fromkeys(words_of(re.sub(noise, " ", each)) for each in said)
    return [name for name in names if could_be_title(brief, name)]


def could_be_title(brief: CheckedBrief, name: Name) -> bool:
    """Whether the words hold a proper name, or are many."""
    common = brief.words("common").words
    latin = [word for word in name if word.isascii() and word.casefold() not in common]
    proper = [word for word in latin if len(word) > 2 and word[0].isalpha() and not word.islower()]
    return bool(proper) or len(latin) >= 4 or sum(not word.isascii() for word in name) >= 8


def one_holds_other(one: Name, other: Name) -> bool:
    """Whether one name stands in the other, word for word."""
    first, second = (f" {' '.join(folded(name))} " for name in (one, other))
    return first in second or second in first
