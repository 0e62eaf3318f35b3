"""From a file to a note, through the six stages."""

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
from e1tui.kb.notes import doubts, file_names, tree
from e1tui.kb.notes.accounts import account
from e1tui.kb.notes.draft import Detail, ItemDraft, ItemMatch
from e1tui.kb.notes.extract import extract, rating_cap
from e1tui.kb.notes.formats import MAIL, MARKDOWN, Format, NotDecoded, briefs, by_name, load, reader
from e1tui.kb.notes.formats.markdown import header_of
from e1tui.kb.notes.labels import labels_of
from e1tui.kb.notes.merge import Report, merge
from e1tui.kb.notes.model import AuthorVerdict, Note
from e1tui.kb.notes.node import Decoded, Kind, Node, Role, Style
from e1tui.kb.notes.points import ItemPlace, WriteUp, with_write_up
from e1tui.kb.notes.shapes import classify
from e1tui.messages import tr
from e1tui.text import dates, ids
from e1tui.text.inline import ShownText
from e1tui.text.strings import one_line, shorten

_AUTHOR = ("author", "作者")  # `authors` are a paper's


def read_note(kb: KnowledgeBase, path: Path) -> Note:
    """The note in a file. This never raises: a file that cannot be read gives `Note.error`."""
    author = one_line(_author_folder(kb, path) or path.stem)
    date, time = file_names.stamp(path.name) or _modified(path)
    note = Note(kb.relative(path), author, date, time, brief_of=file_names.brief_topic(path.name))
    try:
        return _read(kb, path, note)
    except files.Unreadable as error:
        return replace(note, error=error.reason)
    except (limits.Exceeded, NotDecoded) as error:
        return replace(note, error=error.args[0])


def _read(kb: KnowledgeBase, path: Path, note: Note) -> Note:
    labels = labels_of(kb.settings.vocabulary)
    known, text = load(path)
    found = known or MARKDOWN
    if note.brief_of and found is not MARKDOWN:
        return note  # the same brief, exported in another format
    brief = parse_brief(front_matter.mask(text), labels.words) if found is MARKDOWN else None
    if brief and (brief.increments or note.brief_of):
        topic = note.brief_of or one_line(brief.topic or path.stem)
        note = replace(note, title=one_line(brief.title), brief_of=topic)
        header = header_of(front_matter.read(text), labels)
        note, decoded = _with_header(kb, path, note, header), briefs.decode(brief, labels)
    else:
        decoded = reader(found)(text, labels)
        note = _with_header(kb, path, replace(note, warnings=decoded.warnings), decoded.header)
    root = tree.build(_with_id_of_name(decoded, path.name), labels)
    _check_size(root)
    matches = classify(root, labels)
    if note.brief_of:
        matches = _increments(matches) or matches
    written = {match.node for match in matches if match.detail >= Detail.LINE}
    if brief and note.brief_of:
        raised, written = briefs.doubts(brief, labels), set()
    else:
        raised = doubts.outside_items(root, written, labels)
        doubting = doubts.are_sentences(raised)
        matches = [m for m in matches if m.detail is not Detail.TITLE or not _is_at(m, doubting)]
    lines = text.split("\n")
    # A brief's header speaks of other notes, and so does a cap in it.
    above = lines[: matches[0].node.line - 1] if matches and not brief else []
    cap = rating_cap(above, 1, labels)
    reports = [Report(one, extract(one, lines, cap, one_line(path.stem))) for one in matches]
    merged = merge(reports)
    items = [item for item, _ in merged]
    if not note.brief_of:  # which names many papers besides its increments
        strays, misread = account(root, reports, items, text, labels)
        if not known and path.suffix[1:].isalpha():
            misread += (
                tr(
                    "line 1: the format {suffix} is not known, and was read as Markdown",
                    suffix=path.suffix,
                ),
            )
        note = replace(note, strays=strays, misread=decoded.misread + misread)
    title = note.title or root.text.line or ItemDraft(root, labels).value(Role.TITLE)
    shares, loose = doubts.shared_out(raised, items)
    for at, (item, reported) in enumerate(merged):
        places = [ItemPlace.of(match.draft, written) for match in reported]
        items[at] = with_write_up(item, WriteUp(places, labels, shares[at]))
    return replace(note, title=shorten(title, 300), items=tuple(items), doubts=loose)


def _is_at(match: ItemMatch, lines: set[int]) -> bool:
    """Whether it is one of these lines, with no title set off in it."""
    return match.node.line in lines and not match.draft.headline.is_set_off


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


def nodes_of(kb: KnowledgeBase, found: Format | None, text: str) -> Sequence[Node]:
    """A text's lines as its format decodes them; none if it cannot."""
    try:
        decoded: Decoded = reader(found or MARKDOWN)(text, labels_of(kb.settings.vocabulary))
    except (limits.Exceeded, NotDecoded):
        return ()
    return (*decoded.header, *decoded.nodes)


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
    if (found := dates.first_day(stated.value)) and found.date:
        return replace(note, date=found.date, time=found.time)
    return replace(note, warnings=(*note.warnings, dates.unclear(stated.line, stated.value)))


def _with_id_of_name(decoded: Decoded, file_name: str) -> Decoded:
    """An id in the file's name is the note's own."""
    named = ids.find_ids(file_name)
    if not named or not decoded.nodes:
        return decoded
    field = Node(Kind.TEXT, 1, 1, ShownText.of_plain(named[0]), Role.ID)
    return replace(decoded, header=(*decoded.header, field))


def _check_size(root: Node) -> None:
    nodes = list(root.walk())
    entries = sum(not node.role and node.kind not in (Kind.NOTE, Kind.TEXT) for node in nodes)
    papers = {identifier for node in nodes for identifier in node.text.ids}
    if max(entries, len(papers)) > limits.ITEMS:
        raise limits.TooMany


def _increments(matches: list[ItemMatch]) -> list[ItemMatch]:
    """Of a brief that only its file's name shows to be one, the write-ups headed `增量 ①`."""
    listed = (match for match in matches if match.verdict is AuthorVerdict.LISTED)
    return [
        one for one in listed if one.node.style is Style.WORDED and one.detail is Detail.WRITE_UP
    ]
