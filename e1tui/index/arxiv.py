"""Titles, authors and dates from arXiv's API, when the user asks for them.

Its terms allow one request in three seconds on one connection, and its manual asks for a cache.
The answers have a file of their own, so they outlast the index and serve every knowledge base.
"""

from __future__ import annotations

import fcntl
import json
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from e1tui import __version__
from e1tui.errors import Failure
from e1tui.index.stamps import cache_folder, checksum, stamp
from e1tui.kb import files
from e1tui.messages import tr
from e1tui.text import ids
from e1tui.text.strings import one_line, shorten
from e1tui.text.withdrawals import withdrawal

PAUSE = 3.0  # seconds between two requests
_BATCH = 100
_TIMEOUT = 20
_LARGEST_REPLY = 20_000_000
_DAY = 86400
# arXiv adds papers once a day, and a new version seldom changes a title.
_MISSING_KEPT, _PAPER_KEPT = _DAY, 30 * _DAY
_REFUSAL_KEPT = 900  # seconds, where a refusal does not say how long it lasts
_COMMENT = "{http://arxiv.org/schemas/atom}comment"
_ATOM = "{http://www.w3.org/2005/Atom}"
_TOTAL = "{http://a9.com/-/spec/opensearch/1.1/}totalResults"


class ArxivPaper(NamedTuple):
    title: str
    authors: list[str]
    published: str  # the day of its first version
    updated: str  # the day of its latest version
    abstract: str
    withdrawal: str  # what its record says of one


class _Answered(NamedTuple):
    time: float
    paper: ArxivPaper | None  # None if arXiv has no such paper


