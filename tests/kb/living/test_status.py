"""The status of an identifier, by its own clause and by its place."""

import pickle

import pytest

from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.living.doc import parse_doc, read_doc
from e1tui.kb.settings import Settings

IDS = {"@1": "2601.00001", "@2": "2601.00002", "@3": "2601.00003"}


def read(text, **settings):
    for short, identifier in IDS.items():
        text = text.replace(short, identifier)
    return parse_doc(text.encode(), "topic.md", Settings(**settings))


def statuses(doc):
    """One letter for each id that the doc has, a capital if it is adjacent."""
    found = [doc.presence([one]) for one in IDS.values() if one in doc.body.ids]
    return "".join(one.status[0].upper() if one.adjacent else one.status[0] for one in found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- Foo（arXiv:@1）", "a"),
        ("- Foo（arXiv:@1）预备级", "p"),
        ("- Foo (arXiv:@1): a cache. Its successor is not anchored.", "a"),
        ("- Foo (arXiv:@1): a cache. Not anchored yet.", "m"),
        ("- Foo（arXiv:@1）：压缩；其后续工作仍为预备级", "a"),
        ("**Foo**\n\n- 论文：arXiv:@1\n- 状态：预备级", "p"),
        ("## §0 本轮变更\n- Foo（arXiv:@1）\n## §1 全景", "m"),
        ("- Foo（arXiv:@1 · 已锚入预备级）", "p"),
        ("- Foo（arXiv:@1，预候选）", "p"),
        ("- Foo（arXiv:@1）· 邻接级", "A"),
        ("- Foo（arXiv:@1 · 邻接级预备）", "P"),
        ("- Foo (arXiv:@1) (adjacent, provisional)", "P"),
        ("- Foo (arXiv:@1) — PROVISIONAL", "p"),
        ("- Foo (arXiv:@1) *provisional*", "p"),
        ("- Foo (arXiv:@1) `provisional`", "p"),
        ("- Foo (arXiv:@1). Still provisional until the code is out.", "p"),
        ("- [预备级] Foo arXiv:@1", "p"),
        ("- **预备级** Foo arXiv:@1", "p"),
        ("- **Foo（预备级）** arXiv:@1", "p"),
        ("- **Foo arXiv:@1 预备级**", "p"),
        ("- **Foo**（arXiv:@1）：分层存储；目前仍为预备级。", "p"),
        ("- **Foo**（arXiv:@1）：显存 + 内存、磁盘 · 预备级", "p"),
        ("- **Foo**  \n  *A. Author*. [[pdf](https://arxiv.org/pdf/@1)], provisional", "p"),
        ("- **Foo** (provisional)  \n  *A. Author*. [[pdf](https://arxiv.org/pdf/@1)]", "p"),
        ("- **Foo**\n  - arXiv: @1\n  - 状态：预备级", "p"),
        ("- Foo arXiv:@1 预备级 → 实质锚入", "a"),
        ("- Foo arXiv:@1，不再是预备级", "a"),
        ("- Foo (arXiv:@1), no longer provisional", "a"),
        ("- Foo arXiv:@1（尚未锚入）", "m"),
        ("- Foo (arXiv:@1) is not anchored", "m"),
        ("- Foo (arXiv:@1) has not been anchored yet", "m"),
        ("- Foo arXiv:@1 待实质锚入 · 预备级", "p"),
        # A marker binds to its own clause.
        ("A（arXiv:@1）+ B（arXiv:@2 预备级）+ C（arXiv:@3）", "apa"),
        ("A arXiv:@1 预备级＋B arXiv:@2＋C arXiv:@3 邻接", "paA"),
        ("A(arXiv:@1)+B(arXiv:@2,预备级)+C(arXiv:@3)", "apa"),
        ("- 甲（arXiv:@1）、乙（arXiv:@2，预备级）、丙（arXiv:@3）", "apa"),
        ("- 甲 arXiv:@1 已锚入；乙 arXiv:@2 未锚入；丙 arXiv:@3 预备级", "amp"),
        ("甲 arXiv:@1 已锚入。乙 arXiv:@2 是预备级。", "ap"),
        ("已锚入甲（arXiv:@1），预备级乙（arXiv:@2），丙（arXiv:@3）未锚入", "apm"),
        ("- Foo (arXiv:@1), Bar (arXiv:@2, provisional), Baz (arXiv:@3)", "apa"),
        ("- Foo (arXiv:@1), provisional, Bar (arXiv:@2)", "pa"),
        ("- Foo (arXiv:@1); Bar is provisional", "a"),
        ("- Foo（arXiv:@1），BarKV（预备级）", "a"),
        ("- Foo（arXiv:@1）· BarKV（预备级）", "a"),
        ("- Foo（arXiv:@1）+ 某个方法（预备级）", "a"),
        ("- 某个方法（预备级）；另一个 arXiv:@1", "a"),
        ("- 三件套（甲 arXiv:@1 预备级 + 乙 arXiv:@2）", "pa"),
        ("- 三件套（甲 arXiv:@1 + 乙 arXiv:@2）预备级", "pp"),
        ("Foo (arXiv:@1, provisional)\nBar (arXiv:@2)", "pa"),
        ("• Foo arXiv:@1\n• Bar（预备级）", "a"),
        ("| Foo | @1 | 预备级 |\n|-|-|-|\n| Bar | @2 | 预备级 |\n| Baz | @3 | |", "ppa"),
        ("| a | b |\n|-|-|\n| Foo (@1) + Bar (@2) | 预备级 |", "pp"),
        ("- 甲（arXiv:@1）预备级 乙（arXiv:@2）和丙（arXiv:@3，邻接）", "paA"),
        ("- Foo (arXiv:@1) and Bar (arXiv:@2, provisional)", "ap"),
        ("- **Foo**（arXiv:@1）：分层存储，比 Bar（arXiv:@2）快，预备级", "pm"),
        ("- **Foo**（arXiv:@1）：压缩。其后续 FooX 尚未锚入。", "a"),
        ("- **Foo**（arXiv:@1）：与预备级的 TokenWeave 不同", "a"),
        ("- **FooKV**（arXiv:@1）：压缩；FooKV 仍为预备级", "p"),
        ("- Foo（arXiv:@1）：原为预备级，v3.24 已锚入", "a"),
        ("- Foo（arXiv:@1 · v3.20 预备级 → v3.24 已锚入）", "a"),
        ("#### Foo\n- arXiv: @1\n- 状态：预备级", "p"),
        # A label speaks for its chain or its list.
        ("预备级：A（arXiv:@1）+ B（arXiv:@2）。C（arXiv:@3）", "ppa"),
        ("- **预备级**：A（arXiv:@1）、B（arXiv:@2）；已锚入：C（arXiv:@3）", "ppa"),
        ("- 预备级：A（arXiv:@1）+ B（arXiv:@2 实质锚入）", "pa"),
        ("- Provisional: Foo (arXiv:@1), Bar (arXiv:@2)", "pp"),
        ("- 未锚入：@1、@2、@3", "mmm"),
        ("A（arXiv:@1）+ B（arXiv:@2）均为预备级", "pp"),
        ("- 预备级：\n  - A arXiv:@1\n- B arXiv:@2", "pa"),
        ("**预备级候选**\n\n- A arXiv:@1\n- B arXiv:@2 已锚入", "pa"),
        ("- A（预备级）\n  - B arXiv:@1", "a"),
        ("#### 邻接级预备\n- A arXiv:@1\n\n#### 其他\n- B arXiv:@2", "Pa"),
        ("#### 量化（含 3 件预备级）\n- A arXiv:@1", "a"),
        ("#### Adjacent Context Methods\n- A arXiv:@1", "a"),
        # A word in a title, a link or a note is no marker.
        ("- Beyond Adjacent Context (arXiv:@1)", "a"),
        ("- All Is Provisional (arXiv:@1)", "a"),
        ("- **Tokens are provisional** (arXiv:@1)", "a"),
        ("- [预备级调度](https://arxiv.org/abs/@1)", "a"),
        ("- 《未锚入的世界》arXiv:@1", "a"),
        ("- Foo (arXiv:@1): merges adjacent tokens and keeps provisional ones", "a"),
        ("- Foo (arXiv:@1): draft tokens stay provisional until they are verified", "a"),
        ("- Foo (arXiv:@1): the result is provisional, and so is the cache", "a"),
        ("- Foo (arXiv:@1): keeps pages that are adjacent", "a"),
        ("- Foo (arXiv:@1): sparse. It is still marked as provisional.", "p"),
        ("- Foo（arXiv:@1）：为下一轮预备缓存页", "a"),
        ("- Foo（arXiv:@1）：预备 KV 缓存页，合并邻接页", "a"),
        ("- Foo（arXiv:@1）：为下一轮做预备", "a"),
        ("- Foo（arXiv:@1）：用于预备级联缓存", "a"),
        ("- Foo（arXiv:@1）：先筛出预候选集合", "a"),
        ("- Foo（arXiv:@1）：暂列为预备", "p"),
        ("- Foo（arXiv:@1）：稀疏邻接矩阵的预备知识", "a"),
        ("- Foo (arXiv:@1) https://example.org/provisional", "a"),
        ("- Foo（arXiv:@1）⚠️ 也许该降为预备级，见 arXiv:@2；另见 arXiv:@3", "amm"),
        ("- Foo（arXiv:@1）\n  - ⚠️ 与 arXiv:@2 + arXiv:@3 矛盾，未锚入", "amm"),
        ("A（arXiv:@1）（⚠️ 见 arXiv:@2）+ B（arXiv:@3）", "ama"),
        ("A（arXiv:@1）⚠️ 待核 + B（arXiv:@2）", "aa"),
        ("> ⚠️ 注意\n>\n> - arXiv:@1", "m"),
        ("- **⚠️ 注意**：arXiv:@1 + arXiv:@2", "mm"),
        ("| a | b | c |\n|-|-|-|\n| Foo | ⚠️ | [pdf](https://arxiv.org/pdf/@1) |", "a"),
        ("- Foo arXiv:@1 <!-- 预备级 arXiv:@2 -->", "am"),
        ("<!--\n- Foo arXiv:@1\n\n- Bar arXiv:@2\n-->", "mm"),
        ("- ~~Foo arXiv:@1~~", "m"),
        ("```\narXiv:@1\n```", "m"),
        # Other ways to write an entry.
        ("#### [Foo](https://arxiv.org/abs/@1)", "a"),
        ("- [Foo][1]\n\n[1]: https://arxiv.org/abs/@1\n[2]: https://arxiv.org/abs/@2", "am"),
        ('<ul>\n<li><a href="https://arxiv.org/abs/@1">Provisional</a></li>\n</ul>', "a"),
        ("- Foo arXiv：２６０１．００００１v2", "a"),
        ("- Foo arXiv:@1 预备级\n- Foo again arXiv:@1", "a"),
    ],
)
def test_clause(text, expected):
    assert statuses(read(f"# Doc\n\n## §1.(1) Engines\n\n{text}\n")) == expected


