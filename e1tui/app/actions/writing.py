"""Previewing, writing, reviewing and applying. Imports are late, so that keys work sooner."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import get_args

from e1tui.app.controller import AppController
from e1tui.errors import Failure
from e1tui.kb.living.doc import split_lines
from e1tui.messages import later, tr
from e1tui.widgets.dialog import Confirm, Pause
from e1tui.widgets.form import ChoiceField, EntryField, Form, TextField, yes_or_no
from e1tui.widgets.lines import fill
from e1tui.widgets.reader import GAP, Page, Paragraph, Reader, diff_page, page_of, paragraph_of
from e1tui.widgets.rendering import rendered


def preview(controller: AppController) -> None:
    """Preview the brief and the patch, and check the brief."""
    from e1tui.brief.export import draft
    from e1tui.patch.diff import by_words

    drafted = draft(controller.evening, **controller.export_options)
    lines = split_lines(drafted.markdown)
    patch = page_of(
        tr("Patch: none"), [paragraph_of(tr("The living doc would not change."), "muted")]
    )
    if drafted.diff:
        patch = diff_page(tr("Patch"), by_words(controller.evening.doc, drafted.changes.data))
    brief = Page(tr("Brief"), len(lines), partial(rendered, lines))
    actions = {"write": later("write"), "write_as": later("write as")}
    reader = Reader(drafted.name, [brief, patch, page_of(tr("Checking…"), [])], "preview", actions)
    controller.open(reader)
    controller.terminal.in_background(
        lambda: _check_page(controller, drafted.markdown, drafted.name, lines),
        lambda page: reader.replace_pages([brief, patch, page]),
    )


def _check_page(controller: AppController, text: str, name: str, lines: Sequence[str]) -> Page:
    from e1tui.check import check_brief

    try:
        findings = check_brief(text, name, controller.evening.kb, topic=controller.evening.topic)
    except (Failure, OSError) as failure:
        return page_of(tr("Not checked"), [paragraph_of(str(failure), "warn")])
    paragraphs: list[Paragraph] = []
    for finding in findings:
        colour = "bad" if finding.severity == "error" else "warn"
        told = [(f"{finding.rule}: ", "strong"), (finding.message, "")]
        severity = tr("error") if finding.severity == "error" else tr("warning")
        paragraphs.append((fill([(severity, colour)], 8), told))
        for number in finding.lines[:3]:
            line = "".join(lines[number - 1 : number])
            paragraphs.append(([(f"{number:>7} │ ", "edge")], [(line, "muted")]))
        paragraphs.append(GAP)
    errors = sum(finding.severity == "error" for finding in findings)
    counts = [tr("{count:error|errors}", count=errors)] if errors else []
    if warnings := len(findings) - errors:
        counts.append(tr("{count:warning|warnings}", count=warnings))
    name = tr("Check: {counts}", counts=tr(", ").join(counts)) if counts else tr("Check: clean")
    clean = [paragraph_of(tr("Nothing is wrong with this brief."), "good")]
    page = page_of(name, paragraphs or clean)
    page.colour = "bad" if errors else "warn" if findings else "good"
    return page


def write(controller: AppController) -> None:
    """Write the brief and the patch."""
    from e1tui.brief.export import HandEdited

    try:
        _export(controller, force=False)
    except HandEdited as edited:
        question = tr(
            "{path} was edited or written by hand. Overwrite it, and lose those edits?",
            path=edited.path,
        )
        controller.open(
            Confirm(tr("Edited by hand"), question, lambda: _export(controller, force=True))
        )


def _export(controller: AppController, force: bool) -> None:
    from e1tui.brief.export import export

    files = export(controller.evening, force=force, **controller.export_options)
    told = tr("Wrote {brief}; no patch.", brief=files.brief)
    if files.patch:
        key = controller.key("apply")
        told = tr("Wrote {brief} and its patch. {key} applies it.", brief=files.brief, key=key)
    controller.tell(told, "good", in_full=True)


def write_as(controller: AppController) -> None:
    """Write with another format, template or a version bump."""
    from e1tui.brief.export import Format
    from e1tui.brief.render import TEMPLATES

    templates = tuple(dict.fromkeys((*TEMPLATES, controller.evening.kb.settings.brief.template)))
    options = controller.export_options
    fields = {
        later("format"): ChoiceField(options["format"], get_args(Format)),
        later("template"): ChoiceField(options["template"], templates),
        later("bump"): yes_or_no(options["bump"], tr("raise the doc's version")),
    }

    def save(format: str, template: str, bump: str) -> None:
        options.update(format=format, template=template, bump=bump == "yes")
        write(controller)

    controller.open(Form(tr("Write as"), fields, save, later("write")))


def remark(controller: AppController) -> None:
    """Add your own assessment of the evening to the brief."""

    def save(text: str) -> None:
        controller.evening.remark(text)
        controller.tell(tr("Saved your assessment." if text else "Removed your assessment."))

    field = TextField(controller.evening.state.remark, tr("Tab adds a line"), is_list=True)
    controller.open(Form(tr("Your assessment"), {later("remark"): field}, save))


def apply(controller: AppController) -> None:
    """Put the written patch into the living doc, after a question."""
    from e1tui.patch.review import apply_tonight

    evening = controller.evening
    if evening.state.exported is None:
        raise Failure(tr("there is no patch yet; {key} writes it", key=controller.key("write")))

    def agreed() -> None:
        message, warnings, _ = apply_tonight(evening)
        controller.tell(" · ".join([message, *warnings]), "good", in_full=True)

    question = tr(
        "Change {path} by tonight's patch? Undo does not take that back.", path=evening.doc.path
    )
    controller.open(Confirm(tr("Apply the patch"), question, agreed))


def review(controller: AppController) -> None:
    """Review the waiting entries of all evenings: take, leave or edit each."""
    from e1tui.patch.review import Review
    from e1tui.widgets.review import ReviewDialog

    session = Review(controller.evening, controller.export_options["bump"])

    def edit(whole_line: bool) -> None:
        fields = {"entry": EntryField(session.editable(whole_line))}
        save = partial(session.edit, whole_line=whole_line)
        controller.open(Form(tr("Edit the entry"), fields, save))

    def finish() -> None:
        results = (session.finish(), *session.obstacles)
        sentences = (tr("{sentence}.", sentence=result) for result in results)
        controller.tell(" ".join(sentences), "good" if session.taken else "", in_full=True)

    if session.waiting:
        controller.open(ReviewDialog(session, edit, finish))
    else:
        finish()
        controller.open(Pause())
