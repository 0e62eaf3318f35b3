"""arXiv's daily mail, whose papers stand between lines of two backslashes."""

from __future__ import annotations

import re
from textwrap import dedent

from e1tui.kb import front_matter
from e1tui.kb.notes.formats import exports
from e1tui.kb.notes.formats.latex import as_text
from e1tui.kb.notes.formats.markdown import header_of
from e1tui.kb.notes.labels import Labels
from e1tui.kb.notes.node import Decoded, Node, Role
from e1tui.text import ids

_FIELD = re.compile(r"(?m)^([A-Z][\w-]{1,14})(?: \(.*\))?: ?(.*(?:\n(?![A-Z][\w-]{1,14}: ).*)*)")
_ROLES = {"Date": Role.PUBLISHED, "Journal-ref": Role.VENUE, "DOI": Role.ID}


def decode(text: str, labels: Labels) -> Decoded:
    text = re.sub(r"(?m)^>[> ]?", "", text.replace("\xa0", " "))  # as quoted in a reply
    papers = exports.pieces(text, r"(?m)^ *arXiv:\S+ *(?:\(\*.*)?$(?=[^\\]{0,400}^ *Title:)")
    header = header_of(front_matter.read(text), labels)
    return Decoded(tuple(_record(dedent(paper), line) for paper, line, _ in papers), header)


def _record(text: str, line: int) -> Node:
    # Its last line, `\\ ( link, size)`, is missing only where the mail was cut.
    text = re.split(r"(?m)^ *(?:\\\\ ?\(|-{20})", text, maxsplit=1)[0]
    head, *abstract = re.split(r"(?m)^\\\\ *$", text, maxsplit=1)
    values = dict(_FIELD.findall(head))
    names = re.sub(r"\((?:[^()]|\([^()]*\))*\)", "", " ".join(values.get("Authors", "").split()))
    fields: exports.Fields = [
        (Role.ID, ids.parse(head.split()[0]) or ""),
        *((role, values.get(name, "")) for name, role in _ROLES.items()),
        (
            Role.AUTHORS,
            ", ".join(filter(None, map(str.strip, re.split(",| and ", as_text(names))))),
        ),
        (Role.SUMMARY, "".join(abstract)),
        (Role.OTHER, values.get("Comments", "")),
    ]
    return exports.record(values.get("Title", ""), fields, line, line + text.count("\n"))
