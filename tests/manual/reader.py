"""Follows a page of the manual from top to bottom, as its reader would.

| On the page | What is done |
|---|---|
| an `sh` block | Each command is run and must succeed. The app opens in a terminal of 80x24. |
| a `console` block | The same, and the output must have the lines that are shown. |
| a `toml` block | It must be valid as settings. |
| a table headed Press or 按键 | The keys in its first column go to the open program. |
| a picture, while a program is open | It must be what the screen shows. |
| `<!-- excerpt of FILE -->` | The file must have the lines of the next block. |
| `<!-- saved as FILE -->` | The next block is written to that file. |
| `<!-- after PAGE -->` | That page is followed first. |
| `<!-- on the practice evening -->` | Commands run in ~/practice, on the sample's evening. |

In shown lines, `…` stands for anything.
"""

import os
import re
import shlex
import shutil
import subprocess
import tomllib
from html import unescape
from pathlib import Path

import pyte
from markdown_it import MarkdownIt

from e1tui.cli.parser import parse, split
from e1tui.kb.settings import Settings
from tests.terminal.terminal import PROGRAM, Terminal

ROOT = Path(__file__).parents[2]
MARKDOWN = MarkdownIt().enable("table")
SIZE = (80, 24)
KEYS = {"Enter": "\r", "Esc": "\x1b", "Tab": "\t", "←": "\x1b[D", "ctrl+w": "\x17"}
# A command ends with its line, unless that is continued or opens a here-document.
COMMAND = re.compile(r"(?:.*[\\|]\n)*(?:.*<<'END'.*\n(?:.*\n)*?END|.+)\n")
# These would install something or reach another machine, so only their words are checked.
NOT_RUN = re.compile(r"^(?:make|pipx?|ssh) |--online")
PRACTICE = """cp -r sample_kb ~/practice; cd ~/practice
e1tui() {
    case "$*" in lookup*|check*|index*|*--doc*|*--kb*) command e1tui "$@" ;;
    *) command e1tui "$@" --topic inference --date 2026-09-16 ;; esac
}"""


def letters(text):
    return re.sub(r"[\s─│╭╮╰╯]", "", text)


def assert_shows(shown, whole):
    """Each shown line is a line of the whole, in the same order."""
    lines = iter(whole.splitlines())
    for line in filter(str.strip, shown.splitlines()):
        pattern = re.compile(".*".join(map(re.escape, line.rstrip().split("…"))))
        assert any(pattern.fullmatch(each.rstrip()) for each in lines), f"no {line!r} in:\n{whole}"


def uses_of_e1tui(command):
    """The arguments of each call of the program in a command."""
    calls = re.findall(r"(?:^|[ (])e1tui\b(?![.:/])([^\n|&;<>#]*)", command.replace("\\\n", ""))
    return [shlex.split(call.removesuffix(')"')) for call in calls]


def is_interactive(arguments):
    name, words = split(arguments)
    answers = {"--list", "--json", "--help", "--version"}
    return name in (None, "triage", "demo", "review") and not answers & set(words)


class _Stream(pyte.Stream):
    def feed(self, data):
        # ⚠️ takes two cells in a terminal. pyte would drop all text after its second character.
        super().feed(data.replace("\ufe0f", " "))


