"""Where the increments of an evening's brief stand in its queue, with no settings.

Run as `python -m tests.bench.order [CORPUS]`. An increment of several items counts by the item
that its heading names first.
"""

import os
import shutil
import tempfile
from pathlib import Path

from tests.bench.quality import FIRST_ROWS, corpus_folder, e1tui, share, show

SAMPLE = Path(__file__).resolve().parents[2] / "sample_kb"
HOUSE = (
    *("2510.09665", "2602.21548", "2607.08057", "cloudai.pt/prefill-decode"),
    *("particula.tech/blog/sglang", "blog.csdn.net/u03", "2609.15504"),
)


def rows_of(increments, root, topic, date):
    """The row of each increment, which is given by an id or by a part of its link or title."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
        copy = shutil.copytree(root, f"{folder}/kb", ignore=shutil.ignore_patterns("e1tui.toml"))
        queue = e1tui("candidates", "--kb", copy, "--topic", topic, "--date", date)
    names = [" ".join([row["title"], *row["ids"], *row["urls"]]) for row in queue]
    rows = [next(at for at, own in enumerate(names, 1) if one in own) for one in increments]
    first = sum(row <= FIRST_ROWS for row in rows)
    return len(queue), share(first, len(rows)), "  " + " ".join(map(str, sorted(rows)))


def main():
    house = corpus_folder() / "house"
    inference, agents = ("PagePilot", "SlackServe", "Lantern"), ("Forgetful", "Ledgerwalk")
    show(
        "The increments of each evening's brief",
        ("", "candidates", f"in the first {FIRST_ROWS}", "their rows"),
        ("house", *rows_of(HOUSE, house, "inference", "2026-09-16")),
        ("sample inference", *rows_of(inference, SAMPLE, "inference", "2026-09-15")),
        ("sample agents", *rows_of(agents, SAMPLE, "agents", "2026-09-15")),
    )


if __name__ == "__main__":
    main()
