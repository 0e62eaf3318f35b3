"""The manual is true: its commands work, its pictures and excerpts are real, its links lead on."""

import re
from urllib.parse import unquote

import pytest

from e1tui.cli.parser import COMMANDS, COMMON, command_named
from e1tui.kb.settings import Settings
from e1tui.text.words import WORDS
from tests.manual.reader import MARKDOWN, ROOT, Reader, assert_shows

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def targets(page):
    parts = (part for token in MARKDOWN.parse(page.read_text()) for part in token.children or ())
    links = filter(None, (part.attrs.get("href") or part.attrs.get("src") for part in parts))
    inner = (unquote(link).partition("#") for link in links if "://" not in link)
    return [((page.parent / path).resolve() if path else page, to) for path, _, to in inner]


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_a_reader_can_follow_the_page(page, tmp_path):
    Reader(tmp_path).follow(page)


@each_page
def test_each_inner_link_leads_somewhere(page):
    for path, anchor in targets(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path), f"{path.name}#{anchor}"


def test_both_readmes_lead_to_every_page_and_every_picture_is_shown():
    for readme in ROOT.glob("README*.md"):
        assert set(ROOT.glob("docs/*.md")) <= {path for path, _ in targets(readme)}
    linked = {path for page in PAGES for path, _ in targets(page)}
    assert set(ROOT.glob("docs/pictures/*")) <= linked


@pytest.mark.parametrize(
    "text",
    [
        "```sh\ne1tui lookup --no-such-option\n```",
        "```console\n$ e1tui --version\ne1tui 0\n```",
        "<!-- excerpt of sample_kb/README.md -->\n```\n# Another heading\n```",
    ],
)
def test_a_page_that_is_wrong_fails(text, tmp_path):
    (tmp_path / "page.md").write_text(text)
    with pytest.raises(AssertionError):
        Reader(tmp_path).follow(tmp_path / "page.md")


def test_an_excerpt_may_leave_out_but_not_reorder():
    assert_shows("one …\nthree", "one two\nand\nthree")
    with pytest.raises(AssertionError):
        assert_shows("three\none …", "one two\nand\nthree")


@pytest.mark.parametrize("command", COMMANDS)
def test_the_reference_has_every_option(command):
    named = set(re.findall(r"--[a-z-]+", (ROOT / "docs/commands.md").read_text()))
    arguments = [*command_named(command).arguments, *COMMON]
    assert {argument.name for argument in arguments if argument.is_option} <= named


def test_the_reference_has_every_field_of_a_candidate(e1tui, sample):
    evening = ("--kb", sample, "--topic", "inference", "--date", "2026-09-16")
    named = set(re.findall(r"`(\w+)`", (ROOT / "docs/commands.md").read_text()))
    assert set(e1tui("candidates", *evening, "--json").json[0]) <= named


def test_the_reference_has_every_field_of_a_lookup(e1tui, sample):
    [answer] = e1tui("lookup", "--kb", sample, "--topic", "inference", "2609.13285", "--json").json
    [doc] = answer["docs"]
    named = set(re.findall(r"`(\w+)`", (ROOT / "docs/commands.md").read_text()))
    assert {*answer, *answer["card"], *doc, *doc["hits"][0]} <= named


def test_the_word_lists_that_the_reference_names_exist():
    section = (ROOT / "docs/settings.md").read_text().split("## Your own words")[1].split("##")[0]
    named = set(re.findall(r"`(\w+)`", section))
    assert named
    assert named <= set(WORDS)


def test_the_reference_has_every_setting():
    page = (ROOT / "docs/settings.md").read_text()
    for table, field in Settings.model_fields.items():
        names = [f"{table}.{name}" for name in getattr(field.annotation, "model_fields", ())]
        for name in names or [table]:
            assert f"| `{name}" in page
