"""`--bump` adds a line to the change log, in its form."""

import datetime as dt

import pytest

from e1tui.patch.model import LedgerEntry

BUMP = {"bump": dt.datetime(2026, 9, 17, 22, 5)}
EN = "# Caches\n\n{}\n\n## A\n\n- Old (arXiv:2601.00001)\n\n## Change log\n\n"
ZH = "# 缓存\n\n{}\n\n## 甲\n\n- 旧的缓存方法（arXiv:2601.00001）\n\n## 变更记录\n\n"


# In each log, the lines that open with `+` are the new ones.
@pytest.mark.parametrize(
    ("doc", "log"),
    [
        (EN, "+- v1.10 (2026-09-17): added NewKV.\n- v1.9 (2026-09-16): added Old and Older."),
        (EN, "- v1.8: First draft\n- v1.9: Fixed links\n  in two places\n+- v1.10: Added NewKV"),
        (EN, "1. v1.8 - add A\n2. v1.9 - add B\n+3. v1.10 - added NewKV\n\nOlder ones are in git."),
        (EN, "+* **[2026/09/17]** Added NewKV.\n* **[2026/08/02]** We added a survey."),
        (EN, "+- **Sep 17, 2026:** added NewKV\n- **Aug 2, 2026:** new figures"),
        (EN, "+**v1.10** — added NewKV\n+\n**v1.9** — tidied\n\n**v1.8** — begun"),
        (
            EN,
            "| Version | Day | By | What |\n|---|---|---|---|\n"
            "| v1.8 | 2026-09-01 | jo | first draft |\n| v1.9 | 2026-09-16 | jo | more papers |\n"
            "+| v1.10 | 2026-09-17 | | added NewKV |",
        ),
        (
            EN,
            "+### v1.10 - 2026-09-17\n+\n+- Added NewKV\n+\n"
            "### v1.9 - 2026-09-16\n\n- Dropped B\n- Moved C\n\n### v1.8 - 2026-09-01\n\n- Begun",
        ),
        (ZH, "+- v1.10（2026-09-17 22:05）：新增 NewKV\n- v1.9（2026-09-16 05:00）：甲 + 乙 锚入"),
        (ZH, "+- **v1.10**（2026-09-17）新增 NewKV\n- **v1.9**（2026-09-16 · 早棒）甲锚入"),
        (ZH, "+- **v1.10**：新增 NewKV\n- **v1.9 早棒**：甲锚入"),
        (ZH, "+- §IX 95 v1.10(2026-09-17):新增 NewKV\n- §IX 94 evening v1.9(2026-09-16):甲锚入"),
        (ZH, "+09-17 v1.10 新增 NewKV\n09-16 v1.9 甲锚入\n09-01 v1.8 起稿"),
        (ZH, "+- 2026年9月17日 v1.10：新增 NewKV。\n- 2026年9月6日 v1.9：整理了目录。"),
    ],
)
def test_the_new_line_is_like_the_latest(patched, doc, log):
    lines = log.split("\n")
    old = "".join(f"{line}\n" for line in lines if line[:1] != "+")
    new = "".join(f"{line.removeprefix('+')}\n" for line in lines)
    result = patched(doc.format("v1.9") + old, options=BUMP)
    assert result.split("\n")[2] == "v1.10"
    assert result.split("\n", 11)[-1] == new


def test_it_tells_promotions_and_ledger_items_apart(patched):
    doc = EN.format("v7").replace("Old (arXiv:2601.00001)", "NewKV (arXiv:2609.00009), provisional")
    options = BUMP | {"ledger": [LedgerEntry("dispute", "Is it faster?")]}
    assert "- v8: promoted NewKV; filed D1.\n" in patched(doc + "- v7: begun.\n", options=options)


def test_a_version_that_stands_only_in_the_log_is_not_rewritten(patched):
    doc = "# Caches\n\n## Change log\n\n- v3 (2026-09-01): begun\n\n## A\n\n- Old\n"
    lines = "- v4 (2026-09-17): added NewKV\n- v3 (2026-09-01): begun\n"
    assert lines in patched(doc, options=BUMP)


def test_the_version_before_moves_up_too(patched):
    line = "版本：v3.{} · 2026-09-{} 升档（承接 v3.{} · 2026-09-{}）"
    result = patched(ZH.format(line.format(10, "16 05:00", 9, "15 06:00")), options=BUMP)
    assert line.format(11, "17 22:05", 10, "16 05:00") in result


def test_the_header_says_nothing_of_the_old_version(patched):
    old = "> §IX 94 evening v3.26(2026-09-07 14:00 · 微调棒)\n> **本版变更**：甲 · 维护：tom"
    new = "> §IX 95 v3.27(2026-09-17 22:05)\n> **本版变更**：新增 NewKV（预备级） · 维护：tom"
    assert new in patched(ZH.format(old), options=BUMP, provisional=True)


def test_the_old_versions_author_is_not_credited_with_the_new_one(patched):
    old = "> v1.9 · updated 2026-09-16 by Ana Roe (previous: v1.8, 2026-09-02)"
    new = "> v1.10 · updated 2026-09-17 (previous: v1.9, 2026-09-16)"
    assert new in patched(EN.format(old), options=BUMP)


@pytest.mark.parametrize("heading", ["§IX 变更记录", "IV. Change log"])
def test_a_log_is_known_under_a_roman_number(patched, heading):
    doc = ZH.format("v7").replace("变更记录", heading) + "- v7：起稿\n"
    assert "- v8：新增 NewKV\n- v7：起稿\n" in patched(doc, options=BUMP)
