import difflib

import pytest

from e1tui.kb.candidates import Work
from e1tui.kb.living.doc import parse_doc
from e1tui.kb.settings import Settings
from e1tui.patch import Addition, plan

WORK = Work("NewKV: A Cache", ("2609.00009",))


@pytest.fixture
def patched():
    """The text after `work` is sent to a section, having checked that doing so again is idle."""

    def run(text, section=None, work=WORK, also=(), options=None, **given):
        def planned(data):
            doc = parse_doc(data, "list.md", Settings())
            target = doc.section(section) if section else doc.targets[0]
            further = tuple((doc.section(name), adjacent) for name, adjacent in also)
            additions = [Addition(work, target, also=further, **given)] if work else []
            return plan(doc, additions, **(options or {})).data

        data = planned(text.encode())
        assert planned(data) == data
        return data.decode()

    return run


@pytest.fixture
def added(patched):
    """Only the lines that were added, having checked that none was changed."""

    def run(text, *arguments, **given):
        lines = list(
            difflib.ndiff(text.split("\n"), patched(text, *arguments, **given).split("\n"))
        )
        assert not [line for line in lines if line[0] == "-"]
        return "\n".join(line[2:] for line in lines if line[0] == "+").strip("\n")

    return run
