"""What the interface says, in the curator's language.

A message is written in English where it is used, and `data/zh.po` has its Chinese.
"""

from __future__ import annotations

import os
from functools import cache

TYPE_CHECKING = False  # a lookup cannot afford to import `typing`
if TYPE_CHECKING:
    from gettext import GNUTranslations

_language = "en"


class Message(str):
    """A message with its values filled in. The index is shared by programs of either language,
    so one that is cached there is worded anew when it is read."""

    __slots__ = ("template", "values")  # a lookup of many ids makes thousands
    template: str
    values: dict[str, object]

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return _worded, (self.template, self.values)


def tr(template: str, /, **values: object) -> str:
    """A message in the current language. `{count:note|notes}` gives `1 note` or `2 notes`."""
    return _worded(template, values)


def later(template: str) -> str:
    """Marks a message in a constant, which is made before the language is known.

    Whatever shows the constant passes it to `tr`.
    """
    return template


def in_language(language: str, text: str) -> str:
    """A message as a plain text in `zh` or `en`, whichever the interface speaks: for what is
    stored, compared or written to a file. A text that is no message stays as it is."""
    if not isinstance(text, Message):
        return text
    values = dict(text.values)
    for name, value in values.items():
        if isinstance(value, Message):
            values[name] = in_language(language, value)
    return _filled(_translated(language, text.template), values)


def _worded(template: str, values: dict[str, object]) -> Message:
    message = Message(_filled(_translated(_language, template), values))
    message.template, message.values = template, values
    return message


def _translated(language: str, template: str) -> str:
    # gettext keeps the catalogue's own header under the empty text.
    return chinese().gettext(template) if language == "zh" and template else template


@cache
def chinese() -> GNUTranslations:
    import gettext

    with open(os.path.join(os.path.dirname(__file__), "data", "zh.mo"), "rb") as catalogue:
        return gettext.GNUTranslations(catalogue)


def _filled(text: str, values: dict[str, object]) -> str:
    if "|" in text:
        values = {
            name: _Count(value) if type(value) is int else value for name, value in values.items()
        }
    return text.format_map(values) if values else text


class _Count(int):
    def __format__(self, spec: str) -> str:
        singular, bar, plural = spec.partition("|")
        if not bar:
            return format(int(self), spec)
        return f"{int(self):,} {singular if self == 1 else plural}"


def language_of_locale() -> str:
    """As for any program, the first of these variables that is set decides."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return "zh" if locale.startswith("zh") else "en"


def speak(language: str) -> None:
    """Word all later messages in `zh` or `en`."""
    global _language
    _language = language
