"""The commands that write the brief, the patch and the living doc."""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path
from typing import get_args

from e1tui.app.editor import edit_text
from e1tui.brief import export as exporting
from e1tui.brief.model import schema
from e1tui.cli.describe import ROLE_COLOURS
from e1tui.cli.options import open_evening, warn_of_problems
from e1tui.cli.parser import Argument, Options, command
from e1tui.cli.printing import emit, say, tell, warn
from e1tui.errors import Failure
from e1tui.messages import later, tr
from e1tui.patch.additions import obstacles_of
from e1tui.patch.apply import earlier_patches
from e1tui.patch.review import Proposal, Review, apply_tonight
from e1tui.text.strings import narrow

_QUESTION = later("Take it? [y]es, [n]o, [e]dit, [l]ine, [a]ll, [u]ndo, [q]uit: ")


@command(
    Argument("--out DIR", "another folder for both files", convert=Path),
    Argument("--force", "overwrite a brief that was edited by hand"),
    Argument("--format F", "of the brief (default: md)", choices=get_args(exporting.Format)),
    Argument("--template NAME", "standard, relay, or a file's path from the root"),
    Argument("--bump", "also raise the doc's version, and add to its change log"),
    Argument("--schema", "only print the JSON Schema of --format json"),
)
def export(options: Options) -> None:
    """Write the brief and the patch to inbox/<curator>/; with --doc, beside the doc.

    The living doc is not touched: `e1tui apply`, `git apply` or `patch -p1` does that.

    examples:
      e1tui export --topic inference
      e1tui export --bump --template relay
      e1tui export --format html --out ~/public
    """
    if options.schema:
        emit(schema())
        return
    evening = open_evening(options)
    written = exporting.export(
        evening, options.out, options.force, options.format or "md", options.template, options.bump
    )
    warn_of_problems(evening)
    if written.patch and (cause := exporting.obstacle(evening)):
        warn(cause)
    tally = evening.tally
    least, most = tally.target
    if not least <= tally.increments <= most:
        message = later("the target is {least}-{most} increments, and the brief has {count}")
        warn(tr(message, least=least, most=most, count=tally.increments))
    for cause in obstacles_of(evening):
        warn(cause)
    if options.json:
        emit({"brief": written.brief, "patch": written.patch})
    else:
        patch = written.patch or tr("none: the doc has nothing to gain")
        say((tr("brief") + "  ", "muted"), written.brief)
        say((tr("patch") + "  ", "muted"), patch)


@command(
    Argument("--all", "take all that is waiting"),
    Argument(
        "--without KEY...",
        "the same, but for these candidates or flags",
        action="extend",
        nargs="+",
    ),
    Argument("--bump", "with those: also raise the doc's version, and add to its change log"),
)
def apply(options: Options) -> None:
    """Put tonight's exported patch into the living doc, whole or not at all.

    It fails if the doc or the decisions have changed since the export. With --all or --without, it
    does what `e1tui review` does: it takes the waiting entries of all evenings and curators,
    exported or not. What is left out stays waiting, and no brief changes.

    examples:
      e1tui export && e1tui apply
      e1tui apply --without 2609.04490 F3
    """
    evening = open_evening(options, defer_hints=True)
    exported = evening.state.exported
    result: dict[str, object] = {"doc": evening.doc.path, "patch": exported and exported.patch}
    session: Review | None
    if options.all or options.without:
        session = Review(evening, options.bump)
        session.leave_named(options.without)
        session.take(len(session.waiting))
        message, warnings = session.finish(), session.obstacles
    elif options.bump:
        raise Failure(tr("--bump goes with --all or --without; for a patch, `e1tui export --bump`"))
    else:
        message, warnings, session = apply_tonight(evening)
        warnings.append(earlier_patches(evening))
    if session:
        result["taken"] = [request.key for request in session.taken]
        result["left"] = [request.key for request in session.left]
    for warning in filter(None, warnings):
        warn(warning)
    tell(message, result, options.json)


@command(
    Argument("--list", "only show what is waiting"),
    Argument("--bump", "also raise the doc's version, and add to its change log"),
)
def review(options: Options) -> None:
    """Go through all that waits for the living doc, of any evening or curator, like `git add -p`.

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
    session = Review(open_evening(options, defer_hints=True), options.bump)
    for obstacle in session.obstacles:
        warn(obstacle)
    if options.json:
        emit([_json(session.proposal(request)) for request in session.waiting])
        return
    try:
        while session.waiting:
            _show(session.proposal(session.waiting[0]), *session.progress)
            if options.list:
                session.leave()
            elif not _ask(session):
                break
    finally:
        say()
        say(session.finish())


def _ask(session: Review) -> bool:
    """Ask until an answer has been carried out. False if it was to quit."""
    answers = {
        "y": session.take,
        "n": session.leave,
        "e": lambda: edit_text(session.editable(), session.edit),
        "l": lambda: edit_text(session.editable(True), partial(session.edit, whole_line=True)),
        "a": lambda: session.take(len(session.waiting)),
        "u": session.back,
    }
    while True:
        print(tr(_QUESTION), end="", flush=True)
        answer = narrow(sys.stdin.readline() or "q").strip().lower()
        if answer in ("q", "quit"):
            return False
        if answer not in (*answers, "yes", "no", "edit", "line", "all", "undo"):
            say(tr(review.about).split("\n\n")[1])
            continue
        try:
            answers[answer[0]]()
        except Failure as failure:
            warn(str(failure))
        else:
            return True


def _show(proposal: Proposal, number: int, count: int) -> None:
    say()
    say((f"({number}/{count}) ", "muted"), (proposal.request.title, "strong"))
    say((proposal.summary, "warn"))
    for sign, runs in proposal.lines:
        style = {"+": "good", "-": "bad"}.get(sign, "")
        say((sign and f"{sign} ", style), *((text, ROLE_COLOURS[role]) for text, role in runs))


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
