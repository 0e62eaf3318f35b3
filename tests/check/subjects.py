"""The briefs that the checker is tried on."""

from pathlib import Path

OWN = {path.stem: path.read_text() for path in sorted(Path(__file__).with_name("briefs").iterdir())}
REAL = {"A": "2026-09-16-inference-e1prep.txt", "B": "2026-09-07-llm-infra-e1prep.txt"}

# Each error in the real briefs: the rule, the lines that prove it, and the edits that mend it.
ERRORS = [
    ("A", "count", {7, 240}, [(240, "7 件", "8 件")]),
    ("A", "duration", {5, 240}, [(5, "9h20", "17h20")]),
    ("A", "id-field", {47, 195}, [(195, "inference", "llm-infra")]),
    ("A", "handoff", {177, 219}, [(219, "；LMCache", "；Orthrus 的作者与代码（P0）；LMCache")]),
    ("A", "rating-cap", {136, 138, 152}, [(136, "⭐⭐⭐⭐", "⭐⭐⭐"), (152, "★★★★", "★★★")]),
    ("B", "count", {8, 159}, [(8, "1 件矛盾延展", "3 件矛盾")]),
    ("B", "count", {24}, [(24, "5 件", "4 件")]),
    ("B", "dates", {93}, [(93, "2026-01-05", "2027-01-05")]),
    ("B", "handoff", {139}, [(243, " - §1.(2)", " - §1.(5) 投机解码 - §1.(2)")]),
    ("B", "id-typo", {9, 37}, [(9, "2602.07115", "2502.07115")]),
    (
        "B",
        "id-list",
        {9, 200, 278},
        [
            (9, "2602.07115", "2502.07115"),
            (9, "2608.16157(FreeToken", "2609.03430(Random Attention"),
        ],
    ),
    ("B", "reference", {200}, [(200, "Detection · 增量 ②", "Detection")]),
]


def real(corpus, name):
    return (corpus / "briefs" / REAL[name]).read_text()


def edited(text, edits):
    lines = text.split("\n")
    for number, old, new in edits:
        lines[number - 1] = lines[number - 1].replace(old, new)
    return "\n".join(lines)


def mended(corpus, name):
    """A real brief without its errors."""
    edits = (edit for brief, _, _, edits in ERRORS if brief == name for edit in edits)
    return edited(real(corpus, name), edits)
