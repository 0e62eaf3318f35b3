"""Where the model's server is named, what is sent to it, and each way that it can fail."""

import os
import socket
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from e1tui.drafts.server import ModelSettings, Server, Unavailable, settings
from e1tui.errors import Failure
from tests.drafts.mock import DRIP, HANG_UP, SILENCE, MockServer, Response, completion, error

KEY = "sk-made-up-for-tests"
MESSAGES = [{"role": "user", "content": "Answer in json. 你好"}]
SCHEMA = {"type": "object"}
ANSWER = {"gist": 3}
URL = "http://127.0.0.1:1/v1"  # only ever read as a setting
FILE = f'url = "{URL}"\nmodel = "small"\nkey = "{KEY}"\n'


@pytest.fixture
def serve(monkeypatch):
    """Starts a mock; gives it and a `Server` that asks it."""
    monkeypatch.setattr("e1tui.drafts.server._RETRY_PAUSE", 0)
    with ExitStack() as stack:

        def start(script, **values):
            mock = stack.enter_context(MockServer(script))
            return mock, Server(ModelSettings(url=mock.url, model="small", **{"key": KEY} | values))

        yield start


def write_settings(text, folder=None):
    path = Path(folder or os.environ["XDG_CONFIG_HOME"], "e1tui/model.toml")
    path.parent.mkdir(parents=True)
    path.write_text(text)


def failure_of(action, *arguments):
    """Whatever fails, it takes one short line, and not even its traceback has the key."""
    with pytest.raises(Failure) as caught:
        action(*arguments)
    assert KEY not in "".join(traceback.format_exception(caught.value))
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 250
    return caught.value


def formats(mock):
    return [request.get("response_format", {}).get("type") for request in mock.requests]


def test_nothing_is_set_and_the_client_is_not_imported():
    code = "from e1tui.drafts.server import settings; import sys\n"
    code += "print(settings().is_set, 'openai' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False False\n"


def test_variables_win_over_the_file(monkeypatch):
    write_settings(FILE + "timeout = 5")
    assert settings() == ModelSettings(url=URL, model="small", key=KEY, timeout=5)
    assert KEY not in repr(settings())
    monkeypatch.setenv("E1TUI_MODEL", "large")
    monkeypatch.setenv("E1TUI_MODEL_KEY", "other\n")
    assert settings() == ModelSettings(url=URL, model="large", key="other", timeout=5)


@pytest.mark.parametrize(("url", "key"), [(URL + "/", KEY), ("http://127.0.0.1:2/v1", "")])
def test_the_files_key_stays_with_the_files_url(monkeypatch, url, key):
    write_settings(FILE)
    monkeypatch.setenv("E1TUI_MODEL_URL", url)
    assert settings() == ModelSettings(url=url, model="small", key=key)


def test_the_current_folder_names_no_server(monkeypatch, tmp_path):
    write_settings(FILE, tmp_path / "relative")
    (tmp_path / "e1tui.toml").write_text(FILE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", "relative")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert not settings().is_set
    write_settings(FILE, tmp_path / ".config")
    assert settings().is_set


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f'url = "{URL}"', "set both"),
        ('model = "small"', "set both"),
        (f"key = {KEY}\n", "not valid TOML: line 1, column 7"),
        (f'key = "{KEY}', "ends too early"),
        (f"[{KEY}]\n[{KEY}]\n", "not valid TOML: line 2"),
        (f"{KEY} = 1", "may set only url, model, key"),
        (f'key = ["{KEY}"]', "key has a wrong value"),
        ("timeout = 0", "timeout has a wrong value"),
        (f'key = "{KEY}密"', "must be ASCII"),
        (FILE.replace("http://", ""), "URL must be like"),
        (FILE.replace("http:", "ftp:"), "URL must be like"),
        (FILE.replace(":1/", ":port/"), "URL must be like"),
        (FILE.replace("//", f"//tom:{KEY}@"), "no login"),
        (FILE.replace("/v1", f"/v1?key={KEY}"), "or query"),
    ],
)
def test_bad_settings(text, words):
    write_settings(text)
    assert words in str(failure_of(settings))


def test_a_request_and_its_reply(serve):
    mock, server = serve([ANSWER])
    assert server.ask(MESSAGES, SCHEMA) == (ANSWER, 100, 10)
    assert mock.paths == ["/v1/chat/completions"]
    assert mock.headers[0]["authorization"] == f"Bearer {KEY}"
    by_schema = {"type": "json_schema", "json_schema": {"name": "draft", "schema": SCHEMA}}
    assert mock.requests == [
        {"model": "small", "messages": MESSAGES, "response_format": by_schema, "max_tokens": 4000}
    ]


@pytest.mark.parametrize("key", [KEY, ""])
def test_variables_for_other_servers_have_no_effect(serve, monkeypatch, key):
    (mock, server), (other, _) = serve([ANSWER], key=key), serve([ANSWER])
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "foreign")
    headers = "Authorization: Bearer foreign\nX-Team: foreign\nUser-Agent: foreign"
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", headers)
    monkeypatch.setenv("OPENAI_BASE_URL", other.url)
    monkeypatch.setenv("http_proxy", other.url)
    monkeypatch.setenv("no_proxy", "")
    server.ask(MESSAGES, SCHEMA)
    assert "foreign" not in str([mock.headers, mock.requests])
    assert ("authorization" in mock.headers[0]) == bool(key)
    assert other.requests == []


