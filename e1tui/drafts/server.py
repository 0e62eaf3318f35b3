"""The curator's own model server: where it is named, and how it is asked."""

import asyncio
import json
import os
import re
import threading
import tomllib
from concurrent.futures import Future
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, HttpUrl, SecretStr, ValidationError

from e1tui.errors import Failure
from e1tui.kb import files
from e1tui.messages import tr
from e1tui.text.strings import one_line, shorten

_VARIABLES = {"url": "E1TUI_MODEL_URL", "model": "E1TUI_MODEL", "key": "E1TUI_MODEL_KEY"}
_RETRY_PAUSE = 1.0  # seconds


class Unavailable(Failure):
    """A failure after which further requests of this run are pointless."""


class ModelSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    url: str = ""
    model: str = ""
    key: SecretStr = SecretStr("")
    timeout: float = Field(default=90, gt=0)  # seconds for a request with its retries
    requests: int = Field(default=20, gt=0)  # of a run
    characters: int = Field(default=30_000, gt=0)  # of a request
    tokens: int = Field(default=4_000, gt=0)  # of an answer

    @property
    def is_set(self) -> bool:
        return bool(self.url)


def settings() -> ModelSettings:
    """The user's own file, under their variables. A knowledge base never names a server."""
    folder = os.environ.get("XDG_CONFIG_HOME", "")
    path = Path(folder if os.path.isabs(folder) else os.path.expanduser("~/.config"))
    path /= "e1tui/model.toml"
    named = {field: os.environ.get(name, "").strip() for field, name in _VARIABLES.items()}
    try:
        values = tomllib.loads(files.read_text(path)) if os.path.lexists(path) else {}
        if named["url"] and named["url"].rstrip("/") != str(values.get("url")).rstrip("/"):
            values.pop("key", None)  # it belongs to the file's server
        chosen = ModelSettings(**values | {field: text for field, text in named.items() if text})
    # These errors can quote the file, and so the key. Only their place is passed on.
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        place = "".join(re.findall(r"line \d+, column \d+", str(error))[-1:])
        fault = place or tr("it ends too early")
        raise Failure(tr("{path} is not valid TOML: {error}", path=path, error=fault)) from None
    except ValidationError as error:
        field = error.errors()[0]["loc"][0]
        if field in ModelSettings.model_fields:
            raise Failure(tr("{path}: {name} has a wrong value", path=path, name=field)) from None
        names = ", ".join(ModelSettings.model_fields)
        raise Failure(tr("{path} may set only {names}", path=path, names=names)) from None
    if bool(chosen.url) != bool(chosen.model):
        raise Failure(
            tr("set both E1TUI_MODEL_URL and E1TUI_MODEL, or url and model in {path}", path=path)
        )
    if chosen.url and not _is_plain_url(chosen.url):
        raise Failure(tr("the model's URL must be like http://host/v1, with no login or query"))
    if not all("!" <= char <= "~" for char in chosen.key.get_secret_value()):
        raise Failure(tr("the model's key must be ASCII, with no spaces; copy it again"))
    return chosen


def _is_plain_url(url: str) -> bool:
    """A login or a query could hold a secret, which messages would then show."""
    try:
        HttpUrl(url)
        return bool(urlsplit(url).hostname) and url.isprintable() and not set(url) & set("@?# ")
    except ValueError:
        return False


class Reply(NamedTuple):
    answer: dict[str, Any]
    tokens_in: int
    tokens_out: int


