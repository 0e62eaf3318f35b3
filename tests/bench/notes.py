"""How well and how fast notes are read: `python -m tests.bench.notes`."""

import json
import sys
import tempfile
import time
from pathlib import Path

from e1tui.kb import files
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes.read import read_note
from e1tui.text import blocks, ids

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
GROWING = {
    "write-ups": "## {0}. Paper {0}\n\n- 来源：arXiv:2601.9{0:04}\n- 要点：按页保存草稿。\n\n",
    "bullets": "- **Paper {0}** (arXiv:2601.9{0:04}): drafts are kept in pages.\n",
    "ids on one line": "Paper{0} (arXiv:2601.9{0:04}) + ",
    "open brackets": "[(**<a " * 100,
}


def seconds(work, *arguments):
    """The least processor time of three runs."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work(*arguments)
        times.append(time.process_time() - start)
    return min(times)


def digests(kb):
    print("digest            labelled  exact  extra  time / Markdown parse")
    for name, labelled in json.loads((CORPUS / "digests/items.json").read_text()).items():
        path = CORPUS / "digests" / name
        wanted = {(item["line"], (item["id"],), item["title"]) for item in labelled["items"]}
        items = [item for item in read_note(kb, path).items if item.author_verdict != "rejected"]
        found = {(item.line, item.ids, item.title) for item in items}
        ratio = seconds(read_note, kb, path) / seconds(blocks.parse, files.read_text(path))
        counts = f"{len(wanted):8} {len(found & wanted):6} {len(found - wanted):6}"
        print(f"{name:17} {counts} {ratio:6.0f}")


def lists(kb):
    print("\nlist, as a note   arXiv ids  owned by an item")
    for path in sorted((CORPUS / "living").glob("*.md")):
        papers = set(ids.on_arxiv(ids.find_ids(files.read_text(path))))
        owned = {name for item in read_note(kb, path).items for name in item.ids}
        print(f"{path.name:17} {len(papers):9} {len(papers & owned):6}")


def growth(kb):
    print("\nnote of           time at 10 times the size")
    path = kb.root / "note.md"
    for name, unit in GROWING.items():
        times = []
        for count in (100, 1000):
            path.write_text("".join(map(unit.format, range(count))))
            times.append(seconds(read_note, kb, path))
        print(f"{name:17} {times[1] / times[0]:5.1f}")


def depths(kb):
    """What a lookup and an opening pay, as shares of reading every point and doubt."""
    paths = sorted(CORPUS.glob("house*/inbox/*/*.md")) + sorted(CORPUS.glob("notes/*.md"))

    def read_all(titles_only, with_points):
        for path in paths:
            for item in read_note(kb, path, titles_only).items:
                if with_points:
                    list(item.points), list(item.doubts)

    whole = seconds(read_all, False, True)
    print("\nreading           share of the time with all points and doubts")
    print(f"{'titles only':17} {seconds(read_all, True, False) / whole:5.2f}")
    print(f"{'for the queue':17} {seconds(read_all, False, False) / whole:5.2f}")


def main():
    with tempfile.TemporaryDirectory() as folder:
        kb = KnowledgeBase.open(folder)
        if CORPUS.is_dir():
            digests(kb)
            lists(kb)
            depths(kb)
        else:
            print("no corpus at ../shared/corpus; skipping the real files", file=sys.stderr)
        growth(kb)


if __name__ == "__main__":
    main()
