"""The screen's rows of the speed benchmark: processes in a 120×36 pty, in turn with baselines.

    python -m tests.bench.speed --rows screen

Opening lasts until the ranked queue is on screen. Then a key is pressed at once, and is answered
when the status line tells of it. Before the evening's first opening, the index has seen all but
the day's 70 notes and 16 cards, and an older living doc. Before a reopening, a verdict was given.
Key to paint lasts until the last byte that the key causes. The stock app shows the same titles and
texts, and stores nothing on a verdict.
"""

import datetime as dt
import json
import os
import select
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pexpect

from e1tui.app.controller import AppController
from e1tui.app.keymap import Keymap
from e1tui.app.keys import GROUPS
from e1tui.kb.layout import KnowledgeBase
from e1tui.triage.evening import Evening
from tests.bench.generate import AUTHORS, CARDS, LAST_DAY, NOTES, NOTES_A_DAY, PAPERS_A_DAY, Writer
from tests.bench.speed import PROGRAM, ratio

BASELINE = [sys.executable, str(Path(__file__).with_name("screen_baseline.py"))]
TOPIC = "inference"
QUIET = 0.15  # with no byte for so many seconds, a paint is over
MOVES, VERDICTS, FORMS, IDLE = 100, 40, 20, 5


class Terminal:
    def __init__(self, command, **settings):
        settings = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **settings}
        self._start = time.perf_counter()
        self.program = pexpect.spawn(command[0], command[1:], env=settings, dimensions=(36, 120))
        self.opening = self.until(b" left")

    def until(self, text):
        """The seconds from the start until the text has come, with the rest of its frame."""
        seen = b""
        while text not in seen:
            seen += self.program.read_nonblocking(65536, timeout=300)
        _, last = self.output(first=0.005, quiet=0.005)
        return last - self._start

    def output(self, first, quiet=QUIET):
        """How many bytes come, the first within `first` seconds, and when the last one did."""
        count, last = 0, time.perf_counter()
        while select.select([self.program.child_fd], [], [], quiet if count else first)[0]:
            count += len(os.read(self.program.child_fd, 65536))
            last = time.perf_counter()
        return count, last

    def press(self, key):
        start = time.perf_counter()
        os.write(self.program.child_fd, key)
        count, last = self.output(first=30)
        return last - start, count

    def close(self):
        self.program.kill(signal.SIGTERM)
        self.program.expect(pexpect.EOF)
        self.program.close()


def app(root):
    return [PROGRAM, "--kb", str(root), "--topic", TOPIC, "--date", str(LAST_DAY)]


def empty_opening():
    with closing(Terminal(BASELINE)) as terminal:
        return terminal.opening


def opening(root, **settings):
    """The seconds until the queue is shown, and until the first key is answered."""
    with closing(Terminal(app(root), **settings)) as terminal:
        os.write(terminal.program.child_fd, b"y")
        return terminal.opening, terminal.until(b"Copied")


def a_verdict_later(root):
    """Give a verdict in the app, and leave."""
    with closing(Terminal(app(root))) as terminal:
        terminal.output(first=3, quiet=3)
        terminal.press(b"x")


