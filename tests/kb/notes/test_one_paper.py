"""A note about one paper is one item, wherever its id stands and whatever its parts and links."""

import pytest

ID, REPO = "2601.90001", "https://github.com/example/alder"
PROSE = "It keeps every draft in pages, and frees a page as soon as its draft is refused. " * 4
KIN = "".join(f"- [Work{n}](https://arxiv.org/abs/2601.9001{n})\n" for n in range(6))


@pytest.mark.parametrize(
    "text",
    [
        f"# Alder\n\n- **Venue:** a preprint (arXiv:{ID})\n\n## Method\n\n{PROSE}",
        f"# Alder\n\n## Introduction\n\n- {PROSE}\n- [The paper](https://arxiv.org/abs/{ID})"
        f"\n\n## Data\n\n- It is built from [Elm Tales](https://a.example/elm), and {PROSE}",
        f"# Alder\n\n## Introduction\n\n- It builds on [Elm Tales](https://a.example/elm). {PROSE}"
        f"\n- [The paper](https://arxiv.org/abs/{ID})\n\n## Setup\n\n- {PROSE}\n{KIN}",
        f"# Alder\n\n## Facts\n\nIt came out as arXiv:{ID}, and later at [a fair]"
        f"(https://doi.org/10.1145/3600006).\n\n## Method\n\n{PROSE}\n\n## Results\n\n{PROSE}",
        f"# Alder\n\n## Bio\n\nOut as arXiv:{ID}, and later as doi:10.1145/3600006.\n\n"
        f"Authors: Ada Ruiz\n\n## Method\n\n{PROSE}\n\n## Results\n\n{PROSE}",
        f"# [Alder](https://arxiv.org/abs/{ID})\n\nGood.\n\n## Others of its kind\n\n{KIN}",
        f"# Alder\n\narXiv: {ID}\n\n## What it does\n\n{PROSE}\n\n## Its kin\n\n{KIN}",
        f"---\nurl: {REPO}\n---\n# Alder\n\n{PROSE}\n\n## 热度\n\n"
        f"- **已有论文**：arXiv {ID}，上周发布\n",
        f"# Alder\n\n[Paper](https://arxiv.org/abs/{ID})\n\n# Abstract\n\n"
        f"{PROSE}\n\n# Method\n\nPages.",
        f"---\nid: {ID}\n---\n# Alder\n\n## 看点\n\n- 要点：分页\n\n## 杂项\n\n"
        f"### 来源\n\n- Link: arXiv:{ID}\n",
    ],
)
def test_it_is_one_item_that_has_its_id_and_all_of_its_lines(read, text):
    [item] = read(text).items
    assert (item.title, item.ids, item.end) == ("Alder", (ID,), text.rstrip().count("\n") + 1)


@pytest.mark.parametrize(
    "text",
    [
        f"# Alder\n\n{PROSE}\n\n- {REPO}\n- {REPO}-port\n",
        f"# Alder\n\n{PROSE}\n\nA neat idea. [Code]({REPO})\n",
        f"# Alder\n\nAda Ruiz, Gil Ho\n\n{PROSE} It beats Birch (arXiv:2601.90002).\n",
        f"# Alder\n\n## Method\n\n{PROSE}\n\n## Related work\n\nSee arXiv:2601.90002.\n",
        f"# Alder\n\nLink: https://a.example/post\n\n## More\n\n"
        f"{PROSE}\n\n- 另一篇：arXiv:2601.90002",
    ],
)
def test_without_an_id_it_takes_none_from_what_it_cites(read, text):
    [item] = read(text).items
    assert (item.title, item.ids) == ("Alder", ())
    assert item.cited or item.links


def test_a_row_of_links_under_the_title_gives_the_note_its_id(read):
    text = "# WarmPool: A Cache That Stays\n\n"
    text += (
        "> [← Index](../index.md) · [Graph](graph.md) · [arXiv](https://arxiv.org/abs/2603.90011)\n"
    )
    text += "\n## In short\n\n" + "WarmPool keeps the cache across requests. " * 9
    [item] = read(text).items
    assert (item.title, item.ids) == ("WarmPool: A Cache That Stays", ("2603.90011",))


def test_an_id_and_its_authors_among_the_fields_leave_the_title_above_them(read):
    titles = {
        "2603.90011": "Caches that stay warm all day",
        "2603.90012": "Drafts that last for a week",
    }
    text = "# Weekly\n\n### Must-read\n\n"
    for paper, title in titles.items():
        text += f"**{title}** — It halves the wait.\n\n"
        text += f"- [{paper}](https://arxiv.org/abs/{paper}) — Example, Sample, van Model\n"
        text += f"- Rating: 7/10\n- [Full report](reports/{paper})\n\n"
    assert {item.ids[0]: item.title for item in read(text).items} == titles
