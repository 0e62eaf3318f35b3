"""The command that finds faults in briefs and living docs."""

from __future__ import annotations

import datetime as dt
import os
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path

from e1tui import limits
from e1tui.check import CheckedDoc, Finding, check_brief, check_doc
from e1tui.cli.parser import Argument, Options, command
from e1tui.cli.printing import emit, say, warn
from e1tui.cli.waiting import dates_of
from e1tui.errors import Failure
from e1tui.index.arxiv import Arxiv, ArxivPaper
from e1tui.kb import files, settings
from e1tui.kb.briefs import parse_brief
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.living.doc import parse_doc, read_doc
from e1tui.kb.location import DOCS_FOLDER, find_root, has_settings, upward
from e1tui.kb.notes.file_names import brief_topic
from e1tui.messages import later, tr
from e1tui.triage.date_and_curator import tonight

_STYLES = {later("error"): "bad", later("warning"): "warn"}


@command(Argument("FILE...", "a brief or a living doc", dest="paths"))
def check(options: Options) -> int:
    """Find faults in E1 briefs and living docs: counts, dates, ids and references.

    With --kb or --doc, a brief's claims are also checked against the living doc, notes and cards.
    The exit status is 1 if there is an error; warnings alone leave it 0.

    examples:
      e1tui check inbox/tom/2026-09-16-inference-e1prep.md
      e1tui check organized/knowledge/inference.md
      e1tui check --kb . --json inbox/*/*-e1prep.md
    """
    is_given = options.kb is not None or options.doc is not None
    named = options.kb, options.doc, options.inbox, options.online
    kb = KnowledgeBase.open(*named) if is_given else None
    today = dates_of(options)[0] or tonight()
    findings: list[Finding] = []
    failures: list[str] = []
    arxiv_at = cache(Arxiv)  # one for all briefs, so that a failure is told once
    for path in options.paths:
        # An editor can only open `file:line` as it was typed; the JSON is from the root.
        shown = _from_root(path, kb) if kb and options.json else path
        try:
            home = kb or _nearest_kb(path)
            chosen = home.settings if home else settings.Settings.model_construct()
            text = files.read_text(path, limits.DOC_BYTES)
            if checked := _as_doc(path, text, home, chosen, today):
                findings += check_doc(checked, shown, chosen.check.off)
                continue
            arxiv = arxiv_at(chosen.arxiv.url) if options.online or chosen.arxiv.online else None
            findings += check_brief(
                text,
                shown,
                kb,
                chosen.check.off,
                topic=options.topic,
                words=chosen.vocabulary,
                papers=partial(_papers, arxiv) if arxiv else None,
            )
        except Failure as failure:
            failures.append(str(failure))
    if options.json:
        emit([asdict(finding) for finding in findings])
    else:
        for finding in findings:
            _print(finding)
    for cause in dict.fromkeys(failures):
        warn(cause)
    return 2 if failures else int(any(finding.severity == "error" for finding in findings))


def _papers(arxiv: Arxiv, identifiers: list[str]) -> dict[str, ArxivPaper]:
    try:
        arxiv.ask(identifiers)
    except Failure as failure:
        warn(str(failure))
    return arxiv.known()


def _nearest_kb(path: str) -> KnowledgeBase | None:
    """The knowledge base that a file lies in, else the usual one."""
    above = (
        folder
        for folder in upward(os.path.dirname(os.path.abspath(path)))
        if has_settings(folder) or Path(folder, DOCS_FOLDER).is_dir()
    )
    try:
        root = next(above, None) or find_root(None)
    except Failure:
        return None
    return KnowledgeBase.open(root)


def _as_doc(
    path: str, text: str, kb: KnowledgeBase | None, chosen: settings.Settings, today: dt.date
) -> CheckedDoc | None:
    """The file as a living doc, if it is the knowledge base's, or has entries and is no brief."""
    file = Path(path).resolve()
    for topic, known in kb.docs().items() if kb and (kb.doc or kb.docs_folder.is_dir()) else ():
        if kb and known.resolve() == file:
            return CheckedDoc(read_doc(kb, topic), today, kb)
    if brief_topic(file.name) or parse_brief(text, chosen.vocabulary):
        return None
    doc = parse_doc(text.encode(errors="replace"), path, chosen)
    return CheckedDoc(doc, today) if doc.names else None


def _from_root(path: str, kb: KnowledgeBase) -> str:
    return kb.relative(Path(os.path.abspath(path)))


def _print(finding: Finding) -> None:
    first, *others = finding.lines
    also = tr("also {lines}", lines=", ".join(map(str, others)))
    say(
        f"{finding.path}:{first}: ",
        (tr(finding.severity), _STYLES[finding.severity]),
        f" {finding.rule}: {finding.message}",
        (f" [{also}]" if others else "", "muted"),
    )
