"""How many planted faults `check` finds: python -m tests.bench.mutations [--seed N] [--misses]

One fault at a time goes into the real briefs (their own errors mended first) and into exported
ones. It is found if the copy has a finding that the sound brief lacks.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import takewhile
from operator import eq
from pathlib import Path
from random import Random

from e1tui.brief.export import draft
from e1tui.brief.render import TEMPLATES
from e1tui.check import check_brief
from tests.check import faults
from tests.check.evenings import ORDINARY, open_evening, play
from tests.check.forms import as_markdown
from tests.check.subjects import REAL, mended

ROOT = Path(__file__).parents[2]
CORPUS = ROOT.parent / "shared" / "corpus"
PLACES = 15  # drawn for each kind of fault in each brief


def subjects(scratch, random):
    """Each brief, and its knowledge base if there is one."""
    if CORPUS.is_dir():
        for name in REAL:
            yield random.choice([str, as_markdown])(mended(CORPUS, name)), None
    else:
        print(f"no real briefs at {CORPUS}: exported ones only", file=sys.stderr)
    for language in ("zh", "en"):
        evening = open_evening(
            shutil.copytree(ROOT / "sample_kb", scratch / language), language=language
        )
        evening.decide([row.key for row in evening.rows[:5]], "accept")
        play(evening, random, 25, ORDINARY)
        for template in TEMPLATES:
            yield draft(evening, template=template).markdown, evening.kb


def outcomes(text, kb, random):
    """The rule, the worst new finding and the changed line, for each fault that was planted."""
    for kinds, against in ((faults.IN_THE_BRIEF, None), (faults.AGAINST_THE_KB if kb else (), kb)):
        sound = set(check_brief(text, "brief.md", against))
        for fault in kinds:
            copies = list(faults.planted(text, fault, random))
            for copy, changed in random.sample(copies, min(PLACES, len(copies))):
                new = set(check_brief(copy, "brief.md", against)) - sound
                outcome = min((finding.severity for finding in new), default="missed")
                line = changed[0] - 1
                yield fault.__name__, outcome, text.split("\n")[line], copy.split("\n")[line]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true", help="print each fault that is no error")
    options = parser.parse_args()
    random, tally = Random(options.seed), defaultdict(Counter)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        os.environ.pop("E1TUI_STATE_DIR", None)
        for text, kb in subjects(Path(scratch), random):
            for rule, outcome, before, after in outcomes(text, kb, random):
                tally[rule.replace("_", "-")][outcome] += 1
                if options.misses and outcome != "error":
                    same = len(list(takewhile(bool, map(eq, before, after))))
                    start = max(0, same - 50)
                    print(outcome, rule, (after or f"deleted: {before}")[start : start + 100])
    print(f"{'rule':<13}{'planted':>8}{'error':>7}{'warning':>9}{'missed':>8}{'found':>8}")
    for rule, counts in {**tally, "all": sum(tally.values(), Counter())}.items():
        found = 1 - counts["missed"] / counts.total()
        print(
            f"{rule:<13}{counts.total():>8}{counts['error']:>7}{counts['warning']:>9}"
            f"{counts['missed']:>8}{found:>8.1%}"
        )


if __name__ == "__main__":
    main()
