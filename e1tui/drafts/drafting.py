"""Which works are to be drafted, and the way of each answer through the checks into the cache."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel, TypeAdapter, ValidationError

from e1tui.drafts.checks import DroppedPart, checked
from e1tui.drafts.request import DraftSubject, subjects_of
from e1tui.errors import Failure
from e1tui.messages import in_language, later, tr
from e1tui.text.strings import one_line, shorten
from e1tui.triage.evening import Evening


class Drafted(NamedTuple):
    """What became of one work."""

    key: str
    dropped: tuple[DroppedPart, ...] = ()
    error: str = ""  # why it has no new draft
    is_cached: bool = False


class _Given(BaseModel):
    key: str
    answer: Any
    model: str = ""


def is_cached(evening: Evening, subject: DraftSubject, model: str) -> bool:
    """Whether it has a draft by this model, or one that was handed in."""
    drafts = evening.drafts.get(subject.member.candidate)
    return any(draft.is_given or draft.model == model for draft in drafts)


def keep(
    evening: Evening, subject: DraftSubject, answer: object, model: str, is_given: bool = False
) -> Drafted:
    """Check an answer, and cache what holds. Any thread may call it."""
    if not isinstance(answer, Mapping):
        raise Failure(tr("the answer is no JSON object"))
    draft, dropped = checked(answer, subject, model)
    evening.drafts.put(subject.member.candidate, draft.changed(is_given=is_given))
    return Drafted(subject.key, tuple(dropped))


def keep_given(evening: Evening, text: str) -> list[Drafted]:
    """The same for a JSON list of answers that another program has got."""
    try:
        listed = TypeAdapter(list[_Given]).validate_json(text)
    except ValidationError as error:
        message = later(
            "the answers must be a JSON list of objects with `key` and `answer`: {cause}"
        )
        raise Failure(tr(message, cause=error.errors()[0]["msg"])) from error
    results = []
    for given in listed:
        try:
            subject, *others = subjects_of(evening, given.key)
            if others:
                raise Failure(
                    tr("a bundle takes an answer for each member, as {key}", key=subject.key)
                )
            model = shorten(one_line(given.model), 80) or in_language(
                evening.doc.language, tr("unnamed")
            )
            results.append(keep(evening, subject, given.answer, model, is_given=True))
        except Failure as failure:
            results.append(Drafted(given.key, error=str(failure)))
    return results
