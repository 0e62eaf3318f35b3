async def test_a_paste_is_answered_for_each_id_and_name_in_order(open_app):
    async with open_app() as me:
        key = me.controller.key("lookup")
        await me.send(key, "\x1b[200~Is 2609.13286 better\nthan EmberQuant?\x1b[201~", "\r")
        shown = me.text("sheet")
        assert 0 < shown.index("arXiv:2609.13286") < shown.index("EmberQuant: Three-Bit")
        assert "anchored" in shown
