"""Previewing, writing and applying. Imports are late, so that the app opens sooner."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import get_args

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.kb.living.doc import split_lines
from e1tui.widgets.confirm import Confirm
from e1tui.widgets.form import Form, Question
from e1tui.widgets.lines import counted
from e1tui.widgets.reader import (
    GAP,
    Page,
    Paragraph,
    Reader,
    diff_page,
    file_page,
    page_of,
    paragraph_of,
)


def preview(controller: AppController) -> None:
    """Preview the brief and the patch, and check the brief."""
    from e1tui.brief.export import draft
    from e1tui.patch.words import by_words

    made = draft(controller.evening, **controller.export_options)
    lines = split_lines(made.markdown)
    patch = page_of("Patch: none", [paragraph_of("The living doc would not change.", "muted")])
    if made.diff:
        patch = diff_page("Patch", by_words(controller.evening.doc, made.changes.data))
    brief = file_page("Brief", lines)
    actions = {
        "write": ("write", lambda: write(controller)),
        "write_as": ("write as", lambda: write_as(controller)),
    }
    reader = Reader(made.name, [brief, patch, page_of("Checking…", [])], actions, "preview")
    controller.open(reader)
    controller.terminal.in_background(
        lambda: _check_page(controller, made.markdown, made.name, lines),
        lambda page: reader.replace_pages([brief, patch, page]),
    )


def _check_page(controller: AppController, text: str, name: str, lines: Sequence[str]) -> Page:
    from e1tui.brief.check import check_brief

    try:
        findings = check_brief(text, name, controller.evening.kb, topic=controller.evening.topic)
    except (Failure, OSError) as failure:
        return page_of("Not checked", [paragraph_of(str(failure), "warn")])
    paragraphs: list[Paragraph] = []
    for finding in findings:
        colour = "bad" if finding.severity == "error" else "warn"
        told = [(f"{finding.rule}: ", "strong"), (finding.message, "")]
        paragraphs.append(([(f"{finding.severity:<8}", colour)], told))
        for at in finding.lines[:3]:
            paragraphs.append(([(f"{at:>7} │ ", "edge")], [("".join(lines[at - 1 : at]), "muted")]))
        paragraphs.append(GAP)
    errors = sum(finding.severity == "error" for finding in findings)
    counts = {"error": errors, "warning": len(findings) - errors}
    summary = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
    clean = [paragraph_of("Nothing is wrong with this brief.", "good")]
    page = page_of(f"Check: {summary or 'clean'}", paragraphs or clean)
    page.colour = "bad" if errors else "warn" if findings else "good"
    return page


def write(controller: AppController) -> None:
    """Write the brief and the patch."""
    from e1tui.brief.export import HandEdited

    try:
        _export(controller, force=False)
    except HandEdited as edited:
        question = f"{str(edited).partition('. ')[0]}. Overwrite it, and lose those edits?"
        controller.open(
            Confirm("Edited by hand", question, lambda: _export(controller, force=True))
        )


def _export(controller: AppController, force: bool) -> None:
    from e1tui.brief.export import export

    files = export(controller.evening, force=force, **controller.export_options)
    patch = f" and its patch. {controller.key('apply')} applies it" if files.patch else "; no patch"
    controller.tell(f"Wrote {files.brief}{patch}.", "good", in_full=True)


def write_as(controller: AppController) -> None:
    """Write with another format, template or a version bump."""
    from e1tui.brief.export import Format
    from e1tui.brief.render import TEMPLATES

    templates = tuple(dict.fromkeys((*TEMPLATES, controller.evening.kb.settings.brief.template)))
    options = controller.export_options
    questions = [
        Question("format", options["format"], choices=get_args(Format)),
        Question("template", options["template"], choices=templates),
        Question.yes_or_no("bump", options["bump"], "raise the doc's version"),
    ]

    def save(values: Mapping[str, str]) -> None:
        options.update(values, bump=values["bump"] == "yes")
        write(controller)

    controller.open(Form("Write as", questions, save, "write"))


def remark(controller: AppController) -> None:
    """Add your own assessment of the evening to the brief."""

    def save(values: Mapping[str, str]) -> None:
        controller.evening.remark(values["remark"])
        controller.tell(
            "Saved your assessment." if values["remark"] else "Removed your assessment."
        )

    question = Question("remark", controller.evening.state.remark, "Tab adds a line", is_list=True)
    controller.open(Form("Your assessment", [question], save))


def apply(controller: AppController) -> None:
    """Put the written patch into the living doc, after a question."""
    from e1tui.patch.apply import apply as apply_patch

    evening = controller.evening
    if evening.state.exported is None:
        raise Failure(f"there is no patch yet; {controller.key('write')} writes it")

    def agreed() -> None:
        controller.tell(apply_patch(evening), "good", in_full=True)

    question = f"Change {evening.doc.path} by tonight's patch? Undo does not take that back."
    controller.open(Confirm("Apply the patch", question, agreed))
