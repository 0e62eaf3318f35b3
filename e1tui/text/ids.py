"""The one recogniser of identifiers: arXiv ids, DOIs, CVEs, IETF drafts and URLs.

An identifier is a plain string in its normal form: `2609.13285`, `hep-th/9901001`,
`10.1145/3600006`, `CVE-2026-61539`, `draft-li-cats-kv`, `https://example.org/post`. A lookup
imports this, so patterns are left to `re`'s cache to compile when first needed.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from e1tui.text import links, strings
from e1tui.text.strings import narrow

_ARCHIVES = (
    "acc-phys|adap-org|alg-geom|ao-sci|astro-ph|atom-ph|bayes-an|chao-dyn|chem-ph|cmp-lg|"
    "comp-gas|cond-mat|cs|dg-ga|funct-an|gr-qc|hep-ex|hep-lat|hep-ph|hep-th|math-ph|math|mtrl-th|"
    "nlin|nucl-ex|nucl-th|patt-sol|physics|plasm-ph|q-alg|q-bio|quant-ph|solv-int|supr-con"
)
_MONTH = r"[0-9]{2}(?:0[1-9]|1[0-2])"
_ARXIV = (
    rf"(?<![0-9$¥])(?<![0-9][.,])(?P<new>{_MONTH}\\?\.[0-9]{{4,5}})(?:v[0-9]+)?"
    r"(?![0-9]|\.[0-9]|%(?![0-9a-f]{2}))"
    rf"|(?<![a-z-])(?P<archive>{_ARCHIVES})(?:\.[a-z]{{2}})?/(?P<old>{_MONTH}[0-9]{{3}})"
    r"(?:v[0-9]+)?(?![0-9])"
)
# A DOI's suffix may hold any character. In running text it ends at a blank, a quote or a bracket
# that it did not open.
_DOI_CHAR = r"[!#-'*-;=?-Z_a-z~]"
# Round brackets at its end are its own only if they hold a number, and not a remark.
_IN_DOI_BRACKETS = rf"\({_DOI_CHAR}{{0,200}}\)(?=[-.:/]?[0-9a-z(])|\([0-9]+\)"
_DOI = (
    rf"10\\?\.[0-9]{{4,9}}(?:\.[0-9]+)*(?:/|%2f)"
    rf"(?:&lt;|&gt;|(?![,;]10\.[0-9]{{4}}/){_DOI_CHAR}|{_IN_DOI_BRACKETS}"
    rf"|{links.DOI_BRACKETS}|{links.ESCAPE})+"
)
_CVE = r"cve-[0-9]{4}-[0-9]{4,7}"
_DRAFT = r"draft(?:-[a-z0-9]+){2,20}"
_ANY = (
    rf"(?i)(?P<url>https?://)|(?<![0-9.])(?P<doi>{_DOI})|{_ARXIV}"
    rf"|(?<![0-9])[0-9]{{1,7}}-(?P<card>{_MONTH}-[0-9]{{4,5}})(?:v[0-9]+)?\.md"
    rf"|(?<![a-z])(?P<cve>{_CVE})(?![0-9])|(?<![a-z0-9-])(?P<draft>{_DRAFT})"
)
# Every identifier has a dot, hyphen or slash before four digits, or `://`, or `draft-`.
_SIGN = r"[-./．－／](?:[0-9０-９]{4}|(?<=:/)/|(?<=[aA][fF][tT]-))"
# From a sign to the end of its word. Only an address goes on in other scripts.
_SIGNED_WORD = rf"{_SIGN}(?:(?<=//)\S+|[!-9;-~！-～]+|:/{{0,2}})*+"
_UNIT = r"(?i) ?(?:(?:[a-z]+/s|ms|[kmgt]i?b|fps|qps|[gt]flops|usd)(?![a-z])|[×倍]|毫秒|美元)"
_LOOK_BACK = 40
_LABEL = r"(?i)(?:arxiv|doi)(?: ?(?:id|号))? ?[:：]? ?$"
_USUAL_LINKS = (
    "https://arxiv.org/abs/",
    "https://arxiv.org/pdf/",
    "https://huggingface.co/papers/",
)
# `math.GT/0309136` is no host with a path.
_WITHOUT_SCHEME = rf"(?i)(?!(?:{_ARCHIVES})\.[a-z]{{2}}/[0-9]{{7}})(?:[a-z0-9-]+\.)+[a-z]{{2,}}/"
# What a publisher's link adds after the DOI: a view of the article, or a preprint's version.
_DOI_VIEW = (
    r"(?i)(?:(?<=[0-9]{6})v[0-9]{1,2})?"
    r"(?:[/.](?:full|fulltext|full-text|abstract|abs|short|long|meta|e?pdf|html?|xml|references))*$"
)

# Sites that have several addresses for one paper: how those open, their pattern, and their key.
_PAPER_PAGES = (
    (
        ("aclanthology.", "aclweb.org/anthology/", "10.18653/v1/", "10.3115/v1/"),
        r"(?i).*/([a-z]\d\d-\d{4}|\d{4}\.[a-z0-9-]+\.\d+)(?:v\d)?(?:\.pdf|\.bib)?$",
        r"aclanthology.org/\1",
    ),
    (("openreview.net/",), r".*/(?:forum|pdf|attachment)\?(?:.*&)?id=([\w-]+)", r"openreview/\1"),
    (("proceedings.mlr.press/",), r".*?/(v\d+/[\w-]+)", r"proceedings.mlr.press/\1"),
    (("proceedings.neurips.cc/", "papers.n"), r".*/([0-9a-f]{32})-", r"neurips.cc/\1"),
    (("openaccess.thecvf.com/",), r".*/([^/]+_paper)\.\w+$", r"thecvf.com/\1"),
)


def may_hold(text: str) -> bool:
    """A quick test that is false only where `scan` would find nothing."""
    return re.search(_SIGN, text) is not None


def scan(text: str, front_pages: bool = False) -> list[tuple[str, int, int]]:
    """Every identifier and URL in `text`, in order, each with its start and end.

    A site's front page identifies nothing. If asked for, it is given as the identifier "".
    """
    places: list[tuple[str, int, int]] = []
    done = 0
    # The full pattern is slow, so it sees only the words that have a sign of an identifier.
    for sign in re.finditer(_SIGNED_WORD, text):
        start = max(done, sign.start() - _LOOK_BACK)
        start, done = max(start, text.rfind(" ", start, sign.start())), sign.end()
        word = text[start : done + 2 * text.startswith((' "', " '"), done)]
        in_word = _in_word(word) if len(word) < 500 else _in_word.__wrapped__(word)
        for identifier, first, last in in_word:
            place = start + first, start + last
            if (identifier or front_pages) and not _is_figure(text, *place):
                places.append((identifier, *place))
    return places


def _is_figure(text: str, start: int, stop: int) -> bool:
    """Whether a bare number only looks like an arXiv id: it has a unit, or too few digits."""
    number = text[start:stop]
    if len(number) > 10 or not number.replace(".", "", 1).isdecimal():
        return False
    is_too_short = len(number) == 9 and narrow(number) > "1501"
    is_suspect = is_too_short or re.compile(_UNIT).match(text, stop)
    return bool(is_suspect) and "xiv" not in text[max(0, start - 12) : start].lower()


@lru_cache(2048)
def _in_word(word: str) -> list[tuple[str, int, int]]:
    places = []
    narrowed, pattern, stop = narrow(word, keep="（），；：！？"), re.compile(_ANY), 0
    while match := pattern.search(narrowed, stop):
        start, stop = match.span()
        identifier: str | None
        if match["url"]:
            stop = max(stop, links.end(word, start))
            address = links.unescape(word[start:stop])
            identifier = of_link(address) if links.split(address)[0] else None
        elif match["doi"]:
            stop = start + len(match[0].rstrip(links.TRAILING + "\\"))
            identifier = _doi(links.unescape(narrowed[start:stop]))
        elif match["card"]:
            identifier = _modern(match["card"].replace("-", "."))
        elif match["cve"]:
            identifier = match["cve"].upper()
        elif match["draft"]:
            identifier = _draft(match["draft"])
        else:
            identifier = _arxiv(match)
        if identifier is not None:
            places.append((identifier, start, stop))
    return places


def label_start(text: str, start: int) -> int:
    """Where the `arXiv:` or `DOI ` before the identifier at `start` begins; else `start`."""
    label = re.compile(_LABEL).search(text, max(0, start - 12), start)
    return label.start() if label else start


def find_ids(text: str) -> list[str]:
    """The distinct identifiers in `text`, in order, without URLs."""
    return list(dict.fromkeys(name for name, _, _ in scan(text) if kind(name) != "url"))


def on_arxiv(identifiers: Iterable[str]) -> list[str]:
    """The arXiv ids among some identifiers."""
    return [identifier for identifier in identifiers if kind(identifier) == "arxiv"]


def pages(addresses: Iterable[str]) -> tuple[str, ...]:
    """The distinct normal forms of links, without those of front pages."""
    return tuple(dict.fromkeys(filter(None, map(links.normal, addresses))))


def distinct_links(addresses: Iterable[str]) -> tuple[str, ...]:
    """The first spelling of each page among some links, without anything private."""
    first: dict[str, str] = {}
    for address in map(links.public, addresses):
        first.setdefault(links.normal(address) or links.split(address)[0], address)
    return tuple(first.values())


def parse(query: str) -> str | None:
    """The identifier that `query` spells, or None if it is a name or holds several."""
    query = query.strip()
    if usual := _usual_spelling(query.lower()):
        return usual
    if card := re.fullmatch(r"(?:[0-9]+-)?([0-9]{4})-([0-9]{4,5})(?:\.md)?", query):
        return _modern(f"{card[1]}.{card[2]}")
    # A whole query needs no revision, since a draft is printed without one.
    if query.startswith("draft-") and query.count("-") > 2 and re.fullmatch(_DRAFT, query):
        return _draft(query) or query
    if re.match(_WITHOUT_SCHEME, query):
        query = "https://" + query
    if links.is_address(query) and len(query.split()) == 1 and query[-1] not in ")）。，":
        return of_link(links.unescape(query)) or None
    identifiers = {identifier for identifier, _, _ in scan(query)}
    return identifiers.pop() if len(identifiers) == 1 else None


def _usual_spelling(text: str) -> str | None:
    """A new-style arXiv id, bare or in its usual link. It spares the large patterns."""
    for opening in (*_USUAL_LINKS, "arxiv:"):
        text = text.removeprefix(opening)
    number, _, version = text.partition("v")
    digits = number.replace(".", "", 1) + version
    is_id = len(number) in (9, 10) and number[4] == "." and digits.isascii() and digits.isdigit()
    return _modern(number) if is_id else None


@lru_cache(4096)
def of_link(address: str) -> str:
    """The id that a whole address leads to, else its normal form, which is "" for a front page."""
    if address.startswith(_USUAL_LINKS) and (usual := _usual_spelling(address)):
        return usual
    address = links.public(address)
    host, path, query, _ = links.split(address.replace(";2-#", ";2-%23"))  # a DOI's check sign
    if may_hold(place := links.decoded(f"{host}/{path}?{query}".rstrip("?"))):
        for rule in (_linked_doi, _linked_arxiv, _linked_draft, _linked_cve):
            if identifier := rule(place):
                return identifier
    return links.normal(address)


def on_badge(address: str) -> list[str]:
    """The ids that the picture at an address shows, if it is a badge."""
    if not may_hold(address[8:]) or not ("badge" in address or "shields.io" in address):
        return []
    shown = links.decoded(address.partition("//")[2].partition("/")[2]).replace(".svg", "")
    # One hyphen parts a badge's label, message and colour; two stand for a hyphen.
    parts = re.split(r"(?<!-)-(?!-)|[?&]", shown)
    return find_ids(" ".join(parts).replace("--", "-").replace("__", "_"))


def _linked_doi(place: str) -> str | None:
    """A DOI in the path or the query of a resolver's or a publisher's link."""
    if nature := re.match(r"nature\.com/articles/([a-z]+[0-9]{4}[\w-]*)", place):
        return f"10.1038/{nature[1].lower()}"
    match = re.search(r"(?i)(?:[/=]|doi:)(10\.[0-9]{4,9}(?:\.[0-9]+)*/([^?&\s]+))", place)
    # `/10.2024/tips` is a month and a word.
    if not match or not ("doi" in place or any(map(str.isdigit, match[2]))):
        return None
    if place.partition("/")[0].endswith("doi.org"):
        return _doi(match[1])
    # After `/article/doi/`, publishers add a number of their own.
    is_numbered = "/article" in place.partition("/doi/")[0] and "/doi/" in place
    added = r"(?<=[^/])/[0-9]{6,8}(?:/.*)?$" if is_numbered else _DOI_VIEW
    doi = re.sub(added, "", match[1], count=1)
    is_file_in_folders = doi != match[1] and doi.count("/") > 2
    return None if is_file_in_folders else _doi(doi)


def _linked_arxiv(place: str) -> str | None:
    """An arXiv id after a word that shows it to be one. Other sites number things that way too."""
    match = re.search(f"(?i){_ARXIV}", place)
    if not match or "vixra" in place:
        return None
    before, after = place[: match.start()].lower(), place[match.end() :]
    ends_step = after[:1] in "/?&."
    is_paper = ends_step and ("paper" in before or before.endswith(("/abs/", "/pdf/", "/html/")))
    return _arxiv(match) if is_paper or "xiv" in before or "ar5iv" in before else None


def _linked_draft(place: str) -> str | None:
    match = re.match(rf"(?i)[\w.]*ietf\.org/.*?({_DRAFT})", place)
    if not match:
        return None
    return _draft(match[1]) or match[1].lower()


def _linked_cve(place: str) -> str | None:
    match = re.search(rf"(?i)[/=]({_CVE})$", place)
    return match[1].upper() if match else None


def _modern(identifier: str) -> str | None:
    """New-style ids began in April 2007; five digits came in 2015."""
    month, number = identifier.replace("\\", "").split(".")
    if month < "0704" or not "01" <= month[2:] <= "12" or (len(number) == 5 and month < "1501"):
        return None
    return f"{month}.{number}"


def _arxiv(match: "re.Match[str]") -> str | None:
    return _modern(match["new"]) if match["new"] else f"{match['archive'].lower()}/{match['old']}"


def _draft(written: str) -> str | None:
    """Only a revision or a stream's name tells a draft from prose such as `draft-and-verify`."""
    name = written.lower()
    if name[-3] == "-" and name[-2:].isdigit():
        return name[:-3]
    return name if name.startswith(("draft-ietf-", "draft-irtf-")) else None


