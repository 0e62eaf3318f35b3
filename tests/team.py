"""A small knowledge base that a test fills with the notes it needs."""

import datetime as dt

from e1tui.kb.layout import KnowledgeBase
from e1tui.triage.evening import Evening

DAY = "2026-03-10"
DOC = """\
# serving

v1.9 · 2026-03-10 05:00

## §1 Methods

### §1.(1) Caching

- **PageKeeper** (arXiv:2601.90001): pages of the cache stay on the device
- **ColdRack** (arXiv:2601.90002): a cache on disk, provisional

### §1.(2) Scheduling

- **FairTurn** (arXiv:2601.90003): batches by deadline

## §3 Disputes

- D7 Whether large batches help.

## §4 Open questions

- O3 How long should a cache live?
"""


def item(title, link="", point="It keeps the cache warm.", **fields):
    lines = [f"- Source: {link}"] * bool(link) + [f"- Key points: {point}"]
    lines += [f"- {label.capitalize()}: {value}" for label, value in fields.items()]
    return title, "\n".join(lines)


WARM = item("WarmPool: Reusing the Cache across Requests", "arXiv:2603.90011")
SLOT = item("SlotWise: Scheduling Batches by Slack", "arXiv:2603.90012", "It orders batches.")
POST = item("Notes on draining a cache pool", "https://example.org/draining")


class Team:
    def __init__(self, root, e1tui):
        self.root, self._e1tui, self.date = root, e1tui, DAY
        self.doc = self.write("organized/knowledge/serving.md", DOC)
        (root / "inbox").mkdir()

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def note(self, author, *items, name="notes"):
        parts = (f"## {n}. {title}\n\n{body}\n" for n, (title, body) in enumerate(items, 1))
        text = "# Today's reading\n\n" + "\n".join(parts)
        return self.write(f"inbox/{author}/{self.date}-{name}.md", text)

    def next_day(self):
        self.date = str(dt.date.fromisoformat(self.date) + dt.timedelta(days=1))

    def evening(self, curator="tom", **options):
        kb = KnowledgeBase.open(str(self.root))
        return Evening(kb, date=dt.date.fromisoformat(self.date), curator=curator, **options)

    def run(self, command, *arguments):
        return self._e1tui(command, "--kb", self.root, "--date", self.date, *arguments)

    def json(self, *arguments):
        result = self.run(*arguments, "--json")
        assert result.status == 0, result.err
        return result.json

    def fails(self, *arguments):
        """The message of a command that must fail."""
        result = self.run(*arguments)
        assert (result.status, result.out) == (2, "")
        return result.err

    def queue(self, *options):
        return {row["key"]: row for row in self.json("candidates", *options)}

    def brief(self, *options):
        return (self.root / self.json("export", *options)["brief"]).read_text()

    def ship(self):
        self.json("export")
        self.json("apply")

    def status_of(self, query):
        [doc] = self.run("lookup", query, "--json").json[0]["docs"]
        return doc["status"], doc["hits"][0]["section"] if doc["hits"] else None
