"""What `e1tui.toml` may say."""

from __future__ import annotations

import tomllib
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, ValidationError, field_validator, model_validator

from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.kb.location import DOCS_FOLDER, SETTINGS_FILE
from e1tui.messages import later, tr
from e1tui.text.words import WORDS, Words, extended

# Pydantic's errors that speak of Python's types, in the words of TOML.
_EXPECTED = {
    "tuple_type": later('must be a list in brackets, such as ["a", "b"] or [3, 8]'),
    "too_long": later("has too many values"),
    "missing": later("is missing"),
    "string_type": later("must be a text in quotes"),
    **dict.fromkeys(
        ("dict_type", "model_type"), later("must be a table, with its [name] above it")
    ),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), later("must be a whole number")),
    **dict.fromkeys(("bool_type", "bool_parsing"), later("must be true or false")),
}


class _TomlTable(BaseModel):
    """A TOML table. An unknown name in it is refused, with the names that it may have."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_names(cls, given: Any) -> Any:
        if isinstance(given, dict):
            _refuse_unknown(given, cls.model_fields)
            for name, value in given.items():
                if isinstance(value, str) and "\0" in value:
                    raise ValueError(tr("{name} has a NUL character in it", name=name))
        return given


def _refuse_unknown(given: dict[str, Any], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise ValueError(
                tr(
                    "unknown name {name!r}; the choices are {choices}",
                    name=name,
                    choices=", ".join(known),
                )
            )


class Folders(_TomlTable):
    """Where things are, from the root."""

    inbox: str = "inbox"
    cards: str = "organized/paper_cards"
    docs: str = DOCS_FOLDER
    work_queue: str = "work-queue.md"


class BriefSettings(_TomlTable):
    template: str = "standard"
    target: tuple[int, int] = (3, 8)

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if not 0 <= self.target[0] <= self.target[1]:
            raise ValueError(tr("target must be [least, most], such as [3, 8]"))
        return self


class PatchSettings(_TomlTable):
    entry: str | None = None


class AppSettings(_TomlTable):
    theme: str = "dark"
    language: Literal["auto", "zh", "en"] = "auto"  # `cli.main` reads it, before all else


class CheckSettings(_TomlTable):
    off: tuple[str, ...] = ()


class ArxivSettings(_TomlTable):
    online: bool = False
    url: str = "https://export.arxiv.org/api/query"

    @field_validator("url")
    @classmethod
    def _is_web_address(cls, given: str) -> str:
        if not given.startswith(("http://", "https://")):
            raise ValueError(tr("the address must begin with http:// or https://"))
        return given


class TopicSettings(_TomlTable):
    classes: tuple[str, ...] = ()


class Settings(_TomlTable):
    language: Literal["auto", "zh", "en"] = "auto"
    # `model_construct` spares a knowledge base without settings the building of any validator.
    folders: Folders = Folders.model_construct()
    brief: BriefSettings = BriefSettings.model_construct()
    patch: PatchSettings = PatchSettings.model_construct()
    app: AppSettings = AppSettings.model_construct()
    check: CheckSettings = CheckSettings.model_construct()
    arxiv: ArxivSettings = ArxivSettings.model_construct()
    keys: dict[str, str] = {}
    topics: dict[str, TopicSettings] = {}
    words: dict[str, tuple[str, ...]] = {}

    @field_validator("words")
    @classmethod
    def _known_lists(cls, given: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        if unknown := ", ".join(name for name in given if name not in WORDS):
            message = later(
                "there is no list {names}. The program's data/vocabulary.toml has the lists; "
                "delete those that CHANGELOG.md calls gone"
            )
            raise ValueError(tr(message, names=unknown))
        return given

    @cached_property
    def vocabulary(self) -> Words:
        return extended(self.words)


def load(root: Path) -> Settings:
    """The settings of the knowledge base at `root`; the defaults if it has none."""
    path = root / SETTINGS_FILE
    if not path.is_symlink() and not path.exists():
        return Settings.model_construct()
    try:
        return Settings.model_validate(tomllib.loads(files.read_text(path)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Failure(tr("{path} is not valid TOML: {error}", path=path, error=error)) from error
    except ValidationError as error:
        first = error.errors()[0]
        name = ".".join(map(str, first["loc"]))
        message = first["msg"].removeprefix("Value error, ")
        if first["type"] == "literal_error":
            some, _, last = first["ctx"]["expected"].rpartition(" or ")
            message = tr("must be {some} or {last}", some=some, last=last)
        elif first["type"] in _EXPECTED:
            message = tr(_EXPECTED[first["type"]])
        message = tr("{where}: {fault}", where=name, fault=message) if name else message
        raise Failure(tr("{where}: {fault}", where=path, fault=message)) from error
