"""Addresses without what belongs to their reader: logins, tokens, subscriber ids and wrappers.

A lookup imports this, so patterns are left to `re`'s cache to compile when first needed.
"""

from __future__ import annotations

import re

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


def public(address: str) -> str:
    """The address as anyone may see it. One that holds nothing private keeps its spelling."""
    if not re.search(r"[?#@;%]|__http", address):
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
        if re.fullmatch(_TARGET_KEY, key) and re.match(r"(?i)https?(?:://|%3A)", value):
            return unquote(value).replace(" ", "%20")
    return ""
