"""The words of E1 briefs. In a field's label, `…` stands for any text."""

WORDS: dict[str, tuple[str, ...]] = {
    "brief_title": ("E1 预消化", "E1 简报", "E1 brief", "E1 briefing", "E1 prep", "E1 pre-digest"),
    "brief_baseline": ("基线", "cutoff", "baseline", "活文档", "living doc"),
    # What a part's heading contains.
    "brief_part_handoff": (
        *("接力的建议", "接力建议", "更新建议", "交接", "hand-off", "handoff", "hand off"),
        *("handover", "update advice", "advice", "next steps"),
    ),
    "brief_part_summary": ("状态摘要", "状态输出", "摘要", "summary", "status"),
    "brief_part_sources": ("来源", "sources"),
    "brief_part_flags": ("矛盾", "待核", "to verify", "contradictions", "flags", "doubts"),
    "brief_part_ids": ("arXiv 号", "arXiv ids", "citable", "identifiers"),
    "brief_part_increments": ("增量", "increments"),
    "brief_part_relation": ("的关系", "relation"),
    # What stands before the number of an increment or a flag.
    "brief_increment": ("主增量", "增量", "increment"),
    "brief_flag": ("待核实", "待核", "矛盾", "to verify", "contradiction", "flag"),
    # The labels of their fields.
    "brief_source": ("来源", "source", "sources"),
    "brief_points": ("要点", "核心要点", "key points", "points"),
    "brief_relation": ("与活文档…关系", "与现有…关系", "relation to…", "relation"),
    "brief_section": (
        *("建议归入节", "建议归入", "建议归入章节"),
        *("suggested section", "suggested sections", "target section", "section"),
    ),
    "brief_ids": (
        "arXiv 号",
        "arXiv ids",
        "arXiv id",
        "ids",
        "identifiers",
        "原文出处",
        "published at",
    ),
    "brief_credibility": ("可信度", "credibility"),
    "brief_problem": ("问题描述", "矛盾内容", "问题", "problem"),
    "brief_action": ("建议动作", "待核建议", "action", "suggested action"),
    "brief_priority": ("优先级", "priority"),
    "brief_deadline": ("截止日期", "截止", "deadline", "due"),
    "brief_resolution": ("结论", "处理结果", "resolution"),
    "brief_concerns": ("关联", "concerns"),
    # What stands before a gist, and before a list of names.
    "brief_adds": (
        "本增量补充",
        "本增量实质锚入",
        "本增量修订",
        "this adds",
        "this promotes",
        "this revises",
    ),
    "brief_names": (
        *("仅列号", "活文档已有", "此前已处理", "已跳过", "未审阅", "已覆盖", "其他主题的新卡"),
        *("listed only", "already in the doc", "decided earlier", "skipped", "not reviewed"),
        *("already covers", "on other topics"),
    ),
    # A flag's state.
    "brief_carried": ("沿用", "carried over"),
    "brief_closed": ("已关闭", "已闭合", "已解决", "已闭环", "closed", "resolved"),
    "brief_blocking": ("阻塞", "blocking"),
    "brief_no_action": ("未填写", "none given"),
    "brief_overdue": ("逾期", "过期", "overdue"),
    # Whose evening a clause speaks of.
    "brief_this": ("本棒", "本次", "今晚", "今夜", "今日", "tonight", "this brief"),
    "brief_other": (
        *("昨夜", "昨晚", "昨日", "上一", "前一", "上次", "上棒", "上份", "e1prep"),
        *("previous", "last night", "last brief", "yesterday"),
    ),
    # What a count counts.
    "brief_tally": ("增量条数", "增量数", "increment count", "increments", "counts"),
    "brief_count_increments": ("主增量", "增量", "main increments", "increments", "increment"),
    "brief_count_flags": (
        *("矛盾", "待核实", "待核", "条目", "说法", "flags", "flag", "contradictions"),
        *("contradiction", "items to verify", "item to verify", "to verify", "doubts"),
    ),
    "brief_count_open": ("未关闭", "未闭合", "open"),
    "brief_count_carried": ("延展", "carried"),
    "brief_count_new": ("新发现", "新增", "new"),
    "brief_id_list": (
        *("涉及 arXiv 号", "arXiv 号", "arXiv ids involved", "arXiv ids", "arXiv id"),
        *("ids involved",),
    ),
    "brief_citable": ("可引用的", "可引用", "清单", "列表", "citable"),
    "brief_highlights": ("核心新增", "core additions", "main additions", "highlights"),
    "brief_and_more": ("等", "...", "例如", "其中", "etc", "e.g", "such as", "including"),
    "brief_some": ("其中", "仅", "来自", "没有", "缺", "未", "only", "from", "are", "have", "lack"),
    "brief_total": ("总计", "合计", "共计", "in total", "in all"),
    "brief_in_range": ("目标区间内", "within the target", "within target"),
    # Times.
    "brief_window": ("窗口", "window"),
    "brief_cutoff": ("cutoff", "cut-off", "since", "after"),
    "brief_written": ("生成时间", "生成于", "written", "generated"),
    "brief_about": ("约", "~", "≈", "about", "roughly", "approx"),
    "brief_expires": ("有效期至", "有效期到", "到期", "expires", "valid until", "expiry"),
    # What is said of a paper.
    "brief_main_class": ("主分类", "main class", "class"),
    "brief_form": ("形态", "form"),
    "brief_card": ("paper_card", "paper card", "card", "编号", "卡片", "no."),
    "brief_title_column": ("标题", "title"),
    "brief_classes": (
        *("agent", "agents", "database", "engineering", "evaluation", "inference"),
        *("llm-infra", "multimodal", "rag", "risk"),
    ),
    "brief_anchored": ("已锚入", "anchored"),
    "brief_provisional": ("预备级", "预备", "预候选", "provisional"),
    "brief_new": ("NET-new",),
    "brief_not_anchored": (
        "未锚入",
        "未收入",
        "not anchored",
        "not yet anchored",
        "not in the doc",
    ),
    "brief_promoted": ("实质锚入", "升档", "promoted", "promotion"),
    "brief_adjacent": ("邻接", "adjacent"),
    "brief_unchanged": ("不更新", "不改动", "unchanged", "not to update"),
    "brief_indirect": ("间接", "参见", "另见", "见", "相关", "indirect", "indirectly", "see", "cf"),
    "brief_cap": ("评级上限", "rating cap", "capped at", "cap"),
    "brief_independent": ("独立", "independent", "independently"),
    "brief_authors": ("作者", "authors"),
    # Words that many titles share, so that they tell no paper from another.
    "brief_common": (
        *("a", "an", "and", "the", "of", "for", "in", "on", "to", "with", "is", "vs", "arxiv"),
        *("net-new", "ai", "llm", "llms", "kv", "cache", "rag", "gpu", "agent", "hf", "daily"),
        *("technical", "report", "survey", "paper", "paper_card", "card", "source", "ids", "id"),
    ),
}
