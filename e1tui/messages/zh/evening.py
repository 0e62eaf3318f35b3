"""What the readers, the index, the evening and the patch say."""

MESSAGES: dict[str, str] = {
    # The system's reasons
    "permission denied": "没有权限",
    "operation not permitted": "不允许此操作",
    "no such file or directory": "没有这个文件或文件夹",
    "not a directory": "不是文件夹",
    "is a directory": "是文件夹",
    "file exists": "文件已存在",
    "file name too long": "文件名过长",
    "no space left on device": "磁盘已满",
    "disk quota exceeded": "超出磁盘配额",
    "read-only file system": "文件系统只读",
    "input/output error": "读写出错",
    "too many levels of symbolic links": "符号链接层数过多",
    # Reading files
    "more items than the limit of {limit:,}": "条目数超过上限 {limit:,}",
    "nested deeper than the limit of {limit} levels": "嵌套超过 {limit} 层的上限",
    "line {line}: {text} is not a clear date; write YYYY-MM-DD": (
        "第 {line} 行：日期 {text} 不明确，请写成 YYYY-MM-DD"
    ),
    "cannot read {path}: {reason}": "无法读取 {path}：{reason}",
    "it is a folder": "这是文件夹",
    "not a regular file": "不是普通文件",
    "larger than the limit of {limit} MB": "超过 {limit} MB 的上限",
    "line {line} has a NUL byte; remove it": "第 {line} 行有 NUL 字节，请删去",
    "not text in UTF-8, UTF-16, GB18030 or Windows-1252": (
        "不是 UTF-8、UTF-16、GB18030 或 Windows-1252 编码的文本"
    ),
    "a line is longer than the limit of {limit:,} characters": "有一行超过 {limit:,} 个字符的上限",
    "cannot write {path}: {reason}": "无法写入 {path}：{reason}",
    "line {line}: the front matter is not valid {language}; read as plain text": (
        "第 {line} 行：文件头不是有效的 {language}，已按纯文本读取"
    ),
    "more YAML aliases than the limit of {limit}": "YAML 别名超过 {limit} 个的上限",
    # Finding the knowledge base
    "cannot list the living docs in {folder}: {reason}. Create the folder, "
    "set folders.docs in {settings}, or use --doc FILE": (
        "无法列出 {folder} 中的活文档：{reason}。请新建该文件夹，"
        "或在 {settings} 中设置 folders.docs，或使用 --doc FILE"
    ),
    "no living doc in {folder}; add one": "{folder} 中没有活文档，请添加一份",
    "choose a topic with --topic: {topics}": "请用 --topic 选择主题：{topics}",
    "unknown topic {name!r}; the choices are {topics}": "没有主题 {name!r}；可选：{topics}",
    "section {spec!r} is ambiguous in {path}; choose one of {sections}": (
        "{path} 中有多个章节符合 {spec!r}；请选其一：{sections}"
    ),
    "no section {spec!r} in {path}; try {sections}": (
        "{path} 中没有章节 {spec!r}；可试试：{sections}"
    ),
    "--kb and --doc exclude each other; give one of them": "--kb 与 --doc 不能同用，请只给一个",
    "--doc {doc} is a folder; name a Markdown file, or use --kb": (
        "--doc {doc} 是文件夹；请指定 Markdown 文件，或改用 --kb"
    ),
    "{given} is not a folder; for one Markdown file, use --doc": (
        "{given} 不是文件夹；单个 Markdown 文件请用 --doc"
    ),
    "no knowledge base here or above. Give --kb DIR, or --doc FILE with --inbox PATH, "
    "or try `e1tui demo`": (
        "当前及上级文件夹中都没有知识库。请给出 --kb DIR，或 --doc FILE 加 --inbox PATH，"
        "也可以先试试 `e1tui demo`"
    ),
    "{option} {path}: no such file or folder": "{option} {path}：没有这个文件或文件夹",
    # Notes that may be misread, or are read in part
    "line {line}: {name} belongs to no item": "第 {line} 行：{name} 不属于任何条目",
    "line {line}: {name} and {count} more ids or links belong to no item": (
        "第 {line} 行：{name} 及另外 {count} 个编号或链接不属于任何条目"
    ),
    "line {line}: this looks like an item, but was read as part of another": (
        "第 {line} 行：像是单独的条目，却读成了另一条的一部分"
    ),
    "line {line}: {count} papers are only cited, and may be items": (
        "第 {line} 行：{count} 篇论文只算作引用，也可能各是一个条目"
    ),
    "line {line}: one item has the ids of {count} papers": (
        "第 {line} 行：一个条目带有 {count} 篇论文的编号"
    ),
    "line {line}: the title “{title}” looks like a key": "第 {line} 行：标题“{title}”像是键名",
    "line {line}: the title “{title}” looks like a label": "第 {line} 行：标题“{title}”像是标签",
    "line {line}: the title “{title}” looks like a sentence": (
        "第 {line} 行：标题“{title}”像是一句话"
    ),
    "line {line}: “{title}” may be no item": "第 {line} 行：“{title}”可能不是条目",
    "line {line}: it was read as one item, but may be a list": (
        "第 {line} 行：读成了一个条目，但可能是一份列表"
    ),
    "line {number} of {path} has no words": "{path} 的第 {number} 行没有文字",
    "an archive": "压缩包或网页存档",
    "a mailbox": "邮箱文件",
    "XML other than RSS or Atom": "RSS、Atom 以外的 XML",
    "a notebook": "Jupyter 笔记本",
    "its format, {name}, is not read; save it as Markdown, HTML, CSV, BibTeX, RIS or JSON": (
        "不支持这种格式（{name}）；请另存为 Markdown、HTML、CSV、BibTeX、RIS 或 JSON"
    ),
    "line {line}: not valid BibTeX; skipped": "第 {line} 行：不是有效的 BibTeX，已跳过",
    "it has no valid BibTeX entry": "其中没有有效的 BibTeX 条目",
    "it is empty, as a failed download leaves a feed": "文件是空的，可能是订阅源下载失败",
    "it declares XML entities, which are not expanded; remove its DOCTYPE": (
        "其中声明了 XML 实体，不予展开；请删去 DOCTYPE"
    ),
    "it is no RSS or Atom feed": "不是 RSS 或 Atom 订阅源",
    "line {line}: the feed is not valid XML; read as far as it could be": (
        "第 {line} 行：订阅源不是有效的 XML，只读了能读的部分"
    ),
    "it is not a valid mail": "不是有效的邮件",
    "the mail has no text; save its attachments as notes of their own": (
        "邮件没有正文；请把附件另存为笔记"
    ),
    "line {line}: not valid JSON ({cause})": "第 {line} 行：不是有效的 JSON（{cause}）",
    "line 1: no record has a title, id or link": "第 1 行：所有记录都没有标题、编号或链接",
    "line {number}: not valid JSON ({cause}); skipped": (
        "第 {number} 行：不是有效的 JSON（{cause}），已跳过"
    ),
    "it is not RIS, where each record opens with a line `TY  - `": (
        "不是 RIS：每条记录应以 `TY  - ` 一行开头"
    ),
    "no column has titles, ids or links; name one of them Title": (
        "没有哪一列是标题、编号或链接；请把其中一列命名为 Title"
    ),
    "line {line}: more cells than columns; put the text in quotes": (
        "第 {line} 行：单元格多于列数；请给文字加上引号"
    ),
    "line {line}: no column is named Title, so column {column} was taken": (
        "第 {line} 行：没有名为 Title 的列，已取第 {column} 列作标题"
    ),
    "line {line}: not valid CSV ({error})": "第 {line} 行：不是有效的 CSV（{error}）",
    "line 1: the format {suffix} is not known, and was read as Markdown": (
        "第 1 行：不认识 {suffix} 格式，已按 Markdown 读取"
    ),
    # Settings
    'must be a list in brackets, such as ["a", "b"] or [3, 8]': (
        '应为方括号中的列表，如 ["a", "b"] 或 [3, 8]'
    ),
    "has too many values": "值太多",
    "is missing": "缺少此项",
    "must be a text in quotes": "应为带引号的文本",
    "must be a table, with its [name] above it": "应为一张表，上方写有它的 [名称]",
    "must be a whole number": "应为整数",
    "must be true or false": "应为 true 或 false",
    "{name} has a NUL character in it": "{name} 中有 NUL 字符",
    "unknown name {name!r}; the choices are {choices}": "没有 {name!r} 这一项；可选：{choices}",
    "target must be [least, most], such as [3, 8]": "target 应为 [最少, 最多]，如 [3, 8]",
    "the address must begin with http:// or https://": "地址应以 http:// 或 https:// 开头",
    "{path} is not valid TOML: {error}": "{path} 不是有效的 TOML：{error}",
    "{where}: {fault}": "{where}：{fault}",
    "must be {some} or {last}": "应为 {some} 或 {last}",
    # The index
    "arXiv gave no answer ({cause}); going on without it": "arXiv 没有回应（{cause}），不再等它",
    "HTTP status {code}": "HTTP 状态码 {code}",
    "the reply broke off": "回应中断",
    "the reply is not an Atom feed": "回应不是 Atom 订阅源",
    "the reply is empty": "回应为空",
    "a link that leaves the knowledge base": "链接指向知识库之外",
    "a symlink loop": "符号链接成环",
    "no such folder": "没有这个文件夹",
    "a link to nothing": "链接的目标不存在",
    "a link to a folder that is read anyway": "链接指向本来就会读取的文件夹",
    "{left:,} older notes were not searched; `e1tui index` adds them": (
        "还有 {left:,} 份较早的笔记未检索；运行 `e1tui index` 可补上"
    ),
    # Decisions and flags
    "{what} {text!r} is not a date; write it as YYYY-MM-DD": (
        "{what} {text!r} 不是日期，请写成 YYYY-MM-DD"
    ),
    "cannot tell who you are; give --curator NAME": "无法确定你是谁；请给出 --curator NAME",
    "{name!r} cannot be a curator's name, which is also a folder's: "
    "leave out slashes and a leading dot": (
        "{name!r} 不能用作策展人的名字，因为它也是文件夹名：不要含斜杠，也不要以点开头"
    ),
    "cannot place an entry: {path}: {reason}": "无法安放条目：{path}：{reason}",
    "{path} has no section to suggest; choose one yourself": (
        "{path} 中没有可建议的章节，请自行选择"
    ),
    "an increment needs a section": "增量需要一个章节",
    "only an accepted or adjacent candidate has a place in the brief": (
        "只有采纳或邻接级的候选在简报中有位次"
    ),
    "there is no place {position}; the last place in the brief is {count}": (
        "没有第 {position} 位；简报的最后一位是第 {count} 位"
    ),
    "it takes two or more different candidates to merge": "合并需要至少两个不同的候选",
    "it takes two or more different candidates to bundle": "合为一条需要至少两个不同的候选",
    "--since {since} lies after the evening, {date}": "--since {since} 晚于当晚的日期 {date}",
    "{name} is not muted; `e1tui mute` lists what is": (
        "{name} 未被屏蔽；`e1tui mute` 会列出已屏蔽的来源"
    ),
    "Muted {name}; rows folded away tonight: {count}": "已屏蔽 {name}；今晚折叠了 {count} 行",
    "Unmuted {name}": "已取消屏蔽 {name}",
    "a batch of {count} actions": "一批共 {count} 项操作",
    "Redone: {what}": "已重做：{what}",
    "Undone: {what}. The patch was applied, so the doc keeps the entry": (
        "已撤销：{what}。补丁已写入，所以该条目仍在活文档中"
    ),
    "Undone: {what}": "已撤销：{what}",
    "{member!r} does not name one member; the members are: {listed}": (
        "{member!r} 不能确定是哪个成员；成员有：{listed}"
    ),
    "{name}: {text!r} is neither yes nor no": (
        "{name}：应为“是”或“否”（yes 或 no），而不是 {text!r}"
    ),
    "{name}: {text!r} is none of {choices}": "{name}：不能是 {text!r}，应为{choices}",
    "{name}: {text!r} is not a number from 1 to 5": "{name}：{text!r} 不是 1 到 5 的数字",
    "{flag} was closed on {date}": "{flag} 已于 {date} 关闭",
    "none": "无",
    "no flag {flag_id!r} in {topic}; the open ones are: {choices}": (
        "{topic} 中没有待核实项 {flag_id!r}；未关闭的有：{choices}"
    ),
    "a flag needs a text: what is doubtful?": "待核实项需要一句说明：疑点是什么？",
    # Hints. These also become flags' texts in a Chinese doc.
    "{id} has the same title as {other}: one may be a typo": (
        "{id} 与 {other} 标题相同而编号几乎一样，疑为笔误"
    ),
    "Open both ids": "打开两个编号，改正写错的",
    "On arXiv, {id} is another paper: {title}": "{id} 在 arXiv 上是另一篇论文：{title}",
    "Check the id and the title": "核对编号与标题",
    "{label} differs: {one} ({who}) against {other} ({whom})": (
        "{label} 数字不一致：{one}（{who}）与 {other}（{whom}）"
    ),
    "Check the figure against the original": "对照原文核实数字",
    "The doc already has {figures} in {section}": "{figures} 已见于活文档 {section}",
    "Check what is new in it": "确认是否还有活文档没有的内容",
    "Disputes {name}, which is anchored in {section}": "{name} 受到质疑，而活文档 {section} 已收录",
    "Verify, then amend the entry or record a dispute": "核实后修订该条目，或登记为争议",
    "Corrects, retracts or updates {name}, which is anchored in {section}": (
        "{name} 有更正、撤回或更新，而活文档 {section} 已收录"
    ),
    "Verify, then revise the entry": "核实后修订该条目",
    "Bears on the open flag {flag}: {text}": "有关于 {flag} 的新笔记：{text}",
    "Read it, then close or edit {flag}": "读后关闭或改写 {flag}",
    "{who} repeats {whom}, so the two count as one source": "{who} 转引 {whom}，两处只算一个来源",
    "Find another source": "另找一手来源",
    "The notes are all by {who}, so they count as one source": "几份笔记都出自 {who}，只算一个来源",
    "Rated {rating} stars, above the cap of {cap} that a source states": (
        "评为 {rating} 星，高于来源写明的上限 {cap} 星"
    ),
    "Read the full text, or lower the rating to {cap}": "读到原文，或降到 {cap} 星",
    "{id} has {votes} votes but no paper card": "{id} 有 {votes} 票，却还没有论文卡",
    "Write its card": "补建论文卡",
    "{id} is reported by {authors} but has no paper card": "{id} 有 {authors} 提到，却还没有论文卡",
    # The queue
    "{path} has no entry {text!r}; `e1tui lookup` finds its name or id": (
        "{path} 中没有条目 {text!r}；可用 `e1tui lookup` 查它的名称或编号"
    ),
    "there is no point {number}; it has {count}": "没有第 {number} 条要点；一共 {count} 条",
    "muted: {name}": "已屏蔽：{name}",
    "{key!r} fits {count} candidates; give one of their keys: {keys}": (
        "{key!r} 符合 {count} 个候选；请给出其中一个的标识：{keys}"
    ),
    "`e1tui candidates --all` lists the keys, and `e1tui add` adds one": (
        "`e1tui candidates --all` 列出所有标识，`e1tui add` 可添加候选"
    ),
    "Did you mean {key}? {advice}": "是不是 {key}？{advice}",
    "no candidate {key!r} tonight. {advice}": "今晚没有候选 {key!r}。{advice}",
    "{text!r} is no site, and no author or feed of tonight. Its feeds are: {feeds}": (
        "{text!r} 不是网站，也不是今晚的作者或订阅源。今晚的订阅源有：{feeds}"
    ),
    "like earlier accepts": "与以往采纳的相似",
    "like earlier skips": "与以往跳过的相似",
    "accepted on {date}": "{date} 已采纳",
    "marked adjacent on {date}": "{date} 已定为邻接级",
    "mentioned on {date}": "{date} 已定为仅提及",
    "skipped on {date}": "{date} 已跳过",
    "{earlier}; nothing new since": "{earlier}；此后没有新内容",
    "{earlier}; new source from {authors}": "{earlier}；{authors} 带来了新来源",
    "{earlier}; it never reached the doc": "{earlier}；一直没有写入活文档",
    "little in common with the doc": "与活文档关系不大",
    "close to the doc: {words}": "贴近活文档：{words}",
    "shares with the doc: {words}": "与活文档共有：{words}",
    "suggested for {place}": "建议归入 {place}",
    "names {names}": "提到 {names}",
    "card: {name}": "卡片：{name}",
    "written up by {author}": "{author} 写得详细",
    "listed by {authors} people": "{authors} 人列出",
    "rated {rating} of 5": "评分 {rating}/5",
    "ranked low by {authors}": "{authors} 评价不高",
    "unverified": "未经核实",
    "a bundle cannot be merged; split it first, or bundle instead": (
        "组合不能合并；请先拆分，或改用合为一条"
    ),
    "{papers} and {last} are different papers; bundle them instead": (
        "{papers} 与 {last} 是不同的论文；请改用合为一条"
    ),
    "a bundle splits into its members; split it, then the member": (
        "组合只能拆成各个成员；请先拆分组合，再拆分成员"
    ),
    "it has one source and is no bundle, so there is nothing to split": (
        "它只有一个来源，也不是组合，无可拆分"
    ),
    "source {number} cannot be split off; it has {count} of its own": (
        "无法拆出来源 {number}；它自己的来源有 {count} 个"
    ),
    "that names several ids; add them one at a time, then bundle them": (
        "其中有多个编号；请逐个添加，再合为一条"
    ),
    "give an id, a link or a title to add": "请给出要添加的编号、链接或标题",
    "{name} is not one of tonight's notes; give its path, or name it with --inbox": (
        "{name} 不是今晚的笔记；请给出它的路径，或用 --inbox 指定"
    ),
    "{since} to {date}": "{since} 至 {date}",
    "No inbox was given. Name a note or a folder of notes with --inbox.": (
        "没有指定收件箱。请用 --inbox 指定一份笔记或一个笔记文件夹。"
    ),
    "The {count} notes of {days} hold no item for {topic}.": (
        "{days} 的 {count} 份笔记中没有 {topic} 的条目。"
    ),
    "There are no notes in {folders}.": "{folders} 中没有笔记。",
    "No notes are dated {days}. The latest day with notes is {latest}: "
    "open it with --date {latest}.": (
        "没有 {days} 的笔记。最近有笔记的一天是 {latest}：可用 --date {latest} 打开。"
    ),
    # The store
    "not saved: cannot create {path}: {reason}. Make room or allow writing there, "
    "or set E1TUI_STATE_DIR": (
        "未保存：无法创建 {path}：{reason}。请腾出空间或开放写权限，或设置 E1TUI_STATE_DIR"
    ),
    "event {seq} cannot be read": "第 {seq} 个事件无法读取",
    "a record cannot be read": "有一条记录无法读取",
    "{path} was written by a newer e1tui (format {version}; this one reads {known}). "
    "Upgrade e1tui; the store is untouched": (
        "{path} 由更新的 e1tui 写成（格式 {version}，本版只读到格式 {known}）。请升级 e1tui；"
        "决定库未作改动"
    ),
    "it is not a store of decisions": "它不是决定库",
    "the store {path} is damaged ({cause}) and was left untouched. Restore it from a backup, "
    "or move it away to start afresh": (
        "决定库 {path} 已损坏（{cause}），未作改动。请从备份恢复，或把它移走后重新开始"
    ),
    "not saved: another program holds {path}. Try again. If this goes on, "
    "its file system may have no locks: set E1TUI_STATE_DIR to a folder on a local disk": (
        "未保存：另一个程序正占用 {path}，请重试。若一直如此，"
        "可能是该文件系统不支持锁：请把 E1TUI_STATE_DIR 设为本地磁盘上的文件夹"
    ),
    "not saved: {error} ({path}). Make room or allow writing there, or set E1TUI_STATE_DIR": (
        "未保存：{error}（{path}）。请腾出空间或开放写权限，或设置 E1TUI_STATE_DIR"
    ),
    "{curator} has nothing to redo tonight": "{curator} 今晚没有可重做的操作",
    "{curator} has nothing to undo tonight": "{curator} 今晚没有可撤销的操作",
    # An increment's fields
    "as it stands in the brief and the patch": "简报和补丁中所用的标题",
    "event, method or engineering (事件级, 方法学级, 工程数据级)": (
        "事件级、方法学级或工程数据级（event、method、engineering）"
    ),
    "1-5, shown as ⭐": "1-5，显示为 ⭐",
    "1-5, shown as ★": "1-5，显示为 ★",
    "for the credibility": "为什么给这个可信度",
    "yes or no": "是或否（yes、no）",
    "§1.(3), a heading's text, or L41": "§1.(3)、标题文字或 L41",
    "further sections, one a line; end one with (adjacent) to mark it": (
        "其他章节，每行一个；邻接级的在末尾加（邻接级）"
    ),
    "further sections, repeatable; end one with (adjacent) to mark it": (
        "其他章节，可重复；邻接级的在末尾加（邻接级）"
    ),
    "the doc's entries by name or id, one a line; or none": (
        "活文档条目的名称或编号，每行一个；没有则写“无”"
    ),
    "the doc's entries by name or id, repeatable; or none": (
        "活文档条目的名称或编号，可重复；没有则写“无”"
    ),
    "to the doc; left empty, it is made of the neighbours and the gist": (
        "与活文档的关系；留空则由相邻条目和主旨生成"
    ),
    "the one line that says what it adds to the doc": "一句话说明它给活文档增添了什么",
    "one a line": "每行一条",
    "repeatable": "可重复",
    # What an undo took back
    "accepted {name}": "采纳 {name}",
    "marked adjacent {name}": "将 {name} 定为邻接级",
    "mentioned {name}": "将 {name} 定为仅提及",
    "skipped {name}": "跳过 {name}",
    "cleared {name}": "清除对 {name} 的决定",
    "bundled {name}": "组合 {name}",
    "merged {name}": "合并 {name}",
    "split into {name}": "拆分为 {name}",
    "added {name}": "添加 {name}",
    "edited flag {flag}": "编辑待核实项 {flag}",
    "closed flag {flag}": "关闭待核实项 {flag}",
    "{count:candidate|candidates}": "{count} 个候选",
    "edited {name}": "编辑 {name}",
    "raised flag {flag}": "新增待核实项 {flag}",
    "moved an increment to place {position}": "把一条增量移到第 {position} 位",
    "muted {name}": "屏蔽 {name}",
    "unmuted {name}": "取消屏蔽 {name}",
    "dismissed a hint": "忽略一条提示",
    "wrote the assessment": "撰写今晚的评估",
    # The patch
    "Run `e1tui export` first": "请先运行 `e1tui export`",
    "{topic} has no export on {date}. {advice}": "{topic} 在 {date} 没有导出。{advice}",
    "Export again (`e1tui export`, or `w` in the app), then apply": (
        "请重新导出（`e1tui export`，或在界面中按 `w`），再写入活文档"
    ),
    "the decisions have changed since the export. {again}": "导出之后决定有变。{again}",
    "{name} has changed since the export, and has its patch. {again}": (
        "导出之后 {name} 有改动，且已含有该补丁。{again}"
    ),
    "{name} has changed since the export. {again}; "
    "or take what still waits with `e1tui review` or `e1tui apply --all`": (
        "导出之后 {name} 有改动。{again}；"
        "也可以用 `e1tui review` 或 `e1tui apply --all` 写入尚在等待的条目"
    ),
    "{patch} was edited by hand. Apply it with `git apply`, or export again with --force": (
        "{patch} 被手工改过。请用 `git apply` 应用它，或加 --force 重新导出"
    ),
    "Applied {patch} to {name}": "已将 {patch} 写入 {name}",
    "Nothing to add to {name}": "没有要写入 {name} 的内容",
    "Still waiting: {paths}. Go through the entries with `e1tui review`, "
    "or run `e1tui apply --date {date}`": (
        "尚未写入：{paths}。可用 `e1tui review` 逐条审阅，或运行 `e1tui apply --date {date}`"
    ),
    "{path} has an unresolved merge conflict on line {line}. Resolve it first": (
        "{path} 第 {line} 行有未解决的合并冲突，请先解决"
    ),
    "{path} has no section {heading!r} now; choose another": (
        "{path} 中已没有章节 {heading!r}；请另选一节"
    ),
    "an entry of this table is a row of {count} cells: {entry}": (
        "这张表的条目是有 {count} 个单元格的一行：{entry}"
    ),
    "this bundle has {count} entries: give a line for each, or name a --member": (
        "这个组合有 {count} 个条目：请每个写一行，或用 --member 指定一个"
    ),
    "{title!r} has no chain to join in {heading}": "{heading} 中没有 {title!r} 可加入的链",
    "no chain {name!r} in this section; its chains are: {names}": (
        "本节没有链 {name!r}；本节的链有：{names}"
    ),
    "{title!r} has no section in this doc; choose one first": (
        "{title!r} 在这份活文档中还没有章节；请先选一节"
    ),
    "the patch does not fit the living doc; export again": "补丁与活文档对不上；请重新导出",
    "patch.entry: {error}; write {{{{ and }}}} for a brace itself": (
        "patch.entry：{error}；花括号本身请写成 {{{{ 和 }}}}"
    ),
    "patch.entry: a field takes no format; write {{{name}}} by itself": (
        "patch.entry：字段不能带格式；请只写 {{{name}}}"
    ),
    "patch.entry: unknown field {{{name}}}; the choices are {choices}": (
        "patch.entry：没有字段 {{{name}}}；可选：{choices}"
    ),
    "patch.entry: an entry needs its title; add {title}": (
        "patch.entry：条目需要标题；请加上 {title}"
    ),
    # Review
    "A new entry in {place}": "在 {place} 新增条目",
    "A promotion in {place}": "在 {place} 实质锚入",
    "A revision in {place}": "在 {place} 修订条目",
    "A note or a cross-reference for its entry in {place}": (
        "为它在 {place} 的条目添加注记或交叉引用"
    ),
    "A new item of the ledger, {place}": "台账新增一项：{place}",
    "The flag is closed, so its note goes": "待核实项已关闭，删去它的注记",
    "this change has no text to edit": "这项改动没有可编辑的文字",
    "an entry needs a text; to keep it out of the doc, leave it": (
        "条目不能为空；若不想写入活文档，请选择暂留"
    ),
    "keep its id, its link or its title, or it would go on waiting": (
        "请保留它的编号、链接或标题，否则它会一直等待写入"
    ),
    "nothing called {name!r} is waiting; the keys that are: {keys}": (
        "没有名为 {name!r} 的条目在等待；等待中的有：{keys}"
    ),
    "there is no answer to take back": "没有可撤销的回答",
    "{path} has changed since; take the entry out by hand": "{path} 此后又有改动；请手工删去该条目",
    "Nothing is waiting for {name}": "没有等待写入 {name} 的内容",
    "{name} is unchanged; {left} still waiting": "{name} 未改动；还有 {left} 项在等待",
    "Took {taken} into {name}; {left} still waiting": (
        "已将 {taken} 项写入 {name}；还有 {left} 项在等待"
    ),
    (
        "Go through all that waits for the living doc, of all evenings and curators, as `git "
        "add -p` does.\n"
        "\n"
        "y  take it: the doc is written at once\n"
        "n  leave it waiting\n"
        "e  edit its text in $EDITOR\n"
        "l  edit the whole line that holds it\n"
        "a  take it and all the rest\n"
        "u  take back the last answer\n"
        "q  leave it and all the rest\n"
        "\n"
        "No decision and no brief changes. With --list or --json, it only lists what is "
        "waiting."
    ): (
        "像 `git add -p` 那样，逐条审阅各晚、各策展人等待写入活文档的条目。\n"
        "\n"
        "y  写入：立即写进活文档\n"
        "n  暂不写入，继续等待\n"
        "e  在 $EDITOR 里编辑它的文字\n"
        "l  编辑它所在的整行\n"
        "a  写入这一条和其余全部\n"
        "u  撤销上一个回答\n"
        "q  这一条和其余的都暂不写入\n"
        "\n"
        "决定和简报都不受影响。带 --list 或 --json 时，只列出等待中的条目"
        "。"
    ),
    "no whole phrase is on offer for its entry; {key} edits it": (
        "没有可用于该条目的完整短语；按 {key} 编辑"
    ),
    "Words {number} of {count}: {words}": ("说明 {number}/{count}：{words}"),
    "{name} gets an entry of its own": "{name} 将有自己的条目",
    "Words for a member of {name}": "{name} 中某个成员的说明",
    "Edit the whole line of the doc that holds its entry": "编辑活文档中该条目所在的整行",
    "Give its entry the next phrase of its sources, or no words": (
        "把条目的说明换成来源中的下一个短语，或不要说明"
    ),
    "Its sources raise no doubt that is still open.": "来源没有尚未处理的疑点。",
    "line": "整行",
    "words": "说明",
    "Only its name matches. {key} adds it as another work.": (
        "只是名字相同。按 {key} 作为另一项工作加入。"
    ),
    "{key} edits the line": "{key} 编辑整行",
    "the whole line of the doc that holds its entry, as it is to read": (
        "活文档中该条目所在整行的新写法"
    ),
    "the few words beside its name in a drafted entry; or none": (
        "草拟条目中名字旁的简短说明；none 表示不要"
    ),
    "of a bundle, by number, id or name, for its section or its entry": (
        "组合中的成员（序号、编号或名字），用于设置其章节或条目"
    ),
    "--member needs --section, --entry, --line, --words or --chain": (
        "--member 需与 --section、--entry、--line、--words 或 --chain 同用"
    ),
    "Take it? [y]es, [n]o, [e]dit, [l]ine, [a]ll, [u]ndo, [q]uit: ": (
        "写入吗？[y]是 [n]否 [e]编辑 [l]整行 [a]全部 [u]撤销 [q]退出："
    ),
    "you edited its line, so it stays there; an empty line frees it": (
        "你编辑过它所在的行，所以它留在原处；清空该行即可移动"
    ),
    "its entry has no place for such words; edit its text instead": (
        "该条目没有放说明的位置；请直接编辑条目"
    ),
    "{path} is saved as {encoding}, which has no {character!r}; save it as UTF-8": (
        "{path} 的编码 {encoding} 没有字符 {character!r}；请另存为 UTF-8"
    ),
    "took {taken} into {name}, but could not raise its version: {failure}": (
        "已将 {taken} 项写入 {name}，但未能升档：{failure}"
    ),
    "{title!r} stays out: it got another verdict on {date}": (
        "{title!r} 不写入：{date} 已另作决定"
    ),
    "the doc has {title!r} already, on line {line}": ("活文档第 {line} 行已有 {title!r}"),
    (
        "line {line} has an entry called {name!r}, so {title!r} gets none. If that is another "
        "work: `e1tui edit {key} --chain none`, or `]` in the app"
    ): (
        "第 {line} 行已有名为 {name!r} 的条目，因此不再写入 {titl"
        "e!r}。若是另一项工作：`e1tui edit {key} --chain n"
        "one`，或在界面中按 `]`"
    ),
    "line {line} has had a later word on {title!r}; accepting it again overrules that": (
        "第 {line} 行此后改动过 {title!r}；再次采纳才会覆盖"
    ),
    (
        "line {line} has changed where you edited it for {title!r}, so your text waits. Edit "
        "it again: `e1tui edit {key} --{option} TEXT`, or `{letter}` in the app"
    ): (
        "第 {line} 行在你为 {title!r} 编辑的位置已有改动，你的文字暂未"
        "写入。请重新编辑：`e1tui edit {key} --{option} TE"
        "XT`，或在界面中按 `{letter}`"
    ),
    "Nothing was opened. Escape or Enter goes back to the queue.": (
        "没有打开任何内容。按 Escape 或 Enter 返回队列。"
    ),
    (
        "the doc no longer has the section {heading!r} for {title!r}. Choose another: `e1tui "
        "edit {key} --section S`, or `s` in the app"
    ): (
        "活文档里已没有 {title!r} 的章节 {heading!r}。请另选：`e"
        "1tui edit {key} --section S`，或在界面中按 `s`"
    ),
}
