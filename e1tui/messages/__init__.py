"""What the interface says, in the curator's language.

A message is written in English where it is used, and `zh/` has its Chinese under that English.
The brief has a language of its own, the doc's, and its phrases lie beside its templates.
"""

import os

_catalogue: dict[str, str] = {}  # empty while the language is English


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
    template = _catalogue_of(language).get(text.template, text.template)
    nested = {k: in_language(language, v) for k, v in text.values.items() if isinstance(v, Message)}
    return _filled(template, text.values | nested)


def _worded(template: str, values: dict[str, object]) -> Message:
    message = Message(_filled(_catalogue.get(template, template), values))
    message.template, message.values = template, values
    return message


def _filled(text: str, values: dict[str, object]) -> str:
    if "|" in text:
        values = {key: _Count(each) if type(each) is int else each for key, each in values.items()}
    return text.format_map(values) if values else text


class _Count(int):
    def __format__(self, spec: str) -> str:
        one, bar, many = spec.partition("|")
        return f"{int(self):,} {one if self == 1 else many}" if bar else format(int(self), spec)


def language_of_locale() -> str:
    """As for any program, the first of these variables that is set decides."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return "zh" if locale.startswith("zh") else "en"


def speak(language: str) -> None:
    """Word all later messages in `zh` or `en`."""
    _catalogue.clear()
    _catalogue.update(_catalogue_of(language))


def _catalogue_of(language: str) -> dict[str, str]:
    if language != "zh":
        return {}
    from e1tui.messages.zh import CATALOGUE

    return CATALOGUE