def a_day_later(root, command):
    """Run a command without the last day's notes and cards. Then they come, and the doc changes."""
    cards = sorted(root.glob("organized/paper_cards/*"), key=lambda path: path.name[-13:])
    new = [*root.glob(f"inbox/*/{LAST_DAY}*"), *cards[-(CARDS * NOTES_A_DAY // NOTES) :]]
    doc = root / f"organized/knowledge/{TOPIC}.md"
    saved = {path: path.read_bytes() for path in (*new, doc)}
    try:
        for path in new:
            path.unlink()
        doc.write_bytes(saved[doc] + b"\n")
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    finally:
        for path, data in saved.items():
            path.write_bytes(data)


def opening_rows(kbs, runs, scratch):
    def compared(what, root, prepare, target):
        rounds = [
            (*opening(root, **prepare(turn) or {}), empty_opening()) for turn in range(runs + 1)
        ]
        shown, answered, empty = map(statistics.median, zip(*rounds[1:], strict=True))
        yield what, "empty Textual app", ratio(shown, empty), target
        yield f"{what}, first key answered", "empty Textual app", ratio(answered, empty), ""

    def index(root, day):
        return [PROGRAM, "index", "--kb", root, "--topic", TOPIC, "--date", str(day)]

    def new_day(root):
        a_day_later(root, index(root, LAST_DAY - dt.timedelta(1)))

    def from_cron(root):
        new_day(root)
        subprocess.run(index(root, LAST_DAY), check=True, stdout=subprocess.DEVNULL)

    for scale, root in kbs.items():
        first = f"the evening's first opening, {scale}×"
        yield from compared(first, root, lambda _, r=root: new_day(r), "at most 4×")
        cron = f"{first}, after `e1tui index`"
        yield from compared(cron, root, lambda _, r=root: from_cron(r), "")
        again = f"reopening, {scale}×"
        yield from compared(again, root, lambda _, r=root: a_verdict_later(r), "at most 1.5×")
        shutil.rmtree(root / ".e1tui")
    if 1 in kbs:
        what = "opening with no index, 1×"
        yield from compared(what, kbs[1], lambda n: {"XDG_CACHE_HOME": f"{scratch}/cache{n}"}, "")


def crowded(model, root, count):
    """A knowledge base with the doc of `model`, and so many candidates tonight."""
    writer = Writer(2, -(-count // PAPERS_A_DAY))
    docs = "organized/knowledge"
    (root / docs).mkdir(parents=True)
    shutil.copy(model / docs / f"{TOPIC}.md", root / docs)
    for number, start in enumerate(range(0, count, 25)):
        note = root / f"inbox/{AUTHORS[number % len(AUTHORS)]}/{LAST_DAY}-digest-{number}.md"
        note.parent.mkdir(parents=True, exist_ok=True)
        items = (
            f"## {at}. {paper.title}\n\n"
            f"- 来源：arXiv:{paper.id}\n- 要点：{writer.prose(paper, 5)}\n"
            for at, paper in enumerate(writer.papers[start : min(start + 25, count)], 1)
        )
        note.write_text("# 文献简报\n\n" + "\n".join(items), encoding="utf-8")


def same_texts(root):
    """The titles of the queue, and what the two other panes say of the rows that are visited."""
    controller = AppController(
        Evening(KnowledgeBase.open(str(root)), TOPIC, LAST_DAY), Keymap(GROUPS, {}), None
    )
    assert len(controller.listing.shown) > MOVES + VERDICTS
    details = []
    for _ in range(MOVES + VERDICTS + 1):
        lines = [*controller.evidence.draw(68, 17), *controller.doc.draw(68, 12)]
        details.append("\n".join("".join(text for text, _ in line) for line in lines))
        controller.listing.move(1)
    return [[f"NEW {row.candidate.title}"[:40] for row in controller.evening.rows], details]


@contextmanager
def side_by_side(root):
    texts = root / "texts.json"
    texts.write_text(json.dumps(same_texts(root)), encoding="utf-8")
    with closing(Terminal(app(root))) as ours, closing(Terminal([*BASELINE, str(texts)])) as stock:
        for terminal in (ours, stock):
            terminal.output(first=3, quiet=3)
        yield ours, stock


def form_and_move(ours, stock, key):
    (opened, _), (moved, _) = ours.press(key), stock.press(b"k")
    ours.press(b"\x03")
    return opened, moved


def key_rows(root, count):
    stock_app, among = "stock OptionList + Static", f"{count:,} candidates"
    with side_by_side(root) as pair:
        for what, key, times, target in (
            ("move", b"j", MOVES, 0.3),
            ("verdict", b"a", VERDICTS, 0.3),
        ):
            rounds = [[terminal.press(key) for terminal in pair] for _ in range(times)]
            ours, stock = (list(zip(*each, strict=True)) for each in zip(*rounds, strict=True))
            for name, place in (("median", 9), ("95th percentile", 18)):
                both = (statistics.quantiles(each[0], n=20)[place] for each in (ours, stock))
                yield f"{what}, {name}, {among}", stock_app, ratio(*both), f"at most {target}×"
            if what == "move":
                sent, usual = statistics.mean(ours[1]), statistics.mean(stock[1])
                measured = f"{sent / usual:.2f}× ({sent:,.0f} / {usual:,.0f} bytes)"
                yield f"bytes a move, mean, {among}", stock_app, measured, "at most 0.5×"
        for what, key in (("flag form", b"f"), ("edit form", b"e"), ("section picker", b"s")):
            rounds = [form_and_move(*pair, key) for _ in range(FORMS)]
            both = map(statistics.median, zip(*rounds, strict=True))
            yield f"{what}, {among}", f"a move in the {stock_app}", ratio(*both), "at most 1×"
        yield f"bytes in {IDLE} idle seconds, {among}", "", str(pair[0].output(IDLE)[0]), "none"


def rows(kbs, runs):
    with tempfile.TemporaryDirectory() as scratch:
        yield from opening_rows(kbs, runs, scratch)
        for count in (200, 5000):
            root = Path(scratch, str(count))
            crowded(kbs[min(kbs)], root, count)
            yield from key_rows(root, count)
