"""Which key runs which action, with the `[keys]` of the settings applied."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from textual.keys import Keys

from e1tui.errors import Failure
from e1tui.kb.location import SETTINGS_FILE
from e1tui.messages import later, tr
from e1tui.widgets.bars import key_label

Target = TypeVar("Target")  # what the actions act on: the app's controller

_NAMED_KEYS = {key.value for key in Keys} | {"space"}


class KeyAction(NamedTuple, Generic[Target]):
    """An action and its keys. Its function's name and docstring are its name and its help."""

    run: Callable[[Target], None]
    keys: str  # with blanks between them
    tip: str = ""  # its word in the footer, for where it fits the cursor
    opens: bool = False  # whether the keys after it are meant for a dialog

    @property
    def name(self) -> str:
        return self.run.__name__

    @property
    def labels(self) -> list[str]:
        return list(map(key_label, self.keys.split())) or [tr("(none)")]

    @property
    def help(self) -> str:
        return tr((self.run.__doc__ or self.name).removesuffix("."))


def unknown_name(setting: str, name: str, choices: Iterable[str]) -> Failure:
    message = later("{file}: {setting}: unknown name {name!r}; the choices are {known}")
    known = ", ".join(choices)
    return Failure(tr(message, file=SETTINGS_FILE, setting=setting, name=name, known=known))


class Keymap(Generic[Target]):
    """A table of actions by group. Each of the `given` settings replaces an action's keys.

    Textual's own keymap does not serve: it leaves a key with the action that had it, checks no
    names, and dialogs go by the actions' keys too.
    """

    def __init__(
        self, groups: Mapping[str, Sequence[KeyAction[Target]]], given: Mapping[str, str]
    ) -> None:
        self.actions = {action.name: action for action in chain(*groups.values())}
        self.by_key: dict[str, str] = {}  # the name of each key's action
        for name, text in given.items():
            if name not in self.actions:
                raise unknown_name("keys", name, self.actions)
            keys = _parse_keys(name, text)
            self.actions[name] = self.actions[name]._replace(keys=" ".join(keys))
            for key in keys:
                if (first := self.by_key.setdefault(key, name)) != name:
                    message = later("{file}: keys: {key!r} is both {one} and {other}")
                    raise Failure(tr(message, file=SETTINGS_FILE, key=key, one=first, other=name))
        for name, action in self.actions.items():
            kept = [key for key in action.keys.split() if self.by_key.setdefault(key, name) == name]
            self.actions[name] = action._replace(keys=" ".join(kept))
        self.labels = {name: action.labels[0] for name, action in self.actions.items()}
        self.groups: dict[str, list[KeyAction[Target]]] = {}
        for title, group in groups.items():
            self.groups[title] = [self.actions[action.name] for action in group]


def _parse_keys(name: str, text: str) -> list[str]:
    """Keys are parted by blanks or commas. A comma by itself is a key."""
    keys: list[str] = []
    for word in text.split():
        keys += [word] if word == "," else filter(None, word.split(","))
    for key in keys:
        if len(key) > 1 and key not in _NAMED_KEYS:
            raise Failure(
                tr(
                    "{file}: keys.{name}: unknown key {key!r}; the choices are "
                    "one character, ctrl+ and a letter, f1 to f12, enter, tab, space, escape, "
                    "backspace, delete, up, down, left, right, home, end, pageup, pagedown",
                    file=SETTINGS_FILE,
                    name=name,
                    key=key,
                )
            )
    return keys
