"""An increment's kind (事件级, 方法学级, 工程数据级), where one of its sources gives it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import get_args

from e1tui.kb.candidates import Candidate
from e1tui.store.shape import IncrementKind
from e1tui.text.vocabulary import Words
from e1tui.text.words import word_list

KINDS: tuple[IncrementKind, ...] = get_args(IncrementKind)


def stated_kind(candidate: Candidate, words: Words) -> IncrementKind | None:
    """The first kind that a note names or labels (类型：…); else that of a card's 形态."""
    for said in _said(candidate, words):
        for kind in KINDS:
            if word_list(words[f"kind_{kind}"]).match(said):
                return kind
    return None


def _said(candidate: Candidate, words: Words) -> Iterator[str]:
    label, name = (word_list(words[key]).pattern for key in ("kind_label", "kind_name"))
    stated = re.compile(rf"(?m)({name})|(?:^|[-*|·｜(（;；]) ?{label}\**[:：][* ]*(.{{1,30}})")
    for source in candidate.sources:
        yield from (found[1] or found[2] for found in stated.finditer(source.item.text))
    yield from (work.card.form for work in candidate.works if work.card)