@pytest.mark.parametrize(
    ("heading", "line", "expected", "is_target"),
    [
        ("§3 共识与争议", "- D7 Foo arXiv:@1 已锚入，但有异议", "m", False),
        ("§3 共识与争议", "- **C7** Foo arXiv:@1", "a", False),
        ("§3 共识与争议", "- C7 甲 arXiv:@1 + D8 乙 arXiv:@2", "am", False),
        ("§3 账本", "- C1 甲 arXiv:@1\n- D1 乙 arXiv:@2\n- D2 丙", "am", False),
        ("§4 开放问题（O1-O483）", "- P0 #228 arXiv:@1", "m", False),
        ("4. Open Questions", "- arXiv:@1?", "m", False),
        ("§0.5 SOTA", "- Foo arXiv:@1", "a", False),
        ("§5 趋势", "- T1 arXiv:@1", "a", False),
        ("📢 Latest News 🔥", "### This week\n- arXiv:@1", "m", False),
        ("Change log", "- v2: added arXiv:@1", "m", False),
        ("版本更新日志", "- arXiv:@1", "m", False),
        ("§IX 94 evening v3.26", "- arXiv:@1", "m", False),
        ("Citation", "arXiv:@1", "m", False),
        ("未锚入", "- Foo arXiv:@1", "m", False),
        ("Fake News Detection", "- Foo arXiv:@1", "a", True),
        ("Question Answering", "- Foo arXiv:@1", "a", True),
        ("动态批处理与参数更新", "- Foo arXiv:@1", "a", True),
        ("Models", "- T5 arXiv:@1\n- O1 arXiv:@2\n- D3: Foo arXiv:@3", "aaa", True),
    ],
)
def test_section_role(heading, line, expected, is_target):
    doc = read(f"# Doc\n\n## Engines\n\n- vLLM\n\n## {heading}\n\n{line}\n")
    assert statuses(doc) == expected
    assert doc.sections[2].target == is_target


