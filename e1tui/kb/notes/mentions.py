"""The ids and links in a line, each with the words around it that name it or only cite it."""

from __future__ import annotations

import re
from typing import NamedTuple

from e1tui.kb.notes.labels import Labels
from e1tui.text.inline import Reference, ShownText
from e1tui.text.spans import SpanKind
from e1tui.text.strings import one_line

_QUOTED = re.compile(r"(?:《([^》]+)》|[“\"]([^“”\"]+)[”\"])\W{0,3}$")
_LATIN_RUN = re.compile(r"[A-Za-z0-9][A-Za-z0-9 :+&'’.\-/²³]*$")
_JOINERS = {"a", "an", "and", "for", "in", "of", "on", "the", "to", "via", "with", "as", "is", "by"}
_CLAUSE_END = re.compile(r"[。；;，、！!|·\n]|[.,] | \+ |^[+,]")
_BRACKET_AFTER = re.compile(r"`? ?[(（]([^\d()（）·,，][^()（）·,，]{1,120})")
_SENTENCE_END = re.compile(r"(?<=[。！？])|(?<=[a-z)][.!?]) (?=[A-Z])")
_BEFORE_REFERENCE = " (（[`:：,，—-"
_REACH = 300


class NoteMention(NamedTuple):
    reference: Reference
    line: ShownText
    before: str  # the text between the reference before and this one
    link_text: str  # "" unless it has words of its own, as a title has and `PDF` has not

    @property
    def after(self) -> str:
        return self.line.text[self.reference.stop : self.reference.stop + _REACH]

    @property
    def ends_title(self) -> bool:
        """Whether it follows a title, and does not stand in the middle of a sentence."""
        is_title = len(self.before) < 200 and not any(mark in self.before for mark in "，。")
        following = self.after.lstrip(")）]>` ")[:1]
        return is_title and (not self.before.strip("[( ") or following in "—–-|·:：(（[\n")

    @property
    def sentence(self) -> ShownText:
        """The sentence that it stands in."""
        stop = self.reference.stop
        opening = _SENTENCE_END.split(self.line.text[max(0, stop - _REACH) : stop])[-1]
        return ShownText.of_plain(opening + _SENTENCE_END.split(self.after, maxsplit=1)[0])

    @property
    def name(self) -> str:
        """Its link's text, else the name just before it, else the one in brackets after it."""
        if name := self.link_text or self._set_off_before() or _last_name(self.before):
            return one_line(name)
        bracket = _BRACKET_AFTER.match(self.after)
        return one_line(bracket[1]) if bracket else ""

    def is_cited(self, labels: Labels) -> bool:
        """Whether a word such as 对比 or `unlike` introduces it."""
        clause = _CLAUSE_END.split(self.before)[-1]
        name = "" if self.link_text else self._set_off_before() or _last_name(clause)
        clause = (clause[: clause.rfind(name)] if name else clause).rstrip(" (（[:：")
        return labels.words_of("citing").ends(clause, slack=12 if clause[-40:].isascii() else 3)

    def _set_off_before(self) -> str:
        """The bold or italic text that ends just before it."""
        start = self.reference.start - len(self.before)
        stop = start + len(self.before.rstrip(_BEFORE_REFERENCE))
        for span in self.line.spans[:200]:
            is_type = span.kind not in (SpanKind.LINK, SpanKind.CODE)
            if is_type and start <= span.start < stop <= span.stop + 2 <= self.reference.start + 2:
                return self.line.text[span.start : span.stop]
        return ""


def mentions(line: ShownText, labels: Labels) -> list[NoteMention]:
    """One for each reference of `line`, in order."""
    found, done = [], 0
    for reference in line.references:
        text = line.text[reference.start : reference.stop] if reference.link else ""
        before = line.text[max(done, reference.start - _REACH) : reference.start]
        found.append(NoteMention(reference, line, before, text if labels.is_worded(text) else ""))
        done = reference.stop
    return found


def _last_name(before: str) -> str:
    """The name that a text ends in: what is quoted, or the last words with a capital or a digit."""
    before = before.rstrip(_BEFORE_REFERENCE)
    if quoted := _QUOTED.search(before):
        return quoted[1] or quoted[2]
    clause = _CLAUSE_END.split(before)[-1]
    run = _LATIN_RUN.search(clause[-160:])
    words = run[0].split() if run else []
    start = len(words)
    for at in reversed(range(len(words))):
        if not words[at].islower() or any(map(str.isdigit, words[at])):
            start = at
        elif words[at] not in _JOINERS or start == len(words):
            break
    # In Chinese prose any English word stands out as a name.
    name = " ".join(words[0 if len(words) == 1 and not clause.isascii() else start :])
    return name if any(map(str.isalpha, name)) else ""
