"""The command that finds faults in briefs."""

from __future__ import annotations

import os
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path

from e1tui.check import Finding, check_brief
from e1tui.cli.arguments import Argument, Options, command
from e1tui.cli.printing import emit, say, warn
from e1tui.errors import Failure
from e1tui.index.arxiv import Arxiv, ArxivPaper
from e1tui.kb import files, settings
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.location import find_root, has_settings, upward
from e1tui.messages import later, tr

_STYLES = {later("error"): "bad", later("warning"): "warn"}


@command(Argument("BRIEF...", "Markdown or plain text", dest="briefs"))
def check(options: Options) -> int:
    """Find faults in E1 briefs: counts, times, ids, references and the hand-off.

    With --kb or --doc, their claims are also checked against the living doc, notes and cards.
    The exit status is 1 if there is an error; warnings alone leave it 0.

    examples:
      e1tui check inbox/tom/2026-09-16-inference-e1prep.md
      e1tui check --kb . --json inbox/*/*-e1prep.md
    """
    is_given = options.kb is not None or options.doc is not None
    named = options.kb, options.doc, options.inbox, options.online
    kb = KnowledgeBase.open(*named) if is_given else None
    findings: list[Finding] = []
    failures: list[str] = []
    arxiv_at = cache(Arxiv)  # one for all briefs, so that a failure is told once
    for path in options.briefs:
        # An editor can only open `file:line` as it was typed; the JSON is from the root.
        shown = _from_root(path, kb) if kb and options.json else path
        try:
            chosen = kb.settings if kb else _nearest_settings(path)
            arxiv = arxiv_at(chosen.arxiv.url) if options.online or chosen.arxiv.online else None
            findings += check_brief(
                files.read_text(path),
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


def _nearest_settings(brief: str) -> settings.Settings:
    """The settings above the brief, else those of the usual knowledge base, else the defaults."""
    above = filter(has_settings, upward(os.path.dirname(os.path.abspath(brief))))
    try:
        root = next(above, None) or find_root(None)
    except Failure:
        return settings.Settings.model_construct()
    return settings.load(Path(root))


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
