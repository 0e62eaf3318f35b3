"""Look at a folder, and write a commented e1tui.toml that says where its docs, notes and cards are.

examples:
  e1tui init
  e1tui init --kb ~/research-kb
"""

import os
from pathlib import Path

from e1tui.cli.arguments import Argument, Options
from e1tui.cli.printing import emit, padded, say
from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.kb.location import SETTINGS_FILE, find_root
from e1tui.kb.survey import settings_text, survey
from e1tui.messages import tr

ARGUMENTS = (Argument("--force", "overwrite e1tui.toml"),)


def run(options: Options) -> int:
    if options.doc:
        root = Path(options.doc).absolute().parent
    else:
        root = Path(find_root(options.kb, otherwise=os.getcwd()))
    path = root / SETTINGS_FILE
    if path.exists() and not options.force:
        raise Failure(tr("{path} exists; edit it, or use --force to overwrite it", path=path))
    found = survey(root)
    files.replace(path, settings_text(found).encode())
    if options.json:
        emit({"path": SETTINGS_FILE, "folders": found.folders, "topics": found.topics})
        return 0
    say(tr("Wrote {path}", path=path))
    for name in ("docs", "inbox", "cards"):
        folder = found.folders.get(name) or tr("not found; set it under [folders]")
        say((f"  {name:<7}", "dim"), folder)
    say(("  " + padded(tr("topics"), 7), "dim"), ", ".join(found.topics) or tr("none"))
    return 0
