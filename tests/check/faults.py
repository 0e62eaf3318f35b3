"""Faults to plant in a brief, each under the name of the rule that it is meant for.

The places are found by searching the text, not by asking the checker what it can read. A function
gives every place where its fault can stand, as the lines to replace. Line numbers never move.
"""

import re
from collections import Counter

ID = r"(?<![0-9.])[12][0-9][01][0-9]\.[0-9]{5}"
SECTION = r"§[0-9](?:\.\([0-9]+\)|\.[0-9]+)?"
CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
_INCREMENT = rf"(?:#+ )?(?:增量|Increment) [{CIRCLED}]"
_FLAG = rf"(?:#+ )?(?:待核实|矛盾|To verify|Contradiction) [{CIRCLED}]"
_OF_ANOTHER_BRIEF = r"(?i)e1prep|昨夜|上一|previous"


def _hits(lines, pattern, where=""):
    for at, line in enumerate(lines):
        if re.search(where, line):
            yield from ((at, match) for match in re.finditer(pattern, line))


def _put(at, match, text, group=0):
    return {at: match.string[: match.start(group)] + text + match.string[match.end(group) :]}


def _entries(lines, opening):
    """The range of lines of each increment, or each flag."""
    stop = rf"{_INCREMENT}|{_FLAG}|## |[一二三四五六七]、"
    for start in (at for at, line in enumerate(lines) if re.match(opening, line)):
        end = next(at for at in range(start + 1, len(lines)) if re.match(stop, lines[at]))
        yield range(start, end)


def _body_end(lines):
    return max(entry.stop for entry in _entries(lines, f"{_INCREMENT}|{_FLAG}"))


def _other(number, random):
    return str(random.choice([n for n in range(max(1, number - 2), number + 3) if n != number]))


def count(lines, random):
    """Change a count of increments, flags or listed ids; delete an increment or a flag."""
    totals = (
        r"([0-9]+) ?[条件] ?(?:主增量|矛盾|待核实|(?:涉及|可引用)? ?arXiv 号)|[(（：]([0-9]+) 条"
    )
    english = r"([0-9]+) (?:increments?|flags?|open flags?|arXiv ids?|to verify)"
    r"| \(([0-9]+)\)(?:$|\W*:)|(?:flags|ids): ([0-9]+)"
    listed = (
        rf"([0-9]+) 件[^(（=+；件]{{0,24}}(?:[(（]|= )(?:arXiv:)?(?:{ID}|[0-9]{{4}} )|= ([0-9]+) 件"
    )
    for at, match in _hits(lines, f"{totals}|{english}|{listed}"):
        group = match.lastindex
        is_a_notes = re.match(r"\W*20[0-9-]{8}", lines[at]) and group < 6
        if not is_a_notes and not re.search(_OF_ANOTHER_BRIEF, lines[at]):
            yield _put(at, match, _other(int(match[group]), random), group)
    for entry in _entries(lines, f"{_INCREMENT}|{_FLAG}"):
        yield dict.fromkeys(entry, "")


def numbering(lines, random):
    """Give an increment or a flag another number."""
    for at, match in _hits(lines, rf"^(?:{_INCREMENT}|{_FLAG})"):
        yield _put(at, match, match[0][:-1] + random.choice(CIRCLED[:9].replace(match[0][-1], "")))


def duration(lines, random):
    """Change the window's length, or the hour of one of its ends."""
    for at, match in _hits(lines, r"([0-9]+)h ?[0-9]+m"):
        if not re.search(_OF_ANOTHER_BRIEF, lines[at][: match.start()]):
            yield _put(at, match, _other(int(match[1]), random), 1)
    ends = (
        r"(?:cutoff|窗口期\W+|Window\W+)[ 0-9-]* ([0-9]{2}):|→[ 0-9-]* ([0-9]{2}):[0-9]{2} CST\W约"
    )
    signed = r"^\w+ · [0-9-]+ ([0-9]{2}):[0-9]{2}.* · E1"
    if any(re.search(r"[0-9]h ?[0-9]+m", line) for line in lines):
        for at, match in _hits(lines, f"{ends}|{signed}"):
            hour = (int(match[match.lastindex]) + random.choice([-2, -1, 1])) % 24
            yield _put(at, match, f"{hour:02}", match.lastindex)


