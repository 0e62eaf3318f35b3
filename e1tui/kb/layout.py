"""Where a knowledge base keeps its docs, notes and cards."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from e1tui.errors import Failure, reason_of
from e1tui.kb import settings
from e1tui.kb.location import SETTINGS_FILE, Location, locate
from e1tui.kb.settings import Settings
from e1tui.messages import tr


@dataclass(frozen=True)
class KnowledgeBase:
    location: Location
    settings: Settings

    @classmethod
    def open(
        cls,
        kb: str | None = None,
        doc: str | None = None,
        inbox: Sequence[str] = (),
        online: bool = False,
    ) -> KnowledgeBase:
        """The knowledge base that `--kb`, `--doc` and `--inbox` name."""
        return cls.at(locate(kb, doc, inbox, online))

    @classmethod
    def at(cls, location: Location) -> KnowledgeBase:
        return cls(location, settings.load(Path(location.root)))

    @cached_property
    def root(self) -> Path:
        return Path(self.location.root)

    @cached_property
    def doc(self) -> Path | None:
        """The only living doc, when one was named outright."""
        return Path(self.location.doc) if self.location.doc else None

    @cached_property
    def inboxes(self) -> tuple[Path, ...]:
        """Folders, and files that were named outright."""
        usual = () if self.doc else (self.root / self.settings.folders.inbox,)
        return tuple(map(Path, self.location.inboxes)) or usual

    @property
    def docs_folder(self) -> Path:
        return self.root / self.settings.folders.docs

    @property
    def cards(self) -> Path | None:
        return None if self.doc else self.root / self.settings.folders.cards

    @property
    def work_queue(self) -> Path | None:
        return None if self.doc else self.root / self.settings.folders.work_queue

    def docs(self) -> dict[str, Path]:
        """The living doc of each topic."""
        if self.doc:
            return {self.doc.stem: self.doc}
        folder = self.docs_folder
        try:
            names = sorted(os.listdir(folder))
        except OSError as error:
            raise Failure(
                tr(
                    "cannot list the living docs in {folder}: {reason}. "
                    "Create the folder, set folders.docs in {settings}, or use --doc FILE",
                    folder=folder,
                    reason=reason_of(error),
                    settings=SETTINGS_FILE,
                )
            ) from error
        return {topic: folder / name for name in names if (topic := topic_of(name))}

    def topic(self, name: str | None) -> str:
        """The topic called `name`; without a name, the only one."""
        topics = self.docs()
        if not topics:
            raise Failure(tr("no living doc in {folder}; add one", folder=self.docs_folder))
        if name is None:
            if len(topics) == 1:
                return next(iter(topics))
            raise Failure(tr("choose a topic with --topic: {topics}", topics=", ".join(topics)))
        if name not in topics:
            raise Failure(
                tr(
                    "unknown topic {name!r}; the choices are {topics}",
                    name=name,
                    topics=", ".join(topics),
                )
            )
        return name

    def relative(self, path: Path) -> str:
        """`path` as it is shown and stored: from the root, if it lies under it."""
        return "." if path == self.root else str(path).removeprefix(os.path.join(self.root, ""))


def topic_of(file_name: str) -> str | None:
    """The topic whose living doc a file of that name would be."""
    lower = file_name.lower()
    is_doc = (
        lower.endswith(".md") and lower[0] != "." and lower not in ("readme.md", "work-queue.md")
    )
    return file_name[:-3] if is_doc else None
