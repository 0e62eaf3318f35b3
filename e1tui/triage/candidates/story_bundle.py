"""Makes the bundle that a story offers."""

from __future__ import annotations

from collections.abc import Sequence

from e1tui.errors import Failure
from e1tui.kb.candidates import Source
from e1tui.kb.notes.model import Quote, Says
from e1tui.messages import tr
from e1tui.triage.candidates.merge import merge
from e1tui.triage.evening import Evening
from e1tui.triage.increments import key_points
from e1tui.triage.ranking.row import Row


def offered_keys(evening: Evening, row: Row) -> list[str]:
    """The members of a row's story, without those that were skipped or bundled otherwise."""
    if not (story := evening.scan.stories.get(row.key)):
        return []
    free = {row.key for row in evening.rows}
    for key, decision in evening.state.decisions.items():
        if decision.members or (decision.verdict == "skip" and key != row.key):
            free.discard(key)
    keys = [key for key in story.keys if key in free]
    return keys if len(keys) > 1 and row.key in keys else []


def bundle_story(evening: Evening, row: Row) -> Row:
    """Bundle a row's story, as one step for undo."""
    with evening.acting(), evening.journal.one_step():
        if not (keys := offered_keys(evening, row)):
            raise Failure(tr("it is in no story, so name the candidates to bundle with it"))
        story, whole = evening.scan.stories[row.key], evening.bundle(keys)
        if story.post and (points := list(_shared_points(story.post))):
            for member in evening.increment(whole).members:
                # Without a path, the title would pass for a typed point, and be nested.
                points.append(Quote(member.title, path=story.post.path))
                for point in member.key_points[: key_points.MOST_OF_A_MEMBER]:
                    points.append(point._replace(depth=point.depth + 1))
            evening.pick(whole.key, "points", points)
        if story.has_own_title:
            evening.shape(whole.key, title=story.title)
    return evening.row(whole.key)


def _shared_points(post: Source) -> Sequence[Quote]:
    """All that the note reports of the post as a whole; if that is too much, its key points."""
    reported = [quote for quote in post.quotes if quote.says <= Says.TEXT]
    return reported if len(reported) <= key_points.MOST else key_points.of(merge([post], {})[0])