class Reader:
    def __init__(self, home):
        self.home, self.terminal = home, None
        shutil.copytree(ROOT / "sample_kb", home / "e1tui/sample_kb")
        shutil.copytree(ROOT / "sample_kb", home / "research-kb")
        self._shell = home / ".shell"  # the folder, variables and functions, between commands
        self._shell.write_text("cd ~/e1tui")
        self._env = {
            "PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}",
            "LANG": "C.UTF-8",
            "COLORTERM": "truecolor",
            "E1TUI_CURATOR": "tom",
            "XDG_CACHE_HOME": str(home / ".cache"),
            **dict.fromkeys(("HOME", "TMPDIR"), str(home)),
            **dict.fromkeys(("LC_ALL", "LC_MESSAGES", "E1TUI_KB", "E1TUI_STATE_DIR"), ""),
        }

    def follow(self, page):
        tokens, note = MARKDOWN.parse(page.read_text("utf-8")), ("", "")
        try:
            for at, token in enumerate(tokens):
                if found := re.match(r"<!-- (excerpt of|saved as) (\S+)", token.content):
                    note = found.groups()
                elif found := re.match(r"<!-- after (\S+)", token.content):
                    self.follow(page.parent / found[1])
                elif token.content.startswith("<!-- on the practice evening"):
                    self._run(PRACTICE)
                elif token.type == "fence":
                    self._block(token.info, token.content, *note)
                    note = ("", "")
                elif token.type == "table_open" and tokens[at + 4].content in ("Press", "按键"):
                    self._table(tokens[at:])
                elif self.terminal and token.children and token.children[0].type == "image":
                    self.look(page.parent / token.children[0].attrs["src"])
            self._leave()
        finally:
            if self.terminal:
                self.terminal.__exit__()

    def press(self, keys, purpose):
        self.terminal.read().send("".join(KEYS.get(key, key) for key in keys))

    def look(self, picture):
        drawn = letters(unescape(re.sub(r"<[^>]*>", "", picture.read_text("utf-8"))))
        what = f"{picture.name} (if the change is meant, run `make pictures`)"
        self.terminal.until(lambda: letters(self.terminal.text) == drawn, what)

    def _table(self, tokens):
        end = next(at for at, token in enumerate(tokens) if token.type == "table_close")
        cells = [token for token in tokens[:end] if token.type == "inline"][2:]
        for keys, purpose in zip(cells[::2], cells[1::2], strict=True):
            pressed = [part.content for part in keys.children if part.type == "code_inline"]
            self.press(pressed, "".join(part.content for part in purpose.children))

    def _block(self, language, text, note, file):
        if note == "excerpt of":
            self._leave()
            assert_shows(text, self._run(f"cat {file}"))
        elif note == "saved as":
            self._run(f"printf %s {shlex.quote(text)} > {file}")
        elif language == "toml":
            Settings.model_validate(tomllib.loads(text))
        elif language == "sh":
            for command in COMMAND.findall(text):
                self._enter(command)
        elif language == "console":
            for part in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command = COMMAND.match(part)[0]
                self._enter(command, shown=part.removeprefix(command))

    def _enter(self, command, shown=""):
        self._leave()
        uses = uses_of_e1tui(command)
        if NOT_RUN.search(command):
            assert not shown, f"nothing checks the output of {command}"
            assert all(parse(arguments).run for arguments in uses)
            if target := re.match(r"make (\S+)", command):
                assert f"\n{target[1]}:" in (ROOT / "Makefile").read_text()
        elif any(map(is_interactive, uses)):
            script = f". {self._shell}\n{command}"
            self.terminal = Terminal(["bash", "-c", script], SIZE, self._env)
            self.terminal._stream = _Stream(self.terminal.screen)
            self.terminal.until(lambda: re.search(r"╰|\[y\]", self.terminal.text), command)
        else:
            # Status 1 is an answer, which a page may show.
            assert_shows(shown, self._run(command, worst=1 if shown else 0))

    def _run(self, command, worst=0):
        keep = "{ export -p; declare -f; printf 'cd %q' \"$PWD\"; }"
        script = f". {self._shell}\n{command}\nstatus=$?; {keep} > {self._shell}; exit $status"
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", script],
            env=os.environ | self._env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert done.returncode <= worst, f"{command}\n{done.stdout}"
        return done.stdout.replace(str(self.home), "/home/tom")

    def _leave(self):
        """Quit the open program, unless the page has done so."""
        if self.terminal:
            with self.terminal as terminal:
                self.terminal = None
                if terminal.is_running:
                    terminal.send("q\r")
                assert terminal.ends() == 0, terminal.text
