"""The commands, and the options that all of them take. Only the command that runs is imported."""

from e1tui import __version__
from e1tui.cli.arguments import Argument, Command, Options, Parser, before_dashes
from e1tui.cli.printing import say
from e1tui.errors import Failure
from e1tui.messages import later, tr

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
        return Options(run=_print, text=parser.format_help().rstrip())
    if "--version" in named:
        return Options(run=_print, text=f"e1tui {__version__}")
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


def _print(options: Options) -> int:
    say(options.text)
    return 0
