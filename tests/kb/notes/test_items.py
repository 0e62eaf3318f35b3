import pytest

OTHER = "\n\n## Zelkova\n\n- Link: https://arxiv.org/abs/2601.90099\n"


@pytest.fixture
def item(read):
    """The first item of a note with this heading and these lines, and one more item."""
    return lambda body, heading="Alder": read(f"## {heading}\n\n{body}{OTHER}").items[0]


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("1. Alder: Paged Drafts", "Alder: Paged Drafts"),
        ("增量 ② Alder：分页（NET-new 方法级 · ⭐⭐⭐⭐）", "Alder：分页"),
        ("🔥 **Alder** ⭐⭐⭐", "Alder"),
        ("【高价值】Alder（arXiv：2601.90001v2）", "Alder"),
        ("[Alder](https://arxiv.org/abs/2601.90001) `cs.CL` [[code]](https://x.org/c)", "Alder"),
        ("Alder ![stars](https://img.example.com/stars.svg)", "Alder"),
        ("Item 3: Alder (2026-01-08)", "Alder"),
        ("《Alder》", "Alder"),
        ("A Legal Benchmark (ALB)", "A Legal Benchmark (ALB)"),
        ("[Re] Bounds on [0, 1) for [/INST]", "[Re] Bounds on [0, 1) for [/INST]"),
        ("1.58-bit Models in C++", "1.58-bit Models in C++"),
        ("3D Scenes from Top-2 Routing", "3D Scenes from Top-2 Routing"),
        ("Skip: Drafts without Layers", "Skip: Drafts without Layers"),
        ("Why `__init__` and $A^*$ Are **Slow**", "Why `__init__` and $A^*$ Are Slow"),
        ("① stays in Alder ②", "stays in Alder ②"),
        ("Alder \x1b[31mred", "Alder ␛[31mred"),
    ],
)
def test_titles(item, heading, title):
    found = item("- Link: https://arxiv.org/abs/2601.90001", heading)
    assert (found.title, found.author_verdict) == (title, "listed")


@pytest.mark.parametrize(
    ("body", "field", "value"),
    [
        ("- 要点：\n  - 一\n  - 二\n- 摘要：三", "points", ("一", "二")),
        ("**要点**：\n\n- 一\n- 二\n\n**可信度**：高", "points", ("一", "二")),
        ("• 要点：\n• 一\n• 二\n• 可信度：高", "points", ("一", "二")),
        ("**TL;DR:** Short.\n\n**Abstract:** Long.", "points", ("Short.",)),
        ("来源：博客\n\n按页保存 *草稿* ①。", "points", ("按页保存 草稿 ①。",)),
        ("来源：博客", "points", ()),
        ("- **建议归入节**: §1.(3) KV Cache\n- 来源：博客", "suggested", "§1.(3) KV Cache"),
        ("可信度：★★★☆☆", "credibility", 3),
        ("可信度：🟢 高（两个来源）", "credibility", 4),
        ("可信度：🔴 低", "credibility", 2),
        ("CREDIBILITY: medium, one source", "credibility_reason", "one source"),
        (
            "可信度：★★★★ two deployments report it",
            "credibility_reason",
            "two deployments report it",
        ),
        ("可信度：还说不好", "credibility", None),
        ("评级：⭐️⭐️⭐️⭐️", "rating", 4),
        ("Score: 8/10", "rating", 4),
        ("来源：GitHub ⭐ 12.3k", "rating", None),
        ("来源：论坛，评级上限 ⭐⭐⭐", "rating_cap", 3),
        ("来源：论坛，评级上限 ⭐⭐⭐", "rating", None),
        ("Source: a snippet, so capped at 2 stars", "rating_cap", 2),
        ("来源：论坛，最高只给三星", "cap_passage", (3, "来源：论坛，最高只给三星")),
        ("Summary: batches are capped at 4 requests", "rating_cap", None),
        ("来源：HF Daily 1,164▲", "votes", 1164),
        ("Upvotes: 1.2k\nSource: HF", "votes", 1200),
        ("**作者**：Ana Ruiz ｜ **发布时间**：2026年1月8日", "authors", "Ana Ruiz"),
        ("**作者**：Ana Ruiz ｜ **发布时间**：2026年1月8日", "published", "2026-01-08"),
        ("Source: a blog\nPublished: Thu, 8 Jan 2026 10:00", "published", "2026-01-08"),
        ("Source: a blog\nPublished: January 2026", "published", "2026-01"),
        ("来源：jay/2026-01-08-note.md", "published", ""),
        ("原文标题：Paged Drafts", "other_titles", ("Paged Drafts",)),
    ],
)
def test_fields(item, body, field, value):
    assert getattr(item(body), field) == value


