"""Links, ids, code and formulas reach the doc as their source spells them, and read back."""

import pytest
from markdown_it import MarkdownIt

from e1tui.kb.candidates import Work
from e1tui.kb.living.doc import parse_doc
from e1tui.kb.settings import Settings
from e1tui.text import blocks

LINKED = "- [Old](https://a.example/old) - Does things.\n"
FORMS = [
    LINKED,
    "- **Old** (arXiv:2401.00001): does things\n",
    "- Old https://a.example/old\n",
    "| Title | Link |\n|-|-|\n| Old | [link](https://a.example/old) |\n",
]


def read(text):
    return parse_doc(text.encode(), "list.md", Settings())


@pytest.mark.parametrize("old", FORMS)
@pytest.mark.parametrize(
    "link",
    [
        "https://www.b.example/posts/推测解码/",
        "https://b.example/posts/%E9%87%8F?utm_source=feed",
        "https://b.example/#/post/12",
        "https://b.example/changelog#2026-09-16",
        "https://b.example/_drafts/__init__",
        "https://b.example/wiki/Cache_(computing)",
        "https://b.example/",
    ],
)
def test_a_link_is_written_as_it_is_spelled(patched, old, link):
    work = Work("A New Post", links=(link,))
    text = patched(old, work=work)
    assert link in text
    assert read(text).sections[0].entries[-1].urls == work.urls


@pytest.mark.parametrize("old", FORMS)
@pytest.mark.parametrize("link", ["https://b.example/q?a[]=1|2", "https://b.example/a (b"])
def test_an_address_that_would_break_markdown_still_reads_back(patched, old, link):
    work = Work("A New Post", links=(link,))
    assert read(patched(old, work=work)).presence(urls=work.urls).status == "anchored"


@pytest.mark.parametrize("old", FORMS)
@pytest.mark.parametrize(
    "doi",
    [
        "10.1002/(sici)1234-5678(19990101)12:1<11::aid-ab1>3.0.co;2-1",
        "10.1890/0012-9658(2002)083[1421:abc]2.0.co;2",
        "10.1007/978-3-031-70000-0_5",
        "10.1000/a-_b_-c",
    ],
)
def test_any_doi_is_safe_and_reads_back(patched, old, doi):
    text = patched(old, work=Work("A Chapter", (doi,)))
    assert read(text).sections[0].entries[-1].ids == (doi,)
    assert "<em>" not in MarkdownIt().render(text)


@pytest.mark.parametrize("old", FORMS)
@pytest.mark.parametrize(
    "title",
    [
        "Why `__init__` and `**kwargs` Are Slow",
        "`open()` + `read()` Considered Harmful",
        "Searching with $A^*$ and $f(B^*)$",
    ],
)
def test_code_and_formulas_in_a_title_stay(patched, old, title):
    text = patched(old, work=Work(title, ("2609.00009",)))
    assert title in text
    assert read(text).sections[0].entries[-1].title == title


def test_code_and_formulas_in_a_summary_stay(added):
    summary = r"Bounds $\|x\|_2$ by $\epsilon_{t}$ in `foo. bar`"
    assert added(LINKED, summary=summary).endswith(f" - {summary}.")


def test_a_template_leaves_the_title_alone(added):
    work, options = Work("Calling `f()` Twice"), {"template": "{title} ({id})"}
    assert added("- Old\n", work=work, options=options) == "- Calling `f()` Twice"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("https://a.example/old", "https://www.b.example/post/"),
        ("<https://a.example/old>", "https://www.b.example/post/"),
        ("`https://a.example/old`", "`https://www.b.example/post/`"),
    ],
)
def test_the_id_list_takes_a_link_as_it_is_spelled(added, old, new):
    work = Work("A New Post", links=("https://www.b.example/post/",))
    assert added(f"## A\n\n- Old\n\n## URLs\n\n- {old}\n", "A", work).endswith(f"\n- {new}")


@pytest.mark.parametrize("literal", ["$P(y|x)$", "`a|b`"])
def test_a_bar_in_code_or_a_formula_is_escaped_only_in_a_table(patched, literal):
    work = Work(f"Learning {literal} Fast", ("2609.00009",))
    assert patched(LINKED, work=work, summary=f"Fits {literal}").count(literal) == 2
    assert len(blocks.cells(patched(FORMS[-1], work=work).splitlines()[-1])) == 2


@pytest.mark.parametrize("above", ["", LINKED + "\n"])
def test_a_new_entry_stays_out_of_a_struck_list(patched, above):
    text = patched(f"## Engines\n\n{above}<del>\n\n- Gone arXiv:2401.00001\n\n</del>\n")
    assert read(text).presence(["2609.00009"]).status == "anchored"
