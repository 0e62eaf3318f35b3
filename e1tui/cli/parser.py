"""The commands, how they declare their arguments, and the argparse parser that reads those.

Only the command that runs is imported.
"""

from __future__ import annotations

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NoReturn

from e1tui import __version__
from e1tui.cli.printing import say, warn
from e1tui.errors import Failure
from e1tui.messages import later, tr

Options = argparse.Namespace
Run = Callable[[Options], int | None]  # it gives the exit status, or nothing for success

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
    """A function that takes the options. Its docstring is its help."""

    def __init__(self, arguments: Sequence[Argument], run: Run) -> None:
        self.arguments, self.run, self.name = arguments, run, run.__name__
        docstring = (run.__doc__ or "").replace("\n    ", "\n").rstrip()
        self.about, _, self.examples = docstring.partition("\n\nexamples:")


def command(*arguments: Argument) -> Callable[[Run], Command]:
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


def unjoined(words: Sequence[str]) -> list[str]:
    """The words with `--topic=x` as two."""
    parts = []
    for word in words:
        parts += word.split("=", 1) if word.startswith("--") else [word]
    return parts


def _marked(word: str) -> str:
    """`word` with the mark before its value. `-`, `-1` and `- a point` are values, not options."""
    name, _, value = word.partition("=")
    if not name.startswith("-") or not name.lstrip("-")[:1].isalpha() or " " in name:
        return _VALUE_MARK + word
    return f"{name}={_VALUE_MARK}{value}" if value == "--" else word


# Each command's module, and its line in the help.
COMMANDS = {
    "triage": ("triage", later("go through tonight's candidates in the app (the default)")),
    "demo": ("triage", later("the app, on a scratch copy of the sample knowledge base")),
    "lookup": ("lookup", later("is this paper anchored, and where?")),
    "candidates": ("looking", later("list tonight's queue")),
    "decide": ("deciding", later("accept, mark adjacent, mention or skip a candidate")),
    "edit": ("shaping", later("shape an increment: title, key points, sections, ratings, place")),
    "pick": ("shaping", later("take a line of a note as a key point, title, gist or flag")),
    "draft": ("drafting", later("have your own model draft points, doubts and the entry")),
    "add": ("deciding", later("add a candidate by id or title")),
    "bundle": ("deciding", later("make one increment of several candidates")),
    "send": ("shaping", later("put a candidate into another topic's queue")),
    "split": ("deciding", later("take a bundle or a wrong merge apart")),
    "flag": ("flagging", later("raise, edit, close or list flags")),
    "hint": ("flagging", later("turn a hint into a flag, or dismiss it")),
    "doubt": ("flagging", later("turn a source's own doubt into a flag, or dismiss it")),
    "remark": ("deciding", later("add your own assessment to the brief")),
    "mute": ("deciding", later("fold away an author's feed or a site, or bring it back")),
    "batch": ("batch", later("carry out a list of commands, all or none")),
    "undo": ("deciding", later("take back your last action")),
    "redo": ("deciding", later("do again what you took back")),
    "show": ("looking", later("print a candidate's evidence, its source note or its section")),
    "export": ("writing", later("write the brief and the patch")),
    "apply": ("writing", later("put tonight's patch into the living doc")),
    "review": ("writing", later("take, leave or edit each entry that waits for the living doc")),
    "status": ("looking", later("progress, open flags and unapplied patches of each topic")),
    "check": ("check", later("find faults in E1 briefs")),
    "index": ("preparing", later("bring the index fully up to date")),
    "init": ("preparing", later("write a commented e1tui.toml")),
    "mcp": ("agent_tools", later("serve the commands to an agent, over MCP")),
    "completion": (
        "completion",
        later("print the script that completes commands in bash, zsh or fish"),
    ),
}

_EXAMPLES = """
  e1tui demo
  e1tui --kb ~/research-kb --topic inference
  e1tui --doc README.md --inbox digest.md
  e1tui lookup arXiv:2609.13285"""
COMMON = (
    Argument("--kb DIR", "the knowledge base (default: $E1TUI_KB, else found upward)"),
    Argument("--topic NAME", "the living doc's name (default: the only one)"),
    Argument("--doc FILE", "instead of --kb: any Markdown file as the living doc"),
    Argument("--inbox PATH...", "a note or folder; repeatable"),
    Argument("--date YYYY-MM-DD", "the evening (default: today; until 05:00, yesterday)"),
    Argument("--since YYYY-MM-DD", "the first day whose notes are read"),
    Argument("--curator NAME", "default: $E1TUI_CURATOR, else the login name"),
    Argument("--online", "ask arXiv for titles, authors and dates"),
    Argument("--json", "print one JSON value"),
    Argument("--version", "print the version"),
    Argument("--help", "print this help; also -h"),
)


def parse(argv: list[str]) -> Options:
    """The options of the command that `argv` names, with that command's function as `run`."""
    name, words = split(argv)
    named = before_dashes(words)
    if "-h" in named or "--help" in named:
        parser = _parser_of(command_named(name)) if name else _overview()
        return Options(run=lambda _: say(parser.format_help().rstrip()))
    if "--version" in named:
        return Options(run=lambda _: say(f"e1tui {__version__}"))
    command = command_named("triage" if name is None else name)
    options = _parser_of(command).read(words)
    options.run = command.run
    return options


def split(argv: list[str]) -> tuple[str | None, list[str]]:
    """The command's name and the other words; common options may stand before it."""
    with_value = {option.name for option in COMMON if not option.is_switch}
    for place, word in enumerate(argv):
        if not word.startswith("-") and (place == 0 or argv[place - 1] not in with_value):
            return word, argv[:place] + argv[place + 1 :]
    return None, argv


def command_named(name: str) -> Command:
    if name not in COMMANDS:
        message = later("unknown command {name!r}; the choices are {choices}")
        raise Failure(tr(message, name=name, choices=", ".join(COMMANDS)))
    module_name, _ = COMMANDS[name]
    # Importing `importlib` would add a fiftieth to a lookup.
    module = __import__(f"e1tui.cli.{module_name}", fromlist=[name])
    command: Command = getattr(module, name)
    return command


def _parser_of(command: Command) -> Parser:
    positional = [argument.usage for argument in command.arguments if not argument.is_option]
    parser = Parser(f"e1tui {command.name}", " ".join(["%(prog)s", *positional, tr("[options]")]))
    parser.description = tr(command.about)
    parser.add_section(tr("arguments"), command.arguments)
    parser.add_section(tr("options of every command"), COMMON)
    parser.epilog = tr("examples:") + command.examples
    return parser


def _overview() -> Parser:
    parser = Parser("e1tui", tr("e1tui [COMMAND] [options]"))
    about = tr("Triage a day's research notes; get an E1 brief and a patch for the living doc.")
    listed = "".join(f"\n  {name:<12}{tr(purpose)}" for name, (_, purpose) in COMMANDS.items())
    parser.description = f"{about}\n\n{tr('commands:')}{listed}"
    parser.add_section(tr("options of every command"), COMMON)
    more = tr('`e1tui COMMAND --help` tells more. Exit status: 0; 1 for "no"; 2 for a failure.')
    parser.epilog = f"{tr('examples:')}{_EXAMPLES}\n\n{more}"
    return parser
