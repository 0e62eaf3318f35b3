"""What works are called: coined names, titles and their parts.

A lookup imports this, so patterns are left to `re`'s cache to compile when first needed.
"""

from __future__ import annotations

import re
from functools import lru_cache

from e1tui.text import ids
from e1tui.text.strings import fold, is_han, name_key, shorten

# A word that no dictionary has: LMCache, vLLM, SAC, H2O, EAGLE-3.
COINED = r"[A-Za-z][a-z]{0,30}+-?[A-Z0-9][A-Za-z0-9-]{0,40}"
_SUBTITLE_MARK = r"：|——| [—–-] |:(?![0-9/])"  # not the colon of a ratio or a link
_OPENING_PHRASE = (
    r".{20,59}[?？]|.{20,}?(?= (?:with|via|through|using|under|by) )"
    r"|.{24,}(?= (?:for|in|on) |[，；])"
)


def is_coined(word: str) -> bool:
    return re.fullmatch(COINED, word) is not None


def key_of(name: str) -> str:
    """What all spellings of a name have in common. A name of symbols alone keeps them."""
    return name_key(name) or "".join(fold(name).split())


def split_title(title: str) -> tuple[str, str]:
    """The name before a title's colon or dash, and the subtitle after it."""
    name, *subtitle = re.split(_SUBTITLE_MARK, title, maxsplit=1)
    return name.strip(), "".join(subtitle).strip()


def is_distinctive(title: str) -> bool:
    """Whether a title is long enough to identify a work. "Technical Report" is not."""
    return len(title.split()) + sum(map(is_han, title)) / 2 >= 4


def short_name(title: str) -> str:
    """The part before the colon, unless that is a few words of Chinese, which are a label."""
    name = re.split(r"：|: ", title, maxsplit=1)[0].strip()
    han = sum(map(is_han, name))
    name = name if name and (not han or len(name) + han > 12) else title
    # A long title reads better without its last phrase than cut off in the middle of one.
    phrase = re.match(_OPENING_PHRASE, name[:61]) if len(name) > 60 else None
    return phrase[0] if phrase else shorten(name, 60)


_COINED = re.compile(r"\W*([A-Za-z][A-Za-z0-9-]*[a-z][A-Z][A-Za-z0-9]*|[A-Z][\w-]+(?=[:：]))")
_STOCK = {"effic", "from", "langu", "large", "learn", "model", "throu", "towar", "using", "with"}


def is_untitled(title: str) -> bool:
    """Whether a title is nothing but an id or a link."""
    found = ids.scan(title)
    rest = title[: ids.label_start(title, found[0][1])] + title[found[-1][2] :] if found else title
    return not name_key(rest)


@lru_cache(4096)
def contradicts(called: str, title: str, abstract: str) -> bool:
    """Whether `called` names another paper. A translation or a few words prove nothing."""
    words, own = _stems(called), _stems(title)
    in_title = len(words & own) / len(words) if words else 0
    if (name := _COINED.match(called)) and name[1].isascii() and name[1].lower() != "arxiv":
        is_renamed = len(words) > 3 and in_title >= 0.7
        if name_key(name[1]) in name_key(title + abstract) or is_renamed:
            return False
        if re.search("[a-z][A-Z]", name[1]):
            return True
    is_english = all(char.isascii() or not char.isalpha() for char in called)
    is_paraphrase = 4 * len(words & (own | _stems(abstract))) >= 3 * len(words)
    return is_english and len(words) > 2 and in_title < 0.5 and not is_paraphrase


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall("[a-z]{4,}", fold(text))} - _STOCK - {"arxiv"}