def _doi(written: str) -> str | None:
    """DOIs ignore case. A `#` ends one, unless it is the check character of an older one."""
    doi = re.split(r"\?|(?<!;2-)#", links.decoded(written).lower())[0]
    if doi.startswith("10.48550/arxiv."):
        return _linked_arxiv(doi.replace("arxiv.", "arxiv:"))
    return doi.replace("&lt;", "<").replace("&gt;", ">").removesuffix(".pdf")


def kind(identifier: str) -> str:
    """One of `arxiv`, `doi`, `cve`, `ietf` and `url`."""
    for prefix, name in (("http", "url"), ("CVE-", "cve"), ("draft-", "ietf")):
        if identifier.startswith(prefix):
            return name
    return "doi" if identifier.startswith("10.") else "arxiv"


def spell(identifier: str) -> str:
    """The identifier as people write it: `arXiv:2609.13285`."""
    return {"arxiv": "arXiv:", "doi": "doi:"}.get(kind(identifier), "") + identifier


def link(identifier: str) -> str:
    """The address of the identifier's own page."""
    if kind(identifier) == "doi":
        encoded = links.with_encoded(identifier, '%"#<>[]\\|')
        return f"https://doi.org/{encoded}"
    return {
        "arxiv": "https://arxiv.org/abs/",
        "cve": "https://nvd.nist.gov/vuln/detail/",
        "ietf": "https://datatracker.ietf.org/doc/",
        "url": "",
    }[kind(identifier)] + identifier


