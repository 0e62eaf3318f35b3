"""The first frame of an evening, kept from one run to the next.

Importing the program and loading an evening takes twice as long as starting Textual. So on leaving,
the app draws what its next opening will show, and that is painted while the evening loads.
"""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from e1tui.errors import Failure
from e1tui.index.stamps import cache_folder, checksum, code_stamp, stamp
from e1tui.kb import files
from e1tui.kb.location import SETTINGS_FILE, Location
from e1tui.messages import language_of_locale
from e1tui.triage.date_and_curator import tonight

if TYPE_CHECKING:
    from e1tui.triage.evening import Evening
    from e1tui.widgets.lines import Line


class FirstFrame(NamedTuple):
    topic: str
    theme: str
    queue: str  # the fingerprint of the listing that it shows
    lines: dict[str, list[Line]]  # of each pane, by its name


class FrameCache:
    """Holds one frame of a topic, for as long as nothing that it was made from changes."""

    def __init__(self, location: Location, topic: str | None, options: object) -> None:
        """`options` are the values of the other options that decide what is shown."""
        name = checksum((location.root, location.doc, location.inboxes, topic))
        self._path = Path(cache_folder(), f"{name}.frame")
        variables = os.environ.get("E1TUI_CURATOR"), os.environ.get("E1TUI_STATE_DIR")
        terminal = tuple(shutil.get_terminal_size()), language_of_locale()
        self._setting = (options, variables, terminal, tonight(), code_stamp())

    def load(self) -> FirstFrame | None:
        try:
            check, _, text = self._path.read_text("ascii").partition("\n")
        except (OSError, ValueError):
            return None
        if check != checksum((self._setting, text)):
            return None
        stamps, frame = json.loads(text)
        is_current = all(stamp(path) == saved for path, saved in stamps.items())
        return FirstFrame(*frame) if is_current else None

    def save(self, evening: Evening, draw: Callable[[], FirstFrame]) -> None:
        """Keep what `draw` makes of the files now. If that fails, opening is only slower."""
        with suppress(Failure, OSError):
            # The stamps come first, so that a change while it draws leaves the frame out of date.
            stamps = {str(path): stamp(path) for path in _sources_of(evening)}
            text = json.dumps([stamps, draw()])
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.touch(mode=0o600)  # it quotes the notes
            files.replace(self._path, f"{checksum((self._setting, text))}\n{text}".encode())


def _sources_of(evening: Evening) -> Iterator[Path | str]:
    """The files that an evening has read, and the folders in which new ones would arrive."""
    kb, window = evening.kb, evening.window
    yield from (kb.root / SETTINGS_FILE, evening.store.path, *kb.docs().values())
    yield evening.drafts.folder
    if not kb.doc:
        yield kb.docs_folder
    for top in filter(None, (*kb.inboxes, kb.cards, kb.work_queue)):
        yield top
        for folder, subfolders, _ in os.walk(top):
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            yield folder
    yield from (kb.root / note.path for note in window.notes)
    yield from (kb.root / card.path for card in window.cards)
