"""Which language a command speaks. It is chosen first, so that help and errors are in it too."""

import os

from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.kb.location import SETTINGS_FILE, locate
from e1tui.messages import language_of_locale


def language_of(argv: list[str]) -> str:
    """English for a script; else that of the setting `app.language`; else the locale's."""
    named = argv[: argv.index("--")] if "--" in argv else argv
    if "--json" in named:
        return "en"
    try:
        root = locate(_value("--kb", named), _value("--doc", named)).root
        chosen = _setting(os.path.join(root, SETTINGS_FILE))
    except (Failure, OSError):
        chosen = "auto"  # a command that needs these files will say what is wrong with them
    return chosen if chosen in ("zh", "en") else language_of_locale()


def _value(option: str, words: list[str]) -> str | None:
    """The last value of an option, on a command line that may be at fault elsewhere."""
    value = None
    for word, following in zip(words, [*words[1:], None], strict=False):
        if word == option:
            value = following
        elif word.startswith(option + "="):
            value = word.partition("=")[2]
    return value


def _setting(path: str) -> str:
    """`app.language`. Importing `tomllib` would add half to a lookup, so the answer is cached."""
    data = files.read_bytes(path)
    if not any(b"language" in line and line[0] != ord("#") for line in data.splitlines()):
        return "auto"
    from e1tui.index.cache_file import cache_folder
    from e1tui.index.stamps import checksum

    memo, key = os.path.join(cache_folder(), f"{checksum(path)}.language"), checksum(data)
    try:
        remembered_for, _, chosen = files.read_bytes(memo).decode("latin-1").partition(" ")
        if remembered_for == key and chosen in ("zh", "en", "auto"):
            return chosen
    except Failure:
        pass
    chosen = _parsed(path)
    try:
        os.makedirs(cache_folder(), mode=0o700, exist_ok=True)
        with open(memo, "w", encoding="ascii") as file:
            file.write(f"{key} {chosen}")
    except OSError:
        pass  # without a cache, it is only slower
    return chosen


def _parsed(path: str) -> str:
    import tomllib

    try:
        chosen = tomllib.loads(files.read_text(path))["app"]["language"]
    except (ValueError, RecursionError, KeyError, TypeError):
        return "auto"
    return str(chosen) if chosen in ("zh", "en") else "auto"
