"""The maintainer's pass over what waits for the doc. The decisions and the briefs stay as they are.

What is taken is written at once, so each proposal is shown against the doc as it then is.
"""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.kb.living.doc import LivingDoc, parse_doc
from e1tui.messages import later, tr
from e1tui.patch import version
from e1tui.patch.additions import Request, obstacles_of, planned, receipts_of, requests_of
from e1tui.patch.amendments import entries_for
from e1tui.patch.apply import apply, conflict_in, needs_review, rewriting, write
from e1tui.patch.choosing import with_entry, with_line
from e1tui.patch.diff import ShownLine, by_words
from e1tui.patch.model import Done, Plan
from e1tui.store.events import Applied, Exported
from e1tui.text.strings import one_line
from e1tui.triage.evening import Evening

_SUMMARIES = {
    "added": later("A new entry in {place}"),
    "promoted": later("A promotion in {place}"),
    "revised": later("A revision in {place}"),
    "noted": later("A note or a cross-reference for its entry in {place}"),
    "filed": later("A new item of the ledger, {place}"),
    "closed": later("A flag or an item of the ledger is closed"),
}


@dataclass(frozen=True)
class Proposal:
    """What taking a request would do to the doc as it is."""

    request: Request
    action: str  # a key of `_SUMMARIES`
    place: str  # its section, or its number in the ledger
    text: str  # what an edit starts from; empty if there is nothing to edit
    line: str  # the old line that it goes into, as that will read
    lines: list[ShownLine]

    @property
    def summary(self) -> str:
        request, change = self.request, tr(_SUMMARIES[self.action], place=self.place)
        return " · ".join(filter(None, (change, request.curator, str(request.date), request.key)))


@dataclass(frozen=True)
class _Step:
    requests: list[Request]
    before: LivingDoc | None = None  # the doc until they were taken; None if they were left
    digest: str = ""  # of the doc afterwards
    changes: Sequence[Done] = ()


