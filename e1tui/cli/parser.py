"""The commands, and the options that all of them take.

A command's module has a docstring, which is its help, `run(options)`, and `ARGUMENTS` if it takes
any of its own.
"""

from types import ModuleType

from e1tui import __version__
from e1tui.cli.arguments import Argument, Misuse, Options, explained, read, usage_of
from e1tui.cli.printing import say
from e1tui.errors import Failure
from e1tui.messages import later, tr

COMMANDS = {
    "triage": later("go through tonight's candidates in the app (the default)"),
    "demo": later("the app, on a scratch copy of the sample knowledge base"),
    "lookup": later("is this paper anchored, and where?"),
    "candidates": later("list tonight's queue"),
    "decide": later("accept, mark adjacent, mention or skip a candidate"),
    "edit": later("shape an increment: title, key points, sections, ratings, place"),
    "pick": later("take a line of a note as a key point, title, gist or flag"),
    "add": later("add a candidate by id or title"),
    "bundle": later("make one increment of several candidates"),
    "split": later("take a bundle or a wrong merge apart"),
    "flag": later("raise, edit, close or list flags"),
    "hint": later("turn a hint into a flag, or dismiss it"),
    "doubt": later("turn a source's own doubt into a flag, or dismiss it"),
    "remark": later("add your own assessment to the brief"),
    "mute": later("fold away an author's feed or a site, or bring it back"),
    "batch": later("carry out a list of commands, all or none"),
    "undo": later("take back your last action"),
    "redo": later("do again what you took back"),
    "show": later("print a candidate's evidence, its source note or its section"),
    "export": later("write the brief and the patch"),
    "apply": later("put tonight's patch into the living doc"),
    "review": later("take, leave or edit each entry that waits for the living doc"),
    "status": later("progress, open flags and unapplied patches of each topic"),
    "check": later("find faults in E1 briefs"),
    "index": later("bring the index fully up to date"),
    "init": later("write a commented e1tui.toml"),
    "completion": later("print the script that completes commands in bash, zsh or fish"),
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
    """The options of the command that `argv` names, with that command as `run`."""
    name, words = split(argv)
    if name is not None and name not in COMMANDS:
        raise Failure(
            tr(
                "unknown command {name!r}; the choices are {choices}",
                name=name,
                choices=", ".join(COMMANDS),
            )
        )
    command = module_of(name)
    own = getattr(command, "ARGUMENTS", ())
    named = words[: words.index("--")] if "--" in words else words
    if "-h" in named or "--help" in named:
        text = _help(name, command.__doc__ or "", own) if name else _overview()
        return Options(run=_print, text=text)
    if "--version" in named:
        return Options(run=_print, text=f"e1tui {__version__}")
    try:
        return Options(run=command.run, **vars(read([*own, *COMMON], words)))
    except Misuse as misuse:
        raise Failure(
            tr("{fault}. See `e1tui {command} --help`", fault=misuse, command=name or "triage")
        ) from None


def module_of(name: str | None) -> ModuleType:
    """The module of a command, or of the default one."""
    # Importing `importlib` would add a fiftieth to a lookup.
    return __import__(f"e1tui.cli.{name or 'triage'}", fromlist=["run"])


def split(argv: list[str]) -> tuple[str | None, list[str]]:
    """The command's name and the other words; common options may stand before it."""
    with_value = {option.name for option in COMMON if not option.is_switch}
    for at, word in enumerate(argv):
        if not word.startswith("-") and (at == 0 or argv[at - 1] not in with_value):
            return word, argv[:at] + argv[at + 1 :]
    return None, argv


def about(docstring: str) -> str:
    """What a command's docstring says before its examples, in the interface's language."""
    return tr(docstring.partition("\n\nexamples:")[0])


def _help(name: str, docstring: str, own: tuple[Argument, ...]) -> str:
    sections = [usage_of(f"e1tui {name}", [*own, *COMMON]), about(docstring)]
    sections += [explained(tr("arguments:"), own)] if own else []
    return "\n\n".join(sections + _closing(docstring.rstrip().partition("\n\nexamples:")[2]))


def _overview() -> str:
    listed = "".join(f"\n  {name:<12}{tr(purpose)}" for name, purpose in COMMANDS.items())
    sections = [
        tr("usage: e1tui [COMMAND] [options]"),
        tr("Triage a day's research notes; get an E1 brief and a patch for the living doc."),
        tr("commands:") + listed,
        *_closing(_EXAMPLES),
        tr('`e1tui COMMAND --help` tells more. Exit status: 0; 1 for "no"; 2 for a failure.'),
    ]
    return "\n\n".join(sections)


def _closing(examples: str) -> list[str]:
    return [explained(tr("options of every command:"), COMMON), tr("examples:") + examples]


def _print(options: Options) -> int:
    say(options.text)
    return 0
