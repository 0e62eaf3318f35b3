"""Where a knowledge base keeps its docs, notes and cards, by its settings or at a guess."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath

from e1tui.errors import Failure, reason_of
from e1tui.kb import settings
from e1tui.kb.location import SETTINGS_FILE, Location, locate
from e1tui.kb.notes import file_names
from e1tui.kb.settings import Folders, Settings
from e1tui.messages import tr
from e1tui.text import ids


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


_DEPTH = 4
_SETTINGS = """\
# Settings for e1tui. A line that begins with # shows a default, or an example.

# The language of the brief and of markers in the patch: "auto" (the doc's), "zh" or "en".
# language = "auto"

[folders]  # from this file's folder
{folders}

[brief]
# template = "standard"  # or "relay", or the path of your own Jinja2 file
# target = [3, 8]  # increments an evening; outside it you are warned, never stopped

[patch]
# Without this, a new entry takes the form of those around it.
# entry = "- [{{title}}]({{url}})"

[app]
# theme = "dark"
# The language of the screen and of what commands print: "auto" (the locale's), "zh" or "en".
# language = "auto"

[keys]
# accept = "y"

[check]
# off = ["count"]

[words]
# Further field labels and markers, by the name of their list.
# provisional_markers = ["tentative"]
{topics}"""
_TOPIC = "\n# [topics.{}]\n# classes = []  # further card classes that belong to this topic\n"


@dataclass(frozen=True)
class Survey:
    folders: dict[str, str]  # those that were found
    topics: list[str]


def survey(root: Path) -> Survey:
    """Guess the folders: notes have dated names, cards are named by id, docs are the rest.

    Of several folders with other Markdown, the one with the most bytes holds the docs.
    """
    notes: Counter[PurePath] = Counter()
    cards: Counter[PurePath] = Counter()
    docs: Counter[PurePath] = Counter()
    for folder, subfolders, files in os.walk(root):
        here = Path(folder).relative_to(root)
        deeper = len(here.parts) < _DEPTH
        subfolders[:] = sorted(name for name in subfolders if deeper and name[0] != ".")
        for name in files:
            if name.endswith(".md") and name[0].isdigit() and ids.parse(name):
                cards[here] += 1
            elif file_names.stamp(name):
                notes[here] += 1
            elif topic_of(name) and os.path.isfile(path := os.path.join(folder, name)):
                docs[here] += os.path.getsize(path)
    guesses = {
        "docs": str(docs.most_common(1)[0][0]) if docs else None,
        "inbox": _inbox(notes),
        "cards": str(cards.most_common(1)[0][0]) if cards else None,
    }
    usual = Folders().model_dump()
    folders = {name: guess for name, guess in guesses.items() if guess}
    folders |= {name: path for name, path in usual.items() if (root / path).exists()}
    listed = sorted(os.listdir(root / folders["docs"])) if "docs" in folders else []
    return Survey(folders, [topic for name in listed if (topic := topic_of(name))])


def _inbox(notes: Counter[PurePath]) -> str | None:
    """The common parent of the folders with notes, in the top-level folder with the most notes."""
    if not notes:
        return None
    top = Counter(folder.parts[:1] for folder in notes.elements()).most_common(1)[0][0]
    return os.path.commonpath([folder for folder in notes if folder.parts[:1] == top]) or "."


def settings_text(surveyed: Survey) -> str:
    lines = []
    for name, usual in Folders().model_dump().items():
        if name in surveyed.folders:
            lines.append(f"{name} = {_quoted(surveyed.folders[name])}")
        else:
            lines.append(f"# {name} = {_quoted(usual)}  # not found")
    topics = "".join(_TOPIC.format(_quoted(topic)) for topic in surveyed.topics)
    return _SETTINGS.format(folders="\n".join(lines), topics=topics)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