class Review:
    def __init__(self, evening: Evening, bump: bool = False) -> None:
        evening.refresh()
        self._evening, self._doc, self._bump = evening, evening.doc, bump
        self._doc.require_readable()
        self._refuse_conflict()
        self._asked = requests_of(evening)
        self.obstacles = [request.obstacle for request in self._asked if request.obstacle]
        self.waiting = [request for request in self._asked if self._is_waiting(request)]
        self._answers: list[_Step] = []

    @property
    def taken(self) -> list[Request]:
        return list(chain(*(answer.requests for answer in self._answers if answer.before)))

    @property
    def left(self) -> list[Request]:
        """What will still wait if the review ends now."""
        passed = (answer.requests for answer in self._answers if not answer.before)
        return list(chain(*passed, self.waiting))

    @property
    def progress(self) -> tuple[int, int]:
        """The number of the request that is next, and how many there are."""
        count = len(self.taken) + len(self.left)
        return count - len(self.waiting) + 1, count

    def proposal(self, request: Request) -> Proposal:
        plan = self._planned([request])
        action, place, text, home = "closed", "", "", None
        if request.note and request.note.closes:
            place = request.note.closes
        elif request.note and request.note.text:
            action = "noted"
            for entry in entries_for(self._doc, request.note)[:1]:
                home = self._doc.outline[entry.passage.section]
                place = home.heading
        if request.item:
            action, place, text = "filed", plan.ledger_numbers[0], request.item.text
        for outcome in plan.outcomes:
            action = "noted" if outcome.action == "kept" else outcome.action
            place, text, home = outcome.section.heading, outcome.entry, outcome.section
        line = "".join(outcome.new for outcome in plan.outcomes if outcome.old)
        return Proposal(request, action, place, text, line, by_words(self._doc, plan.data, home))

    def editable(self, whole_line: bool = False) -> str:
        """The text of the next request, or the line that holds it."""
        proposal = self.proposal(self.waiting[0])
        if text := (whole_line and proposal.line) or proposal.text:
            return text
        raise Failure(tr("this change has no text to edit"))

    def edit(self, text: str, whole_line: bool = False) -> None:
        """Give the next request the maintainer's own text. It is not taken yet."""
        request = self.waiting[0]
        if not text.strip():
            raise Failure(tr("an entry needs a text; to keep it out of the doc, leave it"))
        if request.item:
            request = replace(request, item=replace(request.item, text=one_line(text)))
        elif request.addition:
            template = self._evening.kb.settings.patch.entry
            typed = with_line if whole_line else with_entry
            request = replace(request, addition=typed(self._doc, request.addition, text, template))
            after = self._parsed(self._planned([request]).data)
            if planned(self._evening, after, self.waiting[:1]).outcomes[0].action == "added":
                raise Failure(tr("keep its id, its link or its title, or it would go on waiting"))
        self.waiting[0] = request

    def leave(self) -> None:
        self._answers.append(_Step([self.waiting.pop(0)]))

    def leave_named(self, names: Sequence[str]) -> None:
        """Leave the requests with these keys, ids or titles. Each name must be known."""
        for name in names:
            if not any(request.is_called(name) for request in self._asked):
                keys = ", ".join(request.key for request in self.waiting) or tr("none")
                message = later("nothing called {name!r} is waiting; the keys that are: {keys}")
                raise Failure(tr(message, name=name, keys=keys))
        self.leave_all(lambda request: any(map(request.is_called, names)))

    def leave_all(self, is_left: Callable[[Request], bool]) -> None:
        self._answers.append(_Step(list(filter(is_left, self.waiting))))
        self.waiting = [request for request in self.waiting if not is_left(request)]

    def take(self, count: int = 1) -> None:
        """Write the next requests into the doc, all or none."""
        requests = self.waiting[:count]
        if not requests:
            return
        with rewriting(self._evening) as data:
            self._follow(data)
            before, plan = self._doc, self._planned(requests)
            filing, names = {}, set[str]()
            for request in requests:
                if request.item:
                    filing[request.key] = request.item.text
                if request.addition:
                    names |= request.addition.work.aliases
            decided = self._evening.state.decisions.items()
            self._write(
                plan.data,
                receipts=receipts_of(requests, plan),
                keys=tuple(key for key, made in decided if made.candidate.aliases & names),
                ledger=dict(zip(filing, plan.ledger_numbers, strict=True)),
                wordings=filing,
            )
        self._doc = self._parsed(plan.data)
        self._answers.append(_Step(requests, before, self._doc.digest, plan.changes))
        del self.waiting[:count]
        # Two evenings may have asked for the same work.
        while self.waiting and not self._is_waiting(self.waiting[0]):
            del self.waiting[0]

    def back(self) -> None:
        """Take back the last answer, in the doc too."""
        if not self._answers:
            raise Failure(tr("there is no answer to take back"))
        last = self._answers[-1]
        if last.before:
            with rewriting(self._evening) as data:
                if files.digest(data) != last.digest:
                    message = later("{path} has changed since; take the entry out by hand")
                    raise Failure(tr(message, path=self._doc.path))
                self._doc = self._parsed(data)
                self._write(last.before.data)
            self._doc = last.before
        self.waiting[:0] = self._answers.pop().requests

    def finish(self) -> str:
        """Raise the version if that was asked for, and say how the review went."""
        taken, left, name = len(self.taken), len(self.left), self._doc.path
        if taken and (self._bump or self._was_exported_with_bump()):
            try:
                self._raise_version()
            except Failure as failure:
                message = later(
                    "took {taken} into {name}, but could not raise its version: {failure}"
                )
                raise Failure(tr(message, taken=taken, name=name, failure=failure)) from failure
        if not taken and not left:
            return tr("Nothing is waiting for {name}", name=name)
        if not taken:
            return tr("{name} is unchanged; {left} still waiting", name=name, left=left)
        return tr(
            "Took {taken} into {name}; {left} still waiting", taken=taken, name=name, left=left
        )

    def _raise_version(self) -> None:
        with rewriting(self._evening) as data:
            self._follow(data)
            changes = [change for answer in self._answers for change in answer.changes]
            before = next(answer.before for answer in self._answers if answer.before)
            self._write(version.bump(before, self._doc, dt.datetime.now(), changes)[1])

    def _was_exported_with_bump(self) -> bool:
        """Whether a patch with one of the entries would have raised the present version."""
        store, present = self._evening.store, self._doc.version
        exports = store.latest("exported", dt.date.max)
        numbers = {exports[request.date] for request in self.taken if request.date in exports}
        raised = {store.event(number, Exported).bumps for number in numbers}
        return present is not None and present.label in raised

    def _write(
        self,
        data: bytes,
        keys: tuple[str, ...] = (),
        ledger: dict[str, str] | None = None,
        **facts: Any,
    ) -> None:
        digests = {"before": self._doc.digest, "digest": files.digest(data)}
        write(self._evening, data, Applied(keys=keys, ledger=ledger or {}, **digests, **facts))

    def _follow(self, data: bytes) -> None:
        """Take in what others have written to the doc meanwhile."""
        if data != self._doc.data:
            self._doc = self._parsed(data)
        self._refuse_conflict()

    def _refuse_conflict(self) -> None:
        if conflict := conflict_in(self._doc):
            raise Failure(conflict)

    def _is_waiting(self, request: Request) -> bool:
        return self._planned([request]).data != self._doc.data

    def _planned(self, requests: Sequence[Request]) -> Plan:
        return planned(self._evening, self._doc, requests)

    def _parsed(self, data: bytes) -> LivingDoc:
        return parse_doc(data, self._doc.path, self._evening.kb.settings)


def apply_tonight(evening: Evening) -> tuple[str, list[str], Review | None]:
    """Apply the evening's patch. Gives a message, warnings, and the review if it took one."""
    evening.refresh()
    if not needs_review(evening):
        return apply(evening), obstacles_of(evening), None
    review = Review(evening)
    review.leave_all(lambda request: request.date != evening.date)
    review.take(len(review.waiting))
    return review.finish(), review.obstacles, review
