"""What each varying part of an existing entry is, recognised in order of certainty.

A mistake here costs little: a part that is not recognised is left out of that neighbour's draft,
and the other neighbours outvote it.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from operator import attrgetter

from e1tui.kb.living.doc import LivingDoc
from e1tui.kb.living.pieces import LETTER
from e1tui.patch.form import spelling
from e1tui.patch.form.parts import LINKS, MARK, PHRASE, Claim, ClaimedText, Example, Is, role_named
from e1tui.text import links
from e1tui.text.names import key_of, split_title
from e1tui.text.strings import has_alnum, is_han
from e1tui.text.terms import words_of

# A byline stands apart from other words.
_OPENS, _CLOSES = r"(?<![^\W_] )(?<![^\W_])(?<![^\W_]-)", r"(?! ?[^\W_]|-[^\W_])"
_FOR_TITLES = (None, Is.TITLE, Is.LINK)  # the fields in which a title may stand


def example(text: str, title: str, head: str, others: Sequence[str], doc: LivingDoc) -> Example:
    """One entry, given the title that the doc's reader found in it, the head of its table and the
    texts of its neighbours."""
    entry = ClaimedText(text, head, others, doc)
    _authors(entry)
    _venues_and_dates(entry)
    claimed = _title(entry, title)
    _links(entry, claimed)
    entry.pair_brackets()
    _summary(entry, claimed)
    for start, stop, _ in list(entry.phrases()):
        entry.claim(start, stop, _remaining(entry, claimed, start, stop))
    return entry.example(head)


def _authors(entry: ClaimedText) -> None:
    """The longest list of names. Two capitalised phrases and an "and" may be a title."""
    bylines = []
    for names in re.finditer(rf"{_OPENS}(?<!\w: )(?:{spelling.AUTHORS}){_CLOSES}", entry.left):
        text, start = names[0], names.start()
        is_list = set(text) & set(",;，、") or text.count(" and ") > 1 or entry.is_in(start, "*_")
        # Under a label such as 来源平台, the names are those of sites.
        is_sites = entry.field(start) is Is.LINK and not entry.is_row
        is_sure = " al" in text or (is_list and not is_sites and not entry.is_in(start, "["))
        if is_sure and entry.field(start) in (Is.AUTHOR, *_FOR_TITLES):
            bylines.append((len(text), names.span()))
    if bylines:
        entry.claim(*max(bylines)[1], Is.AUTHOR)


def _venues_and_dates(entry: ClaimedText) -> None:
    """Runs of venues and dates that stand apart from other words."""
    year = rf"[-, '’_]{{0,2}}(?:{spelling.YEAR}|[0-3][0-9])(?![-./]?[0-9])"
    venue = f"{entry.words('venues', 'preprints').pattern}(?:{year})?"
    either = re.compile(f"({venue})|{spelling.DATE.pattern}")
    runs = rf"{_OPENS}(?:(?:{either.pattern})[ -]?){{1,4}}(?:{_CLOSES}|(?<=[0-9] ))"
    for run in re.finditer(runs, entry.left):
        for value in either.finditer(entry.left, *run.span()):
            if value[1] or spelling.read_date(value[0], entry.arxiv):
                entry.claim(*value.span(), Is.VENUE if value[1] else Is.DATE)


def _title(entry: ClaimedText, read: str) -> Claim:
    """The phrase that the doc's reader took for the title, unless that is a short name and a long
    phrase is set off after it."""
    key = key_of(read)
    ranked: list[tuple[bool, tuple[bool, ...], int, int]] = []
    for start, stop, is_set_off in entry.phrases():
        text = entry.text[start:stop]
        is_label = entry.address_at(start) and entry.repeats(start, stop) > 1
        if is_label or entry.words("entry_links").fullmatch(text) or not LETTER.search(text):
            continue
        is_read = not key or key_of(text) in key or (not ranked and key in key_of(text))
        is_long = _length(text) > 2 or ": " in text
        is_quoted = entry.left.endswith(('"', "“", "《"), 0, start)
        is_cited = is_quoted or (entry.arxiv and entry.arxiv in entry.address_at(start))
        rank = is_long and bool(is_cited or is_read), is_read, is_set_off
        ranked.append((entry.field(start) in _FOR_TITLES, rank, -start, stop))
    *_, before, stop = max(ranked, default=(0, 0))
    if stop:
        entry.claim(-before, stop, Is.TITLE)
    return Claim(-before, stop, Is.TITLE)


def _links(entry: ClaimedText, title: Claim) -> None:
    """What each link leads to. Only the work itself may be linked twice."""
    seen = {Is.LINK} if entry.arxiv else set()
    entry.claims.sort(key=attrgetter("start"))
    for place, link in enumerate(entry.claims):
        if not link.address:
            continue
        is_paper = entry.arxiv and entry.arxiv in link.address and links.is_address(link.address)
        if is_paper or link.holds(title.start):
            role = Is.LINK
        elif (role := _leads_to(entry, link, Is.LINK in seen)) in seen:
            role = Is.OWN
        seen.add(role)
        entry.claims[place] = link._replace(role=role)


def _leads_to(entry: ClaimedText, link: Claim, has_paper: bool) -> Is:
    """By the link's text, else by the field that it is in, else by its address."""
    shown = entry.text[slice(*link.inside)] if link.inside else ""
    label = re.sub(r"\]\([^)]*\)|https?://[^/]*|badge|[\W_]+", " ", shown).strip()
    named = role_named(label, entry.doc)
    named = (entry.field(link.start) or named) if named is Is.OWN else named
    is_other = entry.words("other_links").search(label) and named not in LINKS
    if is_other or not links.is_address(link.address):
        return Is.OWN
    if spelling.repository(link.address) and named is not Is.PROJECT:
        return Is.CODE
    if named in LINKS:
        return named
    return Is.PROJECT if has_paper and ".github.io" in link.address else Is.LINK


