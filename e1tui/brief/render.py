"""Renders a brief's facts as Markdown through a template."""

from __future__ import annotations

import datetime as dt
import re
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.sandbox import SandboxedEnvironment

from e1tui.brief.model import Brief
from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.messages import chinese, tr
from e1tui.text import ids, links
from e1tui.text.escaping import escape, escape_address
from e1tui.text.strings import one_line

TEMPLATES = ("standard", "relay")

FOLDER = Path(__file__).parent / "templates"
_CIRCLED = "".join(
    map(chr, (*range(0x2460, 0x2474), *range(0x3251, 0x3260), *range(0x32B1, 0x32C0)))
)


def markdown(brief: Brief, template: str, root: Path) -> str:
    """`template` is a built-in one's name, or a file's path from `root`."""
    environment = _environment()
    facts = _as_markdown(brief.model_dump())
    facts["works"] = [work for increment in facts["increments"] for work in increment["works"]]
    try:
        if template in TEMPLATES:
            chosen = environment.get_template(f"{template}.md.j2")
        elif (root / template).is_file():
            chosen = environment.from_string(files.read_text(root / template))
        else:
            raise Failure(
                tr(
                    "brief.template: {template!r} is no file in {root}; "
                    "the built-in choices are {choices}",
                    template=template,
                    root=root,
                    choices=", ".join(TEMPLATES),
                )
            )
        text = chosen.render(facts)
    except jinja2.TemplateSyntaxError as error:
        raise _failure(template, error.lineno, str(error.message)) from error
    except Failure:
        raise
    except Exception as error:  # a team's template can raise anything
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == "<template>"]
        cause = str(error)
        if lacking := re.match(r"'dict object' has no attribute (.*)", cause):
            cause = tr("there is no field {name}", name=lacking[1])
        raise _failure(template, lines[-1] if lines else None, cause) from error
    if half := re.search("[\ud800-\udfff]", text):
        cause = tr("it writes U+{code:04X}, which is no character", code=ord(half[0]))
        raise _failure(template, None, cause)
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def _failure(template: str, line: int | None, cause: str) -> Failure:
    return Failure(
        tr(
            "template {name}, line {line}: {cause}" if line else "template {name}: {cause}",
            name=template,
            line=line,
            cause=cause,
        )
    )


def phrases(language: str) -> Callable[..., str]:
    """Words a phrase in a language. A phrase is written in English, where `(s)` follows `n`."""

    def worded(phrase: str, *values: object, **named: object) -> str:
        if language == "zh":
            phrase = chinese().pgettext("brief", phrase)
        return phrase.replace("(s)", "" if named.get("n") == 1 else "s").format(*values, **named)

    return worded


@cache
def _environment() -> jinja2.Environment:
    environment = SandboxedEnvironment(
        loader=jinja2.FileSystemLoader(FOLDER),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"circled": _circled, "duration": _duration, "minute": _minute}
    environment.globals["phrases"] = phrases
    return environment


def _as_markdown(value: Any, name: str = "") -> Any:
    """Every text escaped before a template sees it, so that no template can forget to."""
    if isinstance(value, dict):
        return {key: _as_markdown(each, key) for key, each in value.items()}
    if isinstance(value, list):
        return [_as_markdown(each, name) for each in value]
    if not isinstance(value, str):
        return value
    if name == "remark":
        return "\n\n".join(_escaped(line) for line in value.split("\n") if line.strip())
    if name in ("url", "code"):
        return f"<{escape_address(one_line(value))}>"
    if name == "path" and "`" not in value:
        return f"`{one_line(value)}`"
    return _escaped(value)


def _escaped(text: str) -> str:
    """A link that backslashes would break goes in angle brackets, where it needs none."""
    text = one_line(text)
    source = escape(text)
    found = (text[start:stop] for _, start, stop in ids.scan(text, front_pages=True))
    for address in sorted(filter(links.is_address, found), key=len, reverse=True):
        if escape(address) != address:
            source = source.replace(escape(address), f"<{escape_address(address)}>")
    return source


def _circled(number: int) -> str:
    return _CIRCLED[number - 1] if number <= len(_CIRCLED) else f"({number})"


def _duration(span: dt.timedelta) -> str:
    hours, minutes = divmod(int(span.total_seconds()) // 60, 60)
    return f"{hours}h{minutes:02}min"


def _minute(time: dt.datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M}"
