"""What learning from verdicts gains: evenings replayed with their store, and without it.

Run as `python -m tests.bench.replay [CORPUS]` for a simulated curator, who follows a few sections
of a long list. Run as `python -m tests.bench.replay OLD.md NEW.md DIGEST...` for a real one: OLD.md
is a list before those daily digests appeared, and its curator accepts what NEW.md has of them.

The curator decides only the first rows. The doc never changes, so the gain is the verdicts' alone.
"""

import datetime as dt
import os
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from e1tui.kb.layout import KnowledgeBase
from e1tui.triage.evening import Evening
from tests.bench.quality import (
    ARXIV_LINK,
    FIRST_ROWS,
    corpus_folder,
    removed_papers,
    share,
    show,
    write_note,
)

DECIDED_ROWS, EVENINGS, CURATORS = 24, 10, 3


def replay(doc, notes, wanted):
    """Counts over all evenings but the first."""
    counts = Counter()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"], os.environ["E1TUI_STATE_DIR"] = f"{folder}/a", f"{folder}/b"
        for number, note in enumerate(notes):
            kb = KnowledgeBase.open(doc=str(doc), inbox=[str(note)])
            day = dt.date(2026, 1, 1) + dt.timedelta(days=number)
            evening = Evening(kb, date=day, defer_hints=True)
            # The scan holds the rows as the files alone would rank them.
            for name, rows in ("without", evening.scan.rows), ("with", evening.rows):
                rows = [row for row in rows if not row.memory and row.status != "anchored"]
                places = [at for at, row in enumerate(rows, 1) if row.key in wanted]
                for found, at in enumerate(places if number else (), 1):
                    own = {"all": 1, "first": at <= FIRST_ROWS, "rows": at, "precision": found / at}
                    counts.update({(name, key): value for key, value in own.items()})
            decide(evening, rows[:DECIDED_ROWS], wanted)
    return counts


def decide(evening, rows, wanted):
    if accepted := [row.key for row in rows if row.key in wanted]:
        evening.decide(accepted, "accept", evening.doc.targets[0])
    evening.decide([row.key for row in rows if row.key not in wanted], "skip")


def simulated(corpus, scratch, seed):
    chance, papers = random.Random(seed), removed_papers(corpus, "Xnhyacinth")
    homes = {paper["id"]: paper["heading_lines"] for paper in papers}
    sections = sorted({lines[-1] for lines in homes.values()})
    followed = chance.sample(sections, len(sections) // 5)
    chance.shuffle(papers)
    notes = [scratch / f"{number}" / "digest.md" for number in range(EVENINGS)]
    for number, note in enumerate(notes):
        note.parent.mkdir(exist_ok=True)
        write_note(note, papers[number::EVENINGS])
    wanted = {key for key, lines in homes.items() if lines[-1] in followed}
    return replay(corpus / "routing" / "Xnhyacinth.md", notes, wanted)


def main():
    if len(sys.argv) > 3:
        old, new, *digests = map(Path, sys.argv[1:])
        counts = replay(old, digests, set(ARXIV_LINK.findall(new.read_text("utf-8"))))
    else:
        with tempfile.TemporaryDirectory() as folder:
            runs = (simulated(corpus_folder(), Path(folder), seed) for seed in range(CURATORS))
            counts = sum(runs, Counter())
    show(
        "The papers that the curator wants, without and with the earlier evenings' verdicts",
        ("", f"in the first {FIRST_ROWS}", "mean row", "mean precision"),
        *(
            (
                name,
                share(counts[name, "first"], whole := counts[name, "all"]),
                f"{counts[name, 'rows'] / whole:.1f}",
                f"{counts[name, 'precision'] / whole:.1%}",
            )
            for name in ("without", "with")
        ),
    )


if __name__ == "__main__":
    main()