class Server:
    """A run's requests. The counts take in all that was sent, failures and fallbacks too."""

    def __init__(self, settings: ModelSettings) -> None:
        self.settings = settings
        self.requests = self.tokens_in = self.tokens_out = 0
        self._lock = threading.Lock()
        self._dialect = 0, "max_tokens"  # the answer's format and the limit's name that last worked

    def ask(self, messages: list[dict[str, str]], schema: dict[str, Any]) -> Reply:
        """Waits for the model's answer, which is a JSON object but not yet checked."""
        outcome: Future[Reply] = Future()

        async def settle() -> None:
            try:
                outcome.set_result(self._reply(await self._exchange(messages, schema)))
            except TimeoutError:
                seconds = self.settings.timeout
                late = tr("the model gave no answer in {seconds:g} s", seconds=seconds)
                outcome.set_exception(Failure(late))
            except Exception as error:
                outcome.set_exception(error)

        # Only a task can be stopped at a deadline. The caller's thread may have a loop already,
        # and a daemon does not hold up quitting.
        threading.Thread(target=asyncio.run, args=[settle()], daemon=True).start()
        return outcome.result()

    def _client(self) -> Any:
        try:
            import openai
        except ImportError:
            advice = tr("drafts need the extra `model`; run: pip install '/path/to/e1tui[model]'")
            raise Unavailable(advice) from None

        async def replace_headers(request: Any) -> None:
            # The client fills headers from OPENAI_* variables, which are meant for another server.
            request.headers.clear()
            request.headers["Host"] = request.url.netloc.decode()
            request.headers["Content-Length"] = str(len(request.content))
            request.headers["Content-Type"] = request.headers["Accept"] = "application/json"
            request.headers["User-Agent"] = "e1tui"
            if key := self.settings.key.get_secret_value():
                request.headers["Authorization"] = f"Bearer {key}"

        # A proxy cannot reach a server on this machine, and should not see what is meant for it.
        is_local = urlsplit(self.settings.url).hostname in ("localhost", "127.0.0.1", "::1")
        hooks = {"request": [replace_headers]}
        transport = openai.DefaultAsyncHttpxClient(
            follow_redirects=False, trust_env=not is_local, event_hooks=hooks
        )
        return openai.AsyncOpenAI(
            base_url=self.settings.url,
            api_key="replaced",
            max_retries=0,
            timeout=openai.Timeout(None, connect=10),
            http_client=transport,
        )

    async def _exchange(self, messages: list[dict[str, str]], schema: dict[str, Any]) -> bytes:
        """The body of the first success, after one retry and any steps to a plainer request."""
        client = self._client()
        from openai import APIConnectionError, APIStatusError

        by_schema = {"type": "json_schema", "json_schema": {"name": "draft", "schema": schema}}
        formats: list[dict[str, Any]] = [
            {"response_format": by_schema},
            {"response_format": {"type": "json_object"}},
            {},
        ]
        request = {"model": self.settings.model, "messages": messages}
        step, limit_name = self._dialect
        may_retry = True
        async with client, asyncio.timeout(self.settings.timeout):
            while True:
                self._count_request()
                body = request | formats[step] | {limit_name: self.settings.tokens}
                try:
                    answer: bytes = await client.post("/chat/completions", body=body, cast_to=bytes)
                    # Only a success is remembered: a request that is too long also gets a 400.
                    self._dialect = step, limit_name
                    return answer
                except APIConnectionError:
                    fault = tr("no connection to the model at {url}", url=self.settings.url)
                    if not may_retry:
                        raise Unavailable(fault) from None
                except APIStatusError as error:
                    status = error.status_code
                    if status in (400, 422):
                        if limit_name == "max_tokens" and "max_completion_tokens" in str(error):
                            limit_name = "max_completion_tokens"
                            continue
                        if formats[step]:
                            step += 1
                            continue
                    if not (may_retry and (status in (408, 429) or status >= 500)):
                        raise self._refusal(status, error.body) from None
                may_retry = False
                await asyncio.sleep(_RETRY_PAUSE)

    def _count_request(self) -> None:
        with self._lock:
            if self.requests >= self.settings.requests:
                raise Unavailable(tr("this run's requests are spent; see `requests` in model.toml"))
            self.requests += 1

    def _refusal(self, status: int, body: object) -> Failure:
        # The text of a 401 is left out, since it often quotes a part of the key.
        if status in (401, 403):
            return Unavailable(tr("the model's server gave {code}; check the key", code=status))
        if status == 404 or status < 400:
            advice = tr("the model's server gave {code}; check the URL and the model", code=status)
            return Unavailable(advice)
        reason = body.get("message") or body.get("detail") if isinstance(body, dict) else body
        text = f"{status} {self._quoted(reason)}".strip()
        return Failure(tr("the model's server refused: {reason}", reason=text))

    def _quoted(self, reason: object) -> str:
        """The server's words as one short line without the key."""
        text = reason if isinstance(reason, str) else ""
        if key := self.settings.key.get_secret_value():
            text = text.replace(key, "***")
        return shorten(one_line(text), 120)

    def _reply(self, body: bytes) -> Reply:
        try:
            completion = json.loads(body)
            usage = completion.get("usage") or {}
            tokens_in = int(usage.get("prompt_tokens") or 0)
            tokens_out = int(usage.get("completion_tokens") or 0)
            with self._lock:
                self.tokens_in += tokens_in
                self.tokens_out += tokens_out
            choice = completion["choices"][0]
            ending, message = choice.get("finish_reason"), choice["message"]
            refusal, content = message.get("refusal"), (message.get("content") or "").strip()
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            raise Failure(tr("the server's answer is not the chat API's; check the URL")) from None
        if refusal or ending == "content_filter":
            reason = self._quoted(refusal or ending)
            raise Failure(tr("the model refused: {reason}", reason=reason))
        if ending == "length":
            raise Failure(tr("the model's answer was cut off; raise `tokens` in model.toml"))
        return Reply(_json_object(content), tokens_in, tokens_out)


def _json_object(content: str) -> dict[str, Any]:
    """The object in an answer, without the reasoning before it and the code fence around it."""
    if not content.startswith(("{", "```")):  # the object itself may quote such a tag
        content = content.split("</think>", 1)[-1].strip()
    if not content:
        raise Failure(tr("the model's answer is blank"))
    if not content.startswith("{") and "```" in content:
        content = content.partition("```")[2].rsplit("```", 1)[0].removeprefix("json")
    try:
        answer = json.loads(content)
    except (ValueError, RecursionError):
        answer = None
    if not isinstance(answer, dict):
        raise Failure(tr("the model's answer is not a JSON object"))
    return answer
