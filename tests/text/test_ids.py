import pytest

from e1tui.text import ids, links

SPELLINGS = [
    "2609.04490",
    "arXiv:2609.04490",
    "arXiv 2609.04490",
    "arXiv：2609.04490",
    "ARXIV:2609.04490V12",
    "https://arxiv.org/abs/2609.04490",
    "arxiv.org/abs/2609.04490v2",
    "http://export.arxiv.org/pdf/2609.04490v3.pdf",
    "https://browse.arxiv.org/html/2609.04490v1#S3",
    "https://huggingface.co/papers/2609.04490",
    "https://www.alphaxiv.org/overview/2609.04490",
    "10.48550/arXiv.2609.04490",
    "https://doi.org/10.48550%2FARXIV.2609.04490",
    "1243-2609-04490.md",
    "２６０９．０４４９０",
    "见2609.04490的结论",
    "(arXiv:2609.04490).",
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_every_spelling_is_one_id(text):
    assert ids.find_ids(text) == ["2609.04490"]
    assert ids.parse(text) == "2609.04490"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("solv-int/9901002v2", ["solv-int/9901002"]),
        ("hep-th/9901001 and astro-ph/9901001", ["hep-th/9901001", "astro-ph/9901001"]),
        ("2401.12345 and arXiv:2401.1234", ["2401.12345", "2401.1234"]),
        ("1503.2500 tok/s, 2401.1234, 2401.12345 ms, 1412.6980", ["1412.6980"]),
        ("10.1145/2401.12345", ["10.1145/2401.12345"]),
        ("https://dl.acm.org/doi/pdf/10.1145/3600006.3613165", ["10.1145/3600006.3613165"]),
        ("893.82 tok/s, 2413.12345, 12401.12345, $2401.1234", []),
        ("10.1145/111.444;10.1145/111.555", ["10.1145/111.444", "10.1145/111.555"]),
        ("https://blog.example/10.2024/tips", []),
        ("doi:10.1145/111.444(NET-new)", ["10.1145/111.444"]),
        ("10.1061/(ASCE)0733(1997)123:1(79)", ["10.1061/(asce)0733(1997)123:1(79)"]),
        ("cve-2026-61539，已修复", ["CVE-2026-61539"]),
        ("draft-li-cats-kv-cache-distribution-00", ["draft-li-cats-kv-cache-distribution"]),
        ("a draft-and-verify scheme", []),
    ],
)
def test_ids_in_text(text, found):
    assert ids.find_ids(text) == found


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("[a](https://www.Example.org/post/?utm_source=x#top).", ["https://example.org/post"]),
        ("https://example.org/A_(b)，然后", ["https://example.org/A_(b)"]),
        ("https://example.org/", []),
        ("https://arxiv.org/abs/2609.04490", []),
    ],
)
def test_urls_in_text(text, found):
    assert [one for one, _, _ in ids.scan(text) if ids.kind(one) == "url"] == found


def test_neighbours_are_one_digit_or_one_swap_away():
    near = ids.neighbours("2502.07115")
    assert {"2602.07115", "2502.01715"} <= set(near)
    assert not {"2502.07115", "2602.07116"} & set(near)


SICI = "10.1002/(sici)1234-5678(19990101)12:1<11::aid-ab1>3.0.co;2-#"


