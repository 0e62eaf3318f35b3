"""What works are called: coined names, titles and their parts.

A lookup imports this, so patterns are left to `re`'s cache to compile when first needed.
"""

from __future__ import annotations

import re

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
