"""Section suggestions against an untuned linear SVM, by cross-validation on paper lists.

Run as `python -m tests.bench.routing [CORPUS [LIST.md ...]]`; the SVM needs scikit-learn. Without
lists it takes the corpus's, but never their removed papers, on which `quality` reports.
"""

import random
import re
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from e1tui.kb.candidates import Candidate, Work
from e1tui.kb.living.doc import read_with
from e1tui.text.words import WORDS
from e1tui.triage.ranking.topic import TopicProfile
from e1tui.triage.ranking.training import train
from tests.bench.quality import corpus_folder, show

FOLDS = 8
LONG, LONG_FOLDS = 1200, 3  # of a list with more works, this many folds are enough


def folds(doc, as_names=False):
    """The doc without each part of its works in turn, and the sections of those works' entries."""
    works = defaultdict(dict)
    for row, section in enumerate(doc.targets):
        for entry in section.entries:
            works[entry.ids[:1] or entry.title][entry] = row
    filed = random.Random(0).sample(list(works.values()), len(works))
    for fold in range(LONG_FOLDS if len(works) > LONG else FOLDS):
        out = {entry for work in filed[fold::FOLDS] for entry in work}
        kept = (
            replace(section, entries=tuple(e for e in section.entries if e not in out))
            for section in doc.targets
        )
        targets = tuple(map(bare_names, kept) if as_names else kept)
        yield replace(doc, outline=targets), filed[fold::FOLDS]


def bare_names(section):
    """The section as a team would keep it: no links, and only the start of each title."""
    names = (" ".join(re.split("[:：]", one.title)[0].split()[:3]) for one in section.entries)
    pairs = zip(section.entries, names, strict=True)
    return replace(
        section, entries=tuple(e._replace(title=n, text=n, ids=(), urls=()) for e, n in pairs)
    )


def svm_scores(doc, titles):
    """TF-IDF of the entries' titles (word 1-2-grams, character 3-5-grams), and `LinearSVC()`."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline, make_union
    from sklearn.svm import LinearSVC

    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True)
    filed = [(one.title, row) for row, part in enumerate(doc.targets) for one in part.entries]
    svm = make_pipeline(make_union(words, letters), LinearSVC(random_state=0))
    svm.fit(*zip(*filed, strict=True))
    return [dict(zip(svm.classes_, own, strict=True)) for own in svm.decision_function(titles)]


def measure(doc, as_names):
    counts = Counter()
    for rest, held_out in folds(doc, as_names):
        entries = [[*work][-1] for work in held_out]
        linked = [Candidate("", e.title, (Work(e.title, e.ids, e.urls),)) for e in entries]
        bare = [Candidate("", e.title, (Work(e.title),)) for e in entries]
        learner = train(rest)
        methods = {
            "linked": [dict(enumerate(learner.scores(one))) for one in linked],
            "bare": [dict(enumerate(learner.scores(one))) for one in bare],
            "svm": svm_scores(rest, [e.title for e in entries]) if find_spec("sklearn") else [],
        }
        for name, found in methods.items():
            for scores, work in zip(found, held_out, strict=False):
                best = sorted(scores, key=scores.get, reverse=True)[:3]
                counts[name, 1] += best[0] in work.values()
                counts[name, 3] += not {*best}.isdisjoint(work.values())
        near = TopicProfile(rest).closeness(linked)
        counts.update(works=len(held_out), folded=sum(one.foreign for one in near))
    return counts


def cells(counts):
    right = (
        " / ".join(f"{counts[name, among] / counts['works']:.1%}" for among in (1, 3))
        if (name, 1) in counts
        else "-"
        for name in ("linked", "bare", "svm")
    )
    return counts["works"], *right, counts["folded"]


def main():
    given = list(map(Path, sys.argv[2:]))
    paths = given or sorted((corpus_folder() / "routing").glob("*.md"))
    docs = {path.stem[:16]: read_with(path.read_bytes(), path.name, WORDS) for path in paths}
    for as_names in (False,) if given else (False, True):
        counts = {name: measure(doc, as_names) for name, doc in docs.items()}
        counts["pooled"] = sum(counts.values(), Counter())
        show(
            f"Right first / among three{', entries cut to names' * as_names}",
            ("", "works", "title and link", "title alone", "SVM", "off topic"),
            *((name, *cells(own)) for name, own in counts.items()),
        )


if __name__ == "__main__":
    main()
