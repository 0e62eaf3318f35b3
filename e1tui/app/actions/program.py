"""Help, the command palette, the theme, and leaving."""

from __future__ import annotations

from functools import partial

from e1tui.app import views
from e1tui.app.controller import AppController
from e1tui.messages import later, tr
from e1tui.widgets.lines import fill
from e1tui.widgets.listing import STATES
from e1tui.widgets.marks import LEGEND
from e1tui.widgets.picker import Choice, Picker
from e1tui.widgets.reader import GAP, Paragraph, Reader, page_of, paragraph_of


def filter_words() -> list[tuple[str, str]]:
    states = tr(", ").join(map(tr, STATES))
    return [
        ("kv cache", tr("every word is in the title, the id or the link")),
        ("@jay", tr("an author")),
        (tr("is:new"), tr("a state: {states}", states=states)),
        (tr("-word"), tr("the opposite of any of these")),
    ]


def help(controller: AppController) -> None:
    """Show the keys and what the marks mean."""
    keys: list[Paragraph] = []
    groups = controller.keymap.groups
    if controller.dialog:
        keys.append(paragraph_of(tr("Here"), "strong"))
        keys += (_explained(tip.key, tip.label) for tip in views.tips(controller))
        keys.append(GAP)
    else:
        groups = {later("Where the cursor is"): views.fitting_actions(controller), **groups}
    for title, actions in groups.items():
        keys.append(paragraph_of(tr(title), "strong"))
        keys += (_explained(" ".join(action.labels[:2]), action.help) for action in actions)
        keys.append(GAP)
    pages = [
        page_of(tr("Keys"), keys[:-1]),
        page_of(tr("Marks"), [_explained(tr(mark), tr(what)) for mark, what in LEGEND]),
        page_of(tr("Filter"), [_explained(*pair) for pair in filter_words()]),
    ]
    reader = Reader(tr("Help"), pages, "help")
    reader.shares = ()
    controller.open(reader)


def _explained(term: str, meaning: str) -> Paragraph:
    return fill([(f"  {term}", "key")], 16), [(meaning, "")]


def palette(controller: AppController) -> None:
    """Search all actions in the command palette."""

    def run(name: str) -> None:
        picker.is_done = True  # also if the action is refused
        controller.run(name)

    choices = []
    for name, action in controller.keymap.actions.items():
        if action.run is not palette:
            aliases = name.replace("_", " "), tr(action.tip)
            choices.append(Choice(action.help, action.labels[0], partial(run, name), None, aliases))
    picker = Picker(tr("Commands"), choices)
    controller.open(picker)


def theme(controller: AppController) -> None:
    """Switch between dark and light."""
    controller.terminal.switch_theme()


def suspend(controller: AppController) -> None:
    """Go to the shell; its `fg` comes back."""
    controller.terminal.action_suspend_process()


def quit(controller: AppController) -> None:
    """Quit; everything is saved already."""
    controller.terminal.leave()
