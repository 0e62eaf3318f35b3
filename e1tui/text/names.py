"""What works are called: coined names, titles and their parts.

A lookup imports this, so patterns are left to `re`'s cache to compile when first needed.
"""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import pairwise

from e1tui.text import ids
from e1tui.text.strings import cut_at, fold, is_han, name_key, shorten

# A word that no dictionary has: LMCache, vLLM, SAC, H2O, EAGLE-3.
COINED = r"[A-Za-z][a-z]{0,30}+-?[A-Z0-9][A-Za-z0-9-]{0,40}"
_SUBTITLE_MARK = r"：|——| [—–-] |:(?![0-9/])"  # not the colon of a ratio or a link
_OPENING_PHRASE = (
    r".{20,59}[?？]|.{20,}?(?= (?:with|via|through|using|under|by) )"
    r"|.{24,}(?= (?:for|in|on) |[，；])"
)

_FIRST_WORD = r"\W*([A-Za-z][A-Za-z0-9-]*)([:：]?)"
# The first five letters of words that any title may have.
_STOCK = {"effic", "from", "langu", "large", "learn", "model", "throu", "towar", "using", "with"}


def is_coined(word: str) -> bool:
    return re.fullmatch(COINED, word) is not None


def key_of(name: str) -> str:
    """What all spellings of a name have in common. A name of symbols alone keeps them."""
    return name_key(name) or "".join(fold(name).split())


def split_title(title: str) -> tuple[str, str]:
    """The name before a title's colon or dash, and the subtitle after it."""
    name, *subtitle = re.split(_SUBTITLE_MARK, title, maxsplit=1)
    return name.strip(), "".join(subtitle).strip()


def same_title(title: str, other: str) -> bool:
    """Equal, or the same name with a subtitle that one of them lacks or has translated."""
    if name_key(title) == name_key(other):
        return bool(name_key(title))
    (name, rest), (other_name, other_rest) = split_title(title), split_title(other)
    if not name_key(name) or name_key(name) != name_key(other_name):
        return False
    return not rest or not other_rest or any(map(is_han, rest)) != any(map(is_han, other_rest))


def is_distinctive(title: str) -> bool:
    """Whether a title is long enough to identify a work. "Technical Report" is not."""
    return len(title.split()) + sum(map(is_han, title)) / 2 >= 4


def short_name(title: str) -> str:
    """The part before the colon, unless that is a few words of Chinese, which are a label."""
    name = cut_at(title, ("：", ": ")).strip()
    han = sum(map(is_han, name))
    name = name if name and (not han or len(name) + han > 12) else title
    # A long title reads better without its last phrase than cut off in the middle of one.
    phrase = re.match(_OPENING_PHRASE, name[:61]) if len(name) > 60 else None
    return phrase[0] if phrase else shorten(name, 60)


def is_untitled(title: str) -> bool:
    """Whether a title is nothing but an id or a link."""
    places = ids.scan(title)
    if places:
        title = title[: ids.label_start(title, places[0][1])] + title[places[-1][2] :]
    return not name_key(title)


@lru_cache(4096)
def contradicts(called: str, title: str, abstract: str) -> bool:
    """Whether `called` names another paper. A translation or a few words prove nothing."""
    words, title_words = _stems(called), _stems(title)
    in_title = len(words & title_words) / len(words) if words else 0
    first = re.match(_FIRST_WORD, called)
    if first and first[1].lower() != "arxiv":
        name, colon = first.groups()
        # An acronym or `LLM-based` is coined too, but may open the title of any paper.
        is_sure = any(left.islower() and right.isupper() for left, right in pairwise(name))
        is_renamed = len(words) > 3 and in_title >= 0.7
        if is_sure or (colon and name[0].isupper()):
            if is_renamed or name_key(name) in name_key(title + abstract):
                return False
            if is_sure:
                return True
    is_english = all(char.isascii() or not char.isalpha() for char in called)
    is_paraphrase = 4 * len(words & (title_words | _stems(abstract))) >= 3 * len(words)
    return is_english and len(words) > 2 and in_title < 0.5 and not is_paraphrase


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall("[a-z]{4,}", fold(text))} - _STOCK - {"arxiv"}
