"""The command line: it chooses the language, runs one command, and gives its exit status."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from itertools import pairwise

from e1tui.cli.parser import before_dashes, parse, unjoined
from e1tui.cli.printing import outlive_readers, warn
from e1tui.errors import Failure, reason_of
from e1tui.kb import files
from e1tui.kb.location import SETTINGS_FILE, locate
from e1tui.messages import language_of_locale, speak

# Nearly all that a command makes lives to its end. Searching it for garbage after every 700
# objects, as Python does, and again at exit, would add a tenth to a lookup.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main(argv: list[str] | None = None) -> int:
    """Run one command. The result is 0, 1 for "no", or 2 for a failure."""
    if argv is None:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
        outlive_readers()
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    try:
        words = sys.argv[1:] if argv is None else argv
        speak(_language_of(before_dashes(words)))
        options = parse(words)
        status: int = options.run(options) or 0
        sys.stdout.flush()
    except Failure as failure:
        warn(str(failure))
        return 2
    except OSError as error:
        warn(f"{error.filename}: {reason_of(error)}" if error.filename else reason_of(error))
        return 2
    except KeyboardInterrupt:
        return 130
    if argv is None and "threading" not in sys.modules:
        # So light a command has nothing to finish, and taking Python apart is a twentieth of it.
        sys.stderr.flush()
        os._exit(status)
    return status


def _language_of(words: Sequence[str]) -> str:
    """English for a script; else that of the setting `app.language`; else the locale's.

    It is chosen before the words are parsed, so that the help and the errors are in it too.
    """
    if "--json" in words:
        return "en"
    following = dict(pairwise(unjoined(words)))
    try:
        root = locate(following.get("--kb"), following.get("--doc")).root
        chosen = _language_setting(files.read_text(os.path.join(root, SETTINGS_FILE)))
    except (Failure, OSError, ValueError, RecursionError, KeyError, TypeError):
        chosen = "auto"  # a command that needs the settings will say what is wrong with them
    return str(chosen) if chosen in ("zh", "en") else language_of_locale()


def _language_setting(settings: str) -> object:
    # Importing `tomllib` adds a quarter to a lookup, so it is spared where nothing can be set.
    uncommented = "".join(line for line in settings.splitlines() if not line.startswith("#"))
    if "app" not in uncommented or "language" not in uncommented:
        return "auto"
    import tomllib

    return tomllib.loads(settings)["app"]["language"]
