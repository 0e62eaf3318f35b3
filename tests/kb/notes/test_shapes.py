"""Each note in shapes/ gives the items in the `.items` file beside it, however it is saved."""

import json
from pathlib import Path

import pytest

from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes.read import read_note
from e1tui.text.strings import fold

SHAPES = sorted(
    path for path in (Path(__file__).parent / "shapes").iterdir() if path.suffix != ".items"
)
SAVED = {
    "clean": lambda text: text.encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
}


def listing(note):
    def own(item):
        return " ".join(item.ids or item.urls[:1]) or "-"

    return [
        f"{item.line} | {item.author_verdict} | {own(item)} | {item.title}" for item in note.items
    ]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("path", SHAPES, ids=lambda path: path.name)
def test_a_shape_gives_its_items_and_no_others(read, path, saved):
    note = read(SAVED[saved](path.read_text()), path.name)
    assert listing(note) == path.with_name(path.name + ".items").read_text().splitlines()


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.rstrip("\n").encode("gb18030"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("：", ":").replace("（", "(").replace("）", ")"),
        lambda text: text.replace(" ", "\u00a0").replace("arXiv", "ARXIV"),
        lambda text: "\n".join(f"\x1b[32m{line}\x1b[0m" for line in text.split("\n")),
    ],
)
def test_a_note_saved_another_way_gives_the_same_items(read, save):
    text = (SHAPES[0].parent / "rejects-first.md").read_text()
    assert fold("\n".join(listing(read(save(text))))) == fold("\n".join(listing(read(text))))


@pytest.mark.parametrize("name", ["2404589803", "Sternenzelt79", "gabrielchua", "Tavish9"])
def test_real_digests(read, corpus, name):
    labelled = json.loads((corpus / "digests/items.json").read_text())[f"{name}.md"]
    items = read((corpus / f"digests/{name}.md").read_bytes()).items
    kept = [item for item in items if item.author_verdict != "rejected"]
    assert [(item.line, item.ids, item.title) for item in kept] == [
        (item["line"], (item["id"],), item["title"]) for item in labelled["items"]
    ]
    assert all(item.points for item in kept)
    rejected = sorted(item.ids[0] for item in items if item.author_verdict == "rejected")
    assert rejected == labelled["ids_that_are_not_items"]


@pytest.mark.parametrize(
    ("name", "topic", "ids"),
    [
        ("2026-09-16-inference", "inference", [1, 1, 2, 0, 0, 0, 1]),
        ("2026-09-07-llm-infra", "llm-infra", [1, 3, 0, 0, 0, 1]),
    ],
)
@pytest.mark.parametrize("saved_as", ["{}-e1prep.md", "renamed.txt"])
def test_real_briefs_give_only_their_increments(read, corpus, name, topic, ids, saved_as):
    note = read((corpus / f"briefs/{name}-e1prep.txt").read_bytes(), saved_as.format(name))
    assert note.brief_of == topic
    assert [len(item.ids) for item in note.items] == ids
    assert all(item.points and item.suggested and item.credibility for item in note.items)


BRIEF = """# serving · E1 预消化简报（2026-01-09）

## 一、检查过的来源清单

- Elm（arXiv:2601.90005）已读

## 二、增量条目

### 增量 ① 草稿两篇（NET-new · ⭐⭐⭐⭐）

- **来源**：jay/2026-01-09-drafts.md §1
- **要点**：
  - (a) Paged Drafts for Long Outputs（arXiv:2601.90001）：按页保存
  - 优于 Fir（arXiv:2601.90006）
- **建议归入节**：§1.(5) 投机解码
- **arXiv 号**：arXiv:2601.90001（Alder）+ arXiv:2601.90002（Birch）
- **可信度**：🟡 中（单一来源）

### 增量 ② Lantern 1.0

- **来源**：[发布说明](https://lantern.example.org/1.0)
- **要点**：启动更快
- **arXiv 号**：无；可关注 arXiv:2601.90007

## 四、可引用的 arXiv 号列表

| arXiv 号 | 标题 |
|---|---|
| 2601.90008 | Gum |
"""


def test_a_brief_owns_the_ids_of_its_id_fields(read):
    note = read(BRIEF)
    first, second = note.items
    assert note.brief_of == "serving"
    assert (first.title, first.rating, first.cited) == ("草稿两篇", 4, ("2601.90006",))
    assert first.names == (("2601.90001", "Paged Drafts for Long Outputs"), ("2601.90002", "Birch"))
    assert (first.credibility, first.credibility_reason) == (3, "单一来源")
    assert first.suggested == "§1.(5) 投机解码"
    assert (second.ids, second.urls) == ((), ("https://lantern.example.org/1.0",))


def test_a_brief_without_its_title_is_known_by_its_name(read):
    note = read(BRIEF.partition("\n")[2], "inbox/tom/2026-01-09-serving-e1prep.md")
    assert [item.title for item in note.items] == ["草稿两篇", "Lantern 1.0"]


def test_the_json_export_of_a_brief_has_no_items(read):
    note = read('{"increments": [{"title": "Alder"}]}', "inbox/tom/2026-01-09-rag-e1prep.json")
    assert (note.brief_of, note.items, note.error) == ("rag", (), None)


@pytest.mark.parametrize("path", SHAPES, ids=lambda path: path.name)
def test_reading_only_the_titles_gives_the_same_items(path):
    kb = KnowledgeBase.open(str(path.parent))
    assert listing(read_note(kb, path, titles_only=True)) == listing(read_note(kb, path))