class Arxiv:
    """`known` reads only the cache, so a key may call it. `ask` may take many seconds."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._path = os.path.join(cache_folder(), f"arxiv-{checksum(address)}.jsonl")
        self._refusal_path = f"{self._path}.refused"  # holds the time at which a refusal ends
        self._answers: dict[str, _Answered] = {}
        self._stamp = ""  # of the file, when it was last read
        self._last_request = 0.0
        self._has_failed = False

    def known(self) -> dict[str, ArxivPaper]:
        self._load()
        return {identifier: paper for identifier, (_, paper) in self._answers.items() if paper}

    def stamp(self) -> str:
        """Changes whenever `known` may."""
        self._load()
        return str(max((answer.time for answer in self._answers.values()), default=0))

    def ask(
        self, identifiers: Iterable[str], progress: Callable[[int, int], None] | None = None
    ) -> None:
        """Get what the cache lacks. A failure is raised once, and ends all asking."""
        wanted = [name for name in dict.fromkeys(identifiers) if ids.kind(name) == "arxiv"]
        while not self._has_failed and (left := self._lacking(wanted)):
            if progress:
                progress(len(wanted) - len(left), len(wanted))
            try:
                with self._turn():
                    # Another program may have asked for them while this one waited.
                    if batch := self._lacking(wanted)[:_BATCH]:
                        self._heed_refusal()
                        self._store(_read(self._request(batch), batch))
            except (OSError, ValueError) as error:
                self._has_failed = True
                cause = shorten(one_line(str(getattr(error, "reason", error))), 100)
                raise Failure(
                    tr("arXiv gave no answer ({cause}); going on without it", cause=cause)
                ) from error

    def _lacking(self, identifiers: list[str]) -> list[str]:
        self._load()
        return [name for name in identifiers if not _is_fresh(self._answers.get(name))]

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Keep this user's other programs from asking, until the pause after a request is over."""
        try:
            os.makedirs(cache_folder(), mode=0o700, exist_ok=True)
            lock = os.open(
                os.path.join(cache_folder(), "arxiv.lock"), os.O_RDWR | os.O_CREAT, 0o600
            )
        except OSError:
            lock = os.open(os.devnull, os.O_RDWR)
        try:
            with suppress(OSError, ValueError):
                fcntl.flock(lock, fcntl.LOCK_EX)
                self._last_request = max(self._last_request, float(os.read(lock, 32)))
            time.sleep(min(PAUSE, max(0, self._last_request + PAUSE - time.time())))
            yield
        finally:
            with suppress(OSError):
                os.pwrite(lock, b"%20.3f" % self._last_request, 0)
            os.close(lock)

    def _heed_refusal(self) -> None:
        seconds = 0.0
        with suppress(Failure, ValueError):
            seconds = float(files.read_bytes(self._refusal_path)) - time.time()
        if 0 < seconds <= _DAY:
            minutes = int(seconds // 60) + 1
            raise ValueError(tr("it refused, and is left alone for {count} min", count=minutes))

    def _request(self, batch: list[str]) -> bytes:
        from http.client import HTTPException
        from urllib import error, parse, request

        # Without `max_results`, only ten entries come back.
        query = parse.urlencode({"id_list": ",".join(batch), "max_results": len(batch)}, safe=",/")
        headers = {"User-Agent": f"e1tui/{__version__}", "Accept": "application/atom+xml, */*"}
        asked, was_sent = request.Request(f"{self._address}?{query}", None, headers), True
        try:
            with request.urlopen(asked, timeout=_TIMEOUT) as reply:
                return bytes(reply.read(_LARGEST_REPLY))
        except error.HTTPError as refusal:
            with refusal:
                if refusal.code == 400:  # its body names the cause
                    return refusal.read(_LARGEST_REPLY)
            if refusal.code in (403, 429) or "Retry-After" in refusal.headers:
                end = time.time() + min(_DAY, _wait(refusal.headers.get("Retry-After", "")))
                with suppress(Failure):
                    files.replace(self._refusal_path, b"%f" % end)
            raise ValueError(tr("HTTP status {code}", code=refusal.code)) from None
        except error.URLError:
            was_sent = False  # so the next command need not pause
            raise
        except HTTPException as broken:
            raise ValueError(tr("the reply broke off")) from broken
        finally:
            self._last_request = time.time() if was_sent else self._last_request

    def _load(self) -> None:
        """Take in what any program has added to the cache. A damaged line is asked for again."""
        with suppress(OSError):
            if (now := stamp(self._path)) == self._stamp:
                return
            answers = dict(self._answers)  # a copy, since another thread may be reading them
            with open(self._path, "rb") as file:
                for line in file:
                    with suppress(ValueError, TypeError):
                        identifier, asked, paper = json.loads(line)
                        answers[identifier] = _Answered(float(asked), paper and ArxivPaper(*paper))
            self._answers, self._stamp = answers, now

    def _store(self, papers: dict[str, ArxivPaper | None]) -> None:
        answers = {name: answer for name, answer in self._answers.items() if _is_fresh(answer)}
        for identifier, paper in papers.items():
            answers[identifier] = _Answered(time.time(), paper)
        self._answers = answers
        lines = "".join(json.dumps([name, *answer]) + "\n" for name, answer in answers.items())
        with suppress(OSError, Failure):
            files.replace(self._path, lines.encode())


def _is_fresh(answer: _Answered | None) -> bool:
    if answer is None:
        return False
    return time.time() - answer.time <= (_PAPER_KEPT if answer.paper else _MISSING_KEPT)


def _wait(retry_after: str) -> float:
    """The seconds that a `Retry-After` header asks for, which it gives as a number or a date."""
    from email.utils import parsedate_to_datetime

    with suppress(ValueError, OverflowError):
        if retry_after.strip().isdigit():
            return float(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return _REFUSAL_KEPT


def _read(reply: bytes, batch: list[str]) -> dict[str, ArxivPaper | None]:
    """What a reply settles: at least one id of the batch, with None if arXiv has no such paper."""
    from xml.etree import ElementTree

    from e1tui.text.tex import tex_to_text

    try:
        feed = ElementTree.fromstring(reply)
    except ElementTree.ParseError:
        feed = None
    if feed is None or feed.tag != f"{_ATOM}feed":
        raise ValueError(tr("the reply is not an Atom feed"))
    papers: dict[str, ArxivPaper | None] = {}
    entries = feed.findall(f"{_ATOM}entry")
    for entry in entries:
        address, title, published, updated, summary = (
            one_line(entry.findtext(_ATOM + name) or "")
            for name in ("id", "title", "published", "updated", "summary")
        )
        if "/api/errors" in address:
            # One malformed id fails its whole batch. The rest is asked for again.
            if malformed := set(batch).intersection(summary.split()):
                return dict.fromkeys(malformed)
            raise ValueError(summary)
        if title and (identifier := ids.parse(address)) in batch:
            authors = [one_line(name.text or "") for name in entry.iter(f"{_ATOM}name")]
            notice = withdrawal(one_line(entry.findtext(_COMMENT) or ""), summary)
            days = published[:10], updated[:10]
            papers[identifier] = ArxivPaper(tex_to_text(title), authors, *days, summary, notice)
    # A reply with fewer entries than it counts does not show that the others are missing.
    if int(feed.findtext(_TOTAL) or 0) <= len(entries):
        return dict.fromkeys(batch) | papers
    if not papers:
        raise ValueError(tr("the reply is empty"))
    return papers
