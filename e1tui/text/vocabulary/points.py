"""The words by which a part of a write-up is known: a finding, a doubt, or no point at all."""

from e1tui.text.vocabulary.listing import listed

WORDS: dict[str, tuple[str, ...]] = {
    # A heading or a label with one of these words stands over that kind of text.
    "finding_parts": listed(
        "结果, 发现, 贡献, 要点, 数据, 数字, 亮点, 实测, 观点, 主张, 效果, 收获, 干货, 核心结论",
        "主要结论, 关键结论, 实验, 收益, 性能",
        "result, results, finding, findings, contribution, contributions, numbers, figures",
        "takeaway, takeaways, highlights, claims, key points, what it shows, what is new",
        "experiments, evaluation, benchmarks, performance",
    ),
    "comment_parts": listed(
        "评价, 点评, 分析, 意义, 启示, 启发, 价值, 看法, 判断, 总结, 小结",
        "why it matters, impact, my take, analysis, discussion, strengths, conclusion",
    ),
    "background_parts": listed(
        "背景, 动机, 问题, 引言, 相关, 设置, 设计, 数据集, 对比对象, 前情, 解决什么",
        "background, motivation, problem, introduction, related, see also, setup, context",
        "baseline, baselines, dataset, datasets",
    ),
    "housekeeping_parts": listed(
        "实例, 精读人, 阅读人, 记录人, 进度, 用时, 时长, 阅读模式, 机构, 单位, 标签, 关键词, 理由",
        "原因, 为什么选, 为何选, 入库, 去向, 归档, 归入, 行动, 动作, 计划, 待办, 后续, 下一步",
        "为什么读, 为何读, why read, why I read",
        "reader, progress, reading status, time spent, affiliation, affiliations, institution",
        "venue, comment, comments, categories, subjects, tags, keywords, reason, why, filter",
        "todo, to do, next, follow up, action, why I picked",
    ),
    "doubt_parts": listed(
        "待补查, 待核实, 待验证, 待确认, 待核, 待查, 待补, 需核实, 未核实, 存疑, 疑点, 疑问, 质疑",
        "局限, 不足, 缺陷, 缺点, 短板, 风险, 矛盾, 主要问题, 存在的问题, 遗留问题, 保留意见, 警示",
        "注意事项, 未解, 槽点, 隐患",
        "limitation, limitations, to verify, to check, to confirm, needs checking, unverified",
        "caveat, caveats, concern, concerns, doubt, doubts, weakness, weaknesses, risk, risks",
        "open question, open questions, warning, caution, red flags, cons, contradictions",
        "criticism, criticisms, objections, reservations, shortcomings, known issues",
    ),
    # A line with one of these raises a doubt wherever it stands.
    "doubting": listed(
        "⚠, 待补查, 待核, 待验证, 待确认, 待查, 需核实, 未核实, 未经核实, 未经验证, 存疑",
        "to verify, to be verified, unverified, not verified, needs checking, unconfirmed",
        "🤔, ❓, 有待, 恐怕, 不好说, 厂商口径, 官方口径, 只测了, 只跑了, 仅测试, 仅测了",
        "坑：, 遗憾：",
        "pinch of salt, grain of salt, I doubt, I suspect, not convinced, hard to say",
        "only tested, tested only, only evaluated, evaluated only, self reported",
        "[!warning], [!caution], [!question]",
    ),
    # So does a clause in which one of `lacking` stands just before one of `showing`: 没有评测.
    "lacking": listed(
        "没有, 没, 未, 尚未, 无法, 没法, 难以, 缺少, 缺乏, 不能",
        "not, never, no, cannot, n't, haven't, hasn't, didn't, doesn't, don't, isn't, aren't",
    ),
    "showing": listed(
        "报告, 评测, 评估, 测试, 测, 验证, 核实, 确认, 披露, 公开, 公布, 开源, 放出, 给出, 提及",
        "说明, 交代, 对比, 消融, 复现, 审计, 同行评审, 误差条",
        "report, reported, evaluate, evaluated, test, tested, measured, verify, verified, checked",
        "disclose, disclosed, released, published, public, compared, ablation, ablations",
        "reproduce, reproduced, audited, peer reviewed, error bars",
    ),
    # And so does a question with one of these.
    "asking": listed("是否, 能否, 有没有, 是不是, 会不会, 能不能"),
    # A clause that opens with one of these tells of the gap that the work fills, and is no doubt.
    "earlier_work": listed(
        "现有, 已有, 以往, 此前, 之前, 过去, 传统, 前人",
        "existing, prior, previous, previously, earlier, until now",
    ),
    # A heading with one of these anywhere in it stands over doubts.
    "doubting_headings": listed(
        "再确认, 要确认, 需确认, 要核, 要查, 要验证, 不确定, 没想通, 不太信, 不放心, 拿不准, 可疑",
        "没说清, 没回答, 没交代, 还缺, 缺什么, 担心, 顾虑",
        "don't trust, not sure, unsure, unclear, not convinced, skeptical, sceptical, worries",
        "double check, is missing, 's missing, unanswered, grain of salt, threats to validity",
    ),
    # A to-do that opens with one of these is a doubt; any other is only a to-do.
    "verifying": listed(
        "核验, 核实, 核对, 验证, 确认, 查, 补查",
        "verify, check, confirm, double check",
    ),
    # How a clause about the reading, and not about the work, begins.
    "to_dos": listed(
        "建议入库, 建议归入, 建议精读, 值得精读, 待读, 已读, 未读, 还没读, 没读完, 只读了, 读到",
        "⚠, 明天, 已见于, [ ], [x]",
        "todo, to do, to read, I read, I have read, I skimmed, skimmed, read so far, not read yet",
        "[!warning], [!caution], [!question], [!todo]",
    ),
    # A sentence with one of these and no figure is about its writer, the note or the living doc.
    "chatter": listed(
        "我觉得, 我感觉, 我还, 我打算, 我会, 不展开, 不赘述, 读完, 读于, 我下周",
        "没看, 先记, 活文档, 见图, 见表",
        "见论文, 见原文, 见附录, 详见",
        "I think, I like, I will, I'll, FYI, see figure, see fig, see table, see appendix",
    ),
    # The fields of a doubt, and the words that begin an action inside its line.
    "advising": listed(
        "建议动作, 建议, 动作, 行动, 处理, 下一步, 怎么查, 核实方式, 核实方法",
        "suggested action, action, next step, next, todo, how to check",
    ),
    "priority_labels": listed("优先级, 紧急度, 级别, priority, severity"),
}

# In an abstract: the sentence that says what the work is, and those that say what came of it.
PROPOSING = listed(
    "我们提出, 我们介绍, 我们引入, 我们推出, 提出了, 提出一种, 本文, 本研究",
    "we propose, we present, we introduce, we develop, we release, this paper, this work",
)
SHOWING = listed(
    "表明, 结果显示, 我们发现, 优于, 超越",
    "we show, we find, we prove, results show, experiments, outperforms, outperform, achieves",
)
