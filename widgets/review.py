"""One waiting entry at a time, in its place in the doc."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from e1tui.messages import later, tr
from e1tui.patch.review import Proposal, Review
from e1tui.widgets.dialog import KeyPress
from e1tui.widgets.lines import Line
from e1tui.widgets.reader import GAP, Reader, changed_line, page_of, paragraph_of

_ANSWERS = (
    ("y", later("take")),
    ("n", later("leave")),
    ("e", later("edit")),
    ("l", later("line")),
    ("a", later("take all")),
    ("u", later("undo")),
)


class ReviewDialog(Reader):
    """It stays open after the last answer, so that this can be undone, and so that a key too
    many is no verdict on the queue."""

    def __init__(
        self, review: Review, edit: Callable[[bool], None], finish: Callable[[], None]
    ) -> None:
        super().__init__(tr("Review"), [], "review")
        self._review, self._edit, self._finish = review, edit, finish
        self._proposal: Proposal | None = None
        self._follow()

    def press(self, press: KeyPress) -> None:
        review = self._review
        self._follow()
        if press.key == "u":
            review.back()
        elif self._proposal and press.key in ("y", "a"):
            review.take(1 if press.key == "y" else len(review.waiting))
        elif self._proposal and press.key == "n":
            review.leave()
        elif self._proposal and press.key in ("e", "l"):
            self._edit(press.key == "l")
        else:
            super().press(press)
        self._follow()

    def cancel(self) -> None:
        super().cancel()
        self._finish()

    def draw(self, width: int, height: int) -> Iterator[Line]:
        self._follow()
        return super().draw(width, height)

    def _follow(self) -> None:
        """Show the request that is next, unless it is shown already."""
        review, shown = self._review, self._proposal
        if not review.waiting:
            counts = tr(
                "Taken: {taken}. Left waiting: {left}.",
                taken=len(review.taken),
                left=len(review.left),
            )
            self.replace_pages([page_of(tr("That was all"), [paragraph_of(counts)])])
            self._proposal, self.closed_by = None, ("quit", "review", "open")
            self.tips = (("u", later("undo")), ("escape", later("done")))
        elif not shown or shown.request is not review.waiting[0]:
            proposal = self._proposal = review.proposal(review.waiting[0])
            head = paragraph_of(proposal.request.title, "strong"), paragraph_of(proposal.summary)
            number, count = review.progress
            paragraphs = [*head, GAP, *map(changed_line, proposal.lines)]
            position = tr("{number} of {count}", number=number, count=count)
            self.replace_pages([page_of(position, paragraphs)])
            self.closed_by = ("quit", "review")
            self.tips = (*_ANSWERS, ("↑↓", later("scroll")), ("escape", later("done")))
