"""How reading and patching a living doc grow with its size, on usual and on hostile text.

Run: .venv/bin/python -m tests.bench.living
"""

import pickle
import random
import time

from e1tui.kb.candidates import Work
from e1tui.kb.living.doc import parse_doc
from e1tui.kb.settings import Settings
from e1tui.patch import Addition, plan, preview, unified_diff

SMALL, LARGE = 200_000, 2_000_000  # bytes
REPEATED = [
    "[",
    "(",
    "（a",
    "**a",
    "_",
    "<!--",
    "<a ",
    '"',
    "a + ",
    "预备级",
    "⚠️ ",
    "|",
    "Aa ",
    "\n",
    "<!-- -->",
    "~~a~~",
    "$a$",
    "https://a.b/c ",
]


def house_doc(size):
    """Bullets and chains of some thousand characters, in twenty sections."""
    dice = random.Random(0)

    def work():
        name = f"{dice.choice(['Page', 'Tide', 'Flux'])}KV{dice.randrange(10**5)}"
        identifier = f"（arXiv:2601.{dice.randrange(10**5):05}）" * (dice.random() < 0.02)
        return f"{name}{identifier} 分层缓存的调度与淘汰" + "（预备级）" * (dice.random() < 0.1)

    def line():
        if dice.random() < 0.3:
            return "- " + " + ".join(work() for _ in range(60))
        return f"- **{work()}**：" + "实测 prefix cache 命中率提升 12%，仍需独立复现。" * 30

    lines = [line() for _ in range(size // 2150)]
    step = len(lines) // 20
    return "".join(
        f"## §1.({at + 1}) 子轴\n\n" + "\n".join(lines[at * step : (at + 1) * step]) + "\n\n"
        for at in range(20)
    ).encode()


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), 1000 * (time.process_time() - start)


def read(data):
    return parse_doc(data, "doc.md", Settings())


def usual(size):
    doc, reading = timed(read, house_doc(size))
    doc, loading = timed(pickle.loads, pickle.dumps(doc))
    works = [Work(f"NewKV{at}: A Cache", (f"2609.{at:05}",)) for at in range(5000)]
    additions = [Addition(work, doc.targets[at]) for at, work in enumerate(works[:8])]
    made, planning = timed(plan, doc, additions)
    return {
        "read": reading,
        "unpickle": loading,
        "5,000 statuses": timed(lambda: [doc.presence(one.ids, one.titles) for one in works])[1],
        "preview": timed(lambda: [preview(doc, one) for one in additions * 25])[1] / 200,
        "plan 8 entries": planning,
        "diff": timed(unified_diff, "doc.md", doc.data, made.data)[1],
    }


def hostile(size):
    """One line that repeats a piece of syntax."""
    return {
        f"read {piece!r}…": timed(read, f"- a {piece * (size // len(piece.encode()))}".encode())[1]
        for piece in REPEATED
    }


def main():
    usual(SMALL)
    print(f"{'CPU ms':20}{'1x':>10}{'10x':>10}{'ratio':>8}")
    for measure, size in ((usual, LARGE), (hostile, SMALL)):
        small, large = measure(size // 10), measure(size)
        for name in small:
            print(
                f"{name:20}{small[name]:10.1f}{large[name]:10.1f}{large[name] / small[name]:8.1f}"
            )


if __name__ == "__main__":
    main()
