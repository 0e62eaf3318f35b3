"""A heading for each paper, and footnotes."""

import pytest

from e1tui.kb.candidates import Work
from e1tui.kb.living.doc import parse_doc
from e1tui.kb.settings import Settings
from e1tui.patch import Addition, plan

LIST = """# Reading

## Eviction

### 1. Heron: Evicting Pages by Their Age
**Authors**: A. Li

[Paper](https://example.org/heron.pdf)

### 2. [SYS '25] Fake News: Updates That Never Land
- Paper: arXiv:2501.00002
- Status: provisional

#### Abstract

It improves on Heron.

## Routing

### 1. Stork
[Paper](https://arxiv.org/abs/2501.00003)

### 2. Routing Requests by Their Prefix
[Paper](https://arxiv.org/abs/2501.00004) [Code](https://example.org/prefix)
"""


def read(text):
    return parse_doc(text.encode(), "list.md", Settings())


@pytest.mark.parametrize(
    ("title", "status", "section", "line"),
    [
        ("Heron: Evicting Pages by Their Age", "anchored", "Eviction", 5),
        ("Fake News: Updates That Never Land", "provisional", "Eviction", 10),
        ("Stork", "anchored", "Routing", 20),
        ("Routing Requests by Their Prefix", "anchored", "Routing", 23),
    ],
)
def test_the_heading_is_the_entry(title, status, section, line):
    hit = read(LIST).presence((), [title]).hits[0]
    assert (hit.status, hit.section, hit.line) == (status, section, line)


def test_the_block_gives_the_heading_its_id_and_only_categories_are_sections():
    doc = read(LIST)
    assert [(hit.line, hit.status) for hit in doc.presence(["2501.00002"]).hits] == [
        (10, "provisional")
    ]
    assert [(one.heading, len(one.entries)) for one in doc.targets] == [
        ("Eviction", 2),
        ("Routing", 2),
    ]
    assert doc.find("routing › routing requests by their prefix |2|1").heading == "Routing"


@pytest.mark.parametrize(
    "body",
    [
        "".join(f"A Title\n\nPaper: arXiv:2501.{at}000{{0}}\n\n" for at in (1, 2, 3)),
        "- [One Paper on This](https://arxiv.org/abs/2501.0000{})",
        "We follow arXiv:2501.0000{}.",
        "",
    ],
)
def test_a_long_heading_above_a_list_or_prose_is_a_section(body):
    names = ["Eviction of Cold Pages", "Routing: Prefixes and Load"]
    doc = read("".join(f"## {name}\n\n{body.format(at)}\n\n" for at, name in enumerate(names)))
    assert [section.heading for section in doc.sections] == names


def test_a_promotion_changes_the_status_field_under_the_heading():
    doc = read(LIST)
    made = plan(doc, [Addition(Work("Fake News", ("2501.00002",)), doc.targets[0])])
    assert made.data.decode() == LIST.replace("Status: provisional", "Status: anchored")


def test_a_footnote_counts_where_it_is_cited():
    doc = read(
        "## Encoders\n\nSmall ones suffice[^a].\n\n## Data\n\nIt is crawled.\n\n"
        "[^a]: Li, A. (2024). Wren encoders. arXiv:2401.00011\n[^b]: Unused. arXiv:2401.00012\n"
    )
    for presence in (doc.presence(["2401.00011"]), doc.presence((), ["Wren encoders"])):
        assert (presence.status, presence.hits[0].line) == ("anchored", 3)
    assert doc.presence(["2401.00012"]).status == "mentioned"
    assert not doc.section("Data").entries
