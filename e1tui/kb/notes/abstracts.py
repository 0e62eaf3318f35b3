"""A long paragraph as sentences. It is done on demand, since most are never looked at."""

from __future__ import annotations

from e1tui.kb.notes.model import Quote, Says
from e1tui.text import sentences
from e1tui.text.vocabulary import WORDS
from e1tui.text.words import word_list


def by_sentence(quote: Quote) -> list[Quote]:
    """An abstract opens with background, then says what the work is, and ends with its results."""
    texts = [quote.text] if quote.cells else sentences.in_pieces(quote.text)
    kinds = [quote.says] * len(texts)
    if len(texts) > 2 and quote.says in (Says.SUMMARY, Says.TEXT):
        claims = [
            at for at, text in enumerate(texts) if word_list(WORDS["abstract_claims"]).search(text)
        ]
        for at, text in enumerate(texts if claims else ()):
            if at < claims[0]:
                kinds[at] = Says.BACKGROUND
            elif at == claims[0] or word_list(WORDS["abstract_results"]).search(text):
                kinds[at] = Says.FINDING
    return [quote._replace(text=text, says=says) for text, says in zip(texts, kinds, strict=True)]