def dates(lines, random):
    """Write a day that no month has; let something expire before its date; turn a span round."""
    for at, match in _hits(lines, r"(?<=[ (（])20[0-9]{2}-[0-9]{2}-([0-9]{2})(?=[ )）])"):
        yield _put(at, match, str(random.randint(32, 39)), 1)
    for at, match in _hits(lines, r"(?<=[(（] |· )(20[0-9]{2})-[01][0-9](?= ·|[)）])"):
        yield _put(at, match, f"{match[0]} · 有效期至 {int(match[1]) - 1}-12-31")
    for at, match in _hits(lines, r"(20[0-9-]{8}) → (20[0-9-]{8})"):
        if match[1] < match[2]:
            yield _put(at, match, f"{match[2]} → {match[1]}")


def id_form(lines, random):
    """Give an id a month that does not exist."""
    for at, match in _hits(lines, r"arXiv:[12][0-9]([01][0-9])\.[0-9]{5}"):
        yield _put(at, match, str(random.randint(13, 19)), 1)


def id_typo(lines, random):
    """Change a digit, or swap two, in one place of an id that also stands on another line."""
    seen = Counter(found for line in lines for found in set(re.findall(ID, line)))
    for at, match in _hits(lines, ID):
        digits, place = list(match[0]), random.randrange(5, 9)
        if random.random() < 0.3 and digits[place] != digits[place + 1]:
            digits[place : place + 2] = digits[place + 1], digits[place]
        else:
            digits[place] = random.choice("0123456789".replace(digits[place], ""))
        if seen[match[0]] > 1 and "".join(digits) not in seen:
            yield _put(at, match, "".join(digits))


def id_field(lines, random):
    """Change a paper's class, or its card's number, on one of several lines that give it."""
    classes = r"(?<= )(llm-infra|inference|agents?)(?= )"
    rows = [(at, match) for at, match in _hits(lines, classes, rf"^[\W0-9]*(?:arXiv:)?{ID}")]
    papers = Counter(re.search(ID, lines[at])[0] for at in {at for at, _ in rows})
    for at, match in rows:
        if papers[re.search(ID, lines[at])[0]] > 1:
            yield _put(at, match, random.choice(["multimodal", "database", "robotics"]), 1)
    cards = list(_hits(lines, rf"(?:paper_card |^\W*)([0-9]{{3,4}})\W+(?:arXiv:)?({ID})"))
    for at, match in cards:
        if sum(other[2] == match[2] for _, other in cards) > 1:
            yield _put(at, match, _other(int(match[1]), random), 1)


def id_list(lines, random):
    """Drop an id from the summary's list, or an increment's row from the table."""
    term = rf"arXiv:{ID}(?:v[0-9])? ?(?:[(（][^()（）]*[)）])? ?\+ "
    for at, match in _hits(lines, term, r"^\W*(?:涉及 arXiv 号|arXiv ids)\W.*\+.*\+"):
        if not any(at in entry for entry in _entries(lines, _INCREMENT)):
            yield _put(at, match, "")
    row = rf"^\W*(?:arXiv:)?{ID}.*(?:增量|[Ii]ncrement) [{CIRCLED}](?!邻接)"
    yield from ({at: ""} for at, _ in _hits(lines, row) if at > _body_end(lines))


def reference(lines, random):
    """Credit a paper to another increment or flag, or to one that is not there."""
    end = _body_end(lines)
    for at, match in _hits(lines, rf"(?:增量|矛盾|[Ii]ncrement) ([{CIRCLED}])(?!邻接| 间接)", ID):
        if at >= end:
            yield _put(at, match, random.choice(CIRCLED[:9].replace(match[1], "")), 1)


