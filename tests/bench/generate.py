"""A seeded knowledge base of the usual size, or of a multiple of it.

    python -m tests.bench.generate FOLDER [--scale 10] [--seed 1]

At scale 1 it has 1,400 cards, 6,000 notes of 5-40 KB at 70 a day, and five living docs of 0.1
to 2 MB. A larger scale lengthens the history; the docs and a day's notes stay as large.
"""

import argparse
import datetime as dt
import json
import random
from dataclasses import dataclass
from pathlib import Path

LAST_DAY = dt.date(2026, 9, 16)
NOTES, CARDS, NOTES_A_DAY, PAPERS_A_DAY = 6000, 1400, 70, 100
DOCS = {
    "inference": 100_000,
    "agents": 500_000,
    "training": 2_000_000,
    "search": 300_000,
    "safety": 300_000,
}
AUTHORS = ("flyp", "jay", "spark", "stephen", "tom")

_SUBJECTS = {
    "KV Cache": "cache eviction paging offloading prefix reuse memory",
    "推理引擎": "engine kernel runtime compiler graph fusion serving",
    "调度": "scheduling batching preemption latency routing fairness",
    "投机解码": "speculative decoding drafter verification tree acceptance",
    "量化": "quantization low-bit calibration outlier rounding precision",
    "长上下文": "long-context sparse attention retrieval window recurrence",
    "工具调用": "agent tool planning sandbox trajectory reflection",
    "评测": "benchmark evaluation contamination judge leaderboard robustness",
    "并行训练": "pipeline parallel sharding optimizer checkpoint gradient",
    "数据配比": "data mixture curriculum deduplication synthetic filtering",
}
_SYLLABLES = "ar bel cor dex el fan gal hy ion jet kor lum mar nex or pra qua ris sol tor vex zen"
_OPENERS = "作者提出 实验表明 该方法 相比基线 在生产环境中 消融显示 值得注意的是 后续工作"
_CLAIMS = "显存占用下降 吞吐提升 首字延迟缩短 准确率变化 带宽需求减少 训练成本降低 命中率达到"
_ENDINGS = "代码尚未公开 仍需独立复现 对短请求收益有限 与现有框架兼容 只在单机上验证 细节见原文附录"


@dataclass(frozen=True)
class Paper:
    id: str
    name: str
    title: str
    subject: str
    day: dt.date


