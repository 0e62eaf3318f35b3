"""A title with no id, link or field is an item if it is written like the note's other items."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from e1tui.kb.notes.draft import Detail, ItemDraft, ItemMatch
from e1tui.kb.notes.labels import SECTIONS, is_common_label
from e1tui.kb.notes.model import AuthorVerdict
from e1tui.kb.notes.node import Kind, Node, Role, Style
from e1tui.text.spans import SpanKind


class UnlinkedTitles:
    """The search for them in a note where `found` are known, and `items` show an item's form."""

    def __init__(self, found: list[ItemMatch], items: list[ItemMatch]) -> None:
        self._found = {match.node for match in found}
        self._lines = sorted(match.node.line for match in found)
        self._forms = Counter(
            item.draft.form for item in items if item.verdict is not AuthorVerdict.REJECTED
        )

        self._runs_on = {bool(item.draft.headline.rest) for item in items}

    def below(self, holder: ItemDraft, remark: str = "") -> Iterator[ItemMatch]:
        children = holder.node.children
        items = [node for node in children if node in self._found]
        bullets = [node for node in children if node.kind is Kind.BULLET]
        is_list_of_items = 2 * sum(node in self._found for node in bullets) >= len(bullets)
        is_judged = holder.labels.verdict(remark, False) is not AuthorVerdict.LISTED
        for node in children:
            is_field = node.role and node.kind is not Kind.HEADING
            if node in self._found or is_field or node.kind is Kind.TEXT or node.is_contents_line:
                continue
            draft = ItemDraft(node, holder.labels)
            if node.role in (Role.ORIGIN, Role.LINK) or draft.heads(*SECTIONS):
                continue
            is_holder = bool(node.role or draft.group_verdict or self._holds_any(node))
            if node.kind is Kind.ROW:
                is_item = node.style is Style.RECORD
            elif node.kind is Kind.BULLET:
                is_like = is_list_of_items or self._is_bold_title(draft, holder.node)
                is_item = is_judged or (is_like and not is_common_label(node.label))
            else:
                is_linked = node.kind is Kind.HEADING and bool(node.text.opening(SpanKind.LINK))
                is_item = (is_linked or _has_text(draft)) and (
                    bool(remark) or self._is_like_items(draft, items)
                )
            if is_item and not is_holder and draft.titles:
                yield ItemMatch(draft, Detail.TITLE, draft.verdict or remark)
            elif node.kind is Kind.HEADING or (
                not node.role and (node.kind is Kind.LEAD or is_holder)
            ):
                yield from self.below(draft, draft.group_verdict or remark)

    def _holds_any(self, node: Node) -> bool:
        at = bisect_left(self._lines, node.line)
        return node.kind is not Kind.ROW and at < len(self._lines) and self._lines[at] <= node.end

    def _is_bold_title(self, bullet: ItemDraft, holder: Node) -> bool:
        """In a note that has no other items, or whose items are such bullets."""
        # Links to local files are more likely the note's navigation than its items.
        is_local = any(
            span.kind is SpanKind.LINK and "//" not in span.target
            for span in bullet.node.text.spans
        )
        is_like = not self._forms or (self._is_usual(bullet) and not is_local)
        return is_like and not holder.role and bullet.headline.is_set_off

    def _is_usual(self, draft: ItemDraft) -> bool:
        return 5 * self._forms[draft.form] > self._forms.total()

    def _is_like_items(self, draft: ItemDraft, items: list[Node]) -> bool:
        """Whether a heading or lead is numbered or placed as the items are."""
        node = draft.node
        is_numbered = bool(node.style and node.style.numbers_items)
        if not self._forms:
            is_linked = bool(node.text.opening(SpanKind.LINK))
            return (
                is_numbered or is_linked if node.kind is Kind.HEADING else draft.headline.is_set_off
            )
        # The first and last sections of a note are often a preface and an afterword.
        is_inside = bool(items) and (items[0].line < node.line < items[-1].line)
        is_placed = (
            is_inside
            or (node.depth > 2 and self._is_usual(draft))
            or (node.kind is Kind.LEAD and bool(items))
        )
        # Bold words that open a paragraph are a label, where the titles have lines of their own.
        if node.style is Style.BOLD and draft.headline.rest and True not in self._runs_on:
            return False
        return draft.form in self._forms and (is_numbered or is_placed or bool(draft.own))


def _has_text(draft: ItemDraft) -> bool:
    """Whether a title goes on with words of its own. A category goes on with bold titles."""
    return draft.node.style is not Style.ALONE and (
        bool(draft.headline.rest or draft.node.text.front_pages)
        or any(map(_is_text, draft.node.children[:2]))
    )


def _is_text(node: Node) -> bool:
    is_plain_bullet = node.kind is Kind.BULLET and not node.text.opening(SpanKind.STRONG)
    return node.kind is Kind.TEXT or is_plain_bullet or is_common_label(node.label)
