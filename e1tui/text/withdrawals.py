"""A withdrawal on arXiv. Its records have no field for one, and give the reason as a comment."""

import re

_IN_COMMENT = r"(?i)\bwithdr[ae]w"
# Other abstracts may be about withdrawals, so only a notice in the place of one counts.
_AS_ABSTRACT = r"(?i)\W*(?:th(?:is|e) )?\w+ (?:has been|is|was) withdrawn\b"


def withdrawal(comment: str, abstract: str) -> str:
    """The words in which a paper's record speaks of a withdrawal; "" if it does not."""
    if re.search(_IN_COMMENT, comment):
        return comment
    return abstract if re.match(_AS_ABSTRACT, abstract) else ""
