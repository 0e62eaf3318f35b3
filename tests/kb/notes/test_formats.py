"""Feeds, mail, pages and exports: their facts, their faults, and what is refused."""

import base64
import datetime as dt
import os
import socket
from email.message import EmailMessage
from pathlib import Path

import pytest

from e1tui import limits
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes.read import note_date

SHAPES = Path(__file__).parent / "shapes"
SAMPLES = ["feed.rss", "feed.atom", "export.bib", "export.ris", "export.csv", "listing.eml"]


def shape(name):
    return (SHAPES / name).read_text()


def titles(note):
    return [item.title for item in note.items]


@pytest.mark.parametrize("name", SAMPLES)
def test_the_facts_of_a_record(read, name):
    note = read(shape(name), name)
    first = note.items[0]
    assert (first.authors, first.published[:7]) == ("Ada Example, Bo Sample", "2026-01")
    assert first.summary.startswith("We page drafts")
    assert (note.warnings, note.misread) == ((), ())


@pytest.mark.parametrize("name", [*SAMPLES[:4], "listing.eml", "newsletter.eml", "cards.html"])
def test_a_format_is_known_by_its_opening_when_pasted(read, name):
    assert titles(read(shape(name), "pasted.txt")) == titles(read(shape(name), name))


@pytest.mark.parametrize("name", ["export.csv", "export.ris", "cards.html"])
def test_a_file_from_a_western_windows(read, name):
    assert titles(read(shape(name).encode("cp1252"), name))[1].endswith("Zürich")


def test_a_mail_in_base64_is_dated_by_its_header(read, tmp_path):
    head, _, body = shape("listing.eml").partition("\n\n")
    encoded = base64.encodebytes(body.encode()).decode()
    note = read(f"{head}\nContent-Transfer-Encoding: base64\n\n{encoded}", "a.eml")
    assert (titles(note), note.date) == (["Alder: Paged Drafts", "Birch"], dt.date(2026, 1, 8))
    assert note_date(KnowledgeBase.open(str(tmp_path)), tmp_path / "a.eml")[0] == note.date


def test_a_papers_own_page_is_one_item(read):
    page = '<meta name="citation_title" content="Alder"><meta name="citation_arxiv_id" '
    page += 'content="2601.90001"><li><a href="https://arxiv.org/abs/2601.90002">Birch: Trees</a>'
    assert [(one.title, one.ids) for one in read(page, "a.html").items] == [
        ("Alder", ("2601.90001",))
    ]


def test_a_feed_that_holds_an_address_or_a_path_opens_neither(read, monkeypatch):
    opened = []
    monkeypatch.setattr(socket, "create_connection", lambda *where, **_: opened.append(where))
    for text in ("https://feed.invalid/rss", str(SHAPES / "feed.rss")):
        assert read(text, "a.rss").error == "it is no RSS or Atom feed"
    assert not opened


@pytest.mark.parametrize(
    ("name", "text", "warning"),
    [
        (
            "a.rss",
            shape("feed.rss").replace("Drafts</title>", "A < B</title>"),
            "line 3: the feed",
        ),
        (
            "a.bib",
            "@misc{a, title={A}}\n@misc{b, title={B\n@misc{c, title={C}}",
            "line 2: not valid",
        ),
        ("a.csv", "title,url\nAlder,\nBirch, a tree,https://example.org/b", "line 3: more cells"),
    ],
)
def test_a_fault_is_named_and_the_rest_is_read(read, name, text, warning):
    note = read(text, name)
    assert len(note.items) == 2
    assert note.warnings[0].startswith(warning)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.docx", "PK", "its format, Word, is not read"),
        ("a.yaml", "- title: Alder", "its format, YAML, is not read"),
        ("a.txt", "%PDF-1.7", "its format, PDF, is not read"),
        ("a.xml", '<?xml version="1.0"?><opml></opml>', "its format, OPML, is not read"),
        ("a.xml", "<urlset></urlset>", "XML other than RSS or Atom"),
        ("a.rss", '<!DOCTYPE rss [<!ENTITY a "aaaa">]><rss>&a;</rss>', "declares XML entities"),
        ("a.csv", "day,count\n1,2", "no column has titles, ids or links"),
        ("a.bib", "Alder", "no valid BibTeX entry"),
        ("a.ris", "Alder", "it is not RIS"),
        ("a.html", "<div>" * 300, "nested deeper"),
        ("b.html", "<div>" * 100_000, "nested deeper"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_format_or_the_cause(read, name, text, cause):
    assert cause in read(text, name).error


@pytest.mark.parametrize("name", SAMPLES)
def test_too_many_records(read, monkeypatch, name):
    monkeypatch.setattr(limits, "ITEMS", 1)
    assert read(shape(name), name).error == "more items than the limit of 1"


def test_an_id_gets_back_the_zeros_that_a_spreadsheet_dropped(read):
    [item] = read("Title;arXiv\rAlder;2601.901\r", "a.csv").items
    assert item.ids == ("2601.90100",)


def test_a_mail_whose_lines_were_padded(read):
    padded = shape("newsletter.eml").replace("=\n", "= \n").replace("able\n", "able  \n")
    assert read(padded, "a.eml").items[0].ids == ("2601.90001",)


def test_a_sheet_from_an_older_mac(read):
    assert titles(read("Title\rBirch in Zürich\r".encode("mac_roman"), "a.csv")) == [
        "Birch in Zürich"
    ]


def test_a_reference_to_no_character_does_not_stop_a_feed(read):
    text = shape("feed.atom").replace("Alder:", "Alder&#xD800;&#99999999999;:")
    assert titles(read(text, "a.atom"))[0] == "Alder\ufffd\ufffd: Paged Drafts"


def test_an_undated_file_of_a_known_format_is_named_on_its_day_only(e1tui, sample):
    for name, day in (("new.docx", 16), ("old.docx", 1)):
        (path := sample / "inbox/jay" / name).write_bytes(b"PK")
        os.utime(path, (0, dt.datetime(2026, 9, day, 12).timestamp()))
    said = e1tui("candidates", "--kb", sample, "--topic", "inference", "--date", "2026-09-16").err
    assert "new.docx: its format, Word, is not read" in said
    assert "old.docx" not in said


@pytest.mark.parametrize(
    ("charset", "transfer"),
    [("iso-2022-jp", "7bit"), ("shift_jis", "8bit"), ("utf-8", "8bit"), ("gbk", "base64")],
)
def test_a_mail_is_read_in_the_charset_that_it_declares(read, charset, transfer):
    mail = EmailMessage()
    mail.set_content("## 下書きの保存\n- Link: arXiv:2601.90001\n", charset=charset, cte=transfer)
    assert titles(read(bytes(mail), "a.eml")) == ["下書きの保存"]
