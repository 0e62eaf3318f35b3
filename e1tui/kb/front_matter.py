"""YAML or TOML front matter: every value read as text, and masked so that line numbers stay."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from e1tui import limits
from e1tui.messages import tr

_FENCED = re.compile(
    r"(?ms)\n{0,9}(?P<fence>---|\+\+\+)[ \t\r]*\n(?P<source>.*?)^(?:(?P=fence)|\.\.\.)[ \t\r]*$"
)
_KEY = re.compile(r"""["']?(\w[\w .-]{0,60}?)["']?(?: ?:(?!//)|：| *=)(.*)""")
# A line that YAML reads as it stands. Most front matter has no other, and skips the parser.
_SIMPLE = re.compile(r"""(\w+):(?: +(?:"([^"\\]*)"|(\w(?:[^\s:]|:(?=\S)| (?![ #]))*+)(?<! )))?""")


class _Invalid(ValueError):
    """Front matter that its parser refuses. The argument is the line of the fault, from 0."""


@dataclass(frozen=True, slots=True)
class FrontMatter:
    body: str  # the whole text, with the front matter's lines empty
    values: dict[str, str] = field(default_factory=dict)  # a list is joined with commas
    lines: dict[str, int] = field(default_factory=dict)  # where each key is
    warnings: tuple[str, ...] = ()  # each begins `line N: `


def mask(text: str) -> str:
    """`text` with the lines of its front matter, if it has any, left empty."""
    fenced = _find(text)
    return "\n" * fenced[0].count("\n") + text[fenced.end() :] if fenced else text


def read(text: str) -> FrontMatter:
    """The front matter of `text`. What its parser refuses is read line by line, with a warning."""
    fenced = _find(text)
    if not fenced:
        return FrontMatter(text)
    first = text.count("\n", 0, fenced.start("source")) + 1
    numbered = enumerate(fenced["source"].split("\n"), first)
    keyed = [(number, key) for number, line in numbered if (key := _KEY.match(line))]
    language, load = ("YAML", _load_yaml) if fenced["fence"] == "---" else ("TOML", _load_toml)
    warnings: tuple[str, ...] = ()
    try:
        values = {key: _as_text(value) for key, value in load(fenced["source"]).items()}
    except _Invalid as fault:
        values = {key[1]: key[2].strip().strip("\"'[]") for _, key in keyed}
        line = first + fault.args[0]
        warnings = (
            tr(
                "line {line}: the front matter is not valid {language}; read as plain text",
                line=line,
                language=language,
            ),
        )
    lines = dict.fromkeys(values, first) | {key[1]: number for number, key in keyed}
    return FrontMatter(mask(text), values, lines, warnings)


def _find(text: str) -> re.Match[str] | None:
    """Front matter opens with a key and has mostly keys. Rules may also part a note's sections."""
    fenced = _FENCED.match(text)
    if not fenced:
        return None
    lines = [line for line in fenced["source"].split("\n") if line.strip()]
    matches = [_KEY.match(line) for line in lines if line[0] not in " \t#-[]"]
    keys = [key[1] for key in matches if key and key[1].count(" ") < 3]
    if not keys or not matches[0] or 2 * len(keys) <= len(matches):
        return None
    # It is the note's first section, and no front matter, if it opens with a heading or if the
    # next section has the same labels.
    has_heading = lines[0].startswith("#") and not any(key.islower() for key in keys)
    following, rule, _ = text[fenced.end() : fenced.end() + 20_000].partition("\n---")
    again = {key[1] for key in map(_KEY.match, following.split("\n")) if key}
    is_repeated = len(keys) > 1 and again.issuperset(keys) and (bool(rule) or not keys[0].islower())
    return None if has_heading or is_repeated else fenced


def _load_toml(source: str) -> dict[str, Any]:
    import tomllib

    try:
        values = tomllib.loads(source, parse_float=str)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        raise _Invalid(int(line[1]) - 1 if line else 0) from error
    except RecursionError as error:
        raise limits.TooDeep from error
    # Site generators keep a page's own keys in a table, such as `[extra]`.
    for table in list(values.values()):
        if isinstance(table, dict):
            values = table | values
    return values


def _load_yaml(source: str) -> dict[str, Any]:
    simple = [_SIMPLE.fullmatch(line) for line in source.splitlines()]
    if all(simple):
        return {line[1]: line[2] or line[3] or "" for line in simple if line}
    import yaml
    from frontmatter.default_handlers import YAMLHandler

    # A base loader keeps `2401.12340` and `2026-02-30` as they were typed.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = aliases = 0
        for event in yaml.parse(source, Loader=loader):
            aliases += isinstance(event, yaml.AliasEvent)
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if aliases > limits.YAML_ALIASES:
                raise limits.Exceeded(
                    tr("more YAML aliases than the limit of {limit}", limit=limits.YAML_ALIASES)
                )
            if depth > limits.NESTING:
                raise limits.TooDeep
        loaded = YAMLHandler().load(source, Loader=loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise _Invalid(mark.line if mark else 0) from error
    if not isinstance(loaded, dict):
        raise _Invalid(0)
    for key in loaded:
        if "：" in key:  # typed with a Chinese input method
            raise _Invalid(source.count("\n", 0, max(source.find(key), 0)))
    return loaded


def _as_text(value: Any) -> str:
    # One level only: aliases can make a few lines of nested lists stand for gigabytes.
    if not isinstance(value, dict | list):
        return str(value)
    parts = value.values() if isinstance(value, dict) else value
    return ", ".join(str(part) for part in parts if not isinstance(part, dict | list))
