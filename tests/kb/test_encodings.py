"""Bytes become text, and that text gives the same bytes back."""

import subprocess
import sys

import pytest

from e1tui.kb import files

TEXT = "# 今日论文\r\n\r\n- 按页保存草稿（arXiv:2601.90001）\r\n"


@pytest.mark.parametrize(
    ("text", "encoding", "mark"),
    [
        (TEXT, "utf-8", ""),
        (TEXT, "gb18030", ""),
        *(
            (text, encoding, mark)
            for text in (TEXT, "# Today\n\n- Paged drafts\n")
            for encoding in ("utf-16-le", "utf-16-be")
            for mark in ("", "\ufeff")
        ),
        (TEXT, "utf-8", "\ufeff"),
        ("# Today\n\n- “Paged drafts”, by René Müller\n", "cp1252", ""),
        ('<?xml version="1.0" encoding="Shift_JIS"?><title>下書きを保存</title>', "shift_jis", ""),
        ('<meta charset="iso-8859-1"><p>“Paged drafts” are kept by René</p>', "cp1252", ""),
        ('<meta charset="gb2312"><p>按页保存草稿，作者是朱镕</p>', "gbk", ""),
    ],
)
def test_the_text_and_the_way_back(text, encoding, mark):
    read, named = files.decode((mark + text).encode(encoding), "a.md")
    assert (read, read.encode(named)) == (text, text.encode(encoding))


def test_damaged_utf_8_is_refused_and_not_garbled():
    with pytest.raises(files.Unreadable, match="not text in UTF-8 at line 5"):
        files.decode("- Alder — “paged” drafts\n".encode() * 4 + b"Ren\xe9e\n", "a.md")


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("很好", "gb18030"),
        ("drafts — paged", "gb18030"),
        ("按頁保存的草稿，可以很快地恢復", "big5"),
        ("下書きをページごとに保存する", "shift_jis"),
        ("Черновики хранятся по страницам", "cp1251"),
    ],
)
@pytest.mark.parametrize("english_lines", [0, 60])
def test_a_text_is_read_rightly_or_refused(words, encoding, english_lines):
    text = "- Alder keeps its drafts in pages.\n" * english_lines + f"- {words}\n"
    try:
        outcome = files.decode(text.encode(encoding), "a.md")[0]
    except files.Unreadable as error:
        outcome = error.reason
    assert outcome in (text, "not text in an encoding that can be told; save it as UTF-8")


def test_utf_8_needs_no_library():
    code = (
        "import sys; from e1tui.kb import files; files.decode(b'\\xef\\xbb\\xbfa', 'a'); "
        "print('charset_normalizer' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
