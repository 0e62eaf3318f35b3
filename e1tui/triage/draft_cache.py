"""The drafts that wait for a verdict, kept by the content of their sources.

They cost money or minutes, so they are not in the index, which any new release starts anew.
"""

from __future__ import annotations

import time
from contextlib import suppress
from pathlib import Path

from e1tui.index.stamps import cache_folder, checksum, stamp
from e1tui.kb import files
from e1tui.kb.candidates import Candidate, Work
from e1tui.store.draft import Draft
from e1tui.triage.hints import source_text
from e1tui.triage.increments.key_points import sources_about

_KEPT_SECONDS = 30 * 86400


class DraftCache:
    """What `get` gives changes only with `refresh`, so a screen can decide when it does."""

    def __init__(self, doc: Path) -> None:
        self.folder = Path(cache_folder(), "drafts", checksum(doc))
        self.stamp = ""
        self._drafts: dict[str, Draft | None] = {}  # those that have been read
        self._keys: set[str] = set()
        self.refresh()

    @property
    def is_stale(self) -> bool:
        return self.stamp != stamp(self.folder)

    def refresh(self) -> None:
        if self.is_stale:
            self.stamp, self._drafts = stamp(self.folder), {}
            self._keys = {path.stem for path in self.folder.glob("*.json")}

    def get(self, candidate: Candidate) -> tuple[Draft, ...]:
        """The draft of each of its works that has one."""
        keys = (_key(work, candidate) for work in candidate.works if self._keys)
        return tuple(filter(None, (self._read(key) for key in keys if key in self._keys)))

    def _read(self, key: str) -> Draft | None:
        if key not in self._drafts:
            self._drafts[key] = None
            with suppress(OSError, ValueError):  # a damaged draft is only asked for again
                self._drafts[key] = Draft.model_validate_json(
                    (self.folder / f"{key}.json").read_bytes()
                )
        return self._drafts[key]

    def put(self, candidate: Candidate, draft: Draft) -> None:
        """Keep the draft of a candidate that has one work."""
        self.folder.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # drafts quote the notes
        path = self.folder / f"{_key(candidate.works[0], candidate)}.json"
        files.replace(path, draft.model_dump_json(exclude_defaults=True).encode())
        for other in self.folder.glob("*.json"):
            with suppress(FileNotFoundError):
                if time.time() - other.stat().st_mtime > _KEPT_SECONDS:
                    other.unlink()


def _key(work: Work, candidate: Candidate) -> str:
    sources = sources_about(work, candidate)
    texts = sorted(
        (source.path, source.item.line, source_text.written(source)) for source in sources
    )
    return files.digest(ascii((work.identifiers, texts)).encode())
