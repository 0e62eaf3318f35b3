"""Every id, link and headed block is accounted for, or the note says that it may be misread."""

import random

import pytest

ITEMS = "## 1. Alder\n- Link: arXiv:2601.90001\n\n## 2. Birch\n- Link: arXiv:2601.90002\n\n"


def test_what_is_owned_cited_rejected_or_the_notes_own_raises_no_alarm(read):
    note = read(
        f"# Today\n\nSource: https://example.org/feed.xml\n\n{ITEMS}Unlike arXiv:2601.90003.\n\n"
        "## Rejected\n- Dogwood (arXiv:2601.90004)\n\n"
        "## Already covered\n- Elm (arXiv:2601.90005)\n"
    )
    assert note.misread == ()
    assert note.strays == ((3, "https://example.org/feed.xml", "own"), (17, "2601.90005", "own"))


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


@pytest.mark.parametrize(
    ("text", "name", "why"),
    [
        ("<think>\nCedar (arXiv:2601.90003) is off topic.\n</think>", "2601.90003", "withdrawn"),
        ("- ~~[Cedar](https://a.example/c)~~", "https://a.example/c", "withdrawn"),
        ("<!-- https://a.example/c -->", "https://a.example/c", "withdrawn"),
        ("```\ncurl https://a.example/c\n```", "https://a.example/c", "unread"),
        ("## Weather\n\nIt rained.", "Weather", "no work"),
    ],
)
def test_what_is_in_no_item_has_its_reason(read, text, name, why):
    note = read(f"# Today\n\n{text}\n\n{ITEMS}")
    assert [item.title for item in note.items] == ["Alder", "Birch"]
    assert ([(stray.name, stray.why) for stray in note.strays], note.misread) == ([(name, why)], ())


PIECES = [
    "# Topic {n}",
    "## Method",
    "## Rejected",
    "## Next steps",
    "### {n}. Work{n}: Paged Drafts",
    "### [Work{n}]({link})",
    "**Work{n}**\nLink: {link}",
    "- Work{n} {link}\n\t- It is faster.",
    "- Source: {link}",
    "- Summary: better than {link}",
    "- ~~{link}~~",
    "> We liked Work{n} ({link}) too.",
    "Some words on Work{n}.",
    "| Title | Link |\n|-|-|\n| Work{n} | {link} |",
    "| Title | Day |\n|-|-|\n| Work{n} | Monday | {link} |",
    "```\n{link}\n```",
    "<think>\n{link}\n</think>",
    "[unused{n}]: {link}",
    "---",
]


def test_every_link_and_heading_ends_in_an_item_or_a_reason(read):
    for seed in range(300):
        chance, text, names = random.Random(seed), "", set()
        for n in range(10, 10 + chance.randint(1, 12)):
            piece, page = chance.choice(PIECES), f"https://a.example/{n}"
            name = chance.choice([page, f"2601.900{n}"])
            link = page if name == page else f"https://arxiv.org/abs/{name}"
            text += piece.format(n=n, link=link) + "\n\n"
            names |= {name} if "{link}" in piece else set()
        note = read(text)
        placed = {stray.name for stray in note.strays}
        placed.update(*(item.ids + item.links + item.cited for item in note.items))
        assert names <= placed, text

        lines = text.split("\n")
        levels = {at: line.index(" ") for at, line in enumerate(lines, 1) if line[:1] == "#"}
        ends = {
            at: min([to for to in levels if to > at and levels[to] <= level] + [len(lines) + 1])
            for at, level in levels.items()
        }
        spans = [(item.line, item.end + 1) for item in note.items]
        spans += [(stray.line, ends.get(stray.line, stray.line + 1)) for stray in note.strays]
        for at, end in ends.items():
            is_title = note.title and note.title in lines[at - 1]
            assert is_title or any(start < end and at < stop for start, stop in spans), (at, text)


def test_a_short_note_between_two_code_blocks_is_not_read_as_code(read):
    note = read(f"```\nmake\n```\n\n{ITEMS}```\nmake test\n```\n")
    assert [item.title for item in note.items] == ["Alder", "Birch"]
