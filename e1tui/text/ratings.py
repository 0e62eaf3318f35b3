"""Stars, grades, votes and rating caps, as people write them."""

from __future__ import annotations

import re
from collections.abc import Iterable

from e1tui.text import lists
from e1tui.text.strings import cut_at, fold
from e1tui.text.words import WordList

STAR = r"(?:[⭐★🌟]\ufe0f?)"
_OF_FIVE = r" ?(?:颗?星|stars?|/ ?5)"  # after a number
# A rating where the words around it say that it is one, so that one star is a rating too.
DRAWN = rf"{STAR} ?[1-5](?![0-9])|{STAR}{{1,10}}"
STATED = rf"{DRAWN}|[1-5](?:{_OF_FIVE}| ?{STAR})"

_STARS = re.compile(rf"((?:{STAR} ?)+)(?:(?<! )[x×]?([1-5])(?:/5)?(?![\d.,k])|(☆))?")
_SCORE = re.compile(r"(?<![\d.])(\d{1,3}(?:\.\d+)?) ?/ ?(5|10|100)(?![\d/])")
_IN_WORDS = re.compile(rf"([1-5一两二三四五])(?:\.0)?(?:{_OF_FIVE}| ?分|\W*$|[，。；;,)）])")

_DEGREE = r"\W*?(?:[较极很]|very )?"
_LEVEL = re.compile(
    rf"(?P<high>{_DEGREE}(?:中-?高|medium.high|高|high|🟢))"
    rf"|(?P<medium>{_DEGREE}(?:中|medium|moderate|🟡))|(?P<low>{_DEGREE}(?:低|low|🔴))"
)
_LEVELS = {"high": 4, "medium": 3, "low": 2}
_COUNT = r"\d[\d,]{0,8}(?:\.\dk|k)?"
_VOTE_SIGN = re.compile(r"[▲△👍⬆🔺票赞]|ote|OTE|ikes|IKES")  # much quicker to look for
_VOTES = re.compile(
    rf"(?<![\w.,])(?P<before>{_COUNT}) ?(?:[▲△👍⬆🔺]\ufe0f?|票|赞|(?i:(?:up)?votes?|likes)\b)"
    rf"|(?:[▲△👍⬆🔺]\ufe0f?|\b(?i:(?:up)?votes):?) ?(?P<after>{_COUNT})(?![\d.%])"
)


def value(rating: str) -> int:
    """The number of stars in a match of `STATED`."""
    digit = next(filter(str.isdecimal, rating), None)
    return int(digit) if digit else sum(map(rating.count, "⭐★🌟"))


def stars(text: str) -> int | None:
    """A rating drawn as `⭐⭐⭐`, `⭐4` or `⭐ 8/10`. One star alone, as in `⭐ 12.3k`, is none."""
    match = _STARS.search(text)
    if not match:
        return None
    drawn = value(match[1])
    if drawn > 1 or match[3]:
        return drawn if drawn <= 5 else None
    return _score(text[match.end(1) :][:12]) or (int(match[2]) if match[2] else None)


def _score(text: str) -> int | None:
    """A mark such as `8/10`, on the scale 1-5."""
    match = _SCORE.search(text)
    return max(1, min(5, int(float(match[1]) * 5 / int(match[2]) + 0.5))) if match else None


def _in_words(text: str) -> int | None:
    """`3`, `三星` or `2 stars`."""
    match = _IN_WORDS.match(text)
    return lists.number_of(match[1].replace("两", "二")) if match else None


def grade(value: str) -> int | None:
    """A field's value on the scale 1-5: stars, `8/10`, a digit, a coloured light, 高, 中 or 低."""
    opening = cut_at(fold(value[:200]), "(,;—").strip()
    if number := stars(opening) or _score(opening) or _in_words(opening):
        return number
    if level := _LEVEL.match(opening):
        return _LEVELS[str(level.lastgroup)]
    return 1 if _STARS.fullmatch(opening) else None


def cap(line: str, labels: WordList) -> int | None:
    """The cap that a line states, as in `评级上限 ⭐⭐⭐` or `capped at 3 stars`."""
    label = labels.search(line)
    after = line[label.end() : label.end() + 24].lstrip(":： =为").lower() if label else ""
    return _in_words(after) or stars(after[:16])


def exceeded_cap(rating: int, caps: Iterable[int | None]) -> int | None:
    """The cap that a rating is above, if any. Of several, the highest holds."""
    highest = max(filter(None, caps), default=None)
    return highest if highest and rating > highest else None


def find(text: str) -> list[re.Match[str]]:
    """The stars and the votes in `text`, each with its figure."""
    drawn = list(re.finditer(r"[⭐★☆🌟][⭐★☆🌟\ufe0f]*(?: ?\d[\d.,k/]*)?", text))
    return drawn + list(_VOTES.finditer(text)) if _VOTE_SIGN.search(text) else drawn


def votes(text: str) -> int | None:
    """The votes in `164▲`, `⬆️ 8` or `12 upvotes`."""
    match = _VOTE_SIGN.search(text) and _VOTES.search(text[:2000])
    return count(match["before"] or match["after"]) if match else None


def count(text: str) -> int | None:
    """The first number in `text`, such as `1,200` or `1.2k`."""
    match = re.search(_COUNT, fold(text[:200]))
    if not match:
        return None
    digits = match[0].replace(",", "")
    return round(float(digits[:-1]) * 1000) if digits.endswith("k") else int(digits)
