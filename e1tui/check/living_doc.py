"""The rules over a living doc."""

from __future__ import annotations

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from e1tui.check.claims import as_source
from e1tui.check.findings import Finding, error, warning
from e1tui.check.references import paths_in
from e1tui.index.lookup import look_up
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.living import header, ledger
from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.model import Entry, SectionRole
from e1tui.messages import later, tr
from e1tui.store import history
from e1tui.text import dates, ids, sections
from e1tui.text.names import is_coined, is_distinctive, key_of, same_title
from e1tui.triage.hints.independence import is_one_voice
from e1tui.triage.increments.ledger import open_items

_PROVISIONAL_DAYS = 30


class CheckedDoc(NamedTuple):
    doc: LivingDoc
    today: dt.date
    kb: KnowledgeBase | None = None  # the one that the doc belongs to

    @property
    def entries(self) -> Iterator[Entry]:
        """The entries proper, without the overview's and the ledger's repeats of them."""
        for section in self.doc.targets:
            yield from (entry for entry in section.entries if entry.status != "mentioned")


def entered_twice(checked: CheckedDoc) -> Iterator[Finding]:
    """A work has one entry. A list may file it under two sections on purpose."""
    earlier: dict[str, Entry] = {}
    for entry in checked.entries:
        keys = list(entry.ids[:1])
        # A few plain words, such as `Python Reference`, may head any number of entries.
        if is_coined(entry.title) or is_distinctive(entry.title):
            keys.append(key_of(entry.title))
        first = next((earlier[key] for key in keys if key in earlier), entry)
        earlier.update(dict.fromkeys(keys, entry))
        if first is entry or (first.ids and entry.ids and first.ids[0] != entry.ids[0]):
            continue
        message = tr("{title} is entered twice", title=entry.title)
        if not same_title(first.title, entry.title):
            titles = {"id": keys[0], "title": first.title, "other": entry.title}
            message = tr('{id} stands for both "{title}" and "{other}"', **titles)
        is_copy = entry.is_cited and (first.text, first.urls) == (entry.text, entry.urls)
        is_proved = is_copy and first.passage.section == entry.passage.section
        yield (error if is_proved else warning)(message, first.line, entry.line)


def counters(checked: CheckedDoc) -> Iterator[Finding]:
    """A counter is the number of the doc's identifiers of its kind."""
    cited = set[str]().union(*(clause.ids + clause.urls for clause in checked.doc.body.clauses))
    for figure in checked.doc.figures:
        kind = figure.name.lower()
        count = sum(ids.kind(identifier) == kind for identifier in cited)
        # A team may count only its id list, which leaves out what is merely mentioned.
        if figure.value not in (count, len(_id_list(checked.doc)[kind]) or count):
            values = {"name": figure.name, "said": figure.value, "count": count}
            message = tr("counts {said} {name}, but the doc has {count}", **values)
            yield warning(message, figure.line)


def _id_list(doc: LivingDoc) -> dict[str, dict[str, int]]:
    """The line of each identifier on the id list, by kind. Bare ids among entries are entries."""
    passages = {passage for passage in doc.body.id_lists if not doc.outline[passage.section].target}
    listed: dict[str, dict[str, int]] = defaultdict(dict)
    for clause in doc.body.clauses:
        for identifier in clause.ids if clause.passage in passages else ():
            listed[ids.kind(identifier)][identifier] = clause.line
    return listed


def id_list(checked: CheckedDoc) -> Iterator[Finding]:
    """The id list has the entries' ids, and none that the rest of the doc lacks."""
    for kind, listed in _id_list(checked.doc).items():
        for entry in checked.entries:
            for identifier in entry.ids:
                if ids.kind(identifier) == kind and identifier not in listed:
                    yield warning(tr("{id} is not on the id list", id=identifier), entry.line)
        for identifier, line in listed.items():
            if all(hit.fit == "listed" for hit in checked.doc.id_hits(identifier)):
                yield warning(tr("{id} is only on the id list", id=identifier), line)


