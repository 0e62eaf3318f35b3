"""The one kind of error that reaches the user."""

from e1tui.messages import later, tr

# Python has the system's reasons only in English, so the usual ones are in the catalogue.
_USUAL_REASONS = (
    later("permission denied"),
    later("operation not permitted"),
    later("no such file or directory"),
    later("not a directory"),
    later("is a directory"),
    later("file exists"),
    later("file name too long"),
    later("no space left on device"),
    later("disk quota exceeded"),
    later("read-only file system"),
    later("input/output error"),
    later("too many levels of symbolic links"),
)


class Failure(Exception):
    """Something the user can mend. Its text names the cause and the way out."""


def reason_of(error: OSError) -> str:
    """Why the system refused, without the file's name."""
    reason = (error.strerror or str(error)).lower()
    return tr(reason) if reason in _USUAL_REASONS else reason
