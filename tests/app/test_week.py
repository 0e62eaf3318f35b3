"""The keys for corrections, the doc's ledger and other topics."""

import datetime as dt

NEXT_DAY = dt.date(2026, 9, 17)


async def test_one_key_revises_demotes_and_strikes(open_app):
    async with open_app(size=(200, 50), date=NEXT_DAY) as me:
        assert me.controller.row.corrects
        for sign in ("⚠️ 作者更正", "预备级 · ⚠️", "~~FairLane"):
            await me.send("!")
            assert sign in me.evening.increments[0].own.text
        await me.send("uuu")
        assert me.verdicts == {}


async def test_the_list_of_flags_opens_on_the_item_that_the_row_answers(open_app):
    async with open_app(date=NEXT_DAY) as me:
        await me.send("Fa")
        [closed] = [flag for flag in me.evening.flags if flag.closed]
        assert (closed.id, closed.resolution) == ("P0 #1", "由 FairLane 回答")


async def test_a_row_is_sent_and_keys_typed_ahead_act_in_the_next_topic(open_app, evening_on):
    async with open_app() as me:
        await me.send(">\r@")
        await me.until(lambda: me.text("sheet").count("waiting") == 2)
        await me.send("agents\r/15504\rm")
        await me.until(lambda: me.controller and me.verdicts)
        assert (me.evening.topic, me.verdicts) == ("agents", {"2609.15504": "mention"})
    assert evening_on().state.decisions["2609.15504"].verdict == "skip"
