"""A saved mail, and arXiv's daily mail, whose papers stand between lines of two backslashes."""

from __future__ import annotations

import email
import email.policy
import re
from email.message import EmailMessage
from textwrap import dedent

from e1tui import limits
from e1tui.kb import front_matter
from e1tui.kb.notes import formats
from e1tui.kb.notes.formats import NotDecoded, exports, pages
from e1tui.kb.notes.formats.markdown import header_of
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.node import Decoded, Node, Role
from e1tui.messages import tr
from e1tui.text import authors, ids
from e1tui.text.tex import tex_to_text
from e1tui.text.withdrawals import withdrawal

# Mail programs declare a narrower charset than they use.
_WIDER = {"us-ascii": "utf-8", "iso-8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030"}
_PAPER = r"(?m)^ *arXiv:\S+ *(?:\(\*.*)?$(?=[^\\]{0,400}^ *Title:)"
# A paper's last line, `\\ ( link, size)`, is missing only where the mail was cut.
_HEAD_AND_ABSTRACT = re.compile(r"(?ms)(.*?)(?:^\\\\ *$(.*?))?(?:^ *(?:\\\\ ?\(|-{20})|\Z)")
_FIELD = re.compile(r"(?m)^([A-Z][\w-]{1,14})(?: \(.*\))?: ?(.*(?:\n(?![A-Z][\w-]{1,14}: ).*)*)")
# A line of format=flowed (RFC 3676) that ends in a blank goes on in the next of its quote depth.
_FLOWED = re.compile(r"(?m)^(>*+) ?(?!-- $)(?:.* \n\1(?!>|-- $) ?)*.*")


def unwrap(text: str) -> str:
    """The mail's text, with the day on which it was sent as front matter."""
    # A relay may pad lines. The parser would then miss a soft line break or an encoding's name.
    text = re.sub(r"(?im)(=|^content-transfer-encoding: *\S+)[ \t]+$", r"\1", text)
    try:
        message = email.message_from_bytes(text.encode(), policy=email.policy.default)
        plain, page = _text_of(message, "text/plain"), _text_of(message, "text/html")
        sent = getattr(message["date"], "datetime", None)
    except RecursionError as error:
        raise limits.TooDeep from error
    except (ValueError, LookupError, AttributeError, TypeError) as error:
        raise NotDecoded(tr("it is not a valid mail")) from error
    if not (plain or page):
        raise NotDecoded(tr("the mail has no text; save its attachments as notes of their own"))
    # A newsletter's plain part has lost its headings, but arXiv's listing is plain by nature.
    if page and not formats.by_opening(plain):
        plain = pages.unwrap(page)
    return f"---\ndate: {sent:%Y-%m-%d %H:%M}\n---\n{plain}" if sent else plain


def _text_of(message: EmailMessage, kind: str) -> str:
    """The text of that kind, also of a mail that is forwarded as an attachment."""
    texts = []
    for part in message.walk():
        if part.get_content_type() != kind:
            continue
        charset = part.get_content_charset("us-ascii")
        is_decoded = not str(part.get_payload()).isascii()  # 8-bit text was, with the whole file
        part.set_param("charset", "utf-8" if is_decoded else _WIDER.get(charset, charset))
        text = part.get_content().replace("\r\n", "\n")
        if str(part.get_param("format")).lower() == "flowed":
            text = _unflowed(text, "" if str(part.get_param("delsp")).lower() == "yes" else " ")
        texts.append(text)
    return "\n".join(texts)


def _unflowed(text: str, between: str) -> str:
    """The text with its soft line breaks undone, and without the blanks that guard its lines."""
    return _FLOWED.sub(lambda run: re.sub(" \n>* ?", between, run[0].removeprefix(" ")), text)


def decode_listing(text: str, labels: Labels) -> Decoded:
    text = re.sub(r"(?m)^>[> ]?", "", text.replace("\xa0", " "))  # as quoted in a reply
    papers = (_record(dedent(paper), line) for paper, line, _ in exports.pieces(text, _PAPER))
    return Decoded(tuple(papers), header_of(front_matter.read(text), labels))


def _record(text: str, line: int) -> Node:
    head, abstract = _HEAD_AND_ABSTRACT.findall(text)[0]
    values = {name: " ".join(value.split()) for name, value in _FIELD.findall(head)}
    is_replacement = "replaced with revised version" in head.partition("Title:")[0]
    fields: exports.Fields = [
        (Role.ID, ids.parse(head.split()[0]) or ""),
        (Role.PUBLISHED, values.get("Date", "")),
        (Role.VENUE, values.get("Journal-ref", "")),
        (Role.ID, values.get("DOI", "")),
        (Role.AUTHORS, ", ".join(authors.names(tex_to_text(values.get("Authors", ""))))),
        *arxiv_fields(abstract, values.get("Comments", ""), is_replacement),
    ]
    end = line + (head + abstract).count("\n")
    return exports.record(tex_to_text(values.get("Title", "")), fields, line, end)


def arxiv_fields(abstract: str, comment: str, is_replacement: bool) -> exports.Fields:
    """What arXiv's mail and its feeds both say of a paper."""
    abstract = " ".join(abstract.split())
    return [
        (Role.SUMMARY, abstract),
        ("comment", comment),
        (Role.REPLACEMENT, "new version" if is_replacement else ""),
        (Role.WITHDRAWAL, withdrawal(comment, abstract)),
    ]
