"""The command line. Each command is a module here, imported only when it runs."""

import atexit
import gc
import os
import sys

from e1tui.cli.language import language_of
from e1tui.cli.parser import parse
from e1tui.cli.printing import outlive_readers, warn
from e1tui.errors import Failure, reason_of
from e1tui.messages import speak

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
        speak(language_of(words))
        options = parse(words)
        status: int = options.run(options)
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
