"""The commands that open the app."""

from __future__ import annotations

import gc
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from e1tui.app.opening import FirstFrame, FrameCache
from e1tui.cli.parser import Argument, Options, command
from e1tui.cli.printing import say
from e1tui.errors import Failure
from e1tui.kb.location import Location, locate
from e1tui.messages import later, tr

if TYPE_CHECKING:
    from e1tui.app.controller import AppController
    from e1tui.app.shell import Opener, TriageApp
    from e1tui.triage.evening import Evening

_USUAL_GC_THRESHOLD = 700
_SAMPLE = Path(__file__).parent.parent / "sample_kb"
_DEMO_EVENING = {"topic": "inference", "date": "2026-09-16", "curator": "tom"}


@command()
def triage(options: Options) -> None:
    """Go through tonight's candidates in the app, then write the brief and the patch.

    Every decision is stored as it is made, so quitting and opening again resumes.
    `?` shows the keys.

    examples:
      e1tui --kb ~/research-kb --topic inference
      e1tui --date 2026-09-16 --since 2026-09-10
      e1tui --doc README.md --inbox digest.md
    """
    if controller := _open_app(options):
        _say_farewell(controller)


def _require_terminal() -> None:
    # Textual draws on the standard error.
    is_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    if not is_terminal or os.environ.get("TERM") == "dumb":
        raise Failure(
            tr(
                "the app needs a terminal. Over SSH, use `ssh -t`; in a script, "
                "use `e1tui candidates`, `decide` and `export`"
            )
        )


def _open_app(options: Options) -> AppController | None:
    """Run the app until the curator leaves. None if no evening was opened."""
    # What is made while the evening opens lives to the end, so searching it for garbage is in vain.
    gc.disable()
    location = locate(options.kb, options.doc, options.inbox, options.online)
    shown = (options.date, options.since, options.curator, options.online, options.json)
    frames = FrameCache(location, options.topic, shown)
    if saved := frames.load():
        # No file has changed since it was saved, so there is nothing to read ahead.
        app = _run(lambda topic, _: _load(options, topic), {saved.topic: ""}, saved.theme, saved)
    else:
        app = _run_reading_ahead(options, location)
    if app.failure:
        raise app.failure
    if app.return_code:
        raise Failure(tr("the app stopped on the error above. Every decision it showed is saved"))
    if app.controller and list(app.topics) == [app.controller.evening.topic] and not frames.load():
        # Opened anew, the queue has learnt from the verdicts, and its order may differ.
        evening = app.controller.evening
        frames.save(evening, lambda: app.first_frame(_load(options, evening.topic)))
    return app.controller


def _run_reading_ahead(options: Options, location: Location) -> TriageApp:
    from e1tui.cli.waiting import read_ahead
    from e1tui.kb.layout import KnowledgeBase

    kb = KnowledgeBase.at(location)
    topics = {name: kb.relative(path) for name, path in kb.docs().items()}
    topic = None if options.topic is None and len(topics) > 1 else kb.topic(options.topic)
    with read_ahead(kb, options, topic) as ahead:

        def open_evening(chosen: str, progress: Callable[[int, int], None]) -> Evening:
            import e1tui.app.keys  # noqa: F401 (while the notes are being read)

            ahead.wait(progress)
            return _load(options, chosen)

        return _run(open_evening, {topic: ""} if topic else topics, kb.settings.app.theme)


def _run(
    open_evening: Opener, topics: dict[str, str], theme: str, saved: FirstFrame | None = None
) -> TriageApp:
    _require_terminal()
    from e1tui.app.shell import TriageApp

    app = TriageApp(open_evening, topics, theme, saved)
    app.run(mouse=False)
    return app


def _load(options: Options, topic: str) -> Evening:
    from e1tui.cli.options import evening_of, knowledge_base

    evening = evening_of(knowledge_base(options), options, topic, defer_hints=True)
    gc.freeze()
    gc.set_threshold(_USUAL_GC_THRESHOLD)  # rare, long searches would hold up a key
    gc.enable()
    return evening


def _say_farewell(controller: AppController) -> None:
    evening = controller.evening
    tally, exported = evening.tally, evening.state.exported
    counts = tr("{accepted} accepted, {adjacent} adjacent, {left} left", **vars(tally))
    say((f"{evening.topic} {evening.date}", "strong"), f": {counts}")
    if exported:
        patch = str(evening.kb.root / exported.patch) if exported.patch else tr("none was needed")
        say((tr("brief") + "  ", "muted"), str(evening.kb.root / exported.brief))
        say((tr("patch") + "  ", "muted"), patch)
    if evening.state.decisions and not (exported and exported.actions == evening.state.actions):
        advice = later("No brief is written: press {key} in the app, or run `e1tui export`.")
        if exported:
            advice = later(
                "The brief is older than your last decisions: press {key} in the app, "
                "or run `e1tui export`."
            )
        say((tr(advice, key=controller.key("write")), "warn"))


@command(Argument("--drafts", "show some drafts, from recorded answers"))
def demo(options: Options) -> None:
    """Open the app on a scratch copy of the sample knowledge base. Nothing of yours is touched.

    The copy is left in the temporary folder, so that you can read the brief and the patch.

    examples:
      e1tui demo
      e1tui demo --drafts
      e1tui demo --topic agents
    """
    if options.kb or options.doc or options.inbox:
        raise Failure(tr("the demo opens the sample; for your own files, leave out `demo`"))
    _require_terminal()
    scratch = Path(tempfile.mkdtemp(prefix="e1tui-demo-"))
    root = shutil.copytree(_SAMPLE, scratch / "kb", copy_function=shutil.copyfile)
    for folder, _, _ in os.walk(root):
        os.chmod(folder, 0o755)  # an installed package may be read-only
    for name in ("E1TUI_STATE_DIR", "E1TUI_MODEL_URL", "E1TUI_MODEL"):
        os.environ.pop(name, None)
    os.environ["XDG_CONFIG_HOME"] = str(scratch)  # no request of the user's is spent on the sample
    os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
    options.kb = str(root)
    for name, value in _DEMO_EVENING.items():
        if getattr(options, name) is None:
            setattr(options, name, value)
    if options.drafts:
        from e1tui.cli.options import open_evening
        from e1tui.drafts.drafting import keep_given

        keep_given(open_evening(options), (root / "recorded-answers.json").read_text("utf-8"))
    if controller := _open_app(options):
        if controller.evening.state.decisions and not controller.evening.state.exported:
            from e1tui.brief.export import export

            export(controller.evening)
        _say_farewell(controller)
        again = " ".join(f"--{name} {getattr(options, name)}" for name in _DEMO_EVENING)
        if not controller.evening.state.exported:
            folder = root / "inbox" / options.curator
            say(tr("The brief and the patch will be written to {folder}", folder=folder))
        say((tr("To go on: "), "muted"), f"e1tui --kb {root} {again}")
