"""Go through all that waits for the living doc, of all evenings and curators, as `git add -p` does.

y  take it: the doc is written at once
n  leave it waiting
e  edit its text in $EDITOR
l  edit the whole line that holds it
a  take it and all the rest
u  take back the last answer
q  leave it and all the rest

No decision and no brief changes. With --list or --json, it only lists what is waiting.

examples:
  e1tui review --topic inference
  e1tui review --bump
  e1tui review --json
"""

import sys
from functools import partial

from e1tui.app.editor import edit_text
from e1tui.cli.arguments import Argument, Options
from e1tui.cli.options import open_evening
from e1tui.cli.parser import about
from e1tui.cli.printing import emit, say, warn
from e1tui.errors import Failure
from e1tui.messages import later, tr
from e1tui.patch.review import Proposal, Review
from e1tui.patch.words import STYLES
from e1tui.text.strings import narrow

ARGUMENTS = (
    Argument("--list", "only show what is waiting"),
    Argument("--bump", "also raise the doc's version, and add to its change log"),
)

_QUESTION = later("Take it? [y]es, [n]o, [e]dit, [l]ine, [a]ll, [u]ndo, [q]uit: ")


def run(options: Options) -> int:
    review = Review(open_evening(options, defer_hints=True), options.bump)
    for obstacle in review.obstacles:
        warn(obstacle)
    if options.json:
        emit([_json(review.proposal(request)) for request in review.waiting])
        return 0
    try:
        while review.waiting:
            _show(review.proposal(review.waiting[0]), *review.progress)
            if options.list:
                review.leave()
            elif not _ask(review):
                break
    finally:
        say()
        say(review.finish())
    return 0


def _ask(review: Review) -> bool:
    """Ask until an answer has been carried out; say whether to go on."""
    answers = {
        "y": review.take,
        "n": review.leave,
        "e": lambda: edit_text(review.editable(), review.edit),
        "l": lambda: edit_text(review.editable(True), partial(review.edit, whole_line=True)),
        "a": lambda: review.take(len(review.waiting)),
        "u": review.back,
    }
    while True:
        print(tr(_QUESTION), end="", flush=True)
        answer = narrow(sys.stdin.readline() or "q").strip().lower()
        if answer in ("q", "quit"):
            return False
        if answer not in (*answers, "yes", "no", "edit", "line", "all", "undo"):
            say(about(str(__doc__)).split("\n\n")[1])
            continue
        try:
            answers[answer[0]]()
        except Failure as failure:
            warn(str(failure))
        else:
            return True


def _show(proposal: Proposal, number: int, count: int) -> None:
    say()
    say((f"({number}/{count}) ", "dim"), (proposal.request.title, "bold"))
    say((proposal.summary, "yellow"))
    for sign, runs in proposal.lines:
        style = {"+": "green", "-": "red"}.get(sign, "")
        say((sign and f"{sign} ", style), *((text, STYLES[role]) for text, role in runs))


def _json(proposal: Proposal) -> dict[str, object]:
    request = proposal.request
    return {
        "key": request.key,
        "title": request.title,
        "date": str(request.date),
        "curator": request.curator or None,
        "action": proposal.action,
        "place": proposal.place,
        "entry": proposal.text,
    }