@pytest.mark.parametrize(
    ("text", "identifier"),
    [
        ("https://ar5iv.labs.arxiv.org/html/2401.10001", "2401.10001"),
        ("http://xxx.mirror.example/abs/hep-th/9901001", "hep-th/9901001"),
        ("https://reader.example/papers/2401.10001v2/", "2401.10001"),
        ("https://api.scholar.example/arXiv:2401.10001", "2401.10001"),
        (r"arXiv:2401\.10001", "2401.10001"),
        ("https://shop.example/item/2401.10001", "https://shop.example/item/2401.10001"),
        ("https://press.example/doi/10.1111/ABCD.12345/full", "10.1111/abcd.12345"),
        ("https://press.example/content/pdf/10.1007/s1-024-9.pdf", "10.1007/s1-024-9"),
        ("https://press.example/article?id=10.1371/journal.1&type=x", "10.1371/journal.1"),
        (
            "https://bio.example/content/10.1101/2024.01.02.573943v2.full",
            "10.1101/2024.01.02.573943",
        ),
        ("https://www.nature.com/articles/s41586-020-2649-2", "10.1038/s41586-020-2649-2"),
        ("https://doi.org/10.1016/0000-1111%2887%2990000-8", "10.1016/0000-1111(87)90000-8"),
        (r"[a](https://doi.org/10.1007/978-3-0\_5)", "10.1007/978-3-0_5"),
        (r"DOI: 10.1007/978-3-0\_5.", "10.1007/978-3-0_5"),
        ("<td>10.1145/3600006</td>", "10.1145/3600006"),
        (f"DOI: {SICI.upper()}", SICI),
        (f"见 https://doi.org/{SICI} 。", SICI),
        (ids.link(SICI), SICI),
    ],
)
def test_ids_by_their_grammars(text, identifier):
    assert [found for found, _, _ in ids.scan(text)] == [identifier]
    assert ids.parse(text) == identifier


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("见 {}，然后", "https://a.example/posts/量化/"),
        ("见 {}。", "https://a.example/wiki/量化"),
        ("来源：{}", "https://a.example/LLM推理"),
        ("см. {}, да", "https://a.example/вики/Кэш_(память)"),
        ("{} है", "https://a.example/हिन्दी"),
        ("[a]({})", "https://a.example/甲，乙（一）"),
        ("见{}的结论", "https://a.example/post"),
        ("见{}有结论。", "https://a.example/post"),
        ("仓库 {}支持该特性", "https://github.com/example/alder"),
        ("{}里的图", "https://a.example/post"),
        ("**{}**很好", "https://a.example/post"),
        ("({}).", "https://a.example/#/post/1"),
    ],
)
def test_where_an_address_ends(text, address):
    text = text.format(address)
    assert [text[start:stop] for _, start, stop in ids.scan(text)] == [address]


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("/posts/量化/", "/posts/%e9%87%8f%E5%8C%96", True),
        ("/caf\u00e9", "/cafe\u0301", True),
        ("/a%7Eb_%28c%29", "/a~b_(c)", True),
        ("/post#results", "/post", True),
        ("/post#section-2.1", "/post#:~:text=a%20b", True),
        ("/posts/量化/", "/posts/显存/", False),
        ("/a%2Fb", "/a/b", False),
        ("/docs/#/post/1", "/docs/#/post/2", False),
        ("/log#2026-09-15", "/log#2026-09-16", False),
        ("/changelog#prefix-caching", "/changelog#kernels", False),
    ],
)
def test_two_addresses_of_one_page(one, other, is_same):
    first, second = (
        links.without_place(ids.parse(f"https://a.example{end}")) for end in (one, other)
    )
    assert first
    assert (first == second) is is_same


@pytest.mark.parametrize(
    ("picture", "found"),
    [
        ("img.shields.io/badge/Paper-2601.90001-red?logo=arxiv", ["2601.90001"]),
        ("img.shields.io/static/v1?label=arXiv&message=2601.90001&color=red", ["2601.90001"]),
        ("img.shields.io/badge/DOI-10.1007%2F978--3--0__5-blue.svg", ["10.1007/978-3-0_5"]),
        ("archive.example/badge/DOI/10.5281/zenodo.1234567.svg", ["10.5281/zenodo.1234567"]),
        ("arxiv.org/html/2601.90001v1/x1.png", []),
    ],
)
def test_the_id_on_a_badge(picture, found):
    assert ids.on_badge(f"https://{picture}") == found


def test_an_address_without_its_scheme_is_told_from_an_old_id_with_its_class():
    assert ids.parse("a.example/1234567") == "https://a.example/1234567"
    assert ids.parse("math.GT/0309136") == "math/0309136"


def test_a_draft_can_be_asked_for_as_it_is_printed():
    name = "draft-li-cats-kv-cache-distribution"
    assert [ids.parse(query) for query in (ids.spell(name), f"{name}-00")] == [name, name]
    assert ids.parse("draft-and-verify") is None
