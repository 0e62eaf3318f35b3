"""How fast the installed program is, as ratios to baselines that run in turn with it.

    python -m tests.bench.speed [--keep FOLDER] [--rows index,lookup,screen] [--scales 1,10]

Every figure is of whole processes: the median of `--runs`, or one run for the full index.
The knowledge base at 10× takes 1.5 GB; `--keep` saves generating it again.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from e1tui.text import ids
from tests.bench.generate import generate

PROGRAM = str(Path(sys.executable).with_name("e1tui"))
BATCH = 1000


def seconds(command, stdin=b"", env=None):
    start = time.perf_counter()
    done = subprocess.run(command, input=stdin, capture_output=True, env=env)
    taken = time.perf_counter() - start
    if done.returncode > 1:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr.decode()}")
    return taken


def in_turn(commands, runs):
    """The median time of each command, after a round that is not counted."""
    rounds = [
        {name: seconds(*command(turn)) for name, command in commands.items()}
        for turn in range(runs + 1)
    ]
    return {name: statistics.median(each[name] for each in rounds[1:]) for name in commands}


def ratio(measured, baseline):
    return f"{measured / baseline:.2f}× ({measured * 1000:,.0f} / {baseline * 1000:,.0f} ms)"


def asked_for(root):
    """Ids as a curator would ask: with a card, in a doc, in the last notes, and unknown ones."""
    pick = random.Random(1)
    notes = sorted(root.glob("inbox/*/*.md"), key=lambda path: path.name)[-280:]
    groups = [
        [ids.parse(path.name) for path in sorted(root.glob("organized/paper_cards/*"))],
        ids.find_ids((root / "organized/knowledge/training.md").read_text("utf-8")),
        ids.find_ids("".join(path.read_text("utf-8") for path in notes)),
        [f"2609.{number:05}" for number in range(14_400, 30_000)],
    ]
    samples = [pick.sample(group, BATCH // len(groups)) for group in groups]
    return [identifier for each in zip(*samples, strict=True) for identifier in each]


def lookup_rows(kbs, runs):
    chinese = os.environ | {"LC_ALL": "", "LC_MESSAGES": "zh_CN.UTF-8"}
    for scale, root in kbs.items():
        asked = asked_for(root)
        lookup = [PROGRAM, "lookup", "--kb", root]
        batch = "\n".join(asked).encode()
        first = seconds([*lookup, "-"], batch)
        commands = {
            "python": lambda turn: ([sys.executable, "-c", "pass"],),
            "one": lambda turn, a=asked, c=lookup: ([*c, a[turn % BATCH]],),
            "json": lambda turn, a=asked, c=lookup: ([*c, "--json", a[turn % BATCH]],),
            "zh": lambda turn, a=asked, c=lookup: ([*c, a[turn % BATCH]], b"", chinese),
            "batch": lambda turn, b=batch, c=lookup: ([*c, "-"], b),
            "batch json": lambda turn, b=batch, c=lookup: ([*c, "--json", "-"], b),
        }
        if shutil.which("rg"):
            commands["rg"] = lambda turn, a=asked, r=root: (["rg", "-l", a[turn % BATCH], r],)
        took = in_turn(commands, runs)
        one, many = f"lookup ID, {scale}×", f"lookup of {BATCH:,} ids, {scale}×"
        yield one, "python -c pass", ratio(took["one"], took["python"]), "at most 4×"
        yield f"{one}, JSON", "python -c pass", ratio(took["json"], took["python"]), "at most 4×"
        yield f"{one}, Chinese", "python -c pass", ratio(took["zh"], took["python"]), "at most 4×"
        against_rg = ratio(took["one"], took["rg"]) if "rg" in took else "needs ripgrep"
        yield one, "rg -l ID", against_rg, "under 1×"
        yield many, "one lookup", ratio(took["batch"], took["one"]), "at most 5×"
        yield f"{many}, JSON", "one lookup", ratio(took["batch json"], took["json"]), "at most 5×"
        yield f"{many}, first time", "one lookup", ratio(first, took["one"]), ""
        with tempfile.TemporaryDirectory() as empty:
            cold = seconds([*lookup, asked[0]], env=os.environ | {"XDG_CACHE_HOME": empty})
        yield f"{one}, with no index", "one lookup", ratio(cold, took["one"]), ""


def full_index(root):
    """The seconds and the megabytes that `e1tui index` takes, with its child processes."""
    start, peaks = time.perf_counter(), {}
    with subprocess.Popen([PROGRAM, "index", "--kb", root], stdout=subprocess.DEVNULL) as program:
        while program.poll() is None:
            peaks |= _peak_kilobytes(program.pid)
            time.sleep(0.05)
    if program.returncode:
        sys.exit(f"e1tui index failed on {root}")
    return time.perf_counter() - start, sum(peaks.values()) / 1024


def _peak_kilobytes(pid):
    try:
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        states = {each: Path(f"/proc/{each}/status").read_text() for each in (pid, *children)}
    except OSError:
        return {}
    return {
        each: int(state.split("VmHWM:")[1].split()[0])
        for each, state in states.items()
        if "VmHWM:" in state
    }


def index_rows(indexed):
    for scale, (taken, megabytes) in indexed.items():
        if scale > 1 and 1 in indexed:
            measured = f"{taken / indexed[1][0]:.1f}× ({taken:.0f} / {indexed[1][0]:.0f} s)"
            yield f"full index, {scale}×", "at 1×", measured, f"at most {1.2 * scale:.0f}×"
        memory = f"{megabytes:.0f} MB" if megabytes else "needs /proc"
        yield f"full index, {scale}×, peak memory", "", memory, "under 300 MB"


def screen_rows(kbs, runs):
    from tests.bench import screen

    return screen.rows(kbs, runs)


def knowledge_base(folder, scale):
    root = folder / f"{scale}x"
    if not (root / "work-queue.md").exists():
        print(f"generating {root}", file=sys.stderr)
        generate(root, scale)
    return root


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--keep", type=Path, help="where the knowledge bases are made, or found")
    parser.add_argument("--rows", default="index,lookup,screen", type=lambda text: text.split(","))
    parser.add_argument("--scales", default="1,10", type=lambda text: [*map(int, text.split(","))])
    parser.add_argument("--runs", default=21, type=int)
    options = parser.parse_args()
    if unknown := set(options.rows) - {"index", "lookup", "screen"}:
        parser.error(f"no such rows: {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).absolute()
        kbs = {scale: knowledge_base(folder, scale) for scale in options.scales}
        # An installed program has its bytecode, and its output is buffered.
        for name in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"):
            os.environ.pop(name, None)
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        indexed = {scale: full_index(root) for scale, root in kbs.items()}
        tables = {
            "index": lambda: index_rows(indexed),
            "lookup": lambda: lookup_rows(kbs, options.runs),
            "screen": lambda: screen_rows(kbs, options.runs),
        }
        print("| what | baseline | measured | target |\n|---|---|---|---|")
        for name in options.rows:
            for row in tables[name]():
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
