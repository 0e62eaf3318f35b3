"""Text made safe to show, and text made fit to compare.

A lookup imports this, so it uses only the cheapest parts of the standard library.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

_NARROW = {"\u3000": " ", "’": "'"}


@cache
def _replacements() -> dict[int, str | None]:
    return {
        **{code: chr(0x2400 + code) for code in range(0x20) if code != 0x0A},
        **dict.fromkeys([*range(0x7F, 0xA0), *range(0xD800, 0xE000)], "\ufffd"),
        **dict.fromkeys([0x09, 0x0B, 0x0C, 0x85, 0x2028, 0x2029], " "),
        # Direction overrides can make a line read as something it is not.
        **dict.fromkeys([0x0D, 0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]),
    }


def safe(text: str) -> str:
    """`text` with nothing in it that a terminal would obey. Newlines stay."""
    if text.replace("\n", "").isprintable():
        return text
    try:
        # Under an ASCII locale, arguments and file names in UTF-8 arrive as escaped bytes.
        return text.encode(errors="surrogateescape").decode().translate(_replacements())
    except UnicodeError:
        return text.translate(_replacements())


def one_line(text: str) -> str:
    """`text`, safe, with every run of white space as one blank."""
    return " ".join(safe(text).split())


def shorten(text: str, length: int) -> str:
    """`text` in at most `length` characters, with an ellipsis where it was cut."""
    if len(text) <= length:
        return text
    cut = length - 1
    # Half a number or an identifier would read as another one.
    start = cut
    while start > 0 and text[start - 1 : start + 1].isascii() and not text[start - 1].isspace():
        start -= 1
    return text[: start if start > cut // 2 else cut].rstrip() + "…"


def cut_at(text: str, marks: Iterable[str]) -> str:
    """What stands before the first of some marks, or all of `text` if it has none of them."""
    for mark in marks:
        text = text.partition(mark)[0]
    return text


def without(text: str, stretches: Iterable[tuple[int, int]], gap: str = "") -> str:
    """`text` with `gap` for each of these stretches, which are in order."""
    kept, done = [], 0
    for start, stop in stretches:
        kept.append(text[done:start])
        done = max(done, stop)
    return gap.join([*kept, text[done:]])


def labelled(label: str, text: str) -> str:
    """`label: text`, with the colon of their language; or the one of them that is not empty."""
    if not (label and text):
        return label or text
    label = label.rstrip(":： ")
    return label + ("：" if any(map(is_han, label + text[:40])) else ": ") + text


def narrow(text: str, keep: str = "") -> str:
    """`text` with ASCII for its full-width forms but those in `keep`. Positions stay, as does ①."""
    # On Chinese text, a few replacements are many times faster than `str.translate`.
    done = 0
    while not text.isascii() and (match := _wide().search(text, done)):
        wide, done = match[0], match.end()
        if wide not in keep:
            text = text.replace(wide, _NARROW.get(wide) or chr(ord(wide) - 0xFEE0))
    return text


@cache
def _wide() -> re.Pattern[str]:
    return re.compile("[！-～\u3000’]")


@lru_cache(maxsize=512)  # each line of a note is tried on several word lists
def lowered(text: str) -> str:
    """Narrow and in lower case, at its own length. A pattern that ignores case is much slower."""
    return narrow(text).replace("İ", "I").lower()  # İ alone has a longer lower case


def fold(text: str) -> str:
    """`text` without differences of width or case. For comparing only: ① becomes 1."""
    return unicodedata.normalize("NFKC", text).casefold()


def name_key(text: str) -> str:
    """The letters and digits of a title or name: equal keys mean the same name."""
    key = fold(text).replace(" ", "")
    return key if key.isalnum() else re.sub(r"[^\w+#]+", "", key).replace("_", "")


def is_han(char: str) -> bool:
    return "\u3400" <= char <= "\u9fff" or "\uf900" <= char <= "\ufaff"


def has_alnum(text: str) -> bool:
    """Whether a text has a letter or a digit, of any script."""
    return any(map(str.isalnum, text))


def width(text: str) -> int:
    """The columns that a text takes: two for a wide character, and none for a combining one."""
    if text.isascii():
        return len(text)
    columns = 0
    for char in text:
        if not unicodedata.combining(char):
            columns += 2 if unicodedata.east_asian_width(char) in "WF" else 1
    return columns


def padded(text: str, columns: int) -> str:
    """`text` with blanks after it, to fill a column."""
    return text + " " * (columns - width(text))


def without_stray_bracket(text: str) -> str:
    """A text that was cut out of a bracket, without the end of that bracket."""
    is_stray = sum(map(text.count, ")）")) > sum(map(text.count, "(（"))
    return text.rstrip(".。").removesuffix(")").removesuffix("）") if is_stray else text
