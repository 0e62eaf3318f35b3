"""Web addresses: where one ends in a text, the normal form by which two are compared, and the
public form, which has no logins, tokens, subscriber ids or wrappers.

The normal form is for comparing only. A link is always written as its source spells it.
A lookup imports this, so patterns are left to `re`'s cache to compile when first needed.
"""

from __future__ import annotations

import re
import unicodedata

ESCAPE = r"\\[!-/:-@\[-`{-~]"  # CommonMark's backslash before ASCII punctuation
TRAILING = ".,;:!?*_'~"  # the end of a sentence or of emphasis, and hardly ever of an address
# Older DOIs hold brackets that would end any other address: `12:1<11::AID-AB1>3.0.CO;2-1`.
DOI_BRACKETS = r"\\?[<\[][0-9A-Za-z.-]{0,20}:[\w:.;/(),\\-]{1,80}[>\]](?=[0-9])"

_ASCII = r"!#-'*-;=?-Z_a-z~"
# Letters of any script: all but the blocks of punctuation, symbols and full-width forms.
_LETTER = r"[^\0-\xbf\u2000-\u2bff\u3000-\u303f\ud800-\uf8ff\ufe00-\uffff\U0001f000-\U0001faff]"
_CHAR = rf"[{_ASCII}]|{_LETTER}|\\[{_ASCII}()]|{DOI_BRACKETS}"
_BARE = rf"(?i:https?)://(?:(?!(?<![/=_])(?<!%3D)https?://)(?:{_CHAR})|\((?:{_CHAR}){{0,200}}+\))++"
# Markup that says where an address ends, by what stands just before the address.
_DELIMITED = {
    "](": rf"(?:{ESCAPE}|{DOI_BRACKETS}|[^\s()<>]|\([^\s()]*+\))++(?=\)| ['\"])",
    "<": r"[^\s<>]++(?=>)",
    '="': r'[^\s"<>]++(?=")',
}
_UNSPACED = r"[\u3040-\u30ff\u3400-\u9fff]+"  # scripts in which prose may touch an address
_PARTICLES = set("的和与或是了这已里也をはが")  # common in prose, and rare in an address
_ENCODED = r"(?:%[0-9A-Fa-f]{2}|[^!#-;=?-Z^_a-{}~\ud800-\udfff])+"
_TRACKING = {"spm", "ref", "ref_src", "fbclid", "gclid", "share_source", "chksm", "scene"}
_MERE_PLACE = (
    r"(?i)top|readme|comments|:~:.*|(?:page|slide|t)=.*"
    r"|(?:s|l|p|t|fn|h|sec|section|chapter|heading|toc|cite\w*)[-:.]?\d.*"
)
_NAMING_FRAGMENT = r"(?:!|.*[/=]|.*\d[-._]\d|.*\d{3}|v\d).*"  # a route, date, version or number
# Pages that list many things, each under a fragment of its own.
_LISTING_PAGES = {
    *("changelog", "changes", "history", "release", "releases", "releasenotes", "whatsnew"),
    *("news", "updates", "announcements", "blog", "faq", "papers", "publications"),
}

_WRAPPERS = 4  # a mail filter may wrap a newsletter's redirect
_TARGET_KEY = r"(?i)u|q|r|to|url\d?|target|dest(?:ination)?|link|goto|redirect(?:_?(?:url|to))?"
_PRIVATE_KEY = (
    r"(?i).*(?:token|secret|passw|ticket|session|signature|credential|subscriber|recipient|e-?mail"
    r"|api_?-?key|access_?-?key|sharer).*|(?:x-amz|x-goog|mc|ml|ck|oly|vero|_hs|__hs|mkt)[-_].*"
    r"|_hs\w+|key|auth\w*(?<!author)(?<!authors)|pass|pwd|jwt|sig|sid|sk|upn|uin|uid|user_?id"
    r"|e|r|j|eid|cid_hash|contact_?id|member_?id|login|otp|code|scisig|usg|exportkey|vd_source"
    r"|casa_\w+|unlocked_article_code|gift|access|accesscode|rlkey|elq\w*|__s|lctg|expires"
    r"|utm_(?:term|content|id|user|oi|psn)"
)
# A mail address or a signed web token gives its reader away under any key.
_PRIVATE_VALUE = r"[\w.+-](?:@|%40|%2540)[\w-]+\.[A-Za-z]{2}|eyJ[\w-]{8,}\.[\w-]{8}"


def end(text: str, start: int) -> int:
    """Where the address ends that begins at `start` with `http://` or `https://`."""
    for opening, pattern in _DELIMITED.items():
        if text.endswith(opening, 0, start) and (match := re.compile(pattern).match(text, start)):
            return match.end()
    match = re.compile(_BARE).match(text, start)
    address = match[0] if match else ""
    if not address.isascii():
        address = _without_prose(address, text[start + len(address) :][:1])
    return start + len(address.rstrip(TRAILING + "\\"))


def _without_prose(address: str, following: str) -> str:
    """Cut off Chinese or Japanese prose that follows a bare address with no blank between.

    This is a guess, and can cut at the wrong place. A Markdown link or `<…>` needs no guess.
    """
    for run in re.finditer(_UNSPACED, address):
        before, rest = address[: run.start()], address[run.end() :]
        if before[-1] in "/=#-_+:?&(":
            continue
        # Neither a host nor the name of a repository changes its script.
        is_in_name = (
            before.count("/") < (5 if "//github.com/" in before else 3) and before[-1] != "."
        )
        goes_on = "/" in rest or ".htm" in rest
        ends_clause = before[-1] in ",;*)" or following in tuple("，。；：！？、")
        # A slug or a number does not change its script without a hyphen.
        ends_clause |= bool(re.search(r"[/=][a-z0-9._-]+$", before))
        if is_in_name or (not goes_on and (ends_clause or _PARTICLES.intersection(run[0]))):
            return before
    return address


