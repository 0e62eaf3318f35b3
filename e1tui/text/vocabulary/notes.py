"""The words of notes and cards. Case, width, blanks and punctuation do not count in a label."""

from e1tui.text.vocabulary.listing import listed

# `NAME_labels` holds the labels of the field NAME: in a line, a table's head, JSON or front matter.
WORDS: dict[str, tuple[str, ...]] = {
    "title_labels": listed(
        "标题, 题目, 论文, 论文标题, 论文题目, 论文名称, 论文名, 文章, 文章标题, 名称, 条目, 候选",
        "title, paper, paper title, paper name, article, name, headline, item, entry, post",
        "display name",
    ),
    "other_title_labels": listed(
        "原文标题, 原标题, 英文标题, 中文标题, 标题翻译, 译名, 中文题目, 英文题目",
        "original title, english title, chinese title, title zh, title cn, title en, zh title",
        "aliases, alias",
    ),
    "id_labels": listed(
        "arXiv 号, arXiv 编号, arXiv 链接, 论文编号, 论文 ID",
        "arXiv, DOI, CVE, arXiv id, arXiv ids, arXiv number, arXiv link, arXiv url, id, ids",
        "paper id, eprint, identifier, identifiers, entry id, external ids",
    ),
    "link_labels": listed(
        "链接, 论文链接, 原文链接, 原文, 地址, 论文地址, 网址, 来源链接, 文章链接, 精读对象",
        "link, links, url, urls, href, pdf, abs, paper url, paper link, pdf url, pdf link",
        "abs url, html url, source url, permalink, hugging face, hf, hf link, hf url, read more",
    ),
    "code_labels": listed(
        "代码, 代码链接, 仓库, 项目, 项目主页, 项目地址, 主页, 开源地址",
        "code, code url, GitHub, GitHub repo, repo, repository, project, project page, homepage",
        "code link, github url, repo url, project url, project link, project website",
    ),
    "origin_labels": listed(
        "来源, 出处, 信源, 来源文件, 数据源, 源, 订阅源, 站点",
        "source, sources, origin, via, feed, rss, from",
    ),
    "points_labels": listed(
        "要点, 核心要点, 关键要点, 技术要点, 核心观点, 核心内容, 核心贡献, 主要贡献, 核心发现",
        "关键发现, 亮点, 创新点, 核心结论",
        "key points, points, highlights, takeaways, key takeaways, key findings, contributions",
    ),
    "tldr_labels": listed(
        "一句话, 一句话总结, 一句话摘要, 一句话结论, 太长不看",
        "TLDR, one liner, ai summary",
    ),
    "summary_labels": listed(
        "摘要, 中文摘要, 论文摘要, 内容摘要, 简介, 概述, 概要, 描述, 内容, 核心, 核心方法, 说明",
        "速读, 导读, 推荐理由, 主要内容, 主要工作",
        "summary, abstract, description, snippet, excerpt, content, content text, overview",
        "abstract note",
    ),
    "suggested_labels": listed(
        "建议归入, 建议归入节, 建议章节, 归入, 归入节",
        "suggested section, suggested sections, target section, file under, section",
    ),
    "credibility_labels": listed(
        "可信度, 置信度, 可信度判断, credibility, confidence, reliability"
    ),
    "rating_labels": listed(
        "评级, 评分, 星级, 推荐度, 推荐指数, 价值, 工程价值, 重要性, 相关性, 相关度",
        "rating, score, relevance, importance",
    ),
    "cap_labels": listed(
        "评级上限, 评分上限, 星级上限, 最高只给, 最多给",
        "rating cap, max rating, maximum rating, capped at",
    ),
    "votes_labels": listed("票数, 点赞, 点赞数, 热度, 投票, votes, upvotes, likes, hf votes"),
    "authors_labels": listed(
        "作者, 论文作者, 作者团队, 第一作者",
        "author, authors, by, first author, authors primary, creator",
    ),
    "date_labels": listed("日期, 时间, date"),
    "published_labels": listed(
        "发布, 发布时间, 发布日期, 发表, 发表时间, 发表日期, 提交时间, 提交日期, 年份",
        "published, published at, published date, publish date, publication date, pub date",
        "date published, submitted, year, publication year, pub year",
    ),
    "venue_labels": listed(
        "会议, 期刊, 发表于, 发表会议, 发表期刊, 录用会议",
        "venue, conference, journal, journal ref, booktitle, publication title, published in",
        "source title",
    ),
    "decision_labels": listed(
        "决定, 决策, 判定, 判断, 处理, 处置, 状态, 结论, 取舍, 筛选结果, 是否入选, 是否保留, 选择",
        "decision, verdict, status, outcome, action, disposition",
    ),
    "details_labels": listed(
        "基本信息, 论文信息, 元信息, 元数据, 文献信息",
        "metadata, meta, paper info, basic info, details",
    ),
    # Parts of a write-up. An id in one of them is cited, not owned.
    "other_labels": listed(
        "背景, 动机, 问题, 方法, 实验, 结果, 局限, 局限性, 评价, 点评, 分析, 机构, 标签, 理由",
        "原因, 研究背景, 背景与动机, 核心问题, 实验结果, 相关工作, 相关论文, 对比, 引言, 讨论",
        "复现",
        "background, motivation, problem, method, methods, approach, experiments, evaluation",
        "result, results, limitations, discussion, introduction, analysis, strengths, weaknesses",
        "related, related work, related papers, see also, baseline, baselines, comparison",
        "affiliation, affiliations, institution, comment, comments, categories, subjects",
        "tags, keywords, reason, why, why it matters, note, notes, critique, impact, filter",
    ),
    "main_class_labels": listed("主分类, 分类, class, main class, primary class, category, topic"),
    "other_classes_labels": listed(
        "副分类, 次分类",
        "other classes, secondary class, secondary classes, secondary, subclass",
    ),
    "form_labels": listed("形态, 类型, form, kind, type"),
    "added_labels": listed("入库, 入库时间, 入库日期, added, added at, ingested, created"),
    # What an author made of an item: in a heading above it, its decision field or a tag on it.
    "kept": listed(
        "保留, 入选, 选中, 精读, 采纳, 必读",
        "✅, keep, kept, selected, chosen, accepted, picked",
    ),
    "rejected": listed(
        "丢弃, 落选, 排除, 剔除, 淘汰条目, 弃用, 舍弃, 未入选, 未选, 不入选, 不收录, 未收录",
        "不保留, 不采纳, 未采纳, 过滤掉, 已过滤, 不精读, 不收的, 不要的",
        "❌, 🗑, excluded, exclude, rejected, rejects, reject, dropped, drop, discarded, discard",
        "passed over, not selected, not chosen, filtered out, left out",
    ),
    "skipped": listed("跳过, 略过, skip, skipped, skippable"),
    "low_ranked": listed(
        "备选, 低优先级, 低价值",
        "low priority, honorable mentions, runners up",
    ),
    "unverified": listed(
        "待定, 待核实, 待验证, 待确认, 待核, 存疑",
        "pending, unverified, undecided, maybe, on hold, tbd",
    ),
    "reasons": listed("理由, 原因, reason, reasons, why, because"),
    # Sections of a note that hold no items.
    "covered": listed(
        "已覆盖, 已收录, 已见于, 已报道, 去重, 不重复, 不再重复",
        "already covered, already seen, previously covered, covered earlier, duplicates",
    ),
    "asides": listed(
        "检索范围, 搜索范围, 检索来源, 检索策略, 检索说明, 检索关键词, 筛选标准, 目录, 统计, 总结",
        "小结, 结语, 今日趋势, 趋势观察, 趋势判断, 后续, 下一步, 行动项, 建议写入, 写入路径",
        "分类标签, 待办, 免责声明, 致谢, 关于本, 订阅, 洞察, 建议动作, 更新建议, 使用说明, 信息源",
        "数据源, 研究趋势, 趋势信号, 趋势分析, research trends, trend analysis",
        "search scope, scope, search queries, queries, criteria, table of contents, contents, toc",
        "statistics, stats, conclusion, conclusions, next steps, follow up, follow ups, todo",
        "action items, license, acknowledgements, acknowledgments, disclaimer, contributing",
        "star history, usage, how to use, about, subscribe, contact, archive, archives, credits",
        "contributors, acknowledgement, unsubscribe, 退订, how it works, quick start, installation",
        "features, contact & support, getting started, 快速开始, 功能特性, 使用方法",
    ),
    # The English words that may stand beside a verdict or a section's name in a heading.
    "heading_filler": listed(
        "paper, papers, item, items, entry, entries, candidate, candidates, list, links, posts",
        "this, today, tonight, time, run, round, week, digest, the, and, or, from, for, now, to",
        "also, other, others, why, reason, reasons, with, of, s, search, selection, filter, can",
        "be, topic, topics, story, stories",
    ),
    "source_lists": listed(
        "参考, 引用, 来源列表, 来源清单, 资料来源, 延伸阅读",
        "references, bibliography, source list, further reading",
    ),
    # How a summary begins when nothing else parts it from its title.
    "summary_openings": listed(
        "本文, 该文, 该论文, 这篇论文, 本研究, 该研究, 该工作, 我们提出, 提出了, 提出一种",
        "This paper, This work, This study, The paper, The authors, In this paper, In this work",
        "We propose, We present, We introduce",
    ),
    # Words before an id that make it a citation.
    "citing": listed(
        "对比, 相比, 比, 类似, 参见, 参考, 另见, 引用, 沿用, 优于, 不同于, 区别于, 延续, 借鉴, 与",
        "基于",
        "cf, see also, unlike, compared, similar to, builds on, building on, based on, extends",
        "outperforms, beats, than, follows, cites, inspired by, versus",
    ),
    # The last word of a phrase that leads to an id or a link, and so is no title.
    "lead_ins": listed("见, 于, 在, 编号, 链接, 地址, at, on, in, from, see, via, is, as"),
    # What a link says when it does not say a title.
    "link_words": listed(
        "论文, 链接, 原文, 代码, 项目, 主页, 阅读, 全文, 更多, 查看, 详情, 详见, 下载, 这里, 博客",
        "点击, 来源, 页面, 地址, 仓库, 视频, 官网, 官方",
        "arxiv, abs, abstract, pdf, html, paper, papers, link, links, url, code, github, project",
        "page, demo, hugging, face, huggingface, hf, alphaxiv, doi, read, more, on, or, and, here",
        "view, full, text, source, blog, post, article, website, site, homepage, video, slides",
        "model, dataset, data, comments, discussion, download, kimi, back, to, top, null, repo",
        "id, reddit, twitter, hn, openreview",
    ),
    # What a link, or its label, says if it leads to a work's code or to its project page.
    "code_words": listed("代码, 仓库, 源码, 开源, code, github, repo, repository"),
    "project_words": listed("主页, 官网, 项目页, project, homepage, website"),
    # A bracket with one of these, beside a title, is a remark on it.
    "remarks": listed(
        "锚入, 预备, 邻接, 高价值, 推荐, 重点, 新增, 入库, 必读, 本棒, 更新, 置顶",
        "NET-new, snippet-only, must read, anchored, provisional, updated, minute read, min read",
    ),
    # What a note on one paper calls itself, before that paper's title.
    "readings": listed(
        "论文精读, 精读笔记, 阅读笔记, 论文笔记, 论文解读, 解读, 审稿, 短审稿, 精读",
        "短评, 批判, 读后感",
        "close reading, reading notes, paper review, critical read, notes on, thoughts on",
    ),
    # The word before an item's number.
    "numbered": listed(
        "条目, 增量, 论文, 候选, 精读, 文章",
        "item, increment, paper, entry, no, top",
    ),
}
