"""Sections, and what a doc says of itself."""

import datetime as dt
import re

import pytest

from e1tui.errors import Failure
from e1tui.kb.living.doc import parse_doc
from e1tui.kb.living.sections import in_text
from e1tui.kb.settings import Settings
from e1tui.text import ids

TEXT = """\
# inference

> v3.34 · 2026-09-16 05:00 升档
> arXiv/CVE/DOI/URL 311/36/13/444→448

## §1 全景

### §1.(3) KV Cache ([back](#top))

- Foo（arXiv:2601.00001，预备级）

```
# no heading
```

### (12) Harness

#### (v) Reliability

<h3 id="q">§1.(4) <b>量化</b></h3>

**§1.(5) 投机解码**

## §2 实践

### §2.7 其他

## 工具

### 其他

## §3 共识与争议

- 沿用 C1-C324 + D1-D145
- **D146** 议程是否一致

## §4 开放问题

- O483 何时划算
- P0 #228 补压测
"""


def read(text, encoding="utf-8", **settings):
    return parse_doc(text.encode(encoding), "docs/inference.md", Settings(**settings))


DOC = read(TEXT)


def test_outline():
    assert [(one.number, one.line) for one in DOC.targets] == [
        ("§1.(3)", 8),
        ("§1.(12)(v)", 18),
        ("§1.(4)", 20),
        ("§1.(5)", 22),
        ("§2.7", 26),
        ("", 30),
    ]
    assert DOC.targets[0].heading == "§1.(3) KV Cache"
    assert DOC.targets[0].trail == ("inference", "§1 全景")


@pytest.mark.parametrize(
    ("spec", "line"),
    [
        *((spec, 8) for spec in ("§1.(3)", "1.3", "§1(3)", "§１．（３）", "kv cache", "L8", "l8")),
        ("§1.(3) KV Cache", 8),
        ("§1.(12)(v)", 18),
        ("量化", 20),
        ("§1", 6),
        ("其他", 30),
    ],
)
def test_section(spec, line):
    assert DOC.section(spec).line == line


@pytest.mark.parametrize(
    ("text", "spec", "message"),
    [
        (TEXT, "KV Cash", r"no section 'KV Cash' .*L8 \(§1.\(3\) KV Cache\)"),
        (TEXT, "§9", "no section"),
        (TEXT, "L9", "no section"),
        (TEXT, "", "no section"),
        ("## A\n### Other\n## B\n### Other\n", "Other", "ambiguous.*L2.*L4"),
    ],
)
def test_unknown_or_ambiguous_section(text, spec, message):
    with pytest.raises(Failure, match=message):
        read(text).section(spec)


@pytest.mark.parametrize(
    ("old", "new", "line", "heading"),
    [
        ("## §1 全景", "## §0 新节\n\n## §1 全景", 8, "§1.(3) KV Cache"),
        ("§1.(3) KV Cache", "§1.(7) KV Cache", 8, "§1.(7) KV Cache"),
        ("§1.(3) KV Cache", "§1.(3) KV 缓存", 8, "§1.(3) KV 缓存"),
        ("§1.(3) KV Cache", "§1.(3) 调度", 8, None),
        ("## §1 全景", "## §1 总览", 8, "§1.(3) KV Cache"),
        ("## §2 实践", "## 新\n\n### 其他\n\n## §2 实践", 30, "其他"),
        ("### 其他", "", 30, None),
    ],
)
def test_a_key_follows_its_section(old, new, line, heading):
    found = read(TEXT.replace(old, new)).find(DOC.section(f"L{line}").key)
    assert (found and found.heading) == heading
    assert line != 30 or not found or found.trail[-1] == "工具"


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("§1.(4) 量化子轴（说明）+ §1.(3) KV Cache 子轴邻接", ["§1.(4)", "§1.(3)"]),
        ("engineering.md v115 §2.7；inference.md §1.(5)", ["§1.(5)"]),
        ("归入knowledge/inference.md §1.(3)(ii)", ["§1.(3)"]),
        ("llm-inference.md §1.(3) KV Cache", []),
        ("§IX 95 morning", []),
        ("投机解码，或 KV cache", ["§1.(5)", "§1.(3)"]),
    ],
)
def test_sections_named(text, numbers):
    assert [section.number for section in in_text(DOC.sections, text, DOC.topic)] == numbers


@pytest.mark.parametrize("text", ["", "- Foo\n", "Only prose.", "# News\n", "## News\n- Foo\n"])
def test_every_doc_has_a_target(text):
    assert len(read(text).targets) == 1


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        ("# List\n- [A](#a)\n- [B](#b)\n# A\n- Foo\n# B\n- Bar\n", ["A", "B"]),
        ("## A\nFoo 2401.00001\n\nBar 2401.00002\n### B\n- Baz\n", ["A", "B"]),
    ],
)
def test_a_target_lists_works_and_not_sections(text, headings):
    assert [section.heading for section in read(text).targets] == headings


