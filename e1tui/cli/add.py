"""Add a candidate by its id, its link or its title; or from a note's line.

examples:
  e1tui add arXiv:2502.07115 --title 'Online Scheduling for LLM Inference'
  e1tui add 'Notes on draining a GPU pool'
  e1tui add inbox/jay/2026-09-16-cache.md --line 12
"""

from e1tui.cli.arguments import Argument, Options
from e1tui.cli.describe import report
from e1tui.cli.options import ask_arxiv, open_evening
from e1tui.text import ids

ARGUMENTS = (
    Argument("ID_OR_TITLE...", field="text"),
    Argument("--title TITLE", "its title (default: the one on its card, or on arXiv)"),
    Argument(
        "--line N", "take ID_OR_TITLE as a note, and make a candidate of its line N", convert=int
    ),
)


def run(options: Options) -> int:
    evening = open_evening(options)
    text, title = " ".join(options.text), options.title or ""
    if options.line is None:
        if ask_arxiv(evening, filter(None, map(ids.parse, text.split()))):
            evening.refresh()
        return report(evening, evening.add(text, title), options.json)
    return report(evening, evening.add_line(text, options.line, title), options.json)
