"""How the CPU time of a brief grows with its size. Linear growth gives a ratio of 4.

python -m tests.bench.growth [SIZE]
"""

import datetime as dt
import os
import sys
import tempfile
import time
from pathlib import Path

from e1tui.brief.export import draft, export
from e1tui.check import check_brief
from e1tui.kb.layout import KnowledgeBase
from e1tui.patch.apply import apply
from e1tui.triage.evening import Evening

DAY = dt.date(2026, 9, 16)
SHAPES = {
    "ids in one item": lambda ids: "## One item\n\nLinks: " + " ".join(ids),
    "papers of one title": lambda ids: "\n".join(f"- **Fast paged serving** {one}" for one in ids),
    "different papers": lambda ids: "\n".join(
        f"## Kite{at}: Caching at Level {at}\n\n- Source: {one}\n- Key points: {at}% faster\n"
        for at, one in enumerate(ids)
    ),
}


def seconds(root, note):
    """The CPU time of each step, on a new knowledge base in which all of `note` is accepted."""
    for name, text in (
        ("organized/knowledge/serving.md", "# s\n\n## Caches\n\n- **Old** (arXiv:2401.00001)\n"),
        (f"inbox/jay/{DAY}-digest.md", note),
    ):
        (root / name).parent.mkdir(parents=True)
        (root / name).write_text(text)
    kb = KnowledgeBase.open(str(root))

    def opened():
        return Evening(kb, date=DAY, curator="ann")

    evening = opened()
    evening.decide([row.key for row in evening.rows], "accept")
    brief = root / "inbox" / "ann" / f"{DAY}-serving-e1prep.md"
    steps = {
        "export": lambda: export(opened()),
        "check": lambda: check_brief(brief.read_text(), str(brief), kb),
        "apply": lambda: apply(opened()),
        "preview after it": lambda: draft(opened()),
    }
    taken = {}
    for name, step in steps.items():
        start = time.process_time()
        step()
        taken[name] = time.process_time() - start
    return taken


def main(size=100):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        for at, (name, note) in enumerate(SHAPES.items()):
            # The first run only imports and compiles what the others need.
            _, small, large = (
                seconds(
                    Path(folder, f"{at}-{count}"),
                    note([f"arXiv:2501.{10000 + 7 * n}" for n in range(count)]),
                )
                for count in (3, size, 4 * size)
            )
            ratios = (f"{step} {large[step] / small[step]:.1f}" for step in small)
            print(f"{name}, {4 * size} against {size}: {', '.join(ratios)}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
