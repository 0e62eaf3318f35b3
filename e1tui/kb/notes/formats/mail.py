"""A saved mail: its text, with the day on which it was sent as front matter."""

from __future__ import annotations

import email
import email.policy
import re
from email.message import EmailMessage

from e1tui import limits
from e1tui.kb import files
from e1tui.kb.notes import formats
from e1tui.kb.notes.formats import NotDecoded
from e1tui.messages import tr


def unwrap(text: str) -> str:
    text = re.sub(r"=[ \t]+\n", "=\n", text)  # a relay may pad a soft line break
    try:
        message = email.message_from_bytes(text.encode(), policy=email.policy.default)
        plain, page = (_part(message, kind) for kind in ("plain", "html"))
        sent = getattr(message["date"], "datetime", None)
    except RecursionError as error:
        raise limits.TooDeep from error
    except (ValueError, IndexError, AttributeError, TypeError) as error:
        raise NotDecoded(tr("it is not a valid mail")) from error
    if not (plain or page):
        raise NotDecoded(tr("the mail has no text; save its attachments as notes of their own"))
    # A newsletter's plain part has lost its headings, but arXiv's listing is plain by nature.
    if page and not formats.by_opening(plain):
        from e1tui.kb.notes.formats import pages

        plain = pages.unwrap(page)
    return f"---\ndate: {sent:%Y-%m-%d %H:%M}\n---\n{plain}" if sent else plain


def _part(message: EmailMessage, kind: str) -> str:
    """The text of that kind, also of a mail that is forwarded as an attachment."""
    texts = []
    for part in message.walk():
        data = part.get_payload(decode=True) if part.get_content_type() == f"text/{kind}" else None
        if isinstance(data, bytes):
            texts.append(files.decode(data, "mail", part.get_content_charset())[0])
    return "\n".join(texts).replace("\r\n", "\n")
