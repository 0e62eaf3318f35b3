"""Whether what someone calls a paper can be the paper of a given title."""

import re
from functools import lru_cache

from e1tui.text import ids
from e1tui.text.strings import fold, name_key

_COINED = re.compile(r"\W*([A-Za-z][A-Za-z0-9-]*[a-z][A-Z][A-Za-z0-9]*|[A-Z][\w-]+(?=[:：]))")
_STOCK = {"effic", "from", "langu", "large", "learn", "model", "throu", "towar", "using", "with"}


def is_untitled(title: str) -> bool:
    """Whether a title is nothing but an id or a link."""
    found = ids.scan(title)
    rest = title[: ids.label_start(title, found[0][1])] + title[found[-1][2] :] if found else title
    return not name_key(rest)


@lru_cache(4096)
def contradicts(called: str, title: str, abstract: str) -> bool:
    """Whether `called` names another paper. A translation or a few words prove nothing."""
    words, own = _stems(called), _stems(title)
    in_title = len(words & own) / len(words) if words else 0
    if (name := _COINED.match(called)) and name[1].isascii() and name[1].lower() != "arxiv":
        is_renamed = len(words) > 3 and in_title >= 0.7
        if name_key(name[1]) in name_key(title + abstract) or is_renamed:
            return False
        if re.search("[a-z][A-Z]", name[1]):
            return True
    is_english = all(char.isascii() or not char.isalpha() for char in called)
    is_paraphrase = 4 * len(words & (own | _stems(abstract))) >= 3 * len(words)
    return is_english and len(words) > 2 and in_title < 0.5 and not is_paraphrase


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall("[a-z]{4,}", fold(text))} - _STOCK - {"arxiv"}