def neighbours(identifier: str) -> list[str]:
    """The identifiers one digit, or one swap of adjacent digits, away."""
    if kind(identifier) not in ("arxiv", "cve"):
        return []
    near: list[str] = []
    for place, char in enumerate(identifier):
        if char.isdigit():
            before, after = identifier[:place], identifier[place + 1 :]
            near += [f"{before}{digit}{after}" for digit in "0123456789" if digit != char]
            if after[:1].isdigit() and after[0] != char:
                near.append(before + after[0] + char + after[1:])
    return near


def same_page(name: str) -> str:
    """What the normal forms of one work's page, PDF and DOI have in common, in any scheme."""
    page = name.split("://", 1)[-1]
    if page.startswith("github.com/"):
        return page.lower().removesuffix(".git")
    for openings, pattern, common in _PAPER_PAGES:
        if page.startswith(openings) and (paper := re.match(pattern, page)):
            return paper.expand(common).lower()
    return page


def without_secrets(text: str) -> str:
    """`text` with each of its addresses as anyone may see it."""
    for _, start, stop in reversed(scan(text, front_pages=True) if "://" in text else []):
        text = text[:start] + links.public(text[start:stop]) + text[stop:]
    return text


def without(text: str, front_pages: bool = False) -> str:
    """`text` with its ids and addresses cut out."""
    return strings.without(text, (place[1:] for place in scan(text, front_pages)))
