from e1tui.app.actions.reading import check_doc


async def test_a_finding_opens_its_line(open_app, sample):
    doc = sample / "organized/knowledge/inference.md"
    text = doc.read_text().replace("\n## §4", "\nAs §1.(77) shows.\n\n## §4", 1)
    doc.write_text(text)
    async with open_app(size=(80, 24)) as curator:
        check_doc(curator.controller)
        await curator.rest()
        await curator.send("G")
        listed = curator.text("sheet")
        assert "warning the doc has no §1.(77)" in listed
        while "§1.(77)" not in next(line for line in curator.lines("sheet") if "▶" in line):
            await curator.send("k")
        await curator.send("\r")
        assert "As §1.(77) shows." in curator.lines("sheet")[2]
        await curator.send("\x1b")
        assert "the doc has no §1.(77)" in curator.text("sheet")
