"""The command that gets drafts: from the curator's server, or through any other program."""

from __future__ import annotations

from e1tui.cli.options import open_evening, text_of_file
from e1tui.cli.parser import Argument, Options, command
from e1tui.cli.printing import emit, say, warn
from e1tui.cli.waiting import progress_bar
from e1tui.drafts import drafting, request, server
from e1tui.drafts.drafting import Drafted
from e1tui.drafts.request import DraftSubject
from e1tui.errors import Failure
from e1tui.messages import later, tr
from e1tui.triage.evening import Evening

_TOP = 10


@command(
    Argument("[KEY...]"),
    Argument("--top N", "the first N undecided rows (default, without keys: 10)", convert=int),
    Argument("--again", "ask even if an answer is cached", exclusive=True),
    Argument("--requests", "print the requests, and ask nobody", exclusive=True),
    Argument("--answers FILE", "take these answers; - for the standard input", exclusive=True),
)
def draft(options: Options) -> int:
    """Have your own model draft candidates, and keep the parts that their sources bear out.

    The server is named by $E1TUI_MODEL_URL and $E1TUI_MODEL. A draft gives no verdict.

    examples:
      e1tui draft --top 12
      e1tui draft 2609.15504 --requests --json > requests.json
      e1tui draft --answers answers.json
    """
    evening = open_evening(options)
    if options.answers:
        if options.key or options.top is not None:
            raise Failure(tr("--answers takes its keys from the file"))
        results = drafting.keep_given(evening, text_of_file(options.answers)[0])
        return _report(results, None, options.json)
    settings, subjects = server.settings(), _subjects(evening, options)
    if options.requests:
        requests = []
        for subject in subjects:
            messages = request.messages_for(evening, subject, settings.characters)
            requests.append({"key": subject.key, "messages": messages, "schema": request.schema()})
        emit(requests)
        return 0
    if not settings.is_set:
        raise Failure(tr("no model is set: set E1TUI_MODEL_URL and E1TUI_MODEL, or use --requests"))
    client, results = server.Server(settings), []
    with progress_bar(tr("drafting")) as bar:
        for subject in subjects:
            bar(len(results), len(subjects))
            if not options.again and drafting.is_cached(evening, subject, settings.model):
                results.append(Drafted(subject.key, is_cached=True))
                continue
            try:
                messages = request.messages_for(evening, subject, settings.characters)
                reply = client.ask(messages, request.schema())
                results.append(drafting.keep(evening, subject, reply.answer, settings.model))
            except Failure as failure:
                results.append(Drafted(subject.key, error=str(failure)))
                if isinstance(failure, server.Unavailable):
                    break
    return _report(results, client, options.json)


def _subjects(evening: Evening, options: Options) -> list[DraftSubject]:
    top = _TOP if options.top is None and not options.key else max(options.top or 0, 0)
    keys = [*options.key, *(row.key for row in evening.top_rows(top) if row.candidate.sources)]
    subjects = {
        subject.key: subject for key in keys for subject in request.subjects_of(evening, key)
    }
    return list(subjects.values())


def _report(results: list[Drafted], client: server.Server | None, as_json: bool) -> int:
    failed = [result for result in results if result.error]
    cached = sum(result.is_cached for result in results)
    counts = {
        "drafted": len(results) - len(failed) - cached,
        "cached": cached,
        "requests": client.requests if client else 0,
        "tokens_in": client.tokens_in if client else 0,
        "tokens_out": client.tokens_out if client else 0,
    }
    dropped = [
        {"key": result.key, **part._asdict()} for result in results for part in result.dropped
    ]
    for result in failed:
        warn(f"{result.key}: {result.error}")
    if as_json:
        errors = [{"key": result.key, "error": result.error} for result in failed]
        emit({**counts, "dropped": dropped, "failed": errors})
    else:
        for part in dropped:
            say((f"{part['key']}  ", "muted"), (f"{part['part']}  ", "warn"), part["why"])
        summary = later(
            "{drafted} drafted, {cached} cached, {dropped:part|parts} dropped; "
            "{requests:request|requests}, {tokens_in:,} tokens in, {tokens_out:,} out"
        )
        say(tr(summary, **counts, dropped=len(dropped)))
    return 2 if failed else 0