@pytest.mark.parametrize(
    ("body", "own", "cited"),
    [
        ("链接：arXiv:2601.90001\n要点：优于 arXiv:2601.90002", ("2601.90001",), ("2601.90002",)),
        ("来源：博客\n\n详见 arXiv:2601.90001。", ("2601.90001",), ()),
        ("来源：博客\n\nAlder（arXiv:2601.90001）按页保存。", ("2601.90001",), ()),
        ("来源：博客\n\n做法类似 arXiv:2601.90002。", (), ("2601.90002",)),
        ("Source: a blog\n\nIt is faster than Birch (arXiv:2601.90002).", (), ("2601.90002",)),
        ("arXiv: 2601.90001\nDOI: 10.1145/3600006", ("2601.90001", "10.1145/3600006"), ()),
        ("来源：博客\n\n![](https://arxiv.org/html/2601.90002v1/x1.png)", (), ()),
    ],
)
def test_own_ids_and_cited_ones(item, body, own, cited):
    found = item(body)
    assert (found.ids, found.cited) == (own, cited)


def test_a_cap_in_the_header_holds_for_every_item(read):
    note = read(f"# 论坛\n\n> 只有摘要，评级上限 ⭐⭐⭐\n\n## Alder ⭐⭐⭐⭐\n\n来源：论坛{OTHER}")
    assert [(item.rating, item.rating_cap) for item in note.items] == [(4, 3), (None, 3)]
    assert note.items[1].cap_passage == (3, "只有摘要，评级上限 ⭐⭐⭐")


def test_a_page_that_two_write_ups_share_stays_with_each_and_identifies_neither(read):
    link = "https://weekly.example.net/88"
    note = read(f"## 1. Lantern is out\n\n来源：{link}\n\n## 2. Prices fall\n\n来源：{link}\n")
    assert [(item.urls, item.links) for item in note.items] == [((), (link,))] * 2


def test_equal_titles_with_different_ids_stay_apart(read):
    note = read("- Technical Report (2601.90001)\n- Technical Report (2601.90002)\n")
    assert [item.ids for item in note.items] == [("2601.90001",), ("2601.90002",)]


@pytest.mark.parametrize("category", ["Skip Connections", "统计学习", "Statistics", "Evaluation"])
def test_a_category_keeps_its_papers_whatever_it_is_called(read, category):
    note = read(f"## {category}\n\n- [Alder: Drafts](https://arxiv.org/abs/2601.90001){OTHER}")
    assert (note.items[0].title, note.items[0].author_verdict) == ("Alder: Drafts", "listed")


def test_a_category_named_after_one_of_its_papers_keeps_them_all(read):
    papers = "- [Alder: Drafts](https://arxiv.org/abs/2601.90001)\n- Birch (arXiv:2601.90002)"
    note = read(f"## Alder and its kin\n\n{papers}{OTHER}")
    assert [item.title for item in note.items] == ["Alder: Drafts", "Birch", "Zelkova"]


def test_a_title_may_open_with_a_word_that_is_also_a_label(read):
    names = ["Scope: Fewer Keys", "Alder: Paged Drafts", "Birch: Trees"]
    lines = (
        f"- {name} [[Paper]](https://arxiv.org/abs/2601.9000{n})\n" for n, name in enumerate(names)
    )
    assert [item.title for item in read("".join(lines)).items] == names


def test_a_team_adds_its_own_words(read, tmp_path):
    words = '[words]\nrejected = ["verworfen"]\npoints_labels = ["Befund"]\n'
    (tmp_path / "e1tui.toml").write_text(words)
    item = read("# Heute\n\n## Verworfen\n\n- Alder (2601.90001)\n  - Befund: dünn\n").items[0]
    assert (item.author_verdict, item.points) == ("rejected", ("dünn",))


@pytest.mark.parametrize(
    "link",
    [
        "https://www.Blog.example/文章/?utm_source=x",
        "https://a.example/#/post/1",
        "https://www.press.example/doi/pdf/10.1145/ABC.123",
        "https://a.example/",
    ],
)
@pytest.mark.parametrize("line", ["链接：{}", "来源：[博客]({})", "<{}>"])
def test_a_link_is_kept_as_it_is_spelled(item, line, link):
    assert item(line.format(link)).links == (link,)


def test_entries_of_one_page_are_items_of_their_own(read):
    note = read(
        "- [Caching arrives](https://a.example/til#cache)\n- [Kernels](https://a.example/til#gpu)\n"
    )
    assert [item.title for item in note.items] == ["Caching arrives", "Kernels"]


