"""A hint, which is a likely fault that the program found, and the wording of each kind."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from e1tui.kb.living.model import Language
from e1tui.text.strings import one_line, shorten
from e1tui.triage.candidates.model import digest

Priority = Literal["P0", "P1", "P2"]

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
    text: str
    passages: tuple[HintPassage, ...]  # the two that clash; `no-card` and `open-flag` may have one
    action: str
    priority: Priority


# For each thing that a hint can say: its text, and the action that it suggests.
_WORDING: dict[Language, dict[str, tuple[str, str]]] = {
    "zh": {
        "id-typo": ("{id} 与 {other} 标题相同而编号几乎一样，疑为笔误", "打开两个编号，改正写错的"),
        "id-typo/arxiv": ("{id} 在 arXiv 上是另一篇论文：{title}", "核对编号与标题"),
        "number-conflict": (
            "{label} 数字不一致：{one}（{who}）与 {other}（{whom}）",
            "对照原文核实数字",
        ),
        "already-covered": ("{figures} 已见于活文档 {section}", "确认是否还有活文档没有的内容"),
        "refutes": ("{name} 受到质疑，而活文档 {section} 已收录", "核实后修订该条目，或登记为争议"),
        "corrects": ("{name} 有更正、撤回或更新，而活文档 {section} 已收录", "核实后修订该条目"),
        "open-flag": ("有关于 {flag} 的新笔记：{text}", "读后关闭或改写 {flag}"),
        "echo/cites": ("{who} 转引 {whom}，两处只算一个来源", "另找一手来源"),
        "echo/alone": ("几份笔记都出自 {who}，只算一个来源", "另找一手来源"),
        "rating-cap": (
            "评为 {rating} 星，高于来源写明的上限 {cap} 星",
            "读到原文，或降到 {cap} 星",
        ),
        "no-card/votes": ("{id} 有 {votes} 票，却还没有论文卡", "补建论文卡"),
        "no-card/authors": ("{id} 有 {authors} 提到，却还没有论文卡", "补建论文卡"),
    },
    "en": {
        "id-typo": ("{id} has the same title as {other}: one may be a typo", "Open both ids"),
        "id-typo/arxiv": ("On arXiv, {id} is another paper: {title}", "Check the id and the title"),
        "number-conflict": (
            "{label} differs: {one} ({who}) against {other} ({whom})",
            "Check the figure against the original",
        ),
        "already-covered": (
            "The doc already has {figures} in {section}",
            "Check what is new in it",
        ),
        "refutes": (
            "Disputes {name}, which is anchored in {section}",
            "Verify, then amend the entry or record a dispute",
        ),
        "corrects": (
            "Corrects, retracts or updates {name}, which is anchored in {section}",
            "Verify, then revise the entry",
        ),
        "open-flag": (
            "Bears on the open flag {flag}: {text}",
            "Read it, then close or edit {flag}",
        ),
        "echo/cites": (
            "{who} repeats {whom}, so the two count as one source",
            "Find another source",
        ),
        "echo/alone": (
            "The notes are all by {who}, so they count as one source",
            "Find another source",
        ),
        "rating-cap": (
            "Rated {rating} stars, above the cap of {cap} that a source states",
            "Read the full text, or lower the rating to {cap}",
        ),
        "no-card/votes": ("{id} has {votes} votes but no paper card", "Write its card"),
        "no-card/authors": (
            "{id} is reported by {authors} but has no paper card",
            "Write its card",
        ),
    },
}


@dataclass(frozen=True, slots=True)
class HintDraft:
    """What a rule found, before it is put into words."""

    wording: str  # the kind, and after a slash which of its texts
    about: object  # tells it from others of its kind; goes into the key, so holds no line or path
    passages: tuple[HintPassage, ...]
    values: Mapping[str, object]  # for the placeholders of its wording

    def hint(self, subject: str, priority: Priority, language: Language) -> Hint:
        kind = self.wording.partition("/")[0]
        forms = _WORDING[language][self.wording]
        text, action = (one_line(form.format(**self.values)) for form in forms)
        passages = tuple(
            HintPassage(passage.path, passage.line, shorten(one_line(passage.text), PASSAGE_LENGTH))
            for passage in self.passages
        )
        return Hint(kind, f"{kind}-{digest(subject, self.about)}", text, passages, action, priority)
