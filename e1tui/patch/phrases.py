"""An entry's name, and the words that may stand beside it: a whole phrase, or none."""

from __future__ import annotations

import re
from collections.abc import Iterable

from e1tui.kb.living.names import NameFinder
from e1tui.patch.model import Addition
from e1tui.text import ids
from e1tui.text.names import COINED, split_title
from e1tui.text.sentences import sentences_of
from e1tui.text.strings import name_key, one_line, width
from e1tui.text.words import Words, word_list

_LONGEST = 120  # columns of a phrase that is offered
_REMARK = re.compile(r" ?[(（][^()（）]*[)）]")

_NAME_AT_END = re.compile(r"[(（]([A-Z][a-z]+[A-Z][A-Za-z]*)[)）]$")  # Memory as State (MemYard)
_LABELLED = re.compile(r"^[^，。,.]{1,24}[:：](?!\d|/)|[:：]$")


def name_of(addition: Addition, words: Words) -> str:
    """What a link calls the work: the name before a title's colon, or else a whole title."""
    work = addition.work
    titles = work.titles if work.identifiers and not addition.is_titled else [work.title]
    names = [name for title in titles if name_key(name := _split(title, words)[0])]
    if work.identifiers:  # which find it again under any name
        names += (name for title in titles for name in _NAME_AT_END.findall(title))
    coined = (name for name in names if re.fullmatch(COINED, name))
    return next(coined, "") or min(names, key=width, default=one_line(work.title))


def _split(title: str, words: Words) -> tuple[str, str]:
    """A title's name and its subtitle. A label such as `精读：` or a site's name is neither."""
    title = re.split(r" \| |｜", _REMARK.sub("", one_line(title)))[0].strip()
    name, subtitle = split_title(title)
    if subtitle and not NameFinder(words).key(name):
        return _split(subtitle, words) if name.count(" ") < 1 else (title, "")
    is_whole = (
        not any(
            name.count(opening) != name.count(closing)
            for opening, closing in ("“”", "《》", "「」")
        )
        and name.count('"') % 2 == 0
    )
    # A few words of Chinese before a colon are a rubric, and no name.
    is_rubric = not re.search("[A-Za-z]", name) and len(name) < 6
    return (name, subtitle) if is_whole and not is_rubric else (title, "")


def unasked(addition: Addition, words: Words) -> list[str]:
    """The phrases that surely describe the work, the best first."""
    name = name_of(addition, words)
    sentences = (*sentences_of(addition.summary), *addition.points)
    about_it = [text for text in sentences if re.match(rf"{re.escape(name)}(?![A-Za-z0-9-])", text)]
    quoted = [text for text in about_it if _stands_alone(text, words)]
    # In a summary, "we" are the work's own authors.
    if _stands_alone(re.sub(r"(?i)\b(?:we|our)\b", "X", addition.summary), words):
        quoted.insert(0, addition.summary)
    return _distinct([addition.gist * addition.is_gist_set, *quoted])


def subtitles(addition: Addition, words: Words) -> list[str]:
    name = name_key(name_of(addition, words))
    parts = (_split(title, words) for title in addition.work.titles)
    return _distinct(
        rest for head, rest in parts if name_key(head) == name and _stands_alone(rest, words)
    )


def on_offer(addition: Addition, words: Words) -> list[str]:
    """All that the curator can choose from by key."""
    points = (text for text in addition.points if _stands_alone(text, words))
    phrases = _distinct([*subtitles(addition, words), *unasked(addition, words), *points])
    return [phrase for phrase in phrases if width(phrase) <= _LONGEST]


def _stands_alone(text: str, words: Words) -> bool:
    """Whether a text has no label, no id, no 我 and no first word that points back."""
    opening = word_list(words["pointing_back"], words["this_work"]).match(text)
    points_back = opening and not word_list(words["this_work"]).fullmatch(opening[0])
    is_cut = text.endswith(("…", "..."))
    return not (
        points_back
        or is_cut
        or _LABELLED.search(text)
        or ids.scan(text, front_pages=True)
        or word_list(words["first_person"]).search(text)
    )


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(
        dict.fromkeys(filter(None, (one_line(text).rstrip("。.；;，, ") for text in texts)))
    )
