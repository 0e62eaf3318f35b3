"""Where the cells of a table row are, and what each column of a table holds."""

from __future__ import annotations

from e1tui.text import blocks, lists
from e1tui.text.inline import plain
from e1tui.text.strings import is_han
from e1tui.text.words import Words, word_list


def cell_places(row: str) -> list[tuple[int, int]]:
    """The start and the stop of each cell in the line of a row."""
    start = lists.text_start(row)
    cells = blocks.cells(row[start:])
    start += row.startswith("|", start)
    places = []
    for cell in cells:
        places.append((start, start + len(cell)))
        start += len(cell) + 1
    return places


def column(head: str, kind: str, words: Words) -> int:
    """Which column of the table under `head` holds the title, link, date and so on; else -1.

    A name that is a word of `<kind>_columns` beats one that has it, then an earlier word a later.
    """
    listed = words[f"{kind}_columns"]
    order = [word.lower() for word in listed]
    fitting = []
    for place, (start, stop) in enumerate(cell_places(head)):
        name = plain(head[start:stop], code_marks=False)
        for word in word_list(listed).find(name):
            # Chinese puts the noun last and no blank before it: 数据链接 is a link, 链接数 is not.
            following = name[word.end() : word.end() + 1]
            is_last = word[0].isascii() or not (following and is_han(following))
            if is_last:
                rank = order.index(word[0]) if word[0] in order else len(order)
                fitting.append((len(word[0]) < len(name), rank, place))
    return min(fitting)[2] if fitting else -1
