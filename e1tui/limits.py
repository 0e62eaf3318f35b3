"""The largest input that is read. Each is far above real use; past one, the file is refused."""

from e1tui.messages import tr

NOTE_BYTES = 8 * 2**20
DOC_BYTES = 64 * 2**20
LINE_CHARS = 2 * 2**20
NESTING = 64
ITEMS = 20_000
YAML_ALIASES = 100


class Exceeded(ValueError):
    """An input is past a limit. The text names that limit."""


class TooMany(Exceeded):
    def __init__(self) -> None:
        super().__init__(tr("more items than the limit of {limit:,}", limit=ITEMS))


class TooDeep(Exceeded):
    def __init__(self) -> None:
        super().__init__(tr("nested deeper than the limit of {limit} levels", limit=NESTING))
