"""For generated docs and titles, and for real lists: the patch applies and reads back."""

import re
import shutil
import subprocess
from collections import Counter

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from e1tui.errors import Failure
from e1tui.kb.candidates import Work
from e1tui.kb.living.doc import parse_doc
from e1tui.kb.settings import Settings
from e1tui.patch import Addition, plan, unified_diff
from e1tui.patch.choosing import with_entry
from e1tui.patch.diff import apply_diff
from e1tui.patch.model import FlagNote
from e1tui.text.ids import scan

TOOLS = [["git", "apply"]]
if shutil.which("patch"):  # a bare machine may lack it; CI installs it
    TOOLS.append(["patch", "-p1", "--quiet", "--forward", "-i"])
BODIES = [
    "",
    "Some prose\fwith\u2028breaks.",
    "- Old\n- **Older**（arXiv:2401.00001）：旧的方法",
    "1. [**Old.**](https://arxiv.org/abs/2401.00002) *C. Ng.* Arxiv 2024.\n\n2. [**B.**](x)",
    "* **Old**  \n  *C. Ng*. [[pdf](https://arxiv.org/pdf/2401.00003)], 2024.01.",
    "|Date|Title|Paper|\n|-|-|-|\n|2024.01|Old|[pdf](https://arxiv.org/pdf/2401.00004)|",
    "| 名称 | 状态 | 简介 |\n|-|-|-|\n| Old | 预备级 | 旧的 |",
    "OldKV + Older（预备级）+ 最旧的方法",
    "**甲**：AshKV（arXiv:2401.00005 · 低秩）+ ElmKV；**乙**：OakKV + FirKV + YewKV → v3 闭合。",
    "常用的有 AshKV（2401.00006）、ElmKV（2401.00007，预备级）、OakKV 等方法，详见附录。",
    "Both **Ash** (arXiv:2401.00008) +\n**Elm** + **Oak** are in use.",
    "AshKV（arXiv:2401.00009）+ ElmKV + OakKV 都只在朗读语料上训练。",
    "三件套：AshKV + ElmKV + OakKV → v2 闭合，覆盖电话、会议、方言",
    "Ash (arXiv:2401.00010) + Elm + Oak, all untrained. Also: Fir (arXiv:2401.00011).",
    "预备级：\n\n- Old",
    "- [Old][old], 2024\n\n[old]: https://arxiv.org/abs/2401.00005",
    "- **Old**: Ng et al., *ICLR'24*\n  - Code: https://github.com/a/b\n  - arXiv: 2401.00006",
    "<details>\n<summary>More</summary>\n\n- Old\n\n</details>",
    "```\n# no heading\n```\n\n---",
]