def references(checked: CheckedDoc) -> Iterator[Finding]:
    """A cited section or ledger item exists. The citation may be of a paper or another doc."""
    doc, highest = checked.doc, defaultdict[str, int](int)
    numbers = [section.number for section in doc.outline if section.number]
    numbers = [f"§{number.lstrip('§')}" for number in numbers] if "§" in "".join(numbers) else []
    for item in doc.ledger:
        highest[item.series] = max(highest[item.series], item.number)
    for clause in doc.body.clauses if numbers or highest else ():
        if doc.outline[clause.passage.section].role is SectionRole.NEWS or paths_in(clause.text):
            continue
        missing = []
        for cited in sections.find(clause.text) if numbers else ():
            # §1.(12)(v) may be a part of §1.(12) that has no heading.
            number = "".join(cited.number.partition(")")[:2])
            if not any(sections.is_within(known, number) for known in numbers):
                missing.append(cited.number)
        # Earlier items may have been archived, so only a number after the last is missing.
        for label in filter(None, map(ledger.LABEL.match, sorted(ledger.labels_in(clause.text)))):
            if 0 < highest[label["series"]] < int(label["number"]):
                missing.append(label[0])
        for name in missing:
            yield warning(tr("the doc has no {name}", name=name), clause.line)


def overdue(checked: CheckedDoc) -> Iterator[Finding]:
    """An open item of the ledger is not past its deadline."""
    for item in open_items(checked.doc):
        if item.is_overdue(checked.today):
            message = tr("{label} was due on {date}", label=item.label, date=item.deadline)
            yield warning(message, item.passage.line)


def provisional(checked: CheckedDoc) -> Iterator[Finding]:
    """A provisional entry is at most a month old, and has no second author's note since."""
    entries = [entry for entry in checked.entries if entry.status == "provisional"]
    queries = [entry.ids[0] if entry.ids else entry.title for entry in entries]
    answers = []
    if checked.kb and entries:
        answers = look_up(checked.kb.location, queries, checked.doc.topic)
        history.add_decisions(str(checked.kb.root), answers, lambda _: None, checked.doc.topic)
    by_query = {answer["query"]: answer for answer in answers}
    for entry, query in zip(entries, queries, strict=True):
        days, paths = list(_logged_days(checked, entry)), []
        if answer := by_query.get(query):
            days += (verdict["date"] or "" for verdict in answer.get("decisions", ()))
            paths = [mention["path"] for mention in answer["mentions"]]
        since = max(days, default="")
        sources = [source for source in map(as_source, paths) if source and source.is_evidence]
        is_newer = any(str(dates.first_day(source.path) or "") > since for source in sources)
        if is_newer and not is_one_voice(sources):
            authors = " + ".join(sorted({source.author for source in sources}))
            message = later("{title} is provisional, and {authors} have notes on it")
            yield warning(tr(message, title=entry.title, authors=authors), entry.line)
        elif since and since < str(checked.today - dt.timedelta(_PROVISIONAL_DAYS)):
            message = tr("{title} has been provisional since {date}", title=entry.title, date=since)
            yield warning(message, entry.line)


def _logged_days(checked: CheckedDoc, entry: Entry) -> Iterator[str]:
    """The days of the change log's lines that name an entry, or the version that it gives."""
    doc, versions = checked.doc, header.VERSION.findall(entry.text)
    naming = {hit.line for hit in doc.presence(entry.ids).hits + doc.search(entry.title).hits}
    for section in doc.outline:
        for passage in doc.passages_in(section) if section.role is SectionRole.NEWS else ():
            line = doc.lines[passage.line - 1]
            version = header.VERSION.search(line)
            is_about = passage.line in naming or (version and version[0] in versions)
            if is_about and (day := dates.first_day(line)):
                yield str(day)
