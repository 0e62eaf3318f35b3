"""Asking arXiv, against a server on loopback that answers as its manual describes."""

import threading
import time
from html import escape
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import pairwise
from urllib.parse import parse_qs, urlsplit

import pytest

from e1tui.errors import Failure
from e1tui.index import arxiv
from e1tui.text.names import contradicts
from tests.team import DOC, WARM, item

PAPERS = {
    "2603.90011": "WarmPool: Reusing the Cache\n  across Requests",
    "2603.90012": "Tides & Dust in Dwarf Galaxies",
    "2603.90013": "BareName: An Entry without Its Id",
    "hep-th/9901001": "Strings on a Ring",
}


def feed(entries, total=None):
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:s="http://a9.com/-/spec/opensearch/1.1/">'
        f"<s:totalResults>{len(entries) if total is None else total}</s:totalResults>"
        f"{''.join(f'<entry>{entry}</entry>' for entry in entries)}</feed>"
    )


def entry(identifier):
    return (
        f"<id>http://arxiv.org/abs/{identifier}v2</id><title>{escape(PAPERS[identifier])}</title>"
        "<published>2026-03-02T17:00:00Z</published><updated>2026-03-09T08:00:00Z</updated>"
        "<author><name>A. One</name></author><author><name>B. Two</name></author>"
    )


def error(summary):
    fields = "<id>http://arxiv.org/api/errors#x</id><title>Error</title>"
    return feed([f"{fields}<summary>{summary}</summary>"])


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        query = parse_qs(urlsplit(self.path).query)
        asked = query["id_list"][0].split(",")
        self.server.asked.append(asked)
        self.server.times.append(time.time())
        self.server.may_answer.wait(30)
        known = [entry(one) for one in asked if one in PAPERS]
        usual = 200, feed(known[: int(query.get("max_results", [10])[0])], len(known))
        status, body = self.server.replies.pop(0) if self.server.replies else usual
        self.server.accepted = self.headers["Accept"]
        self.send_response(status)
        if self.server.retry_after:
            self.send_header("Retry-After", self.server.retry_after)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, team):
    monkeypatch.setattr(arxiv, "PAUSE", 0.05)
    monkeypatch.setenv("no_proxy", "*")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.times, server.replies = [], [], []
        server.retry_after = ""
        server.may_answer = threading.Event()
        server.may_answer.set()
        server.url = f"http://127.0.0.1:{server.server_port}/api/query"
        team.write("e1tui.toml", f'[arxiv]\nurl = "{server.url}"\n')
        team.doc.write_text(DOC.replace("- **FairTurn", "- **BareName**\n- **FairTurn"))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_nothing_is_asked_unless_allowed(server, team):
    team.note("ana", WARM)
    team.run("lookup", "2603.90013")
    team.json("add", "2603.90013")
    assert server.asked == []


@pytest.mark.parametrize("by_setting", [False, True])
def test_a_lookup_matches_a_bare_name_and_asks_once(server, team, by_setting):
    assert team.status_of("2603.90013")[0] == "absent"
    if by_setting:
        team.write("e1tui.toml", f'[arxiv]\nonline = true\nurl = "{server.url}"\n')
    for _ in range(2):
        options = [] if by_setting else ["--online"]
        answers = team.run("lookup", "2603.90013", "2603.90099", "--json", *options).json
        assert [answer["docs"][0]["status"] for answer in answers] == ["anchored", "absent"]
        assert answers[0]["arxiv"]["authors"] == ["A. One", "B. Two"]
        assert answers[0]["arxiv"]["published"] == "2026-03-02"
    assert server.asked == [["2603.90013", "2603.90099"]]


def test_requests_are_batched_and_paced_across_programs(server):
    many = [f"2603.8{number:04}" for number in range(150)]
    arxiv.Arxiv(server.url).ask([*many, "CVE-2026-1234"])
    other = arxiv.Arxiv(server.url)
    other.ask([*many, "hep-th/9901001"])
    assert list(map(len, server.asked)) == [100, 50, 1]
    assert all(after - before >= arxiv.PAUSE - 0.001 for before, after in pairwise(server.times))
    assert list(other.known()) == ["hep-th/9901001"]


@pytest.mark.parametrize(
    "first",
    [
        (200, error("incorrect id format for 2603.1234")),
        (400, error("incorrect id format for 2603.1234")),
        (200, feed([entry("2603.90011")], total=2)),
    ],
)
def test_the_rest_of_a_batch_is_asked_again(server, first):
    server.replies.append(first)
    client = arxiv.Arxiv(server.url)
    client.ask(["2603.1234", "2603.90011", "2603.90012"])
    assert [paper.title for paper in client.known().values()] == [
        "WarmPool: Reusing the Cache across Requests",
        "Tides & Dust in Dwarf Galaxies",
    ]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((200, ""), "not an Atom feed"),
        ((200, "<html>Sign in</html>"), "not an Atom feed"),
        ((200, feed([], total=1)), "empty"),
        ((200, error("the index is down")), "the index is down"),
        ((500, "Broken."), "500"),
    ],
)
def test_a_bad_reply_fails_once_and_is_not_kept(server, reply, cause):
    server.replies.append(reply)
    client, later = arxiv.Arxiv(server.url), arxiv.Arxiv(server.url)
    with pytest.raises(Failure, match=cause):
        client.ask(["2603.90011"])
    client.ask(["2603.90011"])
    assert (len(server.asked), client.known()) == (1, {})
    later.ask(["2603.90011"])
    assert list(later.known()) == ["2603.90011"]