@pytest.mark.parametrize(
    "content",
    [
        '<think>Is it ```{"a": 1}```?</think>\n```json\n{"a": "</think> ```"}\n```',
        'The template opened the tag.</think>{"a": "</think> ```"}',
        '```\n{"a": "</think> ```"}\n```',
        ' {"a": "</think> ```"}\n',
    ],
)
def test_reasoning_and_fences_are_stripped(serve, content):
    _, server = serve([completion(content)])
    assert server.ask(MESSAGES, SCHEMA).answer == {"a": "</think> ```"}


@pytest.mark.parametrize(
    ("reply", "kind", "words", "requests", "tokens"),
    [
        (completion('{"a":', "length"), Failure, "cut off", 1, 10),
        (completion(None), Failure, "blank", 1, 10),
        (completion("<think>Hm.</think>\n"), Failure, "blank", 1, 10),
        (completion("It is a fine paper."), Failure, "not a JSON object", 1, 10),
        (completion("[1]"), Failure, "not a JSON object", 1, 10),
        (completion("[" * 100_000), Failure, "not a JSON object", 1, 10),
        (completion(None, refusal=f"No,\n{KEY}"), Failure, "model refused: No, ***", 1, 10),
        (completion("", "content_filter"), Failure, "model refused", 1, 10),
        (completion(7), Failure, "not the chat API's", 1, 10),
        (Response("<html>"), Failure, "not the chat API's", 1, 0),
        (Response({"choices": []}), Failure, "not the chat API's", 1, 0),
        (Response([]), Failure, "not the chat API's", 1, 0),
        (error(400, "too long"), Failure, "refused: 400 too long", 3, 0),
        (error(402, f"\x1b[2J{KEY}\n" * 99), Failure, "refused: 402", 1, 0),
        (error(429, "slow down"), Failure, "429 slow down", 2, 0),
        (Response("Bad\ngateway", 502), Failure, "502 Bad gateway", 2, 0),
        (error(401, KEY), Unavailable, "401; check the key", 1, 0),
        (error(403), Unavailable, "403; check the key", 1, 0),
        (error(404), Unavailable, "404; check the URL", 1, 0),
        (Response("", 307, {"Location": "/moved"}), Unavailable, "307; check the URL", 1, 0),
        (HANG_UP, Unavailable, "no connection", 2, 0),
    ],
)
def test_failures(serve, reply, kind, words, requests, tokens):
    mock, server = serve([reply])
    failure = failure_of(server.ask, MESSAGES, SCHEMA)
    assert type(failure) is kind
    assert words in str(failure)
    assert server.requests == len(mock.requests) == requests
    assert (server.tokens_in, server.tokens_out) == (10 * tokens, tokens)


@pytest.mark.parametrize("reply", [SILENCE, DRIP])
def test_the_deadline_ends_an_answer_that_never_would(serve, reply):
    _, server = serve([reply], timeout=1)
    failure = failure_of(server.ask, MESSAGES, SCHEMA)
    assert (type(failure), str(failure)) == (Failure, "the model gave no answer in 1 s")


def test_a_port_where_nothing_listens():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{reserved.getsockname()[1]}/v1"
        with pytest.raises(Unavailable, match=f"no connection to the model at {url}"):
            Server(ModelSettings(url=url, model="small")).ask(MESSAGES, SCHEMA)


def test_without_the_extra(serve, monkeypatch):
    _, server = serve([ANSWER])
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(Unavailable, match=r"pip install '/path/to/e1tui\[model\]'"):
        server.ask(MESSAGES, SCHEMA)


def test_a_retry_can_succeed(serve):
    _, server = serve([error(503), ANSWER])
    assert server.ask(MESSAGES, SCHEMA).answer == ANSWER
    assert server.requests == 2


def test_the_format_that_worked_is_remembered(serve):
    mock, server = serve([error(400), error(422), ANSWER])
    for _ in range(2):
        server.ask(MESSAGES, SCHEMA)
    assert formats(mock) == ["json_schema", "json_object", None, None]


def test_a_request_that_no_format_mends_changes_nothing(serve):
    mock, server = serve([error(400, "too long")] * 3 + [ANSWER])
    failure_of(server.ask, MESSAGES, SCHEMA)
    server.ask(MESSAGES, SCHEMA)
    assert formats(mock)[-1] == "json_schema"


def test_a_server_that_wants_max_completion_tokens(serve):
    refusal = error(400, "Use 'max_completion_tokens' instead.")
    mock, server = serve(lambda request: refusal if "max_tokens" in request else ANSWER)
    for _ in range(2):
        server.ask(MESSAGES, SCHEMA)
    assert formats(mock) == ["json_schema"] * 3
    assert mock.requests[-1]["max_completion_tokens"] == 4000


def test_threads_share_the_budget(serve):
    mock, server = serve([ANSWER], requests=3)
    with ThreadPoolExecutor(6) as pool:
        asked = [pool.submit(server.ask, MESSAGES, SCHEMA) for _ in range(6)]
    assert [type(future.exception()) for future in asked].count(Unavailable) == 3
    assert (len(mock.requests), server.requests, server.tokens_in) == (3, 3, 300)
    assert "requests are spent" in str(failure_of(server.ask, MESSAGES, SCHEMA))


async def test_asking_from_a_thread_that_runs_a_loop(serve):
    _, server = serve([ANSWER])
    assert server.ask(MESSAGES, SCHEMA).answer == ANSWER