@pytest.mark.parametrize(
    ("opening", "label", "time"),
    [
        ("v3.34 · 2026-09-16 05:00 升档", "v3.34", dt.datetime(2026, 9, 16, 5)),
        ("§IX 94 evening v3.26(2026/9/7 14：00 CST)", "v3.26", dt.datetime(2026, 9, 7, 14)),
        ("## §IX 94 evening v3.26", "v3.26", None),
        ("**版本**：v115\n更新：2026年9月16日", "v115", dt.datetime(2026, 9, 16)),
        ("v2 · 2026-02-30", "v2", None),
        ("Papers about vLLM v0.8, since 2024-01-01.", None, None),
        ("![](https://img.example/Release-v2.6.svg)", None, None),
    ],
)
def test_version(opening, label, time):
    version = read(f"# Doc\n\n{opening}\n\n## §1 A\n\n- SGLang v0.6\n").version
    assert (version and version.label, version and version.time) == (label, time)


@pytest.mark.parametrize(
    ("line", "counters"),
    [
        ("arXiv/CVE/DOI/URL 311/36/13/444→448", {"arXiv": 311, "CVE": 36, "DOI": 13, "URL": 448}),
        ("arXiv 311/CVE 36 件", {"arXiv": 311, "CVE": 36}),
        ("**arXiv**：7", {"arXiv": 7}),
        ("Our survey, arXiv 2024, is arXiv:2401.07851.", {}),
    ],
)
def test_counters(line, counters):
    assert read(f"# Doc\n\n{line}\n").counters == counters


def test_ledger():
    highest = {item.series: item.label for item in sorted(DOC.ledger, key=lambda one: one.number)}
    assert highest == {"C": "C324", "D": "D146", "O": "O483", "P0": "P0 #228"}


@pytest.mark.parametrize(
    ("text", "setting", "language"),
    [
        ("- 缓存 abcdefghijklmnopqr", "auto", "zh"),
        ("- 缓存 abcdefghijklmnopqrs", "auto", "en"),
        ("- [缓存](https://example.org/a-very-long-address-in-english)", "auto", "zh"),
        ("- Cache <!-- 这是一段注释 -->", "auto", "en"),
        ("- Cache", "zh", "zh"),
    ],
)
def test_language(text, setting, language):
    assert read(text, language=setting).language == language


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "gb18030"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_other_encodings_and_line_ends_read_like_the_clean_file(encoding, end):
    doc = read(TEXT.replace("\n", end), encoding)
    assert (doc.sections, doc.version, doc.lines) == (DOC.sections, DOC.version, DOC.lines)


@pytest.mark.parametrize("blank", ["\xa0", "\u3000"])
def test_other_blanks_after_a_mark(blank):
    (section,) = read(f"##{blank}Cache\n-{blank}Foo\n").sections
    assert (section.heading, section.entries[0].title) == ("Cache", "Foo")


def test_front_matter_is_no_heading():
    doc = read("---\nversion: v7\n---\n## A\n")
    assert ([one.heading for one in doc.sections], doc.version.label) == (["A"], "v7")


@pytest.mark.parametrize("name", ["October2001", "Xnhyacinth", "hemingkx", "mli", "xlite-dev"])
def test_every_linked_entry_of_a_real_list_is_found_in_its_section(corpus, name):
    doc = parse_doc((corpus / "living" / f"{name}.md").read_bytes(), name, Settings())
    shown = re.sub(r"(?s)<!--.*?-->", lambda c: "\n" * c[0].count("\n"), "\n".join(doc.lines))
    lines, checked = shown.split("\n"), 0
    for section in doc.targets:
        text = "\n".join(lines[section.line : section.end])
        for link in re.findall(r"\]\((https?://(?:www\.)?arxiv\.org/[^)]*)", text):
            urls = [one for one, _, _ in ids.scan(link) if ids.kind(one) == "url"]
            hits = doc.presence(ids.find_ids(link), (), urls).hits
            assert (section.key, "anchored", False) in [
                (hit.section_key, hit.status, hit.adjacent) for hit in hits
            ], link
            checked += 1
    assert checked > 50


def test_a_subsection_is_named_by_its_whole_number():
    doc = read("## §1 全景\n\n### (3) KV Cache\n\n- Foo 2601.00001\n\n## §3 其他\n")
    section = doc.section("§1.(3)")
    assert section.heading == doc.presence(["2601.00001"]).hits[0].section == "§1.(3) KV Cache"
    assert doc.section("(3) KV Cache") is doc.section("(3)") is section


@pytest.mark.parametrize(
    ("heading", "key"),
    [
        ("(3) KV Cache", "全景 › kv cache |§1.(3)|1"),
        ("24.05", "全景 › 24.05 ||1"),
        ("The `__init__` Hook", "全景 › the init hook ||1"),
    ],
)
def test_a_key_from_a_released_store_resolves(heading, key):
    assert read(f"# Doc\n## §1 全景\n### {heading}\n### Other\n").find(key).line == 3