@pytest.mark.parametrize(
    ("status", "retry_after", "minutes"),
    [
        (429, "3600", 60),
        (403, "", 15),
        (503, "120", 2),
        (429, "soon", 15),
        (429, "Fri, 01 Jan 2100 00:00:00 GMT", 1440),
    ],
)
def test_a_refusal_is_remembered_until_it_ends(server, monkeypatch, status, retry_after, minutes):
    server.replies.append((status, "Refused."))
    server.retry_after = retry_after
    for cause in (str(status), f"left alone for {minutes} min"):
        with pytest.raises(Failure, match=cause):
            arxiv.Arxiv(server.url).ask(["2603.90011"])
    assert len(server.asked) == 1
    later = time.time() + minutes * 60 + 1
    monkeypatch.setattr(time, "time", lambda: later)
    arxiv.Arxiv(server.url).ask(["2603.90011"])
    assert len(server.asked) == 2
    assert server.accepted.startswith("application/atom+xml")


@pytest.mark.parametrize("is_noted", [False, True])
def test_a_withdrawal_is_shown(server, team, is_noted):
    comment = '<comment xmlns="http://arxiv.org/schemas/atom">Withdrawn: a bug</comment>'
    server.replies.append((200, feed([entry("2603.90011") + comment])))
    [answer] = team.run("lookup", "2603.90011", "--online", "--json").json
    assert answer["arxiv"]["withdrawal"] == "Withdrawn: a bug"
    assert "Withdrawn: a bug" in team.run("lookup", "2603.90011", "--online").out
    if is_noted:
        team.note("ana", WARM)
    else:
        team.json("add", "2603.90011", "--online")
    hints = team.queue("--online")["2603.90011"]["hints"]
    assert [hint["kind"] for hint in hints] == ["withdrawn"]


@pytest.mark.parametrize("command", [["lookup", "2601.90001"], ["add", "2603.90013"]])
def test_without_a_network_it_says_so_once_and_goes_on(server, team, command):
    server.shutdown()
    server.server_close()
    team.note("ana", WARM)
    done = team.run(*command, "--online")
    assert (done.status, done.err.count("arXiv gave no answer")) == (0, 1)


def test_an_evening_gains_titles_and_a_hint(server, team):
    wrong = item("SlotWise: Scheduling Batches by Slack", "arXiv:2603.90012")
    team.note("ana", WARM, wrong, item("一篇讲调度的新论文", "arXiv:2603.90013"))
    queue = team.queue("--online")
    assert (queue["2603.90013"]["status"], queue["2603.90013"]["fold"]) == ("anchored", None)
    assert {key: [hint["text"] for hint in row["hints"]] for key, row in queue.items()} == {
        "2603.90011": [],
        "2603.90012": ["On arXiv, arXiv:2603.90012 is another paper: " + PAPERS["2603.90012"]],
        "2603.90013": [],
    }
    [answer] = team.run("lookup", "2603.90012", "--online", "--json").json
    assert answer["arxiv"]["other_title"] == wrong[0]

    team.json("decide", "2603.90011", "2603.90012", "accept", "--online")
    brief = team.root / team.json("export", "--online")["brief"]
    findings = team.run("check", brief, "--online", "--json").json
    assert {each["message"] for each in findings if each["rule"] == "id-typo"} == {
        "on arXiv, 2603.90012 is another paper: " + PAPERS["2603.90012"]
    }
    assert sum(batch.count("2603.90011") for batch in server.asked) == 1


def test_an_added_id_keeps_its_real_title(server, team):
    added = team.json("add", "2603.90013", "--online")
    assert (added["title"], added["status"]) == (PAPERS["2603.90013"], "anchored")
    assert team.queue()["2603.90013"]["title"] == PAPERS["2603.90013"]


@pytest.mark.parametrize(
    ("called", "is_other"),
    [
        ("WarmPool", False),
        ("Reusing caches across requests", False),
        ("OldName: Reusing the Attention Cache across Requests", False),
        ("跨请求复用 KV Cache 的新方法", False),
        ("vLLM 的新缓存", False),
        ("Prefix sharing lowers latency", False),
        ("SlotWise KV Cache", True),
        ("SlotWise：按余量调度", True),
        ("Scheduling Batches by Deadline and Slack", True),
    ],
)
def test_which_titles_are_another_papers(called, is_other):
    title = "WarmPool: Reusing the Attention Cache across Requests"
    assert contradicts(called, title, "Sharing a prefix in vLLM lowers latency.") is is_other
