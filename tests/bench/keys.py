"""Count the keys that it takes to make each real brief from its evening.

    python -m tests.bench.keys [--keep FOLDER]

It replays a practised curator's keys in a pseudo-terminal of 80x24, on copies of `house` and
`house-relay` in `../shared/corpus`, and checks the result against the real briefs.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.terminal.terminal import PROGRAM, Terminal

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
ESCAPE, ENTER = "\x1b", "\r"


class RealEvening(NamedTuple):
    folder: str
    options: tuple
    most_keys: int
    most_typed: int
    steps: tuple  # Text in a list is typed into a field. Each other character is one key.
    increments: tuple  # Of each: words of its title, its sections, and its figures or claims.
    flags: tuple = ()
    carried: tuple = ()  # the doc's ledger items that the brief must carry


HOUSE = RealEvening(
    "house",
    ("--topic=inference", "--date=2026-09-16", "--curator=tom"),
    most_keys=80,
    most_typed=100,
    steps=(
        ("LMCache: flag a line of its note, accept", "rjjjjjjjjjjf", ESCAPE, "a"),
        ("Orthrus: two doubts as P0, accept", "D0j0", ESCAPE, "a"),
        ("SGLang vs vLLM: bundle with P-EAGLE, accept", "bjjjjjjjjjbBa"),
        ("Prefill-Decode: accept", "ja"),
        ("Online Scheduling goes to §1.(2); its story has the survey", "jj2Ba"),
        ("DualPath: accept", "s", ["KV"], ENTER, "a"),
        ("MCP: accept", "ja"),
        ("CobbleDB: flag its doubt as P2", "/", ["cobble"], ENTER, "D2", ESCAPE),
        ("Write, and leave", "w"),
    ),
    increments=(
        ("LMCache", ["§1.(3)"], "跨节点"),
        ("DualPath", ["§1.(3)"], "加载主导"),
        ("Online Scheduling", ["§1.(2)", "§1.(3)"], "MC-SF"),
        ("Prefill-Decode", ["§1.(1)"], "26,200"),
        ("SGLang vs vLLM", ["§1.(1)", "§1.(5)"], "+117%"),
        ("MCP", ["§1.(8)"], "23,000+"),
        ("Orthrus", ["§1.(5)"], "45%"),
    ),
    flags=(("FP32", "P0"), ("作者", "P0"), ("Blackwell", "P1"), ("CEO", "P2")),
)
RELAY = RealEvening(
    "house-relay",
    ("--topic=llm-infra", "--date=2026-09-07", "--curator=spark"),
    most_keys=50,
    most_typed=40,
    steps=(
        ("② The story of AsymCache and SAC", "Bb"),
        ("② with the IETF draft", "/", ["Internet-Draft"], ENTER, "bB", ESCAPE),
        ("② in its sections", "S", ["量化"], ENTER, "a"),
        ("⑤ The two tests of SGLang and vLLM", "bjjbBS", ["投机"], ENTER, "a"),
        ("③ Roofline, in the third suggestion", "3S", ["调度"], ENTER, "a"),
        ("① An Internet for the KV Cache", "S", ["调度"], ENTER, "a"),
        ("④ The post's story", "B"),
        ("④ with KubeCon, K8s and AWS", "/", ["GA"], ENTER, "bjjbjbjbB", ESCAPE),
        ("④ in its sections", "1S", ["KV"], ENTER, "a"),
        ("⑥ The card, as adjacent", "jd"),
        ("Write with the template relay, and leave", "W\tr", ENTER),
    ),
    increments=(
        ("An Internet for the KV Cache", ["§1.(2)", "§1.(3)"], "19 倍"),
        ("SAC", ["§1.(3)", "§1.(4)"], "IETF", "AsymCache", "CXL"),
        ("Roofline", ["§1.(1)", "§1.(2)"], "298:1"),
        (
            "Inference Primitives",
            ["§1.(2)", "§1.(3)"],
            "23,000",
            "NIXL",
            "Dynamo",
            "llm-d",
            "Tensormesh",
            "KubeCon",
            "v1.37",
            "AWS",
        ),
        ("阿里云", ["§1.(1)", "§1.(5)"], "+150%", "16,215"),
        ("When Quantization Breaks Memory", ["§1.(4)"], "recurrent"),
    ),
    carried=("D146", "O483"),
)


def replay(real, evening):
    """Gives the number of keys, and of typed characters."""
    keys = typed = 0
    with Terminal([PROGRAM, *evening], size=(80, 24)) as screen:
        screen.until(lambda: screen.left is not None, "the queue")
        for _, *presses in real.steps:
            for press in presses:
                text = press[0] if isinstance(press, list) else press
                screen.type(text)
                keys += len(text) * (text is press)
                typed += len(text) * (text is not press)
        screen.until(lambda: "Wrote" in screen.text, "the brief")
        screen.quit()
    return keys + 1, typed


def misses(real, evening, root):
    def run(*arguments):
        command = [PROGRAM, *arguments, *evening, "--json"]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    with tempfile.TemporaryDirectory() as out:
        brief = json.loads(
            (root / run("export", "--format=json", "--out", out)["brief"]).read_text()
        )
    made, flags = brief["increments"], [f for f in run("flag", "--list") if f.get("path")]
    if (len(made), len(flags)) != (len(real.increments), len(real.flags)):
        yield f"{len(made)} increments and {len(flags)} new flags"
    for words, sections, *claims in real.increments:
        increment = next((increment for increment in made if words in increment["title"]), None)
        if not increment:
            yield f"{words}: no such increment"
            continue
        for claim in claims:
            if claim not in " ".join(increment["points"]):
                yield f"{words}: no point has {claim}"
        places = [place["section"].split()[0] for place in increment["sections"]]
        if sorted(places) != sections:
            yield f"{words}: in {places}"
    for words, priority in real.flags:
        if not any(words in flag["text"] and flag["priority"] == priority for flag in flags):
            yield f"no {priority} flag on {words}"
    [written] = root.glob(f"inbox/*/{brief['date']}-{brief['topic']}-e1prep.md")
    for label in real.carried:
        if label not in written.read_text():
            yield f"{label} is not carried"


def measure(real, folder):
    """Prints the counts and the misses of one evening, and says whether it held."""
    root = shutil.copytree(CORPUS / real.folder, folder / real.folder)
    evening = ["--kb", str(root), *real.options]
    keys, typed = replay(real, evening)
    missed = list(misses(real, evening, root))
    print(
        f"{real.folder}: {keys} keys (at most {real.most_keys}), "
        f"{typed} typed characters (at most {real.most_typed})"
    )
    print("\n".join(missed) or f"The real brief's {len(real.increments)} increments are all there.")
    return not missed and keys <= real.most_keys and typed <= real.most_typed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a new folder for the copies and their briefs")
    keep = parser.parse_args().keep
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        held = [measure(real, keep or Path(scratch)) for real in (HOUSE, RELAY)]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
