"""Count the keys that it takes to make the real brief of the house evening.

    python -m tests.bench.keys [--keep FOLDER]

It replays a practised curator's keys in a pseudo-terminal of 80x24, on a copy of
`../shared/corpus/house`, and checks the result against the real brief's increments and flags.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.terminal.terminal import PROGRAM, Terminal

HOUSE = Path(__file__).parents[3] / "shared" / "corpus" / "house"
MOST_KEYS, MOST_TYPED = 80, 100
ESCAPE, ENTER = "\x1b", "\r"

# Text in a list is typed into a field. Everything else is one key for each character.
STEPS = (
    ("LMCache: flag a line of its note, accept", "rjjjjjjjjjjf", ESCAPE, "a"),
    ("Orthrus: two doubts as P0, accept", "D0j0", ESCAPE, "a"),
    ("SGLang vs vLLM: bundle with P-EAGLE, accept", "bjjjjjjjjjbBa"),
    ("Prefill-Decode: accept", "ja"),
    ("The survey and Online Scheduling, which goes to §1.(2)", "jbjj2bBa"),
    ("DualPath: accept", "s", ["KV"], ENTER, "a"),
    ("MCP: accept", "ja"),
    ("CobbleDB: flag its doubt as P2", "/", ["cobble"], ENTER, "D2", ESCAPE),
    ("Write, and leave", "w"),
)
# Of each increment: words of its title, its sections, and its main figure or claim.
INCREMENTS = (
    ("LMCache", ["§1.(3)"], "跨节点"),
    ("DualPath", ["§1.(3)"], "加载主导"),
    ("Online Scheduling", ["§1.(2)", "§1.(3)"], "MC-SF"),
    ("Prefill-Decode", ["§1.(1)"], "26,200"),
    ("SGLang vs vLLM", ["§1.(1)", "§1.(5)"], "+117%"),
    ("MCP", ["§1.(8)"], "23,000+"),
    ("Orthrus", ["§1.(5)"], "45%"),
)
FLAGS = (("FP32", "P0"), ("作者", "P0"), ("Blackwell", "P1"), ("CEO", "P2"))


def replay(evening):
    """Gives the number of keys, and of typed characters."""
    keys = typed = 0
    with Terminal([PROGRAM, *evening], size=(80, 24)) as screen:
        screen.until(lambda: screen.left is not None, "the queue")
        for _, *presses in STEPS:
            for press in presses:
                text = press[0] if isinstance(press, list) else press
                screen.type(text)
                keys += len(text) * (text is press)
                typed += len(text) * (text is not press)
        screen.until(lambda: "Wrote" in screen.text, "the brief")
        screen.quit()
    return keys + 1, typed


def misses(evening, root):
    def run(*arguments):
        command = [PROGRAM, *arguments, *evening, "--json"]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    with tempfile.TemporaryDirectory() as out:
        brief = json.loads(
            (root / run("export", "--format=json", "--out", out)["brief"]).read_text()
        )
    made, flags = brief["increments"], [f for f in run("flag", "--list") if f["path"]]
    if (len(made), len(flags)) != (len(INCREMENTS), len(FLAGS)):
        yield f"{len(made)} increments and {len(flags)} new flags"
    for words, sections, figure in INCREMENTS:
        own = next((each for each in made if words in each["title"]), None)
        if not own or figure not in " ".join(own["points"]):
            yield f"{words}: no point has {figure}"
        elif sorted(each["section"].split()[0] for each in own["sections"]) != sections:
            yield f"{words}: in {[each['section'] for each in own['sections']]}"
    for words, priority in FLAGS:
        if not any(words in flag["text"] and flag["priority"] == priority for flag in flags):
            yield f"no {priority} flag on {words}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a new folder for the copy, to read the brief in")
    keep = parser.parse_args().keep
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        root = shutil.copytree(HOUSE, keep or Path(scratch) / "house")
        evening = ["--kb", str(root), "--topic=inference", "--date=2026-09-16", "--curator=tom"]
        keys, typed = replay(evening)
        missed = list(misses(evening, root))
    print(f"{keys} keys (at most {MOST_KEYS}), {typed} typed characters (at most {MOST_TYPED})")
    print("\n".join(missed) or "The real brief's seven increments and four flags are all there.")
    return int(bool(missed) or keys > MOST_KEYS or typed > MOST_TYPED)


if __name__ == "__main__":
    sys.exit(main())
