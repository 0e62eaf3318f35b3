"""How a command declares its arguments, and the argparse parser that is built from them."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NoReturn

from e1tui.cli.printing import warn
from e1tui.errors import Failure
from e1tui.messages import later, tr

Options = argparse.Namespace

# What argparse itself says. Python has no Chinese for it, so it goes through our catalogue.
_ARGPARSE_MESSAGES = (
    later("usage: "),
    later("argument %(argument_name)s: %(message)s"),
    later("expected one argument"),
    later("expected at least one argument"),
    later("ignored explicit argument %r"),
    later("invalid choice: %(value)r (choose from %(choices)s)"),
    later("not allowed with argument %s"),
    later("the following arguments are required: %s"),
    later("unrecognized arguments: %s"),
)
argparse._ = tr  # type: ignore[attr-defined]

# argparse takes a value such as `-30%` for an option, and some of its versions lose a `--`. So
# each value reaches it behind this mark, which no command line can hold.
_VALUE_MARK = "\0"


class Argument:
    """One argument, declared as the manual writes it.

    `--all` is a switch, `--kb DIR` is an option with a value, and `KEY` is positional. A value in
    `[]` may be left out, and one with `...` may be repeated, which gives a list.
    """

    def __init__(
        self,
        usage: str,
        purpose: str = "",  # a message, which is translated where it is shown
        choices: Sequence[str] = (),
        convert: Callable[[str], object] = str,
        exclusive: bool = False,  # at most one of the options so marked may be given
        **settings: Any,  # further ones for `add_argument`
    ) -> None:
        self.usage, self.purpose, self.choices = usage, purpose, choices
        self.exclusive, self._convert, self._settings = exclusive, convert, settings
        self.name = usage.split()[0].strip("[.]")
        self.metavar = usage.split()[-1].strip("[.]")
        self.is_option = usage.startswith("-")
        self.is_switch = self.is_option and usage == self.name
        self.is_optional, self.repeats = "[" in usage, "..." in usage

    def add_to(self, group: argparse._ArgumentGroup) -> None:
        listed = "{%(choices)s} " if self.choices else ""
        settings = {
            "help": (listed + tr(self.purpose)).strip(),
            **self._implied_settings(),
            **self._settings,
        }
        if self.is_option:
            group.add_argument(self.name, **settings)
        else:
            group.add_argument(settings.pop("dest", self.name.lower()), **settings)

    def _implied_settings(self) -> dict[str, Any]:
        if self.is_switch:
            return {"action": "store_true"}
        settings = {"metavar": self.metavar, "type": self._value, "choices": self.choices or None}
        if not self.repeats:
            return settings | {"action": _StoreLast, "nargs": "?" if self.is_optional else None}
        if self.is_option:
            return settings | {"action": "append", "default": []}
        return settings | {"nargs": "*" if self.is_optional else "+", "default": []}

    def _value(self, marked: str) -> object:
        word = marked.removeprefix(_VALUE_MARK)
        try:
            return self._convert(word)
        except ValueError:
            raise argparse.ArgumentTypeError(tr("invalid value {word!r}", word=word)) from None


class _StoreLast(argparse.Action):
    """Stores a value, and warns if it replaces another."""

    def __call__(self, parser: object, options: Options, value: object, name: Any = None) -> None:
        if getattr(options, self.dest, None) not in (None, value):
            message = later("{name} is given more than once; only the last counts: {value}")
            warn(tr(message, name=name, value=value))
        setattr(options, self.dest, value)


class Command:
    """A function that takes the options and gives the exit status. Its docstring is its help."""

    def __init__(self, arguments: Sequence[Argument], run: Callable[[Options], int]) -> None:
        self.arguments, self.run, self.name = arguments, run, run.__name__
        docstring = (run.__doc__ or "").replace("\n    ", "\n").rstrip()
        self.about, _, self.examples = docstring.partition("\n\nexamples:")


def command(*arguments: Argument) -> Callable[[Callable[[Options], int]], Command]:
    """Makes a command of a function."""
    return partial(Command, arguments)


class Parser(argparse.ArgumentParser):
    """The parser of one command. It raises a `Failure` where argparse would exit."""

    def __init__(self, name: str, usage: str) -> None:
        # Given a width, argparse does not import `shutil`, which would add a tenth to a lookup.
        formatter = partial(argparse.RawTextHelpFormatter, max_help_position=26, width=100)
        super().__init__(name, usage, formatter_class=formatter, add_help=False, allow_abbrev=False)

    def add_section(self, title: str, arguments: Sequence[Argument]) -> None:
        section = self.add_argument_group(title)
        rivals = section.add_mutually_exclusive_group()
        for argument in arguments:
            argument.add_to(rivals if argument.exclusive else section)

    def read(self, words: Sequence[str]) -> Options:
        """The values that `words` give. Options may stand anywhere before a `--`."""
        named = before_dashes(words)
        marked = list(map(_marked, named))
        if values := words[len(named) + 1 :]:
            marked += ["--", *(_VALUE_MARK + value for value in values)]
        return self.parse_intermixed_args(marked)

    def error(self, message: str) -> NoReturn:
        fault = message.replace(_VALUE_MARK, "")
        raise Failure(tr("{fault}. See `{command} --help`", fault=fault, command=self.prog))


def before_dashes(words: Sequence[str]) -> Sequence[str]:
    """The words that may be options: those before a `--`."""
    return words[: words.index("--")] if "--" in words else words


def _marked(word: str) -> str:
    """`word` with the mark before its value. `-`, `-1` and `- a point` are values, not options."""
    name, _, value = word.partition("=")
    if not name.startswith("-") or not name.lstrip("-")[:1].isalpha() or " " in name:
        return _VALUE_MARK + word
    return f"{name}={_VALUE_MARK}{value}" if value == "--" else word