PROSE = (
    "详见附录|are in use|朗读语料|三件|all untrained"  # the words of those that speak of members
)
PIECES = [
    *'|[]()（）#*_`\\<>!+-:：;；。.、"“”~&\n 1中a',
    *("Foo", "KV", "<script>", "<!--", " + ", "预备级", "provisional", "未锚入", "⚠️", "↪", "D1 "),
    *("arXiv:2402.00007", "https://e.org/x", "Technical Report", "&amp;", "**", "~~", "pdf"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
works = st.tuples(texts, st.sampled_from(["id", "url", "none"]), st.integers(0, 3))
verdicts = st.fixed_dictionaries(
    {
        "provisional": st.booleans(),
        "adjacent": st.booleans(),
        "summary": texts,
        "gist": texts,
        "authors": texts,
        "venue": texts,
        "published": texts,
        "warnings": st.lists(texts, max_size=1).map(tuple),
    }
)


@st.composite
def docs(draw):
    bodies = draw(st.lists(st.sampled_from(BODIES), min_size=1, max_size=4))
    gap = draw(st.sampled_from(["\n", "\n\n"]))
    text = "\n\n".join(f"## Part {at % 3}{gap}{body}" for at, body in enumerate(bodies))
    ends = draw(st.sampled_from([["\n"], ["\r\n"], ["\n", "\r\n"]]))
    text = "".join(line + ends[at % len(ends)] for at, line in enumerate(text.split("\n")))
    text = text.rstrip("\r\n") if draw(st.booleans()) else text
    return text.encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gb18030"])))


def read(data):
    return parse_doc(data, "list.md", Settings())


def structure(doc):
    """The headings and the raw HTML, as an independent parser sees them."""
    tokens = MarkdownIt("commonmark").enable("table").parse("\n".join(doc.lines))
    inline = [child for token in tokens for child in token.children or ()]
    kept = ("heading_open", "html_block", "html_inline", "fence", "hr", "blockquote_open")
    return [(token.type, token.tag) for token in tokens + inline if token.type in kept]


def keeps_its_sentences(old, new):
    """A line may gain sentences at its end. Only a sentence that ends in a chain may grow."""
    first, *rest = re.split(r"(?<=[。；])|(?<=\.) ", old.rstrip())
    for sentence in filter(None, [first, *rest]):
        opening = sentence.rstrip("。；.")
        before, found, new = new.partition(opening)
        if not found or (before.strip("。；. ") and not re.match(r" ?[+、]", before)):
            return False
        if re.match(r" ?[+、]", new) and re.search(PROSE, opening):
            return False
    return True


def read_as(doc):
    entries = (entry for section in doc.outline for entry in section.entries)
    return Counter((one.title, one.ids, one.status, one.adjacent) for one in entries)


def check(doc, additions):
    made = plan(doc, additions)
    new = read(made.data)
    remaining = iter(new.lines)
    for line in doc.lines:
        assert any(line == one or (line and keeps_its_sentences(line, one)) for one in remaining)
    assert structure(new) == structure(doc)
    assert not read_as(doc) - read_as(new)
    for addition, outcome in zip(additions, made.outcomes, strict=True):
        work = addition.work
        is_findable = work.ids or work.urls or (work.title.strip() and not scan(work.title))
        if outcome.action == "added" and is_findable:
            presence = new.presence(work.ids, work.titles, work.urls)
            assert (presence.status, presence.adjacent) == (addition.status, addition.adjacent)
            assert presence.hits[0].section_key == addition.section.key
    own = {one for addition in additions for one in (*addition.work.ids, *addition.work.urls)}
    for identifier in set(new.body.ids) - {one.removeprefix("https://") for one in own}:
        before = doc.presence([identifier]).status if identifier in doc.body.ids else "mentioned"
        assert new.presence([identifier]).status == before
    assert plan(new, additions).data == made.data
    return made.data


@settings(max_examples=100)
@given(docs(), st.lists(st.tuples(works, verdicts, st.booleans()), min_size=1, max_size=3))
def test_additions_read_back_and_nothing_else_moves(data, chosen):
    doc, additions = read(data), []
    for at, ((title, kind, place), verdict, refers) in enumerate(chosen):
        ids = (f"2609.0000{at}",) * (kind == "id")
        urls = (f"https://new.example/{at}",) * (kind == "url")
        section = doc.sections[place % len(doc.sections)]
        also = ((doc.sections[0], True),) * refers
        additions.append(Addition(Work(title, ids, urls), section, also=also, **verdict))
    check(doc, additions)


@settings(max_examples=60)
@given(docs(), st.integers(0, 20), st.sampled_from(["Ash", "改名", "*New* words"]))
def test_a_revision_replaces_its_entry_and_nothing_else(data, turn, words):
    doc = read(data)
    cited = [one for section in doc.outline for one in section.entries if one.ids]
    assume(cited)
    work = Work("?", cited[turn % len(cited)].ids)
    entry = doc.body.clauses[doc.presence(work.ids).hits[0].clause]
    start, stop, old, _ = doc.written(entry)
    text = old.replace(entry.title, f"{words} {entry.title}", 1)
    addition = Addition(work, doc.outline[entry.passage.section], provisional=True)
    revision = with_entry(doc, addition, text, None)
    new = read(plan(doc, [revision]).data)
    above, rest = (
        doc.lines[: entry.passage.line - 1],
        "\n".join(doc.lines[entry.passage.line - 1 :]),
    )
    assert new.lines == above + (rest[:start] + text + rest[stop:]).split("\n")
    assert len(new.data) - len(data) <= 2 * len(f"{words} ".encode())  # so line ends are kept
    assert plan(new, [revision]).data == new.data


@settings(max_examples=60)
@given(docs(), st.integers(0, 3), st.lists(texts.filter(str.strip), min_size=1, max_size=2))
def test_closing_its_flags_leaves_an_entry_as_if_it_had_had_none(data, place, warnings):
    doc, work = read(data), Work("NewKV", ("2609.00009",))
    section = doc.sections[place % len(doc.sections)]
    noted = read(plan(doc, [Addition(work, section, warnings=tuple(warnings))]).data)
    closed = plan(noted, [], notes=[FlagNote(work, stale=tuple(warnings))])
    assert read(closed.data).lines == read(plan(doc, [Addition(work, section)]).data).lines


def applied(folder, name, old, diff):
    for tool in TOOLS:
        (folder / name).write_bytes(old)
        (folder / "the.patch").write_bytes(diff)
        subprocess.run([*tool, "the.patch"], cwd=folder, check=True, capture_output=True)
        yield (folder / name).read_bytes()
    yield apply_diff(old, diff)


@settings(max_examples=25)
@given(docs(), texts, st.integers(0, 3))
def test_git_and_patch_give_the_planned_bytes(tmp_path, data, title, place):
    doc = read(data)
    section = doc.sections[place % len(doc.sections)]
    new = plan(doc, [Addition(Work(title, ("2609.00009",)), section)]).data
    assert list(applied(tmp_path, "list.md", data, unified_diff("list.md", data, new))) == [new] * 3


@pytest.mark.parametrize("name", ["研究 笔记.md", 'a"b\tc.md'])
def test_any_name_applies_below_the_root_of_a_repository(tmp_path, name):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    (root := tmp_path / "kb").mkdir()
    diff = unified_diff(name, b"a\n", b"a\nb\n")
    assert list(applied(root, name, b"a\n", diff)) == [b"a\nb\n"] * 3


files = st.lists(
    st.sampled_from([b"a\n", b"b\n", b"\n", b"\\\r\n", b"@@ -1,1 \n", b"c"]), max_size=25
)


@given(files.map(b"".join), files.map(b"".join))
def test_a_diff_is_undone_by_its_inverse(old, new):
    assert apply_diff(old, unified_diff("f", old, new)) == new


def test_a_diff_is_minimal_and_fits_only_its_file():
    diff = unified_diff("f", b"a\n\nb\n\n" * 50, b"a\n\nb\n\n" * 25 + b"c\n\n" + b"a\n\nb\n\n" * 25)
    assert diff.endswith(b"@@ -98,6 +98,8 @@\n \n b\n \n+c\n+\n a\n \n b\n")
    with pytest.raises(Failure, match="export again"):
        apply_diff(b"other\n", diff)


@pytest.mark.parametrize("name", ["October2001", "Xnhyacinth", "hemingkx", "mli", "xlite-dev"])
def test_every_section_of_a_real_list(corpus, tmp_path, name):
    doc = read((corpus / "living" / f"{name}.md").read_bytes())
    new = check(doc, one_for_each_section(doc))
    diff = unified_diff("list.md", doc.data, new)
    assert list(applied(tmp_path, "list.md", doc.data, diff)) == [new] * 3


def one_for_each_section(doc):
    return [
        Addition(Work(f"Zed{at}: A | B", (f"2612.9{at:04}",)), section, adjacent=at % 3 == 1)
        for at, section in enumerate(doc.targets)
    ]


@pytest.mark.parametrize(
    "pattern", ["commits/*.md", "routing/*.md", "house*/organized/knowledge/*"]
)
def test_no_sentence_of_a_doc_in_the_corpus_changes(corpus, pattern):
    """Only counters, counts, numbers of entries and lists of ids may."""
    for path in corpus.glob(pattern):
        doc = read(path.read_bytes())
        new = read(plan(doc, one_for_each_section(doc)[:12]).data)
        listed = {passage.line for passage in doc.body.id_lists}
        kept, remaining = set(new.lines), set(new.lines) - set(doc.lines)
        for number, line in enumerate(doc.lines, 1):
            if line in kept or number in listed:
                continue
            is_counted = re.match(r"\W*\d|#|.*(?:\]\(#|URL |badge)", line)
            same = (re.sub(r"\d+", "", line) == re.sub(r"\d+", "", one) for one in remaining)
            grown = (keeps_its_sentences(line, one) for one in remaining)
            assert (is_counted and any(same)) or any(grown), (path.name, line)
