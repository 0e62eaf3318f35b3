"""One key bundles the story of the row under the cursor."""

from tests.triage.test_stories import REVIEW


async def test_the_bundle_key_takes_the_story_when_no_row_is_marked(open_app, sample):
    (sample / "inbox/tom/2026-09-16-stacks.md").write_text(REVIEW)
    async with open_app() as me:
        await me.send("/WireWay\r\x1b", "Ba")
        [increment] = me.evening.increments
        assert (increment.title, len(increment.members)) == ("Three stacks for serving", 3)
