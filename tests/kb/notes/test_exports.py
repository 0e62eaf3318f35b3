"""BibTeX, RIS, sheets and CSL-JSON, as reference managers and databases write them."""

import json

import pytest

from e1tui.kb.notes.formats import exports


def ris(*lines):
    return "\n".join(["TY  - JOUR", *lines, "ER  - "])


@pytest.mark.parametrize(
    ("field", "title"),
    [
        ('title = tree # ": " # {Drafts # "Two"}', 'Alder Tree: Drafts # "Two"'),
        ('title = "C# and {"}Alder{"}"', 'C# and "Alder"'),
        ('title = {"Alder" Is Paged}', '"Alder" Is Paged'),
        (r"title = {\texttt{Alder}: Drafts}", "Alder: Drafts"),
        ("title = {Alder}, subtitle = {Paged Drafts}", "Alder: Paged Drafts"),
        (r"title = {H{\textless}sub{\textgreater}2{\textless}/sub{\textgreater}O}", "H2O"),
        ("title = {<i>Alder</i> &amp; Birch}", "Alder & Birch"),
        ("\n% checked\ntitle = {Alder},\n% title = {Birch,\n% a tree},\nyear = 2026", "Alder"),
    ],
)
def test_a_bibtex_title(read, field, title):
    strings = '@string{name = "Alder"}\n@string{Tree = name # " Tree"}\n'
    note = read(f"{strings}@misc{{a, {field}}}\n% @misc{{b, title={{Elm}}}}\n", "a.bib")
    assert ([item.title for item in note.items], note.warnings) == ([title], ())


def test_strings_that_double_each_other_stay_short(read):
    strings = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(60))
    [item] = read(f"{strings}@misc{{a, title={{Alder}}, journal=s60}}", "a.bib").items
    assert item.venue.startswith("s0s0")


def test_a_paper_inherits_its_venue_and_year_but_no_id(read):
    text = "@inproceedings{a, title={Alder}, crossref={WD}}\n"
    text += "@proceedings{wd, title={Workshop on Drafts}, year=2026, doi={10.5555/wd}}"
    paper = read(text, "a.bib").items[0]
    assert (paper.venue, paper.published, paper.ids) == ("Workshop on Drafts", "2026", ())


def test_html_leaves_every_field_of_ris(read):
    lines = ("TI  - H<inf>2</inf>O", "T2  - Ink &amp; Paper", "AB  - <p>If a<b and c>d.</p>")
    [item] = read(ris(*lines, "L3  - 10.5555/ink.1"), "a.ris").items
    assert (item.title, item.venue, item.summary) == ("H2O", "Ink & Paper", "If a<b and c>d.")
    assert item.ids == ("10.5555/ink.1",)


@pytest.mark.parametrize(
    ("stated", "remark", "own"),
    [
        ("10.5555/a 10.5555/erratum", "", ["10.5555/a"]),
        ("10.5555/a", "Citation Key: a\narXiv: 2601.90001", ["10.5555/a", "2601.90001"]),
        ("", "DOI: 10.5555/a", ["10.5555/a"]),
        ("", "text overlap with arXiv:2601.90002", []),
        ("2601.90001", "arXiv:2601.90002", ["2601.90001"]),
    ],
)
def test_a_records_own_ids(stated, remark, own):
    assert [value for _, value in exports.own_ids([stated], [remark])] == own


@pytest.mark.parametrize("names", ["Roe A.; Li B.C.", "Roe A., Li B.C.", "Roe, A., Li, B.C."])
def test_the_authors_of_a_sheet(read, names):
    [item] = read(f'Authors,Author(s) ID,Title\n"{names}",1; 2,Alder\n', "a.csv").items
    assert item.authors == "A. Roe, B.C. Li"


def test_a_sheet_that_went_through_pandas(read):
    [item] = read("Author(s) ID,Authors,Title,Year\n1; 2,Roe A.,Alder,2026.0\n", "a.csv").items
    assert (item.authors, item.published) == ("A. Roe", "2026")


def test_ris_that_went_through_a_word_processor(read):
    [item] = read(ris("TI\xa0 - Alder", "AB  – We page drafts."), "a.ris").items
    assert (item.title, item.summary) == ("Alder", "We page drafts.")


def test_the_authors_of_csl_json(read):
    people = [{"family": "Roe", "given": "Ada"}, {"given": "Bo", "family": "Li"}]
    [item] = read(json.dumps([{"title": "Alder", "author": people}]), "a.json").items
    assert item.authors == "Ada Roe, Bo Li"


def test_zoteros_notes_are_text_and_arxivs_comment_gives_the_venue(read):
    text = "Title,Notes\nAlder,<div><p>Drafts take 44% less &amp; last.</p></div>\n"
    alder, birch = read(f'{text}Birch,"Comment: 9 pages, accepted at ICLR 2026"\n', "a.csv").items
    assert "Notes: Drafts take 44% less & last." in alder.text
    assert (birch.venue, birch.points) == ("ICLR 2026", ())


def test_a_fence_is_no_row_and_a_total_is_pointed_out(read):
    note = read("```csv\nTitle,arXiv\nAlder,2601.90001\nTotal,\n```\n", "a.csv")
    assert [item.title for item in note.items] == ["Alder", "Total"]
    assert note.misread == ("line 4: only the last row has no id or link; it may be a total",)


@pytest.mark.parametrize("rest", ["", "Birch,2601.90002\n", '"Birch",2601.90002\n'])
def test_an_open_quote_swallows_no_row(read, rest):
    note = read(f'Title,arXiv\n"Alder,2601.90001\n{rest}', "a.csv")
    assert note.error == "line 2: a quotation mark is not closed"


def test_a_tsv_keeps_the_quotes_of_a_title(read):
    [item] = read('Title\tarXiv\n"Alder" Is Paged\t2601.90001\n', "a.tsv").items
    assert item.title == '"Alder" Is Paged'


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("FN Clarivate\nVR 1.0\nPT J\nTI Alder\nER\n", "Web of Science"),
        ("PT\tAU\tTI\nJ\tRoe, A\tAlder\n", "Web of Science"),
        ("RT Journal Article\nA1 Roe, A\nT1 Alder\n", "RefWorks"),
        ("{Reference Type}: Journal Article\n{Title}: Alder\n", "NoteExpress"),
        ("Scopus\nEXPORT DATE: 8 January 2026\n\nRoe A.\nAlder\n", "Scopus's plain text"),
    ],
)
def test_a_tagged_export_is_refused_by_name(read, text, name):
    assert f"its format, {name}, is not read" in read(text, "a.txt").error


def test_scopus_puts_a_heading_above_its_bibtex(read):
    note = read("Scopus\nEXPORT DATE: 8 January 2026\n\n@ARTICLE{a, title={Alder}}\n", "a.txt")
    assert [item.title for item in note.items] == ["Alder"]
