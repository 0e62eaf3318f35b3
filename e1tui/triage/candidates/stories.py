"""Stories: candidates that share one post, or that one heading or line of a note has grouped."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from e1tui.kb.candidates import Source
from e1tui.kb.notes.model import AuthorVerdict, Note
from e1tui.text import ids
from e1tui.text.names import short_name
from e1tui.triage.candidates.merge import owns_several, source_of_item
from e1tui.triage.ranking.row import Row

_MOST_MEMBERS = 6  # more are a list, such as a day's digest


@dataclass(frozen=True)
class Story:
    """Candidates that are offered as one bundle."""

    title: str
    keys: tuple[str, ...]  # in their note's order
    has_own_title: bool = True  # otherwise a bundle of it is called by its members' names
    post: Source | None = None  # what the note on their post says of them all


def stories_of(rows: Sequence[Row], notes: Sequence[Note]) -> dict[str, Story]:
    """Each member's story, by its key. One that is in several stays in the first."""
    stories: dict[str, Story] = {}
    for story in (*_by_link(rows, notes), *_by_grouping(rows)):
        if 1 < len(story.keys) <= _MOST_MEMBERS and stories.keys().isdisjoint(story.keys):
            stories |= dict.fromkeys(story.keys, story)
    return stories


def _by_link(rows: Sequence[Row], notes: Sequence[Note]) -> Iterator[Story]:
    """A note's items that share a link. Papers that do were only found on the same page."""
    sharing: dict[tuple[str, str], dict[int, Row]] = defaultdict(dict)
    for row in rows:
        for source in row.candidate.sources:
            item = source.item
            if item.cited and source.is_evidence and not item.ids:
                for url in sorted(set(ids.pages(item.links)).intersection(item.cited)):
                    sharing[source.path, url][item.line] = row
    posts = {note.path: source_of_item(note, note.post) for note in notes if note.post}
    for (path, url), by_line in sharing.items():
        titles = {by_line[line].key: by_line[line].candidate.title for line in sorted(by_line)}
        if (post := posts.get(path)) and url in post.item.urls:
            yield Story(post.item.title, tuple(titles), post=post)
        else:
            names = " + ".join(map(short_name, titles.values()))
            yield Story(names, tuple(titles), has_own_title=False)


def _by_grouping(rows: Sequence[Row]) -> Iterator[Story]:
    """The works whose ids one item has, such as an increment of another topic's brief."""
    keys: dict[str, str] = {}
    groupings: dict[tuple[str, int], Source] = {}
    for row in rows:
        keys |= dict.fromkeys(row.candidate.ids, row.key)
        for source in row.candidate.sources:
            if owns_several(source.item) and source.item.author_verdict != AuthorVerdict.REJECTED:
                groupings[source.path, source.item.line] = source
    for source in sorted(groupings.values(), key=lambda source: not source.brief_of):
        members = dict.fromkeys(keys[name] for name in source.item.ids if name in keys)
        title = source.item.title
        # A title such as `A + B + C` may name a work that has no id, and so is no member.
        yield Story(title, tuple(members), has_own_title=title.count(" + ") < len(members))


def together(rows: Sequence[Row], stories: Mapping[str, Story]) -> list[Row]:
    """The rows, best first. A story ranks as its best member, and is off topic only as a whole."""
    by_key, ordered = {row.key: row for row in rows}, dict[str, Row]()
    for best in sorted(rows, key=lambda row: -row.rank.score):
        if best.key not in stories:
            ordered[best.key] = best
        elif best.key not in ordered:
            members = [by_key[key] for key in stories[best.key].keys]
            belongs = any(member.fold != "off-topic" for member in members)
            for member in members:
                fold = None if belongs and member.fold == "off-topic" else member.fold
                rank = replace(member.rank, score=best.rank.score)
                ordered[member.key] = replace(member, fold=fold, rank=rank)
    return list(ordered.values())
