"""Open the app on a scratch copy of the sample knowledge base. Nothing of yours is touched.

The copy is left in the temporary folder, so that you can read the brief and the patch.

examples:
  e1tui demo
  e1tui demo --topic agents
"""

from __future__ import annotations

import os
import shutil
import tempfile
from pathlib import Path

from e1tui.cli import triage
from e1tui.cli.arguments import Options
from e1tui.cli.printing import say
from e1tui.errors import Failure
from e1tui.messages import tr

SAMPLE = Path(__file__).parent.parent / "sample_kb"
EVENING = {"topic": "inference", "date": "2026-09-16", "curator": "tom"}


def run(options: Options) -> int:
    if options.kb or options.doc or options.inbox:
        raise Failure(tr("the demo opens the sample; for your own files, leave out `demo`"))
    triage.require_terminal()
    scratch = Path(tempfile.mkdtemp(prefix="e1tui-demo-"))
    root = shutil.copytree(SAMPLE, scratch / "kb", copy_function=shutil.copyfile)
    for folder, _, _ in os.walk(root):
        os.chmod(folder, 0o755)  # an installed package may be read-only
    os.environ.pop("E1TUI_STATE_DIR", None)
    os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
    given = {name: value for name, value in vars(options).items() if value is not None}
    options = Options(**vars(options) | EVENING | given | {"kb": str(root)})
    if controller := triage.open_app(options):
        if controller.evening.state.decisions and not controller.evening.state.exported:
            from e1tui.brief.export import export

            export(controller.evening)
        triage.say_farewell(controller)
        again = " ".join(f"--{name} {getattr(options, name)}" for name in EVENING)
        if not controller.evening.state.exported:
            folder = root / "inbox" / options.curator
            say(tr("The brief and the patch will be written to {folder}", folder=folder))
        say((tr("To go on: "), "dim"), f"e1tui --kb {root} {again}")
    return 0
