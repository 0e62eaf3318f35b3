"""Evenings of random actions on a copy of sample_kb."""

import datetime as dt
from contextlib import suppress

from e1tui.errors import Failure
from e1tui.kb.layout import KnowledgeBase
from e1tui.store.shape import Place
from e1tui.triage.evening import Evening

DAY = dt.date(2026, 9, 16)
ORDINARY = ("Kestrel", "缓存", "Slack Scheduling", "实测数字", "licence", "吞吐存疑", "Moss", "GPU")
# Each reads like something that the brief itself might say, yet none is a fault.
MISLEADING = (
    *("3 件", "9 条主增量", "4 件矛盾", "7 increments", "2 flags", "5 arXiv ids", "增量 ②"),
    *(
        "increment ⑨",
        "待核实 ⑧",
        "§2",
        "§1.(77)",
        "P0",
        "（P2）",
        "⭐⭐⭐⭐⭐",
        "①",
        "沿用",
        "closed",
    ),
    *(
        "(",
        "）",
        " + ",
        "; ",
        "：",
        "|",
        "。",
        "=",
        "…",
        "邻接",
        "已锚入",
        "NET-new",
        "昨夜",
        "窗口 3h",
    ),
    *("来源：", "主分类 agent", "E1 brief", "v9.9", "a.md", "<!-- e1tui: off -->", "**", "# "),
)
_VERDICTS = ("accept", "accept", "accept", "adjacent", "mention", "skip", None)


def open_evening(root, topic="inference", language="auto", day=DAY):
    kb = KnowledgeBase.open(str(root))
    settings = kb.settings.model_copy(update={"language": language})
    return Evening(KnowledgeBase(kb.location, settings), topic, day, curator="tom")


def play(evening, random, steps, pieces):
    """Take `steps` actions, typing phrases made of `pieces`. Some are refused, as in life."""

    def typed():
        return " ".join([random.choice(ORDINARY), *random.sample(pieces, random.randint(1, 3))])

    def anyone():
        return random.choice(evening.rows).key

    def chosen():
        return random.choice([*evening.state.increments] or [anyone()])

    def section():
        return random.choice(evening.doc.targets)

    def flag_fields():
        deadline = random.choice([None, DAY + dt.timedelta(days=random.randint(-3, 9))])
        fields = {"priority": random.choice(["P0", "P1", "P2"]), "block": random.random() < 0.3}
        return fields | {"deadline": deadline, "action": random.choice(["", typed()])}

    def flag_a_hint():
        row = random.choice([row for row in evening.rows if evening.hints_of(row)] or evening.rows)
        for hint in evening.hints_of(row):
            evening.flag_hint(row.key, hint)

    def merge_twins():
        twins = [(row.key, twin.key) for row in evening.rows if (twin := evening.duplicate_of(row))]
        evening.bundle(twins[0] if twins else [], "merge")

    actions = [
        *[lambda: evening.decide([anyone()], random.choice(_VERDICTS))] * 6,
        lambda: evening.decide([anyone(), anyone()], "accept", section(), random.random() < 0.3),
        lambda: evening.decide([evening.add(typed()).key], random.choice(_VERDICTS)),
        lambda: evening.shape(chosen(), title=typed()),
        lambda: evening.shape(chosen(), points=(typed(), random.choice(pieces)), reason=typed()),
        lambda: evening.shape(chosen(), relation=typed(), kind="method", importance=2),
        lambda: evening.shape(chosen(), also=(Place.of(section(), random.random() < 0.5),)),
        lambda: evening.move(chosen(), 1),
        lambda: evening.bundle([chosen(), anyone()]),
        merge_twins,
        lambda: evening.split(chosen()),
        lambda: evening.flag(random.choice([None, chosen(), anyone()]), typed(), **flag_fields()),
        lambda: evening.close_flag(f"F{random.randint(1, 4)}", typed()),
        flag_a_hint,
        evening.undo,
        evening.redo,
    ]
    for _ in range(steps):
        with suppress(Failure):
            random.choice(actions)()
