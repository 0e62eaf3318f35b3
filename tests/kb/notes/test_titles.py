"""Where a title begins and ends, and what beside a list of papers is no item."""

import json

import pytest

LINK = "https://arxiv.org/abs/2601.90001"
PAPERS = "".join(
    f"| Paper {at} | [PDF](https://arxiv.org/abs/2601.900{at}) |\n" for at in range(10, 22)
)
TABLE = f"| Title | Link |\n|-|-|\n{PAPERS}\n"


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (f"## 1. Walking in SE(2) Space\n- Link: {LINK}", "Walking in SE(2) Space"),
        (f"- [2.5 Years of Drafts]({LINK})", "2.5 Years of Drafts"),
        (f"- [解读｜草稿的（2026 版）用法]({LINK})", "解读｜草稿的（2026 版）用法"),
        (f"# 论文笔记｜Alder: Paged Drafts\n\n链接：{LINK}", "Alder: Paged Drafts"),
        (
            f"- **Alder**: Paged Drafts for Longer Outputs. [PDF]({LINK})",
            "Alder: Paged Drafts for Longer Outputs",
        ),
        (f"- **Alder**: Keeps every draft in pages. [PDF]({LINK})", "Alder"),
        (f"- Paged Drafts [[17 Nov 2025]]({LINK})", "Paged Drafts"),
        (
            f"# A\n\n**Alder: Paged Drafts**\n\n**ICLR 2026**\n\narXiv：{LINK}\n\n# B",
            "Alder: Paged Drafts",
        ),
        (f"- A Long Name of Some Blog\n  - [What a Draft Is]({LINK})", "What a Draft Is"),
        (
            f"| 이름 | repo |\n|-|-|\n| [Alder: Paged Drafts for Outputs]({LINK}) | a/alder |",
            "Alder: Paged Drafts for Outputs",
        ),
    ],
)
def test_the_title(read, text, title):
    assert [(item.title, item.ids) for item in read(text).items] == [(title, ("2601.90001",))]


def test_a_name_under_a_title_label_is_no_label_however_often_it_comes(read):
    text = f"### Title:\n  Alder: Paged Drafts\n- Authors: Ada\n- Link: {LINK}\n" * 3
    assert [item.title for item in read(text).items] == ["Alder: Paged Drafts"]


@pytest.mark.parametrize(
    "text",
    [
        f"## Updated today\n> Adapted from [here](https://example.org/tool)\n\n## All\n{TABLE}",
        f"{TABLE}[Here](https://example.org/more) you can find more lists.\nAnd so on.\n",
        f"{TABLE}## Features\n- **Runs daily**\n- [Made with Tool](https://example.org/tool)\n",
    ],
)
def test_a_digests_own_words_are_no_items(read, text):
    assert len(read(text).items) == 12


def test_a_comment_does_not_take_the_link_of_a_title(read):
    text = f"- [Alder: Paged Drafts]({LINK})\n\n## So\n\n"
    text += f"**Pages win.** See how [the first one]({LINK}) does.\n\nMore.\n"
    assert [item.title for item in read(text).items] == ["Alder: Paged Drafts"]


def test_titles_that_link_to_local_files_are_items(read):
    text = "# Today\n\n### [Alder](a.md)\nPages.\n\n### [Birch](b.md)\nTrees.\n"
    assert [item.title for item in read(text).items] == ["Alder", "Birch"]


def test_a_title_with_a_front_page_keeps_it(read):
    text = (
        "1、[Alder](https://alder.example.org/)\n\nSent in ([by Ada](https://example.org/1)).\n\n"
    )
    first, _ = read(text + "2、[Birch](https://example.org/birch)\n\nA tree.\n").items
    assert first.links == ("https://alder.example.org/",)


def test_a_page_that_a_script_draws(read):
    records = json.dumps([{"title": "Alder", "url": LINK}, {"title": "Birch"}])
    note = read(f"<h1>Today</h1><script>const papers = {records}; draw()</script>", "a.html")
    assert [item.title for item in note.items] == ["Alder", "Birch"]


def test_a_qualified_column_has_the_titles_and_a_guess_is_said(read):
    rows = f"\ndoc:61b9,Alder in Pages,{LINK}\n"
    named, guessed = (read(head + rows, "a.csv") for head in ("Ref,Title Primary,URL", "Ref,B,URL"))
    assert [note.items[0].title for note in (named, guessed)] == ["Alder in Pages"] * 2
    assert (named.misread, len(guessed.misread)) == ((), 1)


def test_a_records_list_of_addresses_is_not_a_list_of_records(read):
    repos = ["https://example.org/a", "https://example.org/b"]
    record = {"title": "Alder", "url": "https://example.org/alder", "details": {"mirrors": repos}}
    assert [item.title for item in read(json.dumps([record]), "a.json").items] == ["Alder"]


def test_a_list_line_kept_in_json(read):
    text = json.dumps({"2601.90001": f"- 2026-01-08, **Alder**, Ada et al., Paper: {LINK}"})
    assert [item.title for item in read(text, "a.json").items] == ["Alder"]


def test_the_sections_of_a_paper_without_an_id_are_its_own(read):
    text = "# Today\n\n### Alder\n- Authors: Ada\n- Link: https://example.org/a.pdf\n\n"
    text += "#### Thesis\nPages.\n\n#### Rerunning it\nAt https://example.org/code today.\n"
    assert [item.title for item in read(text).items] == ["Alder"]
