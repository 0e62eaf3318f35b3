"""What inline markup makes of an entry: its status, its ids, its title and its place."""

import pytest

from e1tui.kb.living.doc import parse_doc
from e1tui.kb.living.model import source_of
from e1tui.kb.settings import Settings
from e1tui.text import ids

ID = "2601.00001"
BADGE = f"![arXiv](https://img.example/badge/arXiv-{ID}-red.svg)"


def read(text):
    return parse_doc(f"## Engines\n\n{text}\n".encode(), "list.md", Settings())


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (f"- <del>Kite {ID}</del>", "mentioned"),
        (f"- <s>[Kite](https://arxiv.org/abs/{ID})</s>", "mentioned"),
        (f"- **<strike>Kite {ID}</strike>**", "mentioned"),
        (f"- [~~Kite {ID}~~](#kite)", "mentioned"),
        (f"- [~~Kite~~](https://arxiv.org/abs/{ID})", "mentioned"),
        (f"- [**<s>Kite</s>**](https://arxiv.org/abs/{ID})", "mentioned"),
        (f"- [~~Wren~~ Kite](https://arxiv.org/abs/{ID})", "anchored"),
        (f"<del>\n\n- Kite {ID}\n\n</del>", "mentioned"),
        (f"<s>\n\n- Wren\n- Kite {ID} (provisional)\n</s>", "mentioned"),
        (f"<del>\n\n- Wren\n\n</del>\n\n- Kite {ID}", "anchored"),
        (f"<del>\n\n- Kite {ID}", "anchored"),
        (f"- Kite {ID} <del>provisional</del>", "anchored"),
        (f"- Kite {ID}, ~5 to 7~ times faster", "anchored"),
        (rf"- \~\~Kite {ID}\~\~", "anchored"),
        (f"- Kite `<del>` {ID} `</del>`", "anchored"),
        (r"- Kite (arXiv:2601\.00001)", "anchored"),
        (f"- Kite {BADGE} (provisional)", "provisional"),
        (f"- Kite [{BADGE}](https://kite.example/paper)", "anchored"),
        (f"- Kite ![figure](figures/{ID}.png)", "absent"),
        (f"- <b>Tokens Are Provisional</b> {ID}", "anchored"),
        (f"- [[kite|预备级调度]] {ID}", "anchored"),
        (f"- Kite {ID} $a + b$ (provisional)", "provisional"),
        (f"- Kite（{ID}）⚠️ 待核 ~~旧说法~~+ Wren", "anchored"),
        (f"- [Kite][k] (provisional)\n\n[K]: <https://ar5iv.org/abs/{ID}>", "provisional"),
        (f"- [Kite] + Wren (provisional)\n\n[kite]: https://arxiv.org/abs/{ID}", "anchored"),
        (f"[Kite]: https://arxiv.org/abs/{ID} is our engine", "anchored"),
        (f"| a | b |\n|-|-|\n| Kite (v2 | {ID} 预备级) |", "provisional"),
    ],
)
def test_status(text, status):
    assert read(text).presence([ID]).status == status


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("- [Why `__init__` Is Slow](https://a.example/p)", "Why `__init__` Is Slow"),
        ("- **Search with $A^*$ and $B^*$**", "Search with $A^*$ and $B^*$"),
        ("- $a + b$ Sampling (2601.00001)", "$a + b$ Sampling"),
        ("- R&amp;D Agents (2601.00001)", "R&D Agents"),
        ("- <b>Kite</b> flies", "Kite"),
        ("[1]Kites in Wind<br>\n[paper](https://a.example/p) | [code](x)", "Kites in Wind"),
        ("Kites in Wind\nPaper: https://a.example/p", "Kites in Wind"),
        ("- [x] [[pages/kite|Kite]]", "Kite"),
        ("- 预备级：《风筝》", "风筝"),
        ("- [1] Kite\n\n[1]: https://a.example/p", "Kite"),
        ("> | Year | Title |\n> |-|-|\n> | Spring | Kite |", "Kite"),
    ],
)
def test_title(text, title):
    assert read(text).names == (title,)


@pytest.mark.parametrize(
    ("listed", "same", "other"),
    [
        (
            "https://b.example/p/显存/",
            "https://b.example/p/%E6%98%BE%E5%AD%98",
            "https://b.example/p/量化/",
        ),
        (
            "https://b.example/#/post/1",
            "http://www.b.example/#/post/1",
            "https://b.example/#/post/2",
        ),
        (r"https://doi.org/10.1007/9-1\_5", "10.1007/9-1_5", "10.1007/9-1_9"),
        ("https://link.springer.com/article/10.1007/s1-2", "doi:10.1007/S1-2", "10.1007/s1-3"),
    ],
)
def test_a_link_is_found_in_any_spelling(listed, same, other):
    doc = read(f"- [Kite]({listed})")
    assert [doc.presence([ids.parse(one)]).status for one in (same, other)] == [
        "anchored",
        "absent",
    ]


def test_each_entry_knows_its_place_in_the_source():
    doc = read("> - **量化**：A（预备级） + [B](https://b.example/b) ⚠️ 待核 +\n>   $c + d$ 方法。")
    written = [source_of(one.passage, doc.lines)[one.start : one.stop] for one in doc.body.clauses]
    assert written[1:3] == ["A（预备级）", "[B](https://b.example/b)"]
    assert written[3].endswith("$c + d$ 方法。")
    assert written[4] == "⚠️ 待核 "


@pytest.mark.parametrize(
    ("entry", "status"),
    [
        ("**Kite** — Progressive Learning from Explanation Traces", "mentioned"),
        ("Kite - Configuring Complex Robot Applications", "mentioned"),
        ("Kite (Query-Aware Sparsity for Long Context)", "mentioned"),
        ("Kite: Efficient Training of Large Language Models", "mentioned"),
        ("Kite: Sparse Draft Trees (ICML 2024)", "mentioned"),
        ("Kite: ICML 2024, Stanford", "anchored"),
        ("Kite: Multi-Head Drafting (ICML 2024)", "anchored"),
        ("Kite: Efficient Large Language Models", "anchored"),
        ("**Kite** — Faster Token Decoding through Extra Heads", "anchored"),
        ("**Kite** — Makes every chat answer much sooner", "anchored"),
        ("Kite - Anna Lindqvist, Boris Petrov", "anchored"),
        ("Kite (Stanford Systems Lab)", "anchored"),
    ],
)
def test_only_an_unrelated_subtitle_makes_a_namesake(entry, status):
    title = "Kite: Efficient Decoding with Multiple Heads for Large Language Models"
    assert read(f"- {entry}").presence([ID], [title]).status == status


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (f"WrenKV ⚠️ 待核。KiteKV（{ID}）", "anchored"),
        (f"- WrenKV ⚠️ 见 2601.00002 + {ID}", "mentioned"),
        (f"- WrenKV ⚠️ 待核（甲 + {ID}）", "mentioned"),
        (f"| a | b |\n|-|-|\n| KiteKV {ID} + WrenKV + LarkKV（预备级） | 缓存 |", "anchored"),
        (f"- 两组（甲（KiteKV {ID} + WrenKV 2601.00002）+ LarkKV）预备级", "provisional"),
        (f"### 已锚入与预备级\n\n- KiteKV {ID}", "anchored"),
        (f"- KiteKV {ID} (provisional in v3)", "provisional"),
    ],
)
def test_how_far_a_note_or_a_marker_reaches(text, status):
    assert read(text).presence([ID]).status == status