def unescape(written: str) -> str:
    """The address that Markdown or HTML source spells."""
    if "\\" in written:
        written = re.sub(ESCAPE, lambda escape: escape[0][1], written)
    return written.replace("&amp;", "&")


def is_address(text: str) -> bool:
    return text[:8].lower().startswith(("http://", "https://"))


def is_feed(address: str) -> bool:
    words = address.lower().rstrip("/").rpartition("/")[2].split(".")
    return words[-1] == "xml" or not {"feed", "feeds", "rss", "atom"}.isdisjoint(words[-2:])


def split(address: str) -> tuple[str, str, str, str]:
    """The host (without `www.` or a default port), the path, the query and the fragment."""
    rest, _, fragment = address.partition("://")[2].rstrip(TRAILING).partition("#")
    rest, _, query = rest.partition("?")
    host, _, path = rest.partition("/")
    host = host.lower().removeprefix("www.").removesuffix(":443").removesuffix(":80")
    return host, path.rstrip("/"), query, fragment


def normal(address: str) -> str:
    """One spelling for an address. A site's front page names nothing, and gives ""."""
    address = public(address)
    host, path, query, fragment = split(address)
    query = "&".join(pair for pair in query.split("&") if pair and not _is_tracking(pair))
    fragment = "" if re.fullmatch(_MERE_PLACE, fragment) else fragment.rstrip("/")
    if not (path or query or _names_page(path, fragment)):
        return ""
    page = path + (query and f"?{query}") + (fragment and f"#{fragment}")
    return f"{address.partition(':')[0].lower()}://{host}/{_encoded(page)}"


def _is_tracking(pair: str) -> bool:
    return pair.startswith("utm_") or pair.partition("=")[0] in _TRACKING


def with_encoded(text: str, chars: str) -> str:
    """`text` with these characters percent-encoded. If `%` is one of them, it must come first."""
    for char in chars:
        text = text.replace(char, f"%{ord(char):02X}")
    return text


def decoded(text: str) -> str:
    """`text` with its percent-encoding undone."""
    if "%" not in text:
        return text
    from urllib.parse import unquote

    return unquote(text)


def without_place(url: str) -> str:
    """A normal form without its fragment, unless that names a page of its own."""
    page, _, fragment = url.partition("#")
    return url if fragment and _names_page(page, fragment) else page


def are_apart(url: str, other: str) -> bool:
    """Whether the normal forms of one page name two different places in it, such as two entries."""
    return "#" in url and "#" in other and url.partition("#")[2] != other.partition("#")[2]


def _names_page(path: str, fragment: str) -> bool:
    if not fragment:
        return False
    page = path.rpartition("/")[2].partition(".")[0].lower().replace("-", "").replace("_", "")
    return page in _LISTING_PAGES or bool(re.fullmatch(_NAMING_FRAGMENT, decoded(fragment)))


def _encoded(page: str) -> str:
    """Percent-encode exactly what must be encoded, as RFC 3986 and RFC 3987 compare addresses."""

    def again(run: re.Match[str]) -> str:
        from urllib.parse import quote, unquote

        text = unquote(run[0], errors="surrogateescape")
        return quote(text, safe="()'!*,;:@$", errors="surrogateescape")

    return re.sub(_ENCODED, again, unicodedata.normalize("NFC", page))


def public(address: str) -> str:
    """The address as anyone may see it. One that holds nothing private keeps its spelling."""
    if set("?#@;%").isdisjoint(address) and "__http" not in address:
        return address
    for _ in range(_WRAPPERS):
        address = _wrapped(address) or address
    scheme, slashes, rest = address.partition("://")
    rest, sign, fragment = rest.partition("#")
    place, _, query = rest.partition("?")
    place = re.sub(r"(?i)^[^/]*@|;jsessionid=[^/]*", "", place)
    if re.search(_PRIVATE_VALUE, place) and not re.search(r"@\d|\.[0-9]{4,}/", place):
        place = place.partition("/")[0] + "/"
    query = _without_private(query)
    if "=" in fragment and not (fragment := _without_private(fragment)):
        sign = ""
    return scheme + slashes + place + (query and f"?{query}") + sign + fragment


def _without_private(query: str) -> str:
    return "&".join(pair for pair in query.split("&") if not _is_private(pair))


def _is_private(pair: str) -> bool:
    key = pair.partition("=")[0].rpartition("?")[2]
    return bool(re.fullmatch(_PRIVATE_KEY, key) or re.search(_PRIVATE_VALUE, pair))


def _wrapped(address: str) -> str:
    """The address that a redirect leads to, if it says so itself."""
    if "http" not in address[4:]:
        return ""
    from urllib.parse import unquote

    if defended := re.search(r"/v3/__(https?:)/+(.+?)__;", address):
        return f"{defended[1]}//{defended[2]}"
    if defended := re.search(r"[?&]u=(https?-3A__[^&]+)", address):
        return unquote(defended[1].replace("-", "%").replace("_", "/"))
    if in_path := re.search(r"(?i)/(https?(?::|%3A)%2F%2F[^/?]+)", address):
        return unquote(in_path[1])
    for pair in address.partition("?")[2].split("&"):
        key, _, value = pair.partition("=")
        if re.fullmatch(_TARGET_KEY, key) and is_address(target := unquote(value)):
            return target.replace(" ", "%20")
    return ""
