"""From a file to a note with its items."""

from __future__ import annotations

import datetime as dt
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from e1tui import limits
from e1tui.kb import files, front_matter
from e1tui.kb.briefs import parse_brief
from e1tui.kb.layout import KnowledgeBase
from e1tui.kb.notes import doubts, facts, file_names, tree
from e1tui.kb.notes.accounts import account
from e1tui.kb.notes.draft import Detail, ItemDraft, ItemMatch
from e1tui.kb.notes.formats import MAIL, MARKDOWN, NotDecoded, briefs, by_name, load, reader
from e1tui.kb.notes.formats.markdown import header_of
from e1tui.kb.notes.items import merge, report_of
from e1tui.kb.notes.labels import labels_of
from e1tui.kb.notes.model import AuthorVerdict, Doubt, Note
from e1tui.kb.notes.node import Decoded, Kind, Node, Role, Style
from e1tui.kb.notes.shapes import classify
from e1tui.messages import later, tr
from e1tui.text import dates, ids
from e1tui.text.inline import ShownText
from e1tui.text.strings import one_line, shorten

_AUTHOR = ("author", "作者")  # `authors` are a paper's


def read_note(kb: KnowledgeBase, path: Path, titles_only: bool = False) -> Note:
    """The note in a file. This never raises: a file that cannot be read gives `Note.error`.

    With `titles_only`, which is quicker, its items have only their titles, ids and links.
    """
    author = one_line(_author_folder(kb, path) or path.stem)
    date, time = file_names.stamp(path.name) or _modified(path)
    note = Note(kb.relative(path), author, date, time, brief_of=file_names.brief_topic(path.name))
    try:
        return _read(kb, path, note, titles_only)
    except files.Unreadable as error:
        return replace(note, error=error.reason)
    except (limits.Exceeded, NotDecoded) as error:
        return replace(note, error=error.args[0])


def _read(kb: KnowledgeBase, path: Path, note: Note, titles_only: bool) -> Note:
    labels = labels_of(kb.settings.vocabulary)
    known, text = load(path)
    kind = known or MARKDOWN
    if note.brief_of and kind is not MARKDOWN:
        return note  # the same brief, exported in another format
    brief = parse_brief(front_matter.mask(text), labels.words) if kind is MARKDOWN else None
    if brief and (brief.increments or note.brief_of):
        topic = note.brief_of or one_line(brief.topic or path.stem)
        note = replace(note, title=one_line(brief.title), brief_of=topic)
        decoded, header = briefs.decode(brief, labels), header_of(front_matter.read(text), labels)
    else:
        brief, decoded = None, reader(kind)(text, labels)
        header = decoded.header
    note = _with_header(kb, path, replace(note, warnings=decoded.warnings), header)
    root = tree.build(_with_id_of_name(decoded, path.name), labels)
    _check_size(root)
    whole = ItemDraft(root, labels)
    title = note.title or root.text.line or whole.value(Role.TITLE)
    note = replace(note, title=shorten(title, 300))

    matches = classify(whole)
    if note.brief_of:
        matches = list(filter(_is_increment, matches)) or matches
    unsearched = {match.node for match in matches if match.detail >= Detail.LINE and not brief}
    raised = []
    if brief:
        raised = briefs.doubts(brief, labels)
    elif not titles_only or len(unsearched) < len(matches):
        raised = doubts.outside_items(root, unsearched, labels)
        matches = _without_doubts(matches, raised)
    reports = merge([report_of(match, path.stem) for match in matches])
    if titles_only:
        return replace(note, items=tuple(report.item for report in reports))

    lines = text.split("\n")
    # A brief's header speaks of other notes, and so does a cap in it.
    above = lines[: reports[0].item.line - 1] if reports and not brief else []
    cap = facts.rating_cap("\n".join(above), 1, labels)
    loose = facts.describe(reports, raised, unsearched, lines, cap)
    post = None if note.brief_of else facts.post_of(whole, reports)
    items = tuple(report.item for report in reports)
    note = replace(note, items=items, doubts=tuple(loose), post=post)
    if note.brief_of:  # which names many papers besides its increments
        return note
    strays, misread = account(whole, reports, text, kind is MARKDOWN)
    if not known and path.suffix[1:].isalpha():
        sign = later("line 1: the format {suffix} is not known, and was read as Markdown")
        misread += (tr(sign, suffix=path.suffix),)
    return replace(note, strays=strays, misread=decoded.misread + misread)


