"""Each fact is spelt as the neighbours spell it, and nothing of a neighbour's own is copied."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from e1tui.kb.candidates import Work
from e1tui.kb.living.doc import parse_doc
from e1tui.kb.settings import Settings
from e1tui.patch import Addition, plan, preview

OLD, NEW = "https://arxiv.org/abs/2401.00001", "https://arxiv.org/abs/2609.00009"
CODE, PROJECT = "https://github.com/new/kv", "https://new.example/kv/"
STARS = "![Stars](https://img.shields.io/github/stars/{}.svg?style=social)"
AUTHORS = {"authors": "Ada Li, Bo Wu, Cy Ng"}


@pytest.mark.parametrize(
    ("old", "given", "new"),
    [
        ("arXiv 24.01", {}, "arXiv 26.09"),
        ("Jan., 2024", {}, "Sep., 2026"),
        ("January 5, 2024", {"published": "2026-09-03"}, "September 3, 2026"),
        ("5 Jan 2024", {}, "Sep 2026"),
        ("2024/01/05", {"published": "2026-09-03"}, "2026/09/03"),
        ("01/24", {}, "09/26"),
        ("2024年1月", {}, "2026年9月"),
        ("ICLR'24", {"venue": "ICML 2027"}, "ICML'27"),
        ("ICLR2024", {"venue": "ICML 2027 Oral"}, "ICML2027 Oral"),
        ("2024-ICLR", {"venue": "ICML 2027"}, "2027-ICML"),
        ("Journal of Keys 2024", {}, "arXiv 2026"),
        ("Preprint", {"venue": "ICML 2027"}, "ICML"),
        ("Yu et al., 2024", AUTHORS, "Li et al., 2026"),
        ("Di Yu et al., 2024", AUTHORS, "Ada Li et al., 2026"),
        ("Di Yu, Ed Ho, and Flo Ma, 2024", AUTHORS, "Ada Li, Bo Wu, and Cy Ng, 2026"),
        ("D. Yu; E. Ho, 2024", AUTHORS, "A. Li; B. Wu; C. Ng, 2026"),
        ("Di Yu, Ed Ho, 2024", {}, "2026"),
        ("[[code](https://github.com/a/b)], 2024", {}, "2026"),
        ("[[code](https://github.com/a/b)]", {"code": CODE}, f"[[code]({CODE})]"),
        ("[Website](https://a.example/b)", {"project": PROJECT}, f"[Website]({PROJECT})"),
        (STARS.format("a/b"), {"code": CODE}, STARS.format("new/kv")),
        (
            "![](https://img.shields.io/badge/ACL2024-red) ![](https://img.shields.io/badge/Own-red)",
            {"venue": "ICML 2027"},
            "![](https://img.shields.io/badge/ICML2027-red)",
        ),
        (
            "![](https://img.shields.io/badge/ACL2024--findings-red)",
            {"venue": "ICML 2027"},
            "![](https://img.shields.io/badge/ICML2027-red)",
        ),
        ("2024 `Own tag` ![](https://arxiv.org/html/2401.00001/x1.png)", {}, "2026"),
    ],
)
def test_spelling(added, old, given, new):
    assert (
        added(f"- [An Old Cache]({OLD}), {old}\n", **given) == f"- [NewKV: A Cache]({NEW}), {new}"
    )


def papers(*endings):
    return "".join(
        f"- **An Old Cache {'ABCDE'[at]}** [[paper]](https://arxiv.org/abs/2401.0000{at}){ending}\n"
        for at, ending in enumerate(endings)
    )


def test_one_odd_neighbour_is_outvoted(added):
    text = papers(", 2024", ", 2024", ", 2024", " (2024)")
    assert added(text) == f"- **NewKV: A Cache** [[paper]]({NEW}), 2026"


def test_one_neighbour_with_code_shows_where_it_goes(added):
    text = papers(" [[repo]](https://github.com/a/b)", "", "", "", "")
    assert added(text, code=CODE) == f"- **NewKV: A Cache** [[paper]]({NEW}) [[repo]]({CODE})"


def test_the_name_of_a_repository_that_neighbours_share_is_not_copied(added):
    text = papers(*[" [[bitnet]](https://github.com/a/bitnet)"] * 2, "", "", "")
    assert "bitnet" not in added(text, code=CODE)


def test_a_labelled_line_takes_the_usual_blank_or_is_left_out(added):
    text = papers(*(f"\n  - Venue: {one}\n  - Metrics: F{at}" for at, one in enumerate("--")))
    assert added(text) == f"- **NewKV: A Cache** [[paper]]({NEW})\n  - Venue: -"
    assert added(text, venue="ICML 2027").endswith("\n  - Venue: ICML 2027")


def test_a_field_is_not_left_as_a_bare_bracket(added):
    text = f"- **An Old Cache**\n  - Link: Acme Blog ({OLD})\n"
    assert added(text).endswith(f"Link: {NEW}")


def test_a_label_over_the_summary_does_not_repeat_it(added):
    text = papers(
        *(f"\n  - Summary:{gap}It does some good things" for gap in (" ", *["\n    - "] * 3))
    )
    assert added(text, summary="Keeps keys").endswith(")\n  - Summary:\n    - Keeps keys")


def test_a_paper_is_not_called_its_own_dataset(added):
    text = papers(*(f"\n  - Datasets: [Set](https://arxiv.org/abs/2401.0000{at})" for at in (0, 1)))
    assert "Datasets" not in added(text)


def test_a_word_that_leads_to_the_venue_stays_with_it(added):
    text = "".join(f"- An Old Cache {one}, in *ICLR* 2024. arXiv:2401.0000{one}\n" for one in "123")
    assert added(text, venue="ICML 2027") == "- NewKV: A Cache, in *ICML* 2027. arXiv:2609.00009"


def test_a_neighbour_with_endless_brackets(added):
    text = papers(" " + "(" * 700 + "x" + ")" * 700)
    assert added(text) == f"- **NewKV: A Cache** [[paper]]({NEW})"


def test_a_list_of_short_names_gets_a_short_name(added):
    text = "".join(f"- **Old{at}** (arXiv:2401.0000{at}): does things\n" for at in range(3))
    assert added(text) == "- **NewKV** (arXiv:2609.00009): A Cache"


@pytest.mark.parametrize(
    ("summary", "written"),
    [
        ("Can old keys be reused?", "Can old keys be reused?"),
        (
            "Decoding one token at a time leaves GPUs idle. NewKV beats Wu et al. Twice.",
            "NewKV beats Wu et al. Twice.",
        ),
    ],
)
def test_a_summary_ends_once_and_where_its_sentence_does(added, summary, written):
    assert added(f"- [Old]({OLD}) - Does things.\n", summary=summary).endswith(f" - {written}")


@pytest.mark.parametrize(("place", "is_guess"), [(1, False), (2, True)])
def test_a_borrowed_form_is_a_guess(place, is_guess):
    doc = parse_doc(f"## A\n{papers('', '')}## B\n".encode(), "list.md", Settings())
    addition = Addition(Work("NewKV", ("2609.00009",)), doc.outline[place])
    assert preview(doc, addition).is_guess is is_guess


PIECES = [
    *'*[]()|`"\\ \n',
    *("**", ": ", "\n  - ", "<br>", "<td>", "</td>", "Code: ", "[^1]", "Old Title Here", "24.01"),
    *(f"]({OLD})", "](https://github.com/old/kv)", "Di Yu, Ed Ho", "ICLR 2024", "，旧的方法很好用"),
]


@given(
    st.sampled_from(["- ", "1. ", "", "|"]),
    st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), min_size=1, max_size=3),
)
def test_any_neighbours_give_an_entry_that_reads_back(opening, neighbours):
    head = "|Title|Code|Date|\n|-|-|-|\n" * (opening == "|")
    text = "## A\n\n" + head + "".join(f"{opening}{one}\n" for one in neighbours)
    doc = parse_doc(text.encode(), "list.md", Settings())
    addition = Addition(Work("NewKV", ("2609.00009",)), doc.targets[0], code=CODE, **AUTHORS)
    new = parse_doc(plan(doc, [addition]).data, "list.md", Settings())
    assert new.presence(["2609.00009"]).status == "anchored"
    assert new.data.count(b"2401.00001") == text.count("2401.00001")
    assert new.data.count(b"old/kv") == text.count("old/kv")