class Writer:
    """Makes the texts, all from one stream of random numbers."""

    def __init__(self, seed, days):
        self.random = random.Random(seed)
        self.days = [LAST_DAY - dt.timedelta(back) for back in reversed(range(days))]
        self.papers = [self._paper(day, n) for day in self.days for n in range(PAPERS_A_DAY)]
        self.sentences = {name: [self._sentence(name) for _ in range(400)] for name in _SUBJECTS}

    def _paper(self, day, count):
        pick = self.random
        number = (day.day - 1) * 900 + count * 9 + pick.randrange(9)
        name = "".join(part.title() for part in pick.sample(_SYLLABLES.split(), 4))
        subject = pick.choice(list(_SUBJECTS))
        words = [word.title() for word in pick.sample(_SUBJECTS[subject].split(), 4)]
        title = "{}: {} {} for {} {}".format(name, *words)
        return Paper(f"{day:%y%m}.{number:05}", name, title, subject, day)

    def _sentence(self, subject):
        pick = self.random.choice
        terms = " ".join(self.random.sample(_SUBJECTS[subject].split(), 3))
        return (
            f"{pick(_OPENERS.split())}，通过 {terms} 改进{subject}，{pick(_CLAIMS.split())} "
            f"{self.random.randrange(5, 95)}%，{pick(_ENDINGS.split())}。"
        )

    def prose(self, paper, sentences):
        return "".join(self.random.choices(self.sentences[paper.subject], k=sentences))

    def known_on(self, day_number, days_back):
        """A paper of that day or of the days before it."""
        end = (day_number + 1) * PAPERS_A_DAY
        return self.papers[self.random.randrange(max(0, end - days_back * PAPERS_A_DAY), end)]

    def item(self, shape, number, day_number):
        paper = self.known_on(day_number, 1 if self.random.random() < 0.97 else 60)
        link = f"https://arxiv.org/abs/{paper.id}"
        if int(paper.id[-2:]) < 15:
            link = f"https://blog.example.org/{paper.day:%Y/%m}/{paper.name.lower()}"
        if shape == "table":
            return f"| {number} | [{paper.title}]({link}) | {self.prose(paper, 14)} |\n"
        start = f"## {number}. {paper.title}" if shape == "headings" else f"**{paper.title}**"
        cited = self.known_on(day_number, 400)
        return (
            f"{start}\n\n- 来源：{link}\n- 要点：{self.prose(paper, 5)}\n"
            f"- 可信度：{'⭐' * self.random.randint(2, 5)}\n\n{self.prose(paper, 8)}\n\n"
            f"{self.prose(paper, 6)}可对照 {cited.name}（arXiv:{cited.id}）。\n\n"
        )

    def note(self, author, day_number):
        shape = self.random.choice(("headings", "headings", "paragraphs", "table"))
        parts = [f"# {author} 的文献简报 · {self.days[day_number]}\n\n检索范围：arXiv、博客\n\n"]
        if shape == "table":
            parts.append("| # | 论文 | 摘要 |\n|---|---|---|\n")
        room = self.random.randint(5_000, 37_000)
        while room > 0:
            parts.append(self.item(shape, len(parts) - (shape == "table"), day_number))
            room -= len(parts[-1].encode())
        return "".join(parts)

    def card(self, paper):
        fields = {
            "标题": json.dumps(paper.title),
            "主分类": self.random.choice(list(DOCS)),
            "形态": "method",
            "来源": f"https://arxiv.org/abs/{paper.id}",
            "入库": f"{paper.day} {self.random.randrange(24):02}:30",
            "TLDR": self.prose(paper, 2),
        }
        if self.random.random() < 0.5:
            return "---\n" + "".join(f"{k}: {v}\n" for k, v in fields.items()) + "---\n"
        fields["标题"] = paper.title
        return f"# {paper.title}\n\n" + "".join(f"- {k}：{v}\n" for k, v in fields.items())

    def doc(self, topic, size):
        """A living doc: 300 or more ids, more entries without one, and some very long lines."""
        sections = [(subject, part) for part in range(1 + size // 300_000) for subject in _SUBJECTS]
        text = [f"# {topic} 活文档\n\nv3.34 · {LAST_DAY} 05:00 升档\n\n## §1 脉络\n"]
        recent = self.papers[-85 * PAPERS_A_DAY :]
        papers = self.random.sample(recent, min(len(recent), max(300, size // 1000)))
        for number, (subject, part) in enumerate(sections, 1):
            own = [p for p in papers if p.subject == subject][part :: len(sections) // 10]
            text.append(f"\n### §1.({number}) {subject} {part + 1}\n\n")
            chain, bullets = own[: len(own) // 4], own[len(own) // 4 :]
            text.append(" + ".join(f"{p.name}（{self.prose(p, 1)}）" for p in chain) + "\n\n")
            sentences = max(1, round(size / len(papers) / 108))
            for paper in bullets:
                mark = "（预备级）" if self.random.random() < 0.1 else ""
                said = self.prose(paper, sentences)
                text.append(f"- **{paper.title}**（arXiv:{paper.id}）{mark}：{said}\n")
        text.append("\n## §4 开放问题\n\n")
        for number, paper in enumerate(self.random.sample(recent, 20), 1):
            text.append(f"- O{number} {paper.name}（arXiv:{paper.id}）的结论能否复现？\n")
        return "".join(text)


def generate(root: Path, scale: float = 1, seed: int = 1) -> list[Paper]:
    """Write the knowledge base, and give its papers, oldest first."""

    def write(path, text):
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, encoding="utf-8")

    notes, cards = round(NOTES * scale), round(CARDS * scale)
    writer = Writer(seed, -(-notes // NOTES_A_DAY))
    for back in range(notes):
        day_number, count = len(writer.days) - 1 - back // NOTES_A_DAY, back % NOTES_A_DAY
        author, minutes = AUTHORS[count % len(AUTHORS)], 300 + count * 15
        name = f"{writer.days[day_number]}T{minutes // 60:02}{minutes % 60:02}-digest-{count}.md"
        write(f"inbox/{author}/{name}", writer.note(author, day_number))
    carded = sorted(writer.random.sample(writer.papers, cards), key=lambda paper: paper.id)
    for number, paper in enumerate(carded, 1):
        write(f"organized/paper_cards/{number}-{paper.id.replace('.', '-')}.md", writer.card(paper))
    for topic, size in DOCS.items():
        write(f"organized/knowledge/{topic}.md", writer.doc(topic, round(size * min(1, scale))))
    to_read = "".join(f"- {paper.title}（arXiv:{paper.id}）\n" for paper in carded[-10:])
    write("work-queue.md", f"# 工作队列\n\n- 卡片总数：{cards}\n\n## 待精读\n\n{to_read}")
    return writer.papers


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    generate(options.folder, options.scale, options.seed)
