"""Print the script that completes e1tui's commands, options and topics in a shell.

The script asks the installed program at each Tab, so it stays true after an upgrade.

examples:
  eval "$(e1tui completion bash)"    # in ~/.bashrc
  eval "$(e1tui completion zsh)"     # in ~/.zshrc, after compinit
  e1tui completion fish | source     # in ~/.config/fish/config.fish
"""

import os
from itertools import pairwise

from e1tui.cli import parser
from e1tui.cli.arguments import Argument, Options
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
ARGUMENTS = (
    Argument("SHELL", choices=_SCRIPTS),
    Argument("[WORD...]", "for the script: the words to complete, after --", field="words"),
)


def run(options: Options) -> int:
    if not options.words:
        print(_SCRIPTS[options.shell])
        return 0
    *before, typed = _unjoined(options.words)
    for choice, purpose in _choices(before, typed).items():
        if (choice.startswith(typed) or choice in _FILES) and choice.isprintable():
            print(f"{choice}\t{one_line(tr(purpose))}".rstrip("\t"))
    return 0


def _unjoined(words: list[str]) -> list[str]:
    """`--topic=x` as two words. Bash hands it over as three."""
    parts = [
        part for word in words for part in (word.split("=", 1) if word[:2] == "--" else [word])
    ]
    return [part for part in parts[:-1] if part != "="] + [parts[-1].removeprefix("=")]


def _choices(before: list[str], typed: str) -> dict[str, str]:
    """What may follow these words, each with its purpose."""
    name, words = parser.split(before)
    own = getattr(parser.module_of(name), "ARGUMENTS", ()) if name in parser.COMMANDS else ()
    options = {each.name: each for each in (*own, *parser.COMMON) if each.is_option}
    with_value = {key: each for key, each in options.items() if not each.is_switch}
    if words and words[-1] in with_value and not typed.startswith("-"):
        return _values(with_value[words[-1]], words)
    if typed.startswith("-"):
        return {key: each.purpose for key, each in options.items()}
    if name is None:
        return parser.COMMANDS
    given = sum(
        not word.startswith("-") and last not in with_value for last, word in pairwise(["", *words])
    )
    positional = [each for each in own if not each.is_option]
    # After an argument that repeats, any later one may be next.
    first = min([given, *(at for at, each in enumerate(positional) if each.repeats)])
    possible = positional[first : given + 1]
    return {choice: "" for each in possible for choice in _values(each, words)}


def _values(argument: Argument, words: list[str]) -> dict[str, str]:
    if argument.name == "--topic":
        return dict.fromkeys(_topics(dict(pairwise(words))), "")
    if argument.usage.split()[-1].strip("[.]") in _PATHS:
        return _FILES
    return dict.fromkeys(argument.choices, "")


def _topics(given: dict[str, str]) -> list[str]:
    from e1tui.kb.layout import KnowledgeBase

    kb, doc = (os.path.expanduser(given.get(name, "")) or None for name in ("--kb", "--doc"))
    try:
        return list(KnowledgeBase.open(kb, doc).docs())
    except Failure:
        return []
