"""The words of the doubts that hints look for."""


def _list(words: str) -> tuple[str, ...]:
    return tuple(words.split("|"))


WORDS: dict[str, tuple[str, ...]] = {
    # What a figure measures. The words of one `measure_` list are one label.
    "measure_throughput": _list("吞吐|吞吐量|吞吐率|throughput"),
    "measure_latency": _list("延迟|时延|延时|耗时|latency"),
    "measure_first_token": _list("TTFT|首 token 延迟|首字延迟|首词延迟|time to first token"),
    "measure_between_tokens": _list("ITL|TPOT|token 间延迟|inter token latency"),
    "measure_speedup": _list("加速|加速比|提速|速度|speedup|speed up|speeds up|faster|speed"),
    "measure_memory": _list("显存|内存|memory|VRAM"),
    "measure_accuracy": _list("准确率|正确率|accuracy"),
    "measure_success": _list("成功率|success rate"),
    "measure_hits": _list("命中率|hit rate|hit ratio"),
    "measure_acceptance": _list("接受率|acceptance rate"),
    "measure_compression": _list("压缩|压缩比|压缩率|compression|compresses"),
    "measure_cost": _list("成本|费用|cost|costs|cheaper"),
    "measure_bandwidth": _list("带宽|bandwidth"),
    # Which case of a measure it is. Figures are compared only within the same cases.
    "case_prefill": _list("预填充|prefill"),
    "case_decode": _list("解码|decode"),
    "case_input": _list("输入|input"),
    "case_output": _list("输出|output"),
    "case_training": _list("训练|training"),
    "case_best": _list("最高|最多|最大|至多|高达|峰值|up to|peak|at most|as much as"),
    "case_worst": _list("最低|最差|最坏|worst"),
    "case_tail": _list("尾延迟|tail"),
    "case_cpu": _list("CPU"),
    "case_tpu": _list("TPU"),
    "case_short": _list("短|short"),
    "case_small": _list("小模型|小批量|small"),
    "case_off": _list("未|不开|不用|关闭|without|disabled"),
    "case_baseline": _list("基线|对照|此前|原先|原来|优化前|baseline|baselines|previously|before"),
    "case_single": _list("单卡|单机|每卡|single GPU|per GPU|每 GPU"),
    "case_several": _list("双卡|四卡|八卡|多卡|多机|集群|cluster|multi GPU"),
    "case_cold": _list("冷启动|冷缓存|cold"),
    # Around the circumstance of a figure: `在代码任务上`, `on code`.
    "circumstance_opens": _list("在|on|for|under"),
    "circumstance_closes": _list("上|下|中|时|里"),
    # Before a label, these do not make it another label.
    "reporting": _list(
        "实测|测得|测出|报告|称|显示|给出|论文|官方|作者|原文|文中|平均|整体|总|其|可|能|达|实现|的|把|将|"
        "with|their|overall|total|average|mean|report|show|give|reach|measure|claim|that|about"
    ),
    # Words around a figure that say how to read it.
    "figure_about": _list("约|大约|近|~|≈|about|around|roughly|nearly|approximately"),
    "figure_over": _list("超过|超|至少|逾|>|≥|over|above|more than|at least"),
    "figure_under": _list("低于|不到|不足|小于|<|≤|under|below|less than|within"),
    "figure_former": _list("从|由|而非|而不是|from|vs|vs.|versus|instead of|not"),
    "figure_linking": _list("为|是|达|到|至|约|有|仅|了|of|is|was|at|by|to"),
    "figure_reached": _list("到|至|to"),
    "figure_change": _list(
        "提升|提高|增加|增长|降低|下降|减少|节省|省|快|+|by|improves|improvement|gain|higher|lower|"
        "reduces|reduction|cuts|saves|less|more|faster|drops|increase|increases"
    ),
    # A note says that something else is wrong, or that it is itself found wrong.
    "disputes": _list(
        "反驳|驳斥|推翻|证伪|质疑|refutes|refute|refuting|refutation of|rebuts|rebuttal of|"
        "rebuttal to|disproves|debunks|disputes|contradicts|casts doubt on|cast doubt on"
    ),
    "disputed": _list(
        "无法复现|未能复现|不能复现|不可复现|没能复现|难以复现|复现失败|复现不了|复现不出|无法重现|"
        "被反驳|被推翻|被证伪|遭到反驳|遭反驳|遭到质疑|受到质疑|被质疑|不成立|"
        "fails to replicate|failed to replicate|fail to replicate|failure to replicate|"
        "fails to reproduce|failed to reproduce|fail to reproduce|failure to reproduce|"
        "cannot replicate|cannot reproduce|can't replicate|can't reproduce|"
        "could not replicate|could not reproduce|couldn't replicate|couldn't reproduce|"
        "unable to replicate|unable to reproduce|does not replicate|does not reproduce|"
        "did not replicate|did not reproduce|do not replicate|do not reproduce|"
        "not be replicated|not be reproduced|cannot be replicated|cannot be reproduced|"
        "not reproducible|irreproducible|refuted|disproved|debunked|does not hold"
    ),
    # A note says that a work was corrected, withdrawn or updated.
    "correcting": _list(
        "勘误|更正|订正|撤稿|撤回|作废|有误|修正为|修订为|更新为|更新至|已更新|已修正|已修订|"
        "修订版|新版本|下调为|下调至|上调为|上调至|v2 更新|v3 更新|v2 修订|v2 修正|v2 将|v2 把|"
        "发布 v2|发布了 v2|v2 发布|v2 版|已归档|已废弃|停止维护|is deprecated|was archived|"
        "v2 is out|v2 released|v2 reports|v2 lowers|v2 raises|"
        "erratum|errata|corrigendum|retracted|retraction|retracts|withdrawn|withdrew|withdraws|"
        "was corrected|been corrected|corrected to|corrected from|authors corrected|"
        "revised to|revised down|revised up|revised version|been revised|was revised|been updated|"
        "was updated|updated to|updated version|new version|now reports|superseded|was wrong|"
        "v2 corrects|v2 updates|v2 revises|v2 fixes|v3 corrects|v3 updates|v3 revises"
    ),
    # Those of them that take back what was said, and do not only bring it up to date.
    "retracting": _list(
        "勘误|更正|订正|撤稿|撤回|作废|erratum|errata|corrigendum|retracted|retraction|retracts|"
        "withdrawn|withdrew|withdraws|correction|was corrected|been corrected|authors corrected"
    ),
    "correcting_labels": _list(
        "更新|修正|修订|纠错|澄清|update|updated|correction|corrected|revised"
    ),
    "not_correcting": _list("最新版本|更正确|更正常|更正式|有误差|有误导|有误判"),
    "denying": _list(
        "并不|不是|不能|不可|不容|不足以|未|没|无法|无人|难以|无可|毋庸|并非|避免|"
        "no|not|never|nobody|nothing|neither|cannot|hard to|doesn't|didn't"
    ),
    "supposing": _list("若|如果|是否|能否|一旦|if|whether|unless"),
    "dispute_back": _list("这一|这个|该|其|此|上述|它|this|that|these|it|its|their"),
    # In a title, these say that the note goes over what the title names.
    "rechecking": _list(
        "复现|复查|复测|重测|再探|revisiting|revisited|replication|replicating|reproducing|critique"
    ),
    # After a name, these make it an author's.
    "authorship": _list("提出|团队|等人|实验室|et al|team"),
    # The name after one of these is where or with what something was tested.
    "test_bed": _list("在|用|基于|借助|on|with|using|under|for|at|by"),
    # One author has something from another.
    "hearsay": _list(
        "转自|转引|转述|转载|引自|引用|来自|摘自|出自|承接|沿用|参见|详见|见|根据|来源|"
        "via|per|from|see|cf|cites|citing|quoting|according to|source|h/t"
    ),
    "writings": _list("笔记|简报|早报|条目|note|notes|briefing|brief|digest|summary"),
    # In a file's path, these say that it only lists or sums up what others wrote.
    "second_hand": _list(
        "rss|feed|feeds|radar|crawl|crawler|crawled|candidates|hf daily|daily papers|arxiv daily|"
        "daily arxiv|trending|leaderboard|recap|roundup|coordination|coord|wrap up|"
        "榜|排行|雷达|抓取|爬虫|协调|汇总"
    ),
    # An increment's kind: its names, the labels that give one, and what they give for each.
    "kind_name": _list("事件级|方法学级|工程数据级"),
    "kind_label": _list("类型|形态|性质|类别|级别|kind|type|form"),
    "kind_event": _list("事件|发布|新闻|event|release|news|announcement"),
    "kind_method": _list("方法|算法|理论|综述|method|methodology|algorithm|theory|survey|critique"),
    "kind_engineering": _list("工程|实测|engineering|measurement|measurements"),
    "independent": _list("独立|双源|多源|independent|independently"),
    # Capitalised, but the name of nothing in particular.
    "common_names": _list(
        "a|an|the|this|that|these|it|its|we|our|they|their|on|in|at|with|for|of|by|and|but|"
        "ai|api|arxiv|cpu|gpu|gpus|llm|llms|kv|cache|token|tokens|agent|agents|slo|sota|tldr|"
        "paper|authors|results|summary|source|key|points|benchmark|batch|et|al|http|https"
    ),
}