@pytest.mark.parametrize(
    "id_list",
    [
        "## 附录：arXiv 号列表\n\n@1 · @2 · @3",
        "## arXiv ids\n\n- @1\n- @2\n- @3",
        "## 引用清单\n\n```text\n@1\n@2\n@3\n```",
        "## References\n\n- arXiv:@1 Foo\n- arXiv:@2 Bar\n- arXiv:@3 Baz",
        "## Anything\n\n全部编号：arXiv:@1, arXiv:@2, arXiv:@3",
        "## Anything\n\n全部 arXiv：@1 @2 @3",
    ],
)
def test_the_id_list_counts_only_where_the_body_says_nothing(id_list):
    doc = read(f"# Doc\n\n## A\n\n- Foo arXiv:@1 预备级\n\n## 争议\n\n- arXiv:@2\n\n{id_list}\n")
    assert statuses(doc) == "pma"


def test_the_id_list_yields_to_an_entry_found_by_name():
    doc = read("## A\n\n- FooKV（预备级）\n\n## arXiv ids\n\n@1 · @2 · @3\n")
    assert doc.presence([IDS["@1"]], ["FooKV: a cache"]).status == "provisional"


def test_hits_quote_the_clause_strongest_first():
    doc = read("## News\n\n- new: @1\n\n## §1 Cache\n\nA + **Foo**（arXiv:@1）+ B\n")
    assert [
        (hit.section, hit.line, hit.text, hit.match) for hit in doc.presence([IDS["@1"]]).hits
    ] == [
        ("§1 Cache", 7, "Foo（arXiv:2601.00001）", "id"),
        ("News", 3, "new: 2601.00001", "id"),
    ]


def test_a_team_adds_its_own_markers():
    assert statuses(read("- Foo arXiv:@1 试用", words={"provisional_markers": ["试用"]})) == "p"


def test_a_doc_survives_pickling():
    assert statuses(pickle.loads(pickle.dumps(read("- Foo arXiv:@1 预备级")))) == "p"


@pytest.mark.parametrize("data", [b"\x89PNG\x00\x00\x00\x00", b"> " * 200 + b"deep"])
def test_an_unreadable_doc_knows_nothing(tmp_path, data):
    (tmp_path / "list.md").write_bytes(data)
    doc = read_doc(KnowledgeBase.open(doc=str(tmp_path / "list.md")), "list")
    assert doc.error
    assert doc.sections == ()
    assert doc.presence([IDS["@1"]]).status == doc.search("vLLM").status == "unknown"