def _summary(entry: ClaimedText, title: Claim) -> None:
    """A field of that name; else the longest prose, or what a colon sets after the title."""
    candidates, stop = [], -1
    for line in entry.left.split("\n"):
        start, stop = stop + 1, stop + 1 + len(line)
        has_title = start <= title.start < stop
        runs = []
        for run in PHRASE.finditer(entry.left, title.stop if has_title else start, stop):
            groups = entry.around(run.start())
            if not any(group.address or group.holds(title.start) for group in groups):
                runs.append(run)
        if not runs:
            continue
        first, text = runs[0].start(), " ".join(run[0] for run in runs)
        field, lead = entry.field(first), entry.left[:first].rstrip(f" {MARK}")
        is_introduced = has_title and lead.endswith((":", "：", " -", " –", " —", "——"))
        is_prose = is_introduced or (_is_prose(text) and _length(text) > 3)
        if field is Is.SUMMARY or (is_prose and field in (None, Is.OWN, Is.TITLE, Is.STATUS)):
            candidates.append((field is Is.SUMMARY, len(text), first, runs[-1].end()))
    if not candidates:
        return
    start, stop = max(candidates)[2:]
    # Markup that reaches into it, and a date that opens its sentence, are part of it.
    for first, last, role, *_ in entry.claims:
        straddles = first < start < last < stop or start < first < stop < last
        opens = role is Is.DATE and last <= start and entry.text[last:start] in "，"
        if opens or (straddles and role is Is.GROUP):
            start, stop = min(start, first), max(stop, last)
    entry.claim(start, stop + entry.left.startswith((".", "。"), stop), Is.SUMMARY)


def _remaining(entry: ClaimedText, title: Claim, start: int, stop: int) -> Is:
    """What a phrase that is left is: one author, a name, a venue that no list knows, or a label."""
    text, field, address = entry.text[start:stop], entry.field(start), entry.address_at(start)
    is_byline = start > title.start and not (address or field) and entry.is_in(start, "*_")
    is_person = is_byline and re.fullmatch(spelling.PERSON, text) and not entry.repeats(start, stop)
    if field is Is.AUTHOR or is_person:
        return Is.OWN if entry.has(Is.AUTHOR) else Is.AUTHOR
    if _is_name(entry, title, start, stop):
        return Is.NAME
    is_dated = text[0].isupper() and _length(text) < 12 and spelling.DATE.search(text)
    if address and not is_dated:
        unknown = entry.words("entry_links", "code_columns", "project_columns").removed(text)
        # A label that stands in its address names that repository, which several works may share.
        is_shared = entry.repeats(start, stop) and text.lower() not in address.lower()
        if is_shared or not has_alnum(unknown):
            return Is.FIXED
    if (is_dated or (field is Is.VENUE and text[0].isalnum())) and not entry.has(Is.VENUE):
        return Is.VENUE
    return entry.fixed_or_own(start, stop)


def _is_name(entry: ClaimedText, title: Claim, start: int, stop: int) -> bool:
    """Whether it is the start of the title, or a word or two that lead up to the title."""
    text, whole = entry.text[start:stop], entry.text[title.start : title.stop]
    if not LETTER.search(text):
        return False
    if key_of(text) == key_of(split_title(whole)[0]):
        return True
    if start > title.start or entry.repeats(start, stop) or _length(text) > 2:
        return False
    leads = entry.text.startswith(("** ", "**:", ":"), stop) and not entry.is_in(start, "[(")
    return leads or key_of(text) in key_of(whole)


def _length(text: str) -> int:
    """In words, of which two Chinese characters make one."""
    return len(text.split()) + sum(map(is_han, text)) // 2


def _is_prose(text: str) -> bool:
    """Whether it reads as a sentence: not capitalised like a title, nor a list of keywords."""
    words = [word for word in words_of(text) if len(word) > 3]
    is_lower = 2 * sum(not word[0].isupper() for word in words) >= len(words) > 0
    return is_lower and 3 * sum(map(text.count, ",、;")) < _length(text)
