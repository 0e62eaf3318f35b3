"""The command that completes command lines in a shell."""

from __future__ import annotations

import os
from itertools import pairwise

from e1tui.cli import parser
from e1tui.cli.parser import Argument, Options, command
from e1tui.errors import Failure
from e1tui.messages import tr
from e1tui.text.strings import one_line

# Each script hands over the words up to the cursor. It gets a line for each choice, with its
# purpose after a tab, or the line `:files`, since a shell completes paths best by itself.
_SCRIPTS = {
    "bash": r"""_e1tui() {
    local choice purpose
    COMPREPLY=()
    while IFS=$'\t' read -r choice purpose; do
        if [[ $choice == :files ]]; then compopt -o default
        else printf -v choice %q "$choice"; COMPREPLY+=("$choice"); fi
    done < <("${1/#\~/$HOME}" completion bash -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -F _e1tui e1tui""",
    "zsh": r"""_e1tui() {
    local -a choices
    local program=${~words[1]}
    choices=(${(f)"$($program completion zsh -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
    compset -P '--[^=]##='
    if [[ $choices[1] == :files ]]; then _files; return; fi
    choices=("${(@)${(@)choices//:/\\:}/$'\t'/:}")
    _describe e1tui choices
}
compdef _e1tui e1tui""",
    "fish": r"""function __e1tui
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -l choices (e1tui completion fish -- $words[2..] "$word" 2>/dev/null)
    if test "$choices[1]" = :files
        set choices (__fish_complete_path (string replace -r -- '^--[^=]+=' '' "$word"))
    end
    set -l option (string match -r -- '^--[^=]+=' "$word")
    string join \n -- "$option"$choices
end
complete -c e1tui -f -a '(__e1tui)'""",
}
_PATHS = {"BRIEF", "DIR", "FILE", "PATH"}
_FILES = {":files": ""}


@command(
    Argument("SHELL", choices=tuple(_SCRIPTS)),
    Argument("[WORD...]", "for the script: the words to complete, after --", dest="words"),
)
def completion(options: Options) -> None:
    """Print the script that completes e1tui's commands, options and topics in a shell.

    The script asks the installed program at each Tab, so it stays true after an upgrade.

    examples:
      eval "$(e1tui completion bash)"    # in ~/.bashrc
      eval "$(e1tui completion zsh)"     # in ~/.zshrc, after compinit
      e1tui completion fish | source     # in ~/.config/fish/config.fish
    """
    if not options.words:
        print(_SCRIPTS[options.shell])
        return
    *before, typed = parser.unjoined(options.words)
    # Bash hands over `--topic=x` as three words.
    before, typed = [word for word in before if word != "="], typed.removeprefix("=")
    for choice, purpose in _choices(before, typed).items():
        if (choice.startswith(typed) or choice in _FILES) and choice.isprintable():
            print(f"{choice}\t{one_line(tr(purpose))}".rstrip("\t"))


def _choices(before: list[str], typed: str) -> dict[str, str]:
    """What may follow these words, each with its purpose."""
    name, words = parser.split(before)
    arguments = parser.command_named(name).arguments if name in parser.COMMANDS else ()
    options = [argument for argument in (*arguments, *parser.COMMON) if argument.is_option]
    if typed.startswith("-"):
        return {option.name: option.purpose for option in options}
    with_value = {option.name: option for option in options if not option.is_switch}
    if words and words[-1] in with_value:
        return _values(with_value[words[-1]], words)
    if name is None:
        return {name: purpose for name, (_, purpose) in parser.COMMANDS.items()}
    pairs = pairwise(["", *words])
    given = sum(not word.startswith("-") and last not in with_value for last, word in pairs)
    positional = [argument for argument in arguments if not argument.is_option]
    choices: dict[str, str] = {}
    has_repeated = False  # after an argument that repeats, any later one may be next
    for place, argument in enumerate(positional[: given + 1]):
        has_repeated |= argument.repeats
        if has_repeated or place == given:
            choices |= _values(argument, words)
    return choices


def _values(argument: Argument, words: list[str]) -> dict[str, str]:
    if argument.name == "--topic":
        return dict.fromkeys(_topics(dict(pairwise(words))), "")
    if argument.metavar in _PATHS:
        return _FILES
    return dict.fromkeys(argument.choices, "")


def _topics(given: dict[str, str]) -> list[str]:
    from e1tui.kb.layout import KnowledgeBase

    kb, doc = (os.path.expanduser(given.get(name, "")) or None for name in ("--kb", "--doc"))
    try:
        return list(KnowledgeBase.open(kb, doc).docs())
    except Failure:
        return []
