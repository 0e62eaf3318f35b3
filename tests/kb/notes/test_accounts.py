"""Every id and link is accounted for, or the note says that it may be misread."""

import pytest

ITEMS = "## 1. Alder\n- Link: arXiv:2601.90001\n\n## 2. Birch\n- Link: arXiv:2601.90002\n\n"


def test_what_is_owned_cited_rejected_or_the_notes_own_raises_no_alarm(read):
    note = read(
        f"# Today\n\nSource: https://example.org/feed.xml\n\n{ITEMS}Unlike arXiv:2601.90003.\n\n"
        "## Rejected\n- Dogwood (arXiv:2601.90004)\n\n"
        "## Already covered\n- Elm (arXiv:2601.90005)\n"
    )
    assert note.misread == ()
    assert note.strays == ((3, "https://example.org/feed.xml", False), (17, "2601.90005", False))


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        (f"{ITEMS}```\nCedar 2601.90003\n```\n", "line 8: 2601.90003 belongs to no item"),
        ("- AB12CD34 (arXiv:2601.90001)\n- EF56GH78 (arXiv:2601.90002)\n", "looks like a key"),
        ("".join(f"- New paper (2601.9000{at})\n" for at in range(3)), "looks like a label"),
        (f"{ITEMS}## 3. We show {'that drafts help ' * 9}(2601.90003)\n", "looks like a sentence"),
        ("## Alder\nid: 2601.90001, 2601.90002, 2601.90003, 2601.90004\n", "the ids of 4 papers"),
    ],
)
def test_a_sign_of_a_misreading(read, text, sign):
    [said] = read(text).misread
    assert sign in said


def test_a_text_with_an_unknown_suffix_says_how_it_was_read(read):
    assert read(ITEMS, "a.log").misread == (
        "line 1: the format .log is not known, and was read as Markdown",
    )