def _is_increment(match: ItemMatch) -> bool:
    """Whether it is headed like `增量 ①`, in a brief that only its file's name shows to be one."""
    is_written_up = match.detail is Detail.WRITE_UP and match.verdict is AuthorVerdict.LISTED
    return is_written_up and match.node.style is Style.WORDED


def _without_doubts(matches: list[ItemMatch], raised: list[Doubt]) -> list[ItemMatch]:
    """A line in a list of doubts is no item, though it is written like a bare title."""
    lines = {doubt.line for doubt in raised}

    def is_item(match: ItemMatch) -> bool:
        is_doubt = match.detail is Detail.TITLE and match.node.line in lines
        return not is_doubt or match.draft.headline.is_set_off

    return list(filter(is_item, matches))


def note_date(kb: KnowledgeBase, path: Path) -> tuple[dt.date, dt.time | None]:
    """The date and time that `read_note` gives, without the cost of finding the items."""
    if stamp := file_names.stamp(path.name):
        return stamp
    note = Note("", "", *_modified(path))
    if by_name(path.name) in (None, MARKDOWN, MAIL):
        # `read_note` reports what is wrong with the file.
        with suppress(files.Unreadable, limits.Exceeded):
            front = front_matter.read(load(path)[1])
            note = _with_header(kb, path, note, header_of(front, labels_of(kb.settings.vocabulary)))
    return note.date, note.time


def _author_folder(kb: KnowledgeBase, path: Path) -> str | None:
    for inbox in (kb.root / kb.settings.folders.inbox, *kb.inboxes):
        if path.is_relative_to(inbox) and len(steps := path.relative_to(inbox).parts) > 1:
            return steps[0]
    return None


def _modified(path: Path) -> tuple[dt.date, dt.time | None]:
    try:
        moment = dt.datetime.fromtimestamp(os.stat(path).st_mtime)
    except (OSError, OverflowError, ValueError):
        moment = dt.datetime.now()
    return moment.date(), moment.time().replace(second=0, microsecond=0)


def _with_header(kb: KnowledgeBase, path: Path, note: Note, header: Sequence[Node]) -> Note:
    """The note with the author and the date of its front matter, where its path gives none."""
    author = next((field.value for field in header if field.label.lower() in _AUTHOR), "")
    if author and not _author_folder(kb, path):
        note = replace(note, author=shorten(author, 60))
    roles = (Role.DATE, Role.ADDED, Role.PUBLISHED)
    stated = next((field for role in roles for field in header if field.role is role), None)
    if stated is None or file_names.stamp(path.name):
        return note
    if (day := dates.first_day(stated.value)) and day.date:
        return replace(note, date=day.date, time=day.time)
    if stated.role is Role.PUBLISHED:  # a paper's year or month, which need not name a day
        return note
    return replace(note, warnings=(*note.warnings, dates.unclear(stated.line, stated.value)))


def _with_id_of_name(decoded: Decoded, file_name: str) -> Decoded:
    """An id in the file's name is the note's own."""
    named = ids.find_ids(file_name)
    if not named or not decoded.nodes:
        return decoded
    field = Node(Kind.TEXT, 1, 1, ShownText.of_plain(named[0]), Role.ID)
    return replace(decoded, header=(*decoded.header, field))


def _check_size(root: Node) -> None:
    entries, papers = 0, set[str]()
    for node in root.walk():
        if not node.role and node.kind not in (Kind.NOTE, Kind.TEXT):
            entries += 1
        if node.text.references:
            papers.update(node.text.ids)
    if max(entries, len(papers)) > limits.ITEMS:
        raise limits.TooMany
