"""`e1tui mcp`, driven by the SDK's own client over stdio."""

import os
import re
import shutil
import sys

from mcp import Client, StdioServerParameters

KEY = "2609.15504"
READ_ONLY = {"lookup", "candidates", "show", "status", "check", "draft_request"}


def connect(*options):
    arguments = ["-m", "e1tui", "mcp", "--date", "2026-09-16", *map(str, options)]
    return Client(StdioServerParameters(command=sys.executable, args=arguments, env={**os.environ}))


async def reply(client, tool, **arguments):
    response = await client.call_tool(tool, arguments)
    assert not response.is_error, response.content
    return response.structured_content


async def result(client, tool, **arguments):
    return (await reply(client, tool, **arguments))["result"]


async def error(client, tool, **arguments):
    response = await client.call_tool(tool, arguments)
    assert response.is_error
    return response.content[0].text


async def whether_read_only(client):
    listing = await client.list_tools()
    return {tool.name: tool.annotations.read_only_hint for tool in listing.tools}


async def test_an_agent_drives_an_evening(sample):
    doc = sample / "organized/knowledge/inference.md"
    before = doc.read_bytes()
    async with connect("--kb", sample, "--topic", "inference", "--write") as client:
        writing = ("draft_answer", "decide", "flag", "close_flag", "export")
        expected = dict.fromkeys(READ_ONLY, True) | dict.fromkeys(writing, False)
        assert await whether_read_only(client) == expected
        page = await reply(client, "candidates", limit=3)
        assert len(page["result"]) == 3 < page["total"]
        assert await result(client, "candidates", limit=1, offset=2) == page["result"][2:]

        [request] = await result(client, "draft_request", keys=[KEY])
        prompt = request["messages"][-1]["content"]
        line, text = re.search(r"(?m)^(\d+)\| +(BF16 .*)", prompt).groups()
        points = [{"line": int(line), "text": span} for span in (text, "It is 977 times faster")]
        answers = [{"key": KEY, "answer": {"points": points}, "model": "by-hand"}]
        report = await result(client, "draft_answer", answers=answers)
        assert (report["drafted"], len(report["dropped"])) == (1, 1)
        assert "points" in (await result(client, "show", key=KEY))["drafted"]

        assert (await result(client, "decide", keys=[KEY], verdict="accept"))["verdict"] == "accept"
        flag = await result(client, "flag", key=KEY, text="--help", action="--", priority="P0")
        assert (flag["text"], flag["action"], flag["priority"]) == ("--help", "--", "P0")
        closed = await result(client, "close_flag", flag_id=flag["id"], resolution="已复现")
        assert closed["resolution"] == "已复现"
        exported = await reply(client, "export")
        assert "the brief has 1" in exported["warnings"][0]
        brief = exported["result"]["brief"]
        assert brief.startswith("inbox/agent/")  # although $E1TUI_CURATOR is tom
        assert "977" not in (sample / brief).read_text()
        assert await result(client, "check", brief=brief) == []
        [status] = await result(client, "status")
        assert (status["accepted"], len(status["unapplied"])) == (1, 1)

        assert "no candidate" in await error(client, "decide", keys=["--rest"], verdict="skip")
        assert "only the topic 'inference'" in await error(client, "status", topic="agents")
    assert doc.read_bytes() == before


async def test_without_write_it_only_looks_and_survives_bad_input(sample):
    outside = shutil.copy(sample / "inbox/tom/2026-09-15-inference-e1prep.md", sample.parent / "b")
    (sample / "link.md").symlink_to(outside)
    async with connect("--kb", sample) as client:
        expected = dict.fromkeys(READ_ONLY, True) | {"draft_answer": False}
        assert await whether_read_only(client) == expected
        assert "Unknown tool" in await error(client, "decide", keys=[KEY], verdict="skip")
        assert "agents, inference" in await error(client, "candidates")
        assert "unknown topic '--help'" in await error(client, "status", topic="--help")
        assert "null byte" in await error(client, "show", key="\0")
        for path in (str(outside), "../b", "link.md", "\0"):
            assert "not in the knowledge base" in await error(client, "check", brief=path)
        # Nothing has these names, so the command's status is 1.
        answers = await result(client, "lookup", queries=["--version", "-", "--in=e1tui.toml"])
        assert [answer["query"] for answer in answers] == ["--version", "--in=e1tui.toml"]
        note = await result(client, "show", key=KEY, note=1, topic="inference")
        assert note["text"] == (sample / note["path"]).read_text()
    assert not (sample / ".e1tui").exists()


async def test_a_doc_an_inbox_and_a_curator_reach_the_commands(sample):
    doc, inbox = sample / "organized/knowledge/inference.md", sample / "inbox/flyp"
    async with connect("--doc", doc, "--inbox", inbox, "--curator", "owl", "--write") as client:
        decided = await result(client, "decide", keys=[KEY], verdict="accept", provisional=True)
        assert decided["provisional"]
        assert {source["author"] for source in decided["sources"]} == {"flyp"}
        [answer] = await result(client, "lookup", queries=[KEY])
    assert [decision["curator"] for decision in answer["decisions"]] == ["owl"]


def test_it_says_how_to_get_the_extra(e1tui, sample, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp.server.mcpserver", None)
    failure = e1tui("mcp", "--kb", sample)
    assert failure.status == 2
    assert "pip install '/path/to/e1tui[mcp]'" in failure.err
