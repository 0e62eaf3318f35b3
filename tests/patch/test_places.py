"""A new entry stands where the list's order puts it, and numbers and counts stay right."""

import pytest

from e1tui.kb.candidates import Work
from e1tui.kb.living.doc import parse_doc
from e1tui.kb.settings import Settings
from e1tui.patch import Addition, plan

TITLE = "Mellow: Keeping Old Keys"
WORK = Work(TITLE, ("2405.00009",))


def entry(title, month, after=""):
    return f"[{title}](https://arxiv.org/abs/{month}.0000{9 if title == TITLE else 1}){after}"


def listed(*months, form="- {entry}"):
    """A list of papers of these months; 2405 is the new one."""
    return "".join(
        form.format(
            entry=entry(
                TITLE if month == 2405 else f"A Paper of {'ZYXWV'[month % 5]}{month}", month
            ),
            at=at,
            left=len(months) + 1 - at,
            date=f"{month // 100}.{month % 100:02}",
        )
        + "\n"
        for at, month in enumerate(months, 1)
    )


@pytest.mark.parametrize(
    "months",
    [
        (2301, 2302, 2403, 2404, 2405),
        (2405, 2404, 2403, 2302, 2301),
        (2301, 2302, 2405, 2408, 2409),
        (2409, 2408, 2405, 2302, 2301),
        (2405, 2401, 2408, 2312, 2303, 2304, 2201),  # only roughly in order
    ],
)
@pytest.mark.parametrize(
    "form",
    [
        "- {entry}",
        "- [{date}] {entry}\n",
        "1. {entry}",
        "| {date} | {entry} |",
        "### {entry}\n\n*{date}*\n",
        "**{entry}**\n",
    ],
)
def test_by_date(patched, months, form):
    head = "## A\n\n" + "| Date | Paper |\n|-|-|\n" * form.startswith("|")
    old = listed(*(month for month in months if month != 2405), form=form)
    assert patched(head + old, work=WORK).strip() == (head + listed(*months, form=form)).strip()


@pytest.mark.parametrize("form", ["{at}. {entry}", "{left}. {entry}", "| {at} | {entry} |"])
@pytest.mark.parametrize("months", [(2405, 2404, 2403, 2302, 2301), (2409, 2408, 2405, 2302, 2301)])
def test_numbers_that_were_right_stay_right(patched, months, form):
    head = "| # | Paper |\n|-|-|\n" * form.startswith("|")
    old = listed(*(month for month in months if month != 2405), form=form)
    assert patched(head + old, work=WORK) == head + listed(*months, form=form)


def test_several_new_entries_keep_the_order_and_the_numbers():
    form = "{at}. {entry}"
    doc = parse_doc(listed(2401, 2303, 2302, 2301, form=form).encode(), "list.md", Settings())
    works = [Work(f"A Paper of {'ZYXWV'[m % 5]}{m}", (f"{m}.00001",)) for m in (2402, 2306, 2403)]
    made = plan(doc, [Addition(work, doc.targets[0]) for work in works])
    assert made.data.decode() == listed(2403, 2402, 2401, 2306, 2303, 2302, 2301, form=form)


def test_by_name(patched):
    names = ["Alder", "Birch", "Cedar", "Larch", TITLE, "Pine", "Rowan"]
    lines = [f"- **{name}** on the side\n" * (name != TITLE) or "@" for name in names]
    text = patched("".join(lines).replace("@", ""), work=Work(TITLE))
    assert text.split("\n")[4].startswith("- **Mellow")


def test_it_stays_under_the_label_of_its_year(patched):
    form = "- [{date}] {entry}"
    text = "**2024**\n\n{}\n**2023**\n\n" + listed(2302, 2301, form=form)
    old, new = listed(2409, 2408, form=form), listed(2409, 2408, 2405, form=form)
    assert patched(text.replace("{}", old), work=WORK) == text.replace("{}", new)


def test_paragraphs_with_their_links_on_the_next_line(patched):
    def paragraphs(*months):
        return "\n".join(
            f"[{len(months) - place}]{TITLE if month == 2405 else f'A Paper of {month}'}<br>\n"
            f"[paper](https://arxiv.org/abs/{month}.0000{9 if month == 2405 else 1})<br><br>\n"
            for place, month in enumerate(months)
        )

    text = patched(f"## A\n\n{paragraphs(2302, 2301)}", work=WORK)
    assert text == f"## A\n\n{paragraphs(2405, 2302, 2301)}"


def test_not_between_a_title_and_the_paragraphs_that_belong_to_it(patched):
    old = listed(2301, 2302, 2303, form="**{entry}**\n\nDi Yu, Ed Ho\n")
    assert patched(old, work=WORK).startswith(old)


def test_a_short_section_takes_the_order_of_its_siblings(patched):
    other = "## B\n\n" + listed(2404, 2403, 2302, 2301)
    assert patched(f"## A\n\n{listed(2201)}\n{other}", "A", WORK) == (
        f"## A\n\n{listed(2405, 2201)}\n{other}"
    )


@pytest.mark.parametrize(
    "body",
    [
        "| Variant | Size |\n|-|-|\n| Tiny | 12 |\n| Large | 48 |\n",
        "It takes two steps:\n1. **Cut**: into pieces\n2. **Join**: with the text\n",
    ],
)
def test_not_in_a_table_or_a_procedure_that_lists_no_papers(patched, body):
    other = f"\n## B\n\n{listed(2301)}"
    assert patched(f"## A\n\n{body}{other}", "A", WORK) == f"## A\n\n{body}\n{listed(2405)}{other}"


def test_not_under_another_paper(added):
    old = "- A Report from the Field\n  - https://arxiv.org/abs/2301.00001\n  - [EN](./en.md)\n"
    assert added(old, work=WORK) == f"- {TITLE}\n  - https://arxiv.org/abs/2405.00009"


def test_counts_that_were_right_stay_right(patched):
    text = (
        "# List\n\n3 papers, of which 2 papers have code. ![](https://e.org/badge/papers-{all}-red)"
        "\n\n## Contents\n\n- [Keys ({own})](#keys-{own})\n- [Rest (1)](#rest-1)\n\n"
        "## Keys ({own})\n\n{entries}\n## Rest (1)\n\n" + listed(2201)
    )
    old = text.format(all=3, own=2, entries=listed(2301, 2302))
    new = text.format(all=4, own=3, entries=listed(2301, 2302, 2405))
    assert patched(old, "L10", WORK) == new


@pytest.mark.parametrize("heading", ["Keys ({})", "记忆 — {} 篇", "Keys: {} papers"])
def test_a_section_is_found_again_after_its_count_is_raised(heading):
    doc = parse_doc(f"## {heading.format(2)}\n\n{listed(2301, 2302)}".encode(), "a.md", Settings())
    new = parse_doc(plan(doc, [Addition(WORK, doc.targets[0])]).data, "a.md", Settings())
    assert new.find(doc.targets[0].key).heading == heading.format(3)


@pytest.mark.parametrize(
    "heading", ["Keys (7)", "§1.(1) Keys", "(1) Keys", "Keys §2.(1)", "第 1 篇"]
)
def test_a_wrong_count_or_a_sections_number_is_left(added, heading):
    assert added(f"## {heading}\n\n{listed(2301)}", work=WORK) == listed(2405).strip()
