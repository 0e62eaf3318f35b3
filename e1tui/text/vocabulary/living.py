"""The words of living docs."""

from e1tui.text.vocabulary.listing import listed

WORDS: dict[str, tuple[str, ...]] = {
    # Markers
    "provisional_markers": listed("预备级, 预备, 预候选, 預備級, 預備, provisional, provisionally"),
    "adjacent_markers": listed("邻接级, 邻接, 鄰接級, 鄰接, adjacent"),
    "anchored_markers": listed("已锚入, 已錨入, 已锚定, anchored"),
    "promoted_markers": listed("实质锚入, 正式锚入, 已转正, 闭合预备级, 预备级已闭合, promoted"),
    "negated_markers": listed(
        "未锚入, 未錨入, 未锚定, 不锚入, 不予锚入, 没有锚入, 待锚入, 未收录, 不收录, 未纳入, "
        "仅提及, not anchored, not yet anchored, never anchored, unanchored, not included, "
        "mentioned only"
    ),
    "marker_denials": listed(
        "非, 不是, 不再是, 不再, 未, 待, not, not yet, not been, no longer, non"
    ),
    "marker_pasts": listed("原为, 曾为, 曾是, 此前为, 由, 从, formerly, previously, was, from"),
    "marker_followers": listed(
        "entry, entries, candidate, candidates, until, pending, since, as of, and, but, only, "
        "for now, yet, here, 候选, 条目, 锚入, 收录, 保留, 沿用, 待, 新增, 观察"
    ),
    # What may stand between a marker and the name that it is said of: "Foo is still provisional".
    "marker_leads": listed(
        "is, are, be, been, has, now, still, remains, remain, stays, kept, marked, listed, as, "
        "only, currently, it, this, entry, paper, work, status, and, but, also, to, "
        "为, 是, 属, 仍, 暂, 尚, 已, 仅, 列, 列入, 标, 标记, 作, 降, 目前, 当前, 状态, 主题, 本条"
    ),
    # Who a sentence speaks of when its marker is not the entry's: "Its successor is not anchored".
    "marker_others": listed(
        "后续, 续作, 前作, 前身, 变体, 其余, 其他, 相关, successor, successors, predecessor, "
        "follow-up, follow-ups, variant, variants, others, rest, baseline, baselines"
    ),
    "marker_sweeps": listed("均, 全部, 皆, 都, 以上, all, both"),
    "non_markers": listed(
        "预备知识, 预备役, 预备队, 预备阶段, 预备工作, 邻接矩阵, 邻接表, 邻接图, 邻接节点, 邻接关系"
    ),
    # Section roles. A heading has one when a part of it is such a word, qualifiers aside.
    "news_sections": listed(
        "更新, 更新日志, 更新记录, 变更, 变更记录, 变更日志, 修订, 修订记录, 版本, 版本历史, "
        "改动记录, "
        "升档记录, 沿革, 新闻, 动态, 快讯, news, update, updates, changelog, change log, changes, "
        "what's new, revision history, version history, history of changes, release notes"
    ),
    "dispute_sections": listed(
        "争议, 矛盾, 分歧, 存疑, dispute, disputes, disputed, disagreements, controversies, "
        "contradictions, debates"
    ),
    "question_sections": listed(
        "开放问题, 开放性问题, 未决问题, 待解决问题, 待核, 待核实, 待办, open question, "
        "open questions, open problems, open issues, questions, to verify, todo, to do"
    ),
    "agreement_sections": listed("共识, agreement, agreements, consensus"),
    "trend_sections": listed("趋势, trend, trends"),
    "id_sections": listed(
        "arxiv, arxiv 号, arxiv id, arxiv ids, id, ids, 编号, 标识符, 引用, 索引, identifiers, "
        "index, cve, doi, url, urls, 参考文献, references, bibliography"
    ),
    "overview_sections": listed(
        "一句话综述, 一句话总结, 一句话, 摘要, 简介, 前言, 说明, introduction, about, summary, "
        "tl;dr, tldr, in one sentence, notice, keywords convention, legend"
    ),
    "about_sections": listed(
        "目录, 致谢, 贡献, 贡献者, 贡献指南, 许可, 许可证, content, contents, table of contents, "
        "toc, citation, citations, cite, license, licence, contribute, contributing, "
        "contribution, contributions, contributors, how to contribute, acknowledgement, "
        "acknowledgements, acknowledgment, acknowledgments, star history, contact"
    ),
    "section_qualifiers": listed(
        "版本, 最新, 最近, 近期, 主要, 核心, 当前, 本版, 今日, 行业, 完整, 全量, 已锚入, "
        "可引用的, 附录, 本轮, 本次, 本期, 本周, 本棒, "
        "清单, 列表, 记录, 日志, 历史, 条目, 事项, 焦点, 说法, 汇总, 判断, latest, recent, main, "
        "key, current, open, known, full, the, list, log, of, appendix, anchored"
    ),
    # Entries
    "version_words": listed("版本, 升档, §IX, version, revision, updated"),
    "version_changes": listed(
        "本版变更, 本次变更, 本版更新, 本次更新, 本版新增, 本版改动, 最近更新, 变更, 改动, "
        "changes, changes in this version, this version, what changed, what's new, new"
    ),
    "entry_fields": listed(
        "状态, 链接, 论文, 来源, 出处, 作者, 代码, 编号, arxiv, arxiv 号, id, doi, url, status, "
        "link, paper, pdf, source, author, authors, code, 主页, 论文地址, 论文链接, 数据集, 解读, "
        "homepage, project, dataset, demo"
    ),
    # The further facts that stand under a paper's heading.
    "paper_fields": listed(
        "摘要, 机构, 日期, 时间, 会议, 期刊, 发表, 标题, 关键词, abstract, summary, tldr, tl;dr, "
        "date, year, published, venue, conference, journal, affiliation, affiliations, title, "
        "institution, keywords, github, datasets, comments, paper link, links"
    ),
    # After a chain's last name, these begin what is said of all its links.
    "chain_closers": listed(
        "等等, 等工作, 等方法, 共同, 构成, 组成, 均为, 均已, 均属, 都是, 皆为, 两件, 三件, "
        "四件, 五件, 六件, 七件, 八件, 九件, 十件, etc, and others, among others, make up"
    ),
    "closing_words": listed("闭合, 閉合, 收口, 封版, closed, sealed"),
    # These open a sentence that only lists further works.
    "entry_leads": listed("另有, also:"),
    "see_words": listed("见, 参见, 详见, see"),
    "entry_links": listed(
        "论文, 原文, 链接, 代码, 主页, 博客, pdf, paper, link, arxiv, abs, code, github, homepage, "
        "project, page, blog, docs, report, slides, video, demo, website, here"
    ),
    "title_columns": listed(
        "标题, 题目, 名字, 名称, 方法, 工作, 论文, title, name, method, work, paper"
    ),
    "link_columns": listed(
        "链接, 出处, 来源, 论文, arxiv, arxiv 号, id, 编号, link, links, url, paper, pdf, source"
    ),
    "date_columns": listed("日期, 时间, 年份, date, year, time, published"),
    "author_columns": listed("作者, author, authors"),
    "summary_columns": listed(
        "简介, 摘要, 要点, 说明, 描述, 一句话, summary, description, tldr, tl;dr, key idea"
    ),
    "status_columns": listed("状态, 级别, 备注, status, note, notes, remarks"),
    # A name made of these alone stands for no particular work.
    "generic_names": listed(
        "a, an, the, of, for, and, in, on, to, with, vs, via, new, ai, ml, nlp, cv, rl, llm, llms, "
        "vlm, vlms, mllm, mllms, dllm, moe, rag, kv, gpu, gpus, cpu, tpu, api, sota, cot, sft, "
        "cache, caching, attention, inference, serving, training, decoding, speculative, "
        "quantization, compression, scheduling, memory, context, long, agent, agents, agentic, "
        "model, models, language, large, system, systems, efficient, optimization, reasoning, "
        "survey, review, technical, report, paper, papers, benchmark, benchmarks, evaluation, "
        "position, tutorial, overview, introduction, summary, note, notes, blog, post, release, "
        "update, news, announcement, postmortem, guide, preprint, untitled, title, part, case, "
        "study, analysis, method, methods, framework, code, pdf, link, arxiv, doi, cve, url, "
        "ietf, github, hf, daily, acl, emnlp, naacl, iclr, icml, neurips, cvpr, aaai, findings, "
        "nvidia, amd, openai, anthropic, google, deepmind, meta, microsoft, bytedance, mit, csdn, "
        "综述, 论文, 技术, 报告, 博客, 发布, 更新, 新增, 精读, 笔记, 速览, 复盘, 实测, 推理, 量化, "
        "调度, 缓存, 优化, 系统, 模型, 方法, 框架, 评测, 基准, 引擎, 投机解码, 标题, 草案, 注意"
    ),
}
