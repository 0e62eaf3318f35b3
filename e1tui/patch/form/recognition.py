"""What each varying part of an existing entry is, recognised in order of certainty.

A mistake here costs little: a part that is not recognised is left out of that neighbour's draft,
and the other neighbours outvote it.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from e1tui.kb.living.doc import LivingDoc
from e1tui.patch.form import spelling
from e1tui.patch.form.claims import WORDS, Claim, ClaimedText
from e1tui.patch.form.parts import LINKS, Example, Is, role_named
from e1tui.text import links
from e1tui.text.names import key_of, split_title

# A byline stands apart from other words.
_OPENS, _CLOSES = r"(?<![^\W_] )(?<![^\W_])(?<![^\W_]-)", r"(?! ?[^\W_]|-[^\W_])"
_FOR_TITLES = (None, Is.TITLE, Is.LINK)  # the fields in which a title may stand


def example(text: str, head: str, others: Sequence[str], doc: LivingDoc) -> Example:
    """One entry, given the head of its table and the texts of its neighbours."""
    entry = ClaimedText(text, head, others, doc)
    _authors(entry)
    _venues_and_dates(entry)
    title = _title(entry)
    _links(entry, title)
    entry.pair_brackets()
    _summary(entry, title)
    for start, stop, _ in list(entry.phrases()):
        _remaining(entry, title, start, stop)
    return Example(text[: entry.start], entry.parts(), head, entry.arxiv)


def _authors(entry: ClaimedText) -> None:
    """The longest list of names. Two capitalised phrases and an "and" may be a title."""
    found = []
    for names in re.finditer(rf"{_OPENS}(?<!\w: )(?:{spelling.AUTHORS}){_CLOSES}", entry.left):
        text, at = names[0], names.start()
        is_list = re.search("[,;，、]| and .* and ", text) or entry.is_in(at, "*_")
        is_venue = text.count(",") < 2 and entry.words("venues").search(text[-12:])
        is_sure = " al" in text or (is_list and not is_venue and not entry.is_in(at, "["))
        # Under a label such as 来源平台, the names are those of sites.
        is_sites = entry.field(at) is Is.LINK and not entry.is_row and " al" not in text
        if is_sure and not is_sites and entry.field(at) in (Is.AUTHOR, *_FOR_TITLES):
            found.append((len(text), names.span()))
    if found:
        entry.claim(*max(found)[1], Is.AUTHOR)


def _venues_and_dates(entry: ClaimedText) -> None:
    year = rf"[-, '’_]{{0,2}}(?:{spelling.YEAR}|[0-3][0-9])(?![-./]?[0-9])"
    one = rf"({entry.words('venues', 'preprints').pattern}(?:{year})?)|{spelling.DATE.pattern}"
    for run in re.finditer(
        rf"{_OPENS}(?:(?:{one})[ -]?){{1,4}}(?:{_CLOSES}|(?<=[0-9] ))", entry.left
    ):
        for found in re.compile(one).finditer(entry.left, *run.span()):
            if found[1] or spelling.read_date(found[0], entry.arxiv):
                entry.claim(*found.span(), Is.VENUE if found[1] else Is.DATE)


def _title(entry: ClaimedText) -> Claim:
    """The first long phrase that is linked or quoted; else the first that is like a title."""
    ranked: list[tuple[bool, int, int, int]] = []
    for start, stop, is_set_off in entry.phrases():
        text, before = entry.text[start:stop], entry.left[:start]
        address = next((one.address for one in entry.around(start) if one.address), "")
        is_label = address and entry.repeats(start, stop) > 1
        if (
            is_label
            or entry.words("entry_links").fullmatch(text)
            or not re.search(r"[^\W\d]", text)
        ):
            continue
        is_aside = before.endswith(("[", "(")) or (
            is_set_off and re.search(r'[a-z] [\0"“]+$', before)
        )
        is_long = (_length(text) > 2 or ": " in text) and not is_aside
        # After another phrase, bare words may as well describe the work.
        is_capitalised = ": " in text or not (_is_prose(text) or ":" in before[-2:])
        is_early = "\n" not in entry.text[:start] or entry.has(Is.AUTHOR)
        signs = (
            is_long and (before.endswith(('"', "“", "《")) or (address and entry.arxiv in address)),
            is_long and (is_set_off or not ranked or (is_capitalised and is_early)),
            is_set_off,
            not is_aside,
            True,
        )
        rank = [*map(bool, signs)].index(True)
        ranked.append((entry.field(start) not in _FOR_TITLES, rank, start, stop))
    *_, start, stop = min(ranked, default=(0, 0))
    if stop:
        entry.claim(start, stop, Is.TITLE)
    return Claim(start, stop, Is.TITLE)


def _links(entry: ClaimedText, title: Claim) -> None:
    """What each link leads to. Only the work itself may be linked twice."""
    seen = {Is.LINK} if entry.arxiv else set()
    for at, one in sorted(enumerate(entry.claims), key=lambda one: one[1].start):
        if not one.address:
            continue
        if entry.arxiv and entry.arxiv in one.address and links.is_address(one.address):
            role = Is.LINK
        elif one.start <= title.start < one.stop:
            role = Is.CODE if entry.arxiv and spelling.repository(one.address) else Is.LINK
        else:
            role = _leads_to(entry, one, Is.LINK in seen)
            role = Is.OWN if role in seen else role
        seen.add(role)
        entry.claims[at] = one._replace(role=role)


def _leads_to(entry: ClaimedText, link: Claim, has_paper: bool) -> Is:
    """By the link's text, else by the field that it is in, else by its address."""
    shown = entry.text[slice(*link.inside)] if link.inside else ""
    label = re.sub(r"\]\([^)]*\)|https?://[^/]*|badge|[\W_]+", " ", shown).strip()
    named = role_named(label, entry.doc)
    named = (entry.field(link.start) or named) if named is Is.OWN else named
    is_other = entry.words("other_links").search(label) and named not in LINKS
    if is_other or not links.is_address(link.address):
        return Is.OWN
    is_only_repository = entry.text.count("//github.com") == 1
    if spelling.repository(link.address) and (named is not Is.PROJECT or is_only_repository):
        return Is.CODE
    if named in LINKS:
        return named
    return Is.PROJECT if has_paper and ".github.io" in link.address else Is.LINK