def test_an_id_above_each_title_field_goes_with_the_title_below_it(read):
    records = (f"ID: 2601.9000{n}\nTitle: {name}\n\n" for n, name in enumerate(["Alder", "Birch"]))
    assert [(item.title, item.ids) for item in read("".join(records)).items] == [
        ("Alder", ("2601.90000",)),
        ("Birch", ("2601.90001",)),
    ]


def test_a_doubt_in_a_second_write_up_stays_with_its_item(read):
    link = "- Link: arXiv:2601.90001\n"
    note = read(f"## Alder\n{link}{OTHER}\n## Alder again\n{link}- Limitations: one model only\n")
    assert [[doubt.text for doubt in item.doubts] for item in note.items] == [
        ["one model only"],
        [],
    ]


@pytest.mark.parametrize("indent", ["  ", "    ", "\t"])
def test_a_bullet_keeps_its_line_however_its_children_are_indented(read, indent):
    note = read(
        f"- Alder (arXiv:2601.90001)\n{indent}- It is 2× faster.\n"
        f"- [Birch Trees](https://a.example/b)\n{indent}- [[Trees]], [[Drafts]]\n"
    )
    assert [(item.title, item.end) for item in note.items] == [("Alder", 2), ("Birch Trees", 4)]


@pytest.mark.parametrize("left", ["\ue200cite\ue202turn1view0\ue201", "【4†source】", "~~3×~~"])
def test_citation_markers_and_struck_text_are_no_content(item, left):
    found = item(f"- Link: arXiv:2601.90001\n- Key points: It is {left}2× faster.", f"Alder {left}")
    assert (found.title, found.points) == ("Alder", ("It is 2× faster.",))


def test_a_think_tag_in_a_sentence_is_text(item):
    text = "It writes <think> first and </think> after 20 tokens."
    assert item(f"- Link: arXiv:2601.90001\n- Key points: {text}").points == (text,)


def test_names_after_a_sign_for_people_are_the_authors(item):
    assert (
        item("👥 Ada Ruiz, Gil Ho · 🏷 cs.LG\nLink: arXiv:2601.90001").authors == "Ada Ruiz, Gil Ho"
    )


@pytest.mark.parametrize("heading", ["不可跳过", "切勿丢弃"])
def test_a_denied_verdict_rejects_nothing(read, heading):
    note = read(f"## {heading}\n\n- Alder (arXiv:2601.90001){OTHER}")
    assert note.items[0].author_verdict == "listed"


def test_a_line_of_cells_is_named_by_the_subject_of_its_sentence(read):
    [item] = read(
        "- arXiv:2601.90001｜70/100｜主分类 `KV`｜Alder 把草稿分页，显存省了三成。\n"
    ).items
    assert (item.title, item.opening) == ("Alder", ("Alder 把草稿分页，显存省了三成。",))


def test_headings_over_the_same_labels_are_items_beside_those_with_links(read):
    cards = "".join(
        f"### {name}\n- **Use:** pages\n- **Kind:** tool\n\n" for name in ("Elm", "Fir")
    )
    note = read(
        f"# Today\n\n## Hot\n\n- [Alder Pages](https://a.example/a)\n\n## Close up\n\n{cards}"
    )
    assert [item.title for item in note.items] == ["Alder Pages", "Elm", "Fir"]


def test_the_year_in_front_matter_is_the_papers(read):
    note = read("---\nyear: 2026\nid: 2601.90001\n---\n# Alder\n", "alder.md")
    assert (note.warnings, note.items[0].published) == ((), "2026")


def test_a_doubt_at_the_end_of_an_item_does_not_head_the_next(read):
    first, second = read(
        "**1) Alder**\n链接：https://a.example/a\n\n待核实：提速没有说明基线\n\n"
        "**2) Birch**\n链接：https://a.example/b\n"
    ).items
    assert ([doubt.text for doubt in first.doubts], second.doubts) == (["提速没有说明基线"], ())
    assert second.author_verdict == "listed"


def test_a_plain_line_in_a_list_of_doubts_is_no_item_but_a_bold_title_is(read):
    note = read(f"# Today{OTHER}\n## 待核实\n\n- 收购的金额两处不一致\n- **Lantern 1.0**\n")
    assert [(item.title, item.author_verdict) for item in note.items] == [
        ("Zelkova", "listed"),
        ("Lantern 1.0", "unverified"),
    ]
    assert "收购的金额两处不一致" in [doubt.text for doubt in note.doubts]


@pytest.mark.parametrize("names", ["Ada Ruiz", "Ada Ruiz, Gil Ho"])
def test_a_line_of_authors_is_no_point(item, names):
    read = item(f"👥 {names} · 🏷 cs.LG\n\nLink: arXiv:2601.90001")
    assert (read.authors, read.points) == (names, ())
