"""Child processes that fill the index.

A thread would hold Python's lock against the app's keystrokes, and use no second core. A worker
only ever saves its parent work: it may fail or be killed at any moment.
"""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from e1tui.index import pickles
from e1tui.index.cache_file import path_for
from e1tui.index.database import Database
from e1tui.kb.layout import KnowledgeBase

Job = Callable[[Database, KnowledgeBase], Iterable[object]]  # yields between short steps


def cores() -> int:
    """How many processors this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


@contextmanager
def running(
    database: Database, kb: KnowledgeBase, jobs: Sequence[Job], gently: bool = False
) -> Iterator[Callable[[], bool]]:
    """Run each job in a process until the block ends. Yields a test of whether any still runs."""
    children: list[subprocess.Popen[bytes]] = []
    with ExitStack() as ending:
        with suppress(OSError):
            for job in jobs if database.path else ():
                child = subprocess.Popen(
                    # -P: a file of the knowledge base must not stand in for a module.
                    [sys.executable, "-P", "-m", __name__],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                )
                children.append(child)
                ending.callback(child.wait)
                ending.callback(child.kill)
                assert child.stdin
                with child.stdin:
                    child.stdin.write(pickles.dump((database.path, kb, job, gently, os.getpid())))
        yield lambda: any(child.poll() is None for child in children)


def _work() -> None:
    path, kb, job, gently, parent = pickles.load(sys.stdin.buffer.read())
    if gently:
        os.nice(10)
    # After an upgrade, this process has other code than its parent, and the index another name.
    if path == path_for(kb.location) and os.path.exists(path):
        database = Database(path)
        database.prepare()
        for _ in job(database, kb):
            if os.getppid() != parent:
                return


if __name__ == "__main__":
    _work()