def _summary(entry: ClaimedText, title: Claim) -> None:
    """A field of that name; else the longest prose, or what a colon sets after the title."""
    found = []
    for line in re.finditer(r"[^\n]+", entry.left):
        has_title = title.start in range(*line.span())
        words: list[re.Match[str]] = []
        for one in WORDS.finditer(
            entry.left, title.stop if has_title else line.start(), line.end()
        ):
            groups = entry.around(one.start())
            is_tag = has_title and groups and not words and not _is_prose(one[0])
            if not is_tag and not any(
                its.address or its.start < title.start < its.stop for its in groups
            ):
                words.append(one)
        if not words:
            continue
        start, text = words[0].start(), " ".join(one[0] for one in words)
        field = entry.field(start)
        is_said = has_title and re.search(r"(?:[:：]\0*| [-–—]+|——) ?$", entry.left[:start])
        is_prose = is_said or (_is_prose(text) and _length(text) > 3)
        if field is Is.SUMMARY or (is_prose and field in (None, Is.OWN, Is.TITLE, Is.STATUS)):
            found.append((field is Is.SUMMARY, len(text), start, words[-1].end(), bool(is_said)))
    if not found:
        return
    start, stop, follows_title = max(found)[2:]
    for first, last, role, *_ in entry.claims:
        straddles = first < start < last < stop or start < first < stop < last
        opens = role is Is.DATE and last <= start and entry.text[last:start] in "，"
        if opens or (straddles and role is Is.GROUP):
            start, stop = min(start, first), max(stop, last)
    text, name = entry.text[start:stop], entry.text[title.start : title.stop]
    if (
        follows_title
        and _length(name) < 3 <= _length(text)
        and not _is_prose(text)
        and text.isascii()
    ):
        entry.claim(start, stop, Is.SUBTITLE)
    else:
        entry.claim(start, stop + entry.left.startswith((".", "。"), stop), Is.SUMMARY)


