"""How the time to find hints and likely duplicates grows with the evening and the doc."""

import random
import time

from e1tui.kb.candidates import Candidate, Source, Work
from e1tui.kb.living.doc import read_with
from e1tui.kb.notes.model import Item
from e1tui.text.words import WORDS
from e1tui.triage.candidates.duplicates import likely_duplicates
from e1tui.triage.hints.rules import find_hints

SYLLABLES = ["ka", "lo", "mi", "ra", "ten", "vo", "shi", "dun", "pe", "zor", "bel", "qui"]
FILLER = "把缓存按复用间隔分层存放，调度器据此决定何时取回, and the scheduler keeps its deadlines. "


def word(chance):
    return "".join(chance.choices(SYLLABLES, k=4))


def claim(chance):
    system, device = chance.choice(["vLLM", "SGLang", f"{word(chance)}X"]), chance.randrange(1, 9)
    return f"{system} 在 H{device}00 上吞吐 {chance.randrange(500, 90_000):,} tok/s"


def make_doc(chance, size):
    """A doc of `size` bytes, with a figure in every third entry."""
    lines, length = ["# doc", "## §1 Systems"], 0
    while length < size:
        figure = "" if len(lines) % 3 else claim(chance)
        identifier = f"2605.{chance.randrange(10_000, 99_999)}"
        lines.append(f"- **{word(chance)}KV**（arXiv:{identifier}）：{FILLER}{figure}")
        length += len(lines[-1].encode())
    return read_with("\n".join(lines).encode(), "doc.md", WORDS)


def make_candidate(chance, at):
    """A fifth have no id, a quarter have two sources, and half of the sources give a figure."""
    title = f"{word(chance)}KV: {' '.join(word(chance) for _ in range(5))}"
    own = (f"2609.{10_000 + 17 * at}",) if at % 5 else ()
    sources = []
    for author in ["jay"] if at % 4 else ["jay", "tom"]:
        point = f"{author} {FILLER * 6}{chance.choice(['', claim(chance)])}"
        item = Item(1, 3, title, ids=own, points=(point,), text=f"## {title}\n\n- 要点：{point}")
        sources.append(Source(f"inbox/{author}/{at // 10}.md", author, item))
    return Candidate(str(at), title, (Work(title, own),), tuple(sources))


def seconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def main():
    chance = random.Random(1)
    print("doc MB  candidates  hints ms  duplicates ms  hints / reading the doc")
    for size in (100_000, 2_000_000):
        reading = seconds(make_doc, chance, size)
        doc = make_doc(chance, size)
        for count in (200, 1000, 5000):
            candidates = [make_candidate(chance, at) for at in range(count)]
            presences = [doc.presence(one.ids, [one.title]) for one in candidates]
            hints = seconds(list, find_hints(candidates, presences, doc, True))
            twins = seconds(likely_duplicates, candidates)
            print(
                f"{size / 1e6:6.1f}  {count:10}  {hints * 1e3:8.0f}  {twins * 1e3:13.0f}"
                f"  {hints / reading:23.2f}"
            )


if __name__ == "__main__":
    main()