def handoff(lines, random):
    """Aim an increment at a new section; take a section, or a flag, out of every later list."""
    end = _body_end(lines)
    label = r"^\W*(?:建议归入|Suggested section)"
    for at, match in _hits(lines, rf"({SECTION})(?![^+]*(?:邻接|adjacent))", label):
        if not any(
            at in entry and re.search("邻接级|adjacent", lines[entry.start])
            for entry in _entries(lines, _INCREMENT)
        ):
            yield _put(at, match, f"§1.({random.randint(21, 29)})")
            later = {n: lines[n] for n in range(end, len(lines)) if match[1] in lines[n]}
            if later:
                yield {n: line.replace(match[1], "") for n, line in later.items()}
    # A flag becomes another that the later lists know nothing of.
    for entry in _entries(lines, _FLAG):
        title = random.choice(["Zephyr 显存占用存疑", "Quillon pricing terms"])
        opening = re.match(_FLAG, lines[entry.start])[0]
        later = {n: lines[n].replace(opening.lstrip("# "), "") for n in range(end, len(lines))}
        yield later | dict.fromkeys(entry, "") | {entry.start: f"{opening} {title}"}
    for at, match in _hits(lines, r"(?<=[:：;；])[^:：;；]+[(（]P[0-2][^)）]*[)）][;；]?"):
        if at >= end:
            yield _put(at, match, "")


def priority(lines, random):
    """Change a priority in the hand-off."""
    end = _body_end(lines)
    if any(re.search(r"[(（]P[0-2]", line) for line in lines[:end]):
        for at, match in _hits(lines, r"(?<=[(（ ])P([0-2])(?=[)） ,，])", "待核|[Vv]erify"):
            if at >= end:
                yield _put(at, match, random.choice("012".replace(match[1], "")), 1)


def rating_cap(lines, random):
    """State a cap below an increment's stars."""
    for entry in _entries(lines, _INCREMENT):
        stars = max(len(run) for at in entry for run in re.findall("⭐+|★+|$", lines[at]))
        at = next(at for at in entry if re.match(r"\W*(?:来源|Source)", lines[at]))
        if stars > 1 and not any(re.search("上限|cap", lines[at]) for at in entry):
            cap = random.choice(["评级上限 ", "rating cap "]) + "⭐" * (stars - 1)
            yield {at: f"{lines[at]} (snippet-only · {cap})"}


def doc_status(lines, random):
    """Call a NET-new paper anchored in the table."""
    for at, match in _hits(lines, r"NET-new(?!.*(?:实质锚入|promot))", rf"^\| (?:arXiv:)?{ID}"):
        yield _put(at, match, random.choice(["已锚入", "anchored"]))


def doc_section(lines, random):
    """Rename a target section everywhere, to one that the doc lacks."""
    for _, match in _hits(lines, SECTION, r"^\W*(?:建议归入|Suggested section)"):
        new = f"§1.({random.randint(21, 29)})"
        yield {at: line.replace(match[0], new) for at, line in enumerate(lines)}


def source_file(lines, random):
    """Misspell the name of a source."""
    for at, match in _hits(lines, r"20[0-9]{2}-[0-9]{2}-[0-9]{2}[\w-]*(\w)\.(?:md|json)\b"):
        yield _put(at, match, random.choice("0123456789".replace(match[1], "")), 1)


def card(lines, random):
    """Change a card's number, or its class, everywhere."""
    for _, match in _hits(
        lines, rf"^\| ([0-9]+) \| (?:arXiv:)?({ID}) .*\| (llm-infra|inference|agents?) "
    ):
        number = _other(int(match[1]), random)
        yield {at: re.sub(rf"\b{match[1]}\b", number, line) for at, line in enumerate(lines)}
        yield {
            at: line.replace(f"| {match[3]} |", "| robotics |")
            for at, line in enumerate(lines)
            if match[2] in line
        }


IN_THE_BRIEF = (
    *(count, numbering, duration, dates, id_form, id_typo, id_field, id_list),
    *(reference, handoff, priority, rating_cap),
)
AGAINST_THE_KB = (doc_status, doc_section, source_file, card)


def planted(text, fault, random):
    """Every copy of `text` with one such fault, and the numbers of the lines that were changed."""
    lines = text.split("\n")
    for changes in fault(lines, random):
        changed = sorted(at + 1 for at, line in changes.items() if line != lines[at])
        if changed:
            yield "\n".join(changes.get(at, line) for at, line in enumerate(lines)), changed