def _remaining(entry: ClaimedText, title: Claim, start: int, stop: int) -> None:
    """A phrase that is left: one author, a name, a venue that no list knows, or a label."""
    text, field = entry.text[start:stop], entry.field(start)
    address = next((one.address for one in entry.around(start) if one.address), "")
    may_be_author = start > title.start and not (address or field or entry.has(Is.AUTHOR))
    is_person = may_be_author and re.fullmatch(spelling.PERSON, text)
    dated = re.fullmatch(rf"(.*?[A-Za-z])\W*?({spelling.DATE.pattern})(?: \w+)?", text)
    is_dated = dated or any(
        one.role is Is.DATE
        and stop <= one.start <= stop + 3
        and "\n" not in entry.left[stop : one.start]
        for one in entry.claims
    )
    is_venue = text[0].isupper() and _length(text) < 12 and is_dated and not is_person
    unknown = entry.words("entry_links", "code_columns", "project_columns").removed(text)
    if field is Is.AUTHOR or (
        is_person and entry.is_in(start, "*_") and not entry.repeats(start, stop)
    ):
        role = Is.OWN if entry.has(Is.AUTHOR) else Is.AUTHOR
    elif address and text == spelling.repository(address):
        role = Is.REPOSITORY
    elif _is_name(entry, title, start, stop):
        role = Is.NAME
    elif start > title.stop and re.fullmatch(r"\**[:：]\** ?", entry.text[title.stop : start]):
        role = Is.OWN if entry.text[title.start : title.stop].count(" ") > 1 else Is.SUBTITLE
    elif address and not dated and (entry.repeats(start, stop) or not re.search(r"\w", unknown)):
        role = Is.FIXED
    elif not entry.has(Is.VENUE) and (is_venue or (field is Is.VENUE and text[0].isalnum())):
        role = Is.VENUE
        if dated and (date := spelling.read_date(dated[2], entry.arxiv)) and len(date.fields) > 1:
            entry.claim(start + dated.start(2), start + dated.end(2), Is.DATE)
            stop = start + dated.end(1)
    else:
        role = entry.fixed_or_own(start, stop)
    entry.claim(start, stop, role)


def _is_name(entry: ClaimedText, title: Claim, start: int, stop: int) -> bool:
    """Whether it is the start of the title, or a word or two that lead up to the title."""
    key, whole = key_of(entry.text[start:stop]), entry.text[title.start : title.stop]
    if not re.search(r"[^\W\d]", key) or key == key_of(split_title(whole)[0]):
        return bool(re.search(r"[^\W\d]", key))
    if start > title.start or entry.repeats(start, stop) or _length(entry.text[start:stop]) > 2:
        return False
    leads = re.match(r"[*_\]]*:|\*\* ", entry.text[stop:]) or entry.field(start) is Is.TITLE
    return key in key_of(whole) or bool(leads and not entry.is_in(start, "[("))


def _length(text: str) -> int:
    """In words, of which two Chinese characters make one."""
    return len(re.findall(r"[㐀-鿿]{1,2}|[^\W㐀-鿿][^\s㐀-鿿]*", text))


def _is_prose(text: str) -> bool:
    """Whether it reads as a sentence: not capitalised like a title, nor a list of keywords."""
    words = re.findall(r"[A-Za-z][\w-]{3,}|[㐀-鿿]{2}", text)
    is_lower = 2 * sum(not word[0].isupper() for word in words) >= len(words) > 0
    return is_lower and 3 * len(re.findall("[,、;]", text)) < _length(text)
