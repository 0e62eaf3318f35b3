"""A hint, which is a likely fault that the program found, and its wording."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from e1tui.kb.candidates import digest
from e1tui.kb.living.model import Language
from e1tui.messages import in_language, later, tr
from e1tui.store.events import Priority
from e1tui.text.strings import one_line, shorten

PASSAGE_LENGTH = 160


@dataclass(frozen=True, slots=True)
class HintPassage:
    path: str
    line: int
    text: str  # plain


@dataclass(frozen=True, slots=True)
class Hint:
    kind: str
    key: str  # the same after a rescan, moved lines and on later evenings
    text: str  # in the doc's language, like `action`, since both may become a flag
    message: str  # the text in the interface's language
    passages: tuple[HintPassage, ...]  # the two that clash; some kinds have only one
    action: str
    priority: Priority
    drafted_by: str = ""  # the model that found it


# For each thing that a hint can say: its text, and the action that it suggests.
WORDING: dict[str, tuple[str, str]] = {
    "id-typo": (
        later("{id} has the same title as {other}: one may be a typo"),
        later("Open both ids"),
    ),
    "id-typo/arxiv": (
        later("On arXiv, {id} is another paper: {title}"),
        later("Check the id and the title"),
    ),
    "number-conflict": (
        later("{label} differs: {one} ({who}) against {other} ({whom})"),
        later("Check the figure against the original"),
    ),
    "already-covered": (
        later("The doc already has {figures} in {section}"),
        later("Check what is new in it"),
    ),
    "refutes": (
        later("Disputes {name}, which is anchored in {section}"),
        later("Verify, then amend the entry or record a dispute"),
    ),
    "corrects": (
        later("Corrects, retracts or updates {name}, which is anchored in {section}"),
        later("Verify, then revise the entry"),
    ),
    "withdrawn": (
        later("May be withdrawn from arXiv: {notice}"),
        later("Read the notice on its page"),
    ),
    "echo/cites": (
        later("{who} repeats {whom}, so the two count as one source"),
        later("Find another source"),
    ),
    "echo/alone": (
        later("The notes are all by {who}, so they count as one source"),
        later("Find another source"),
    ),
    "rating-cap": (
        later("Rated {rating} stars, above the cap of {cap} that a source states"),
        later("Read the full text, or lower the rating to {cap}"),
    ),
    "no-card/votes": (later("{id} has {votes} votes but no paper card"), later("Write its card")),
    "no-card/authors": (
        later("{id} is reported by {authors} but has no paper card"),
        later("Write its card"),
    ),
    "open-flag": (
        later("Bears on the open flag {flag}: {text}"),
        later("Read it, then close or edit {flag}"),
    ),
}


@dataclass(frozen=True, slots=True)
class HintDraft:
    """What a rule found, before it is put into words."""

    wording: str  # the kind, and after a slash which of its texts
    about: object  # tells it from others of its kind; goes into the key, so holds no line or path
    passages: tuple[HintPassage, ...]
    values: Mapping[str, object]  # for the placeholders of its wording

    @classmethod
    def of_withdrawal(cls, notice: HintPassage) -> HintDraft:
        return cls("withdrawn", "", (notice,), {"notice": shorten(notice.text, PASSAGE_LENGTH)})

    def hint(self, subject: str, priority: Priority, language: Language) -> Hint:
        kind = self.wording.partition("/")[0]
        values = {name: one_line(str(value)) for name, value in self.values.items()}
        statement, advice = WORDING[self.wording]
        message = tr(statement, **values)
        text = one_line(in_language(language, message))
        action = one_line(in_language(language, tr(advice, **values)))
        passages = tuple(
            HintPassage(passage.path, passage.line, shorten(one_line(passage.text), PASSAGE_LENGTH))
            for passage in self.passages
        )
        key = f"{kind}-{digest(subject, self.about)}"
        return Hint(kind, key, text, message, passages, action, priority)
