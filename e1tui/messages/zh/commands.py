"""The commands' help and output, and the findings of `check`."""

MESSAGES: dict[str, str] = {
    # cli/add.py
    "Add a candidate by its id, its link or its title; or from a note's line.": (
        "按编号、链接或标题添加候选；也可以取笔记中的一行。"
    ),
    "its title (default: the one on its card, or on arXiv)": "标题（默认取自卡片或 arXiv）",
    "take ID_OR_TITLE as a note, and make a candidate of its line N": (
        "把 ID_OR_TITLE 当作笔记，取它的第 N 行为候选"
    ),
    # cli/answers.py
    "absent": "未收录",
    "unknown": "未知",
    "and {count} more": "另有 {count} 处",
    "{verdict} on {date} by {curator}": "{curator} 于 {date} 定为{verdict}",
    "and older ones (--json)": "还有更早的（见 --json）",
    # cli/apply.py
    "Put tonight's exported patch into the living doc, whole or not at all.\n"
    "\n"
    "It fails if the doc or the decisions have changed since the export. "
    "With --all or --without, it\n"
    "does what `e1tui review` does: it takes the waiting entries of all evenings and curators, "
    "exported\n"
    "or not. What is left out stays waiting, and no brief changes.": (
        "把今晚导出的补丁写入活文档，要么全部写入，要么都不写。\n"
        "\n"
        "如果导出之后文档或决定有变动，就会失败。带 --all 或 --without 时，\n"
        "作用同 `e1tui review`：写入各晚、各策展人等待写入的条目，不论是否已导出。\n"
        "略过的条目继续等待，简报不受影响。"
    ),
    "take all that is waiting": "写入所有等待中的条目",
    "the same, but for these candidates or flags": "同上，但略过这些候选或待核实项",
    "with those: also raise the doc's version, and add to its change log": (
        "与上两项同用：同时提升文档版本，并写入变更记录"
    ),
    "--bump goes with --all or --without; for a patch, `e1tui export --bump`": (
        "--bump 须与 --all 或 --without 同用；补丁请用 `e1tui export --bump`"
    ),
    # cli/arguments.py
    "{name}: invalid value {word!r}": "{name}：{word!r} 不是有效的值",
    "{name}: invalid choice {word!r}; the choices are {choices}": (
        "{name}：没有 {word!r} 这一项；可选 {choices}"
    ),
    "{some} and {last} are not allowed together": "{some} 和 {last} 不能同时使用",
    "{name} is given more than once; only the last counts: {value}": (
        "{name} 给了不止一次，以最后一次为准：{value}"
    ),
    "unrecognized option {word}": "无法识别选项 {word}",
    "{name} needs a value": "{name} 后面缺少值",
    "{name} is required": "缺少 {name}",
    "unrecognized arguments: {words}": "多余的参数：{words}",
    "usage: {command}": "用法：{command}",
    # cli/batch.py
    "Carry out a JSON list of commands, all or none, as one step for `undo`.\n"
    "\n"
    'Each command is a list of its arguments, such as ["decide", "2610.00011", '
    '"accept"], and sees what\n'
    "those before it did. Commands that write files, such as `export`, go after the batch. "
    "With --json,\n"
    "the result is a list of each command's own value.": (
        "执行 JSON 列表里的命令，要么全部生效，要么都不生效；`undo` 时算作一步。\n"
        "\n"
        '每条命令是它的参数列表，如 ["decide", "2610.00011", "accept"]，\n'
        "并能看到前面命令的结果。`export` 等写文件的命令请放在批处理之后。\n"
        "带 --json 时，输出各条命令返回值的列表。"
    ),
    "- for the standard input": "- 表示标准输入",
    "show what would happen, and change nothing": "只显示结果，不做改动",
    "This was a dry run: nothing was changed.": "这只是试运行，没有做任何改动。",
    "the standard input": "标准输入",
    "{name} is not JSON: {error}": "{name} 不是 JSON：{error}",
    '{name} must hold a list of commands, such as [["remark", "A quiet day"]]': (
        '{name} 的内容须是命令的列表，如 [["remark", "今天动静不大"]]'
    ),
    'a command must be a list of strings, such as ["remark", "A quiet day"]': (
        '每条命令须是字符串的列表，如 ["remark", "今天动静不大"]'
    ),
    "a batch takes only these commands: {names}": "批处理只接受这些命令：{names}",
    "a batch is one curator's evening, so give --{name} to `e1tui batch`": (
        "一次批处理只针对一位策展人的一个晚上，请把 --{name} 交给 `e1tui batch`"
    ),
    "command {number}, {command}, failed, so nothing was changed: {failure}": (
        "第 {number} 条命令 {command} 失败，因此没有做任何改动：{failure}"
    ),
    # cli/bundle.py
    "Make one increment of several candidates, under the first one's key. "
    "Each gets its own entry.": (
        "把几个候选合为一条增量，沿用第一个的 KEY。每个候选各有自己的条目。"
    ),
    "they are one thing: one entry for all": "它们是同一件事：合并成一个条目",
    # cli/candidates.py
    "List tonight's queue in its order, with off-topic and anchored candidates last.": (
        "按顺序列出今晚的队列，偏离主题的和已锚入的排在最后。"
    ),
    "left undecided on an earlier evening": "之前未做决定",
    "from muted feeds and sites": "来自已屏蔽的订阅和网站",
    "dealt with on an earlier evening": "之前已处理",
    "also authors' rejects, and what was skipped earlier": "也列出作者排除的和之前跳过的",
    "{count} more, rejected or dealt with earlier: --all lists them": (
        "另有 {count} 条已排除或之前已处理，用 --all 可列出"
    ),
    # cli/check.py
    "Find faults in E1 briefs: counts, times, ids, references and the hand-off.\n"
    "\n"
    "With --kb or --doc, their claims are also checked against the living doc, "
    "notes and cards.\n"
    "The exit status is 1 if there is an error; warnings alone leave it 0.": (
        "检查 E1 简报里的错误：计数、时间、编号、引用和交接。\n"
        "\n"
        "带 --kb 或 --doc 时，还会对照活文档、笔记和卡片核对简报的说法。\n"
        "有错误时退出状态为 1；只有警告时仍为 0。"
    ),
    "Markdown or plain text": "Markdown 或纯文本",
    "also {lines}": "另见第 {lines} 行",
    # cli/completion.py
    "Print the script that completes e1tui's commands, options and topics in a shell.\n"
    "\n"
    "The script asks the installed program at each Tab, so it stays true after an upgrade.": (
        "输出 shell 补全脚本，用来补全 e1tui 的命令、选项和主题。\n"
        "\n"
        "每按一次 Tab，脚本都会询问已安装的程序，所以升级后不必更新。"
    ),
    "for the script: the words to complete, after --": "供脚本使用：-- 之后是待补全的词",
    # cli/decide.py
    "Give a candidate its verdict. KEY is its key, any spelling of its id, or its title.\n"
    "\n"
    "accept    a numbered increment, and a new entry in the doc\n"
    "adjacent  the same, marked as relevant but not core\n"
    "mention   a row of the brief's id table only\n"
    "skip      nothing; it stays away until it has a new source\n"
    "clear     no verdict\n"
    "\n"
    "Several keys, or --rest, are one step for `undo`.": (
        "对候选做出决定。KEY 可以是它的键、任意写法的编号或标题。\n"
        "\n"
        "accept    采纳：成为一条带序号的增量，并在活文档里新增条目\n"
        "adjacent  邻接级：同上，但标为相关而非核心\n"
        "mention   仅提及：只列入简报的编号表\n"
        "skip      跳过：有新来源之前不再出现\n"
        "clear     清除决定\n"
        "\n"
        "多个 KEY 或 --rest 在 `undo` 时算作一步。"
    ),
    "§1.(3), a heading's text, or L41 (default: first suggested)": (
        "§1.(3)、章节标题或 L41（默认为第一个建议）"
    ),
    "accept it as a provisional entry": "采纳为预备级条目",
    "instead of keys: all that are undecided and not folded": "代替 KEY：所有未决定且未折叠的候选",
    "give a candidate's KEY before the verdict, or else --rest": (
        "请在决定之前给出候选的 KEY，或者改用 --rest"
    ),
    "{heading!r} is no section for entries: there it may count only as mentioned": (
        "{heading!r} 不是放条目的章节，写在那里可能只算提及"
    ),
    "the patch was applied, so the doc keeps the entry": "补丁已写入，活文档会保留该条目",
    # cli/demo.py
    "Open the app on a scratch copy of the sample knowledge base. Nothing of yours is touched.\n"
    "\n"
    "The copy is left in the temporary folder, so that you can read the brief and the patch.": (
        "在示例知识库的临时副本上打开界面，不会改动你的任何文件。\n"
        "\n"
        "副本会留在临时文件夹里，方便你查看简报和补丁。"
    ),
    "the demo opens the sample; for your own files, leave out `demo`": (
        "演示只打开示例；要用自己的文件，请去掉 `demo`"
    ),
    "The brief and the patch will be written to {folder}": "简报和补丁将导出到 {folder}",
    "To go on: ": "继续：",
    # cli/describe.py
    "as provisional": "作为预备级",
    "{count} authors": "{count} 位作者",
    "hint: {kind}": "提示：{kind}",
    "closed: {resolution}": "已关闭：{resolution}",
    "closed": "已关闭",
    "ledger: {name}": "台账：{name}",
    "OVERDUE": "已逾期",
    "about: ": "关于：",
    "action: ": "建议动作：",
    # cli/doubt.py
    "Turn a doubt that a source raises into a flag, or dismiss it. "
    "`e1tui show KEY` numbers them.": (
        "把来源自己提出的疑点转为待核实项，或者忽略它。序号见 `e1tui show KEY`。"
    ),
    "which of its open doubts (default: 1)": "第几个待处理的疑点（默认为 1）",
    "default: the source's, else P1": "默认沿用来源的，否则为 P1",
    "there is no open doubt {number}; it has {count}": (
        "没有第 {number} 个待处理的疑点；共有 {count} 个"
    ),
    # cli/edit.py
    "Shape an increment. An empty value gives a field back to the sources.\n"
    "\n"
    "With no field named, all of them open in $EDITOR.": (
        "修改一条增量。值为空时，该字段恢复为来源里的内容。\n"
        "\n"
        "不指定字段时，在 $EDITOR 里打开所有字段。"
    ),
    "its text in the doc; if the doc has it already, this revises it": (
        "它在活文档里的文字；如果已经写入，则修订原条目"
    ),
    "the chain that it joins, by its label, a link or its number; or none": (
        "要接入的链：链的名称、其中一环或序号；或 none"
    ),
    "its number in the brief": "它在简报里的序号",
    "name a field to set: a batch opens no editor": "请指明要设置的字段：批处理不会打开编辑器",
    # cli/export.py
    "Write the brief and the patch to inbox/<curator>/; with --doc, beside the doc.\n"
    "\n"
    "The living doc is not touched: `e1tui apply`, `git apply` or `patch -p1` does that.": (
        "把简报和补丁导出到 inbox/<策展人>/；带 --doc 时导出到文档旁边。\n"
        "\n"
        "活文档不会被改动：写入请用 `e1tui apply`、`git apply` 或 `patch -p1`。"
    ),
    "another folder for both files": "把两个文件导出到别的文件夹",
    "overwrite a brief that was edited by hand": "覆盖手工改过的简报",
    "of the brief (default: md)": "简报的格式（默认为 md）",
    "standard, relay, or a file's path from the root": (
        "standard、relay，或模板文件相对于根目录的路径"
    ),
    "also raise the doc's version, and add to its change log": "同时提升文档版本，并写入变更记录",
    "only print the JSON Schema of --format json": "只输出 --format json 的 JSON Schema",
    "the target is {least}-{most} increments, and the brief has {count}": (
        "目标是 {least}-{most} 条增量，简报现有 {count} 条"
    ),
    "{flag} holds {title!r} out of the patch": "因为 {flag}，{title!r} 暂不写入补丁",
    "none: the doc has nothing to gain": "无：活文档没有要添加的内容",
    "brief": "简报",
    "patch": "补丁",
    # cli/flag.py
    "Raise a flag, on a candidate or on nothing; edit or close one; "
    "or list those that are open.\n"
    "\n"
    "A flag carries over to the topic's later evenings until it is closed.": (
        "新建待核实项（可以不关联候选），修改或关闭某一项，或列出未关闭的。\n"
        "\n"
        "待核实项在关闭之前，会沿用到该主题之后的每一晚。"
    ),
    "the candidate that it is about": "相关的候选",
    "what is doubtful; with --close, the resolution": "存疑之处；与 --close 同用时为核实结论",
    "default: P1": "默认为 P1",
    "YYYY-MM-DD; empty for none": "YYYY-MM-DD；留空表示没有期限",
    "hold its candidate out of the patch": "相关的候选暂不写入补丁",
    "let it in again": "恢复写入补丁",
    "file it in the doc as D… or O…": "以 D… 或 O… 记入活文档的台账",
    "change the fields that are given": "修改给出的字段",
    "all open flags": "列出所有未关闭的待核实项",
    "KEY goes only with a new flag; --edit and --close take the flag's own id": (
        "KEY 只用于新建待核实项；--edit 和 --close 用的是待核实项自己的编号"
    ),
    "a flag needs --text; --list shows the open ones": (
        "新建待核实项需要 --text；用 --list 可列出未关闭的"
    ),
    "--close takes only --text, the resolution; change the rest with --edit": (
        "--close 只接受 --text（核实结论）；其余请用 --edit 修改"
    ),
    "{topic} has no open flag": "{topic} 没有未关闭的待核实项",
    # cli/hint.py
    "Turn a candidate's hint into a flag, or dismiss it for good. "
    "`e1tui show KEY` has the evidence.": (
        "把候选的提示转为待核实项，或者永久忽略它。证据见 `e1tui show KEY`。"
    ),
    "which hint (default: its first)": "哪一条提示（默认为第一条）",
    "{key} has no {kind} hint": "{key} 没有 {kind} 类的提示",
    "{key} has no open hint": "{key} 没有待处理的提示",
    # cli/index.py
    "Bring the index fully up to date.\n"
    "\n"
    "The index is a cache in $XDG_CACHE_HOME/e1tui, and can always be deleted. "
    "`lookup` and the app see\n"
    "new files by themselves; this command also finds old notes and cards that were edited in "
    "place,\n"
    "reads the whole history, and names every file that had to be skipped. "
    "It also ranks tonight's queue\n"
    "of each topic, so after a run from cron the app has nothing left to read.": (
        "把索引完全更新到最新。\n"
        "\n"
        "索引是 $XDG_CACHE_HOME/e1tui 里的缓存，随时可以删除。`lookup` 和界面\n"
        "会自行发现新文件；本命令还会找出就地修改过的旧笔记和卡片，读完全部历史，\n"
        "并列出每个不得不跳过的文件。它也会排好各主题今晚的队列，\n"
        "所以用 cron 跑过之后，界面打开时就不必再读什么了。"
    ),
    "also read the titles in all old notes now, not when a lookup first needs them (slow)": (
        "现在就读出所有旧笔记里的标题，不等查询用到（较慢）"
    ),
    "indexing": "正在建索引",
    "ranking": "正在排序",
    "the queue of {topic} is not prepared: {failure}": "{topic} 的队列未能准备好：{failure}",
    "skipped {path}: {reason}": "已跳过 {path}：{reason}",
    "the index could not be saved; set XDG_CACHE_HOME to a folder that you can write to": (
        "索引无法保存；请把 XDG_CACHE_HOME 设为可写的文件夹"
    ),
    "Indexed {notes:note|notes}, {cards:card|cards}, {docs:doc|docs}": (
        "已索引 {notes} 份笔记、{cards} 张卡片、{docs} 份活文档"
    ),
    " in {path}": "，存于 {path}",
    # cli/init.py
    "Look at a folder, and write a commented e1tui.toml that says where its docs, "
    "notes and cards are.": ("查看文件夹，生成带注释的 e1tui.toml，写明活文档、笔记和卡片的位置。"),
    "overwrite e1tui.toml": "覆盖已有的 e1tui.toml",
    "{path} exists; edit it, or use --force to overwrite it": (
        "{path} 已存在；请直接编辑，或用 --force 覆盖"
    ),
    "Wrote {path}": "已写入 {path}",
    "not found; set it under [folders]": "未找到；请在 [folders] 下设置",
    "topics": "主题",
    # cli/lookup.py
    "Is this paper anchored, and where?\n"
    "\n"
    "For each id (in any spelling) or name: its status in every living doc, "
    "with the section and the\n"
    "clause; its card; the notes that mention it; and what was decided about it. "
    "The exit status is 1 if\n"
    "a query is neither anchored nor provisional in any doc asked.": (
        "这篇论文锚入了吗？在哪里？\n"
        "\n"
        "对每个编号（写法不限）或名称，给出它在各活文档里的状态、章节和原句，\n"
        "它的卡片，提到它的笔记，以及对它做过的决定。如果某一项在所查的活文档里\n"
        "既未锚入也不是预备级，退出状态为 1。"
    ),
    'an id or a name; "-" reads one query a line': '编号或名称；"-" 表示从标准输入每行读一项',
    'answer for each id and entry name in a text; "-" is stdin': (
        '查询一段文本里的每个编号和条目名称；"-" 为标准输入'
    ),
    "QUERY or --in is required. See `e1tui lookup --help`": (
        "缺少 QUERY 或 --in。参见 `e1tui lookup --help`"
    ),
    "the text holds no id, no link and no name of an entry": "文本里没有编号、链接或条目名称",
    "a query is empty; give an id or a name": "有一项查询是空的；请给出编号或名称",
    # cli/mute.py
    "Fold away what comes only from an author's feed or from a site, "
    "tonight and on later evenings.\n"
    "\n"
    "NAME is a site, a link, an author, a note's file name, "
    "or a feed's name such as jay/rss-blog.\n"
    "Without one, this lists what is muted.": (
        "把只来自某位作者的订阅或某个网站的候选折叠起来，今晚和以后都有效。\n"
        "\n"
        "NAME 可以是网站、链接、作者、笔记的文件名，或 jay/rss-blog 这样的订阅名。\n"
        "不给 NAME 时，列出已屏蔽的来源。"
    ),
    "unmute it": "取消屏蔽",
    "Muted: {names}": "已屏蔽：{names}",
    "Muted: nothing": "没有屏蔽任何来源",
    # cli/options.py
    "reading": "正在读取",
    "asking arXiv": "正在查询 arXiv",
    "{path} may be misread: {sign}": "{path} 可能解析有误：{sign}",
    # cli/parser.py
    "go through tonight's candidates in the app (the default)": (
        "在界面里筛选今晚的候选（默认命令）"
    ),
    "the app, on a scratch copy of the sample knowledge base": "在示例知识库的临时副本上打开界面",
    "is this paper anchored, and where?": "这篇论文锚入了吗？在哪里？",
    "list tonight's queue": "列出今晚的队列",
    "accept, mark adjacent, mention or skip a candidate": "把候选定为采纳、邻接级、仅提及或跳过",
    "shape an increment: title, key points, sections, ratings, place": (
        "修改增量的标题、要点、章节、评级和次序"
    ),
    "take a line of a note as a key point, title, gist or flag": (
        "摘取笔记中的一行，作为要点、标题、主旨或待核实项"
    ),
    "add a candidate by id or title": "按编号或标题添加候选",
    "make one increment of several candidates": "把几个候选合为一条增量",
    "take a bundle or a wrong merge apart": "拆分组合，或拆开误合并的候选",
    "raise, edit, close or list flags": "新建、修改、关闭或列出待核实项",
    "turn a hint into a flag, or dismiss it": "把提示转为待核实项，或者忽略它",
    "turn a source's own doubt into a flag, or dismiss it": (
        "把来源自己的疑点转为待核实项，或者忽略它"
    ),
    "add your own assessment to the brief": "给简报加上自评",
    "fold away an author's feed or a site, or bring it back": (
        "屏蔽某位作者的订阅或某个网站，或取消屏蔽"
    ),
    "carry out a list of commands, all or none": "批量执行命令，要么全部生效，要么都不生效",
    "take back your last action": "撤销你的上一步操作",
    "do again what you took back": "重做撤销的操作",
    "print a candidate's evidence, its source note or its section": (
        "显示候选的证据、来源笔记或所在章节"
    ),
    "write the brief and the patch": "导出简报和补丁",
    "put tonight's patch into the living doc": "把今晚的补丁写入活文档",
    "take, leave or edit each entry that waits for the living doc": "逐条审阅等待写入活文档的条目",
    "progress, open flags and unapplied patches of each topic": (
        "各主题的进度、待核实项和未写入的补丁"
    ),
    "find faults in E1 briefs": "检查 E1 简报里的错误",
    "bring the index fully up to date": "把索引完全更新到最新",
    "write a commented e1tui.toml": "生成带注释的 e1tui.toml",
    "print the script that completes commands in bash, zsh or fish": (
        "输出 bash、zsh 或 fish 的命令补全脚本"
    ),
    "the knowledge base (default: $E1TUI_KB, else found upward)": (
        "知识库（默认为 $E1TUI_KB，否则逐级向上查找）"
    ),
    "the living doc's name (default: the only one)": "活文档的名称（只有一份时可省略）",
    "instead of --kb: any Markdown file as the living doc": (
        "代替 --kb：把任意 Markdown 文件当作活文档"
    ),
    "a note or folder; repeatable": "笔记或文件夹；可多次给出",
    "the evening (default: today; until 05:00, yesterday)": (
        "哪一晚（默认为今天；05:00 之前算昨天）"
    ),
    "the first day whose notes are read": "从哪一天的笔记读起",
    "default: $E1TUI_CURATOR, else the login name": "策展人（默认为 $E1TUI_CURATOR，否则为登录名）",
    "ask arXiv for titles, authors and dates": "向 arXiv 查询标题、作者和日期",
    "print one JSON value": "输出一个 JSON 值（此时一律使用英文）",
    "print the version": "显示版本",
    "print this help; also -h": "显示本帮助；也可用 -h",
    "unknown command {name!r}; the choices are {choices}": "没有 {name!r} 这个命令；可选 {choices}",
    "{fault}. See `e1tui {command} --help`": "{fault}。参见 `e1tui {command} --help`",
    "arguments:": "参数：",
    "usage: e1tui [COMMAND] [options]": "用法：e1tui [命令] [选项]",
    "Triage a day's research notes; get an E1 brief and a patch for the living doc.": (
        "筛选一天的研究笔记，生成 E1 简报和活文档的补丁。"
    ),
    "commands:": "命令：",
    '`e1tui COMMAND --help` tells more. Exit status: 0; 1 for "no"; 2 for a failure.': (
        "详见 `e1tui 命令 --help`。退出状态：0 为成功，1 为“否”，2 为出错。"
    ),
    "options of every command:": "通用选项：",
    "examples:": "示例：",
    # cli/pick.py
    "Take a line of a candidate's note as a key point, its title, its gist or a flag.\n"
    "\n"
    "`e1tui show KEY` numbers the sources and the points.": (
        "从候选的笔记里摘取一行，作为要点、标题、主旨或待核实项。\n"
        "\n"
        "来源和要点的序号见 `e1tui show KEY`。"
    ),
    "the line's number in the note": "笔记里的行号",
    "which of its sources (default: 1)": "第几个来源（默认为 1）",
    "default: point": "默认为 point（要点）",
    "drop its Nth point": "删除第 N 个要点",
    "move its Nth point up": "上移第 N 个要点",
    "move its Nth point down": "下移第 N 个要点",
    "give --line, --drop, --up or --down": "请给出 --line、--drop、--up 或 --down",
    "there is no source {number}; it has {count}": "没有第 {number} 个来源；共有 {count} 个",
    "{path} has no words on line {line}": "{path} 第 {line} 行没有文字",
    # cli/redo.py
    "Do again what you last took back.": "重做你最近撤销的操作。",
    # cli/remark.py
    "Set your own assessment of the evening, which the brief gives as 自评. "
    "An empty text removes it.": ("写下你对今晚的评价，它在简报里列为自评。文字为空则删除。"),
    "Saved for the brief": "已保存，将写入简报",
    "Removed": "已删除",
    # cli/review.py
    "only show what is waiting": "只列出等待中的条目",
    # cli/show.py
    "Print all that is known of a candidate; or one of its source notes, or its section, whole.": (
        "显示候选的全部信息；或完整显示它的某份来源笔记、它的章节。"
    ),
    "added": "新增",
    "promoted": "实质锚入",
    "revised": "修订",
    "kept": "保持不变",
    "its Nth source (default: 1)": "它的第 N 个来源（默认为 1）",
    "the section that it would go to": "它将写入的章节",
    "it has no section; choose one with `e1tui edit KEY --section S`": (
        "它还没有章节；请用 `e1tui edit KEY --section S` 选定"
    ),
    "point {number}": "要点 {number}",
    "doubt {number}": "疑点 {number}",
    "source {number}": "来源 {number}",
    # cli/split.py
    "Take a bundle apart, or a candidate whose sources are not about one thing.": (
        "拆分组合，或拆开来源讲的不是同一件事的候选。"
    ),
    "only this one, as `show` numbers it": "只拆出这个来源，序号见 `show`",
    # cli/status.py
    "For each topic: tonight's progress, the open flags, and the patches that are not applied.": (
        "各主题今晚的进度、未关闭的待核实项，以及还没写入的补丁。"
    ),
    "the store has decisions for {name!r}, which has no living doc now. "
    "If that doc was renamed, give it its old name, export once, and rename it again: "
    "they will follow it": (
        "存有 {name!r} 的决定，但它现在没有活文档。如果文档改过名，请先改回原名，导出一次，再改名，"
        "这些决定就会跟过去"
    ),
    "{accepted} accepted, {adjacent} adjacent, {mentioned} mentioned, {skipped} skipped, "
    "{left} left": (
        "采纳 {accepted}，邻接级 {adjacent}，仅提及 {mentioned}，跳过 {skipped}，剩 {left}"
    ),
    "out of date": "已过时",
    "see `e1tui review`": "请用 `e1tui review` 审阅",
    "unapplied patch": "未写入的补丁",
    # cli/triage.py
    "Go through tonight's candidates in the app, then write the brief and the patch.\n"
    "\n"
    "Every decision is stored as it is made, so quitting and opening again resumes. "
    "`?` shows the keys.": (
        "在界面里筛选今晚的候选，然后导出简报和补丁。\n"
        "\n"
        "每个决定都即时保存，退出后再打开可以接着做。按 `?` 查看按键。"
    ),
    "the app needs a terminal. Over SSH, use `ssh -t`; in a script, use `e1tui candidates`, "
    "`decide` and `export`": (
        "界面需要终端。通过 SSH 请用 `ssh -t`；在脚本里请用 `e1tui candidates`、`decide` 和 "
        "`export`"
    ),
    "the app stopped on the error above. Every decision it showed is saved": (
        "界面因上面的错误而退出。已显示的决定都已保存"
    ),
    "{accepted} accepted, {adjacent} adjacent, {left} left": (
        "采纳 {accepted}，邻接级 {adjacent}，剩 {left}"
    ),
    "none was needed": "无需补丁",
    "The brief is older than your last decisions: press {key} in the app, or run `e1tui export`.": (
        "简报还没有包含你最近的决定：请在界面里按 {key}，或运行 `e1tui export`。"
    ),
    "No brief is written: press {key} in the app, or run `e1tui export`.": (
        "还没有导出简报：请在界面里按 {key}，或运行 `e1tui export`。"
    ),
    # cli/undo.py
    "Take back your own last action of the evening, whether a key or a command made it.": (
        "撤销你当晚的上一步操作，不论它来自按键还是命令。"
    ),
    # brief/check/card_facts.py
    "card number": "卡片号",
    "main class": "主分类",
    "form": "形态",
    # brief/check/checking.py
    "{path} is not an E1 brief. One has a title such as `TOPIC · E1 brief (DATE)` or `TOPIC · "
    "E1 预消化简报(DATE)`, and a summary or increments under it": (
        "{path} 不是 E1 简报。简报的标题形如 `主题 · E1 预消化简报(日期)` 或 `主题 · E1 brief "
        "(日期)`，其下有摘要或增量"
    ),
    "{place}: unknown rule {name!r}; the choices are {choices}": (
        "{place}：没有 {name!r} 这条规则；可选 {choices}"
    ),
    # brief/check/counts.py
    '"{text}"': "“{text}”",
    # brief/check/rules/against_kb.py
    "no living doc for {topic}": "没有 {topic} 的活文档",
    "statuses and sections were not checked: {why}": "未核对状态和章节：{why}",
    " (the doc is now {version}, the baseline was {baseline})": (
        "（活文档现为 {version}，基线是 {baseline}）"
    ),
    "{id} is called {said}, but is {status} in {place}, by name": (
        "简报称 {id} 为“{said}”，但按名称匹配，它在 {place} 是“{status}”"
    ),
    "{id} is called {said}, but is {status} in {place}": (
        "简报称 {id} 为“{said}”，但它在 {place} 是“{status}”"
    ),
    "{id} is called {said}, but is not in {place}": "简报称 {id} 为“{said}”，但 {place} 里没有它",
    "{path} has no section {number}": "{path} 没有 {number} 这一节",
    '{path} has no section "{name}"': "{path} 没有“{name}”这一节",
    "the knowledge base has no file {path}": "知识库里没有文件 {path}",
    "{id} is given card {number}, but its card is {path}": (
        "{id} 的卡片号写作 {number}，但它的卡片是 {path}"
    ),
    "{id} is given card {number}, but it has no card": "{id} 的卡片号写作 {number}，但它没有卡片",
    "{id} is given the main class {said}, but {path} has {actual}": (
        "{id} 的主分类写作 {said}，但 {path} 里是 {actual}"
    ),
    # brief/check/rules/counting.py
    "flag {place} has the number {number}": "第 {place} 个待核实项的序号写成了 {number}",
    "increment {place} has the number {number}": "第 {place} 条增量的序号写成了 {number}",
    "says {count}, but lists {size} {kind} ids": "写的是 {count}，但列出了 {size} 个 {kind} 编号",
    "says {count}, but lists {size}": "写的是 {count}，但列出了 {size} 项",
    "says {count}, but lists {size} ids": "写的是 {count}，但列出了 {size} 个编号",
    "{terms} is {total}, not {said}": "{terms} 等于 {total}，不是 {said}",
    'says "{said}", but {name} went {moved}': "写的是“{said}”，但 {name} 的变化是 {moved}",
    # brief/check/rules/handoff.py
    "flag {number} is {priority}, but line {line} says {said}": (
        "待核实 {number} 是 {priority}，但第 {line} 行写作 {said}"
    ),
    "the hand-off (line {line}) leaves out {section}, a target of increment {number}": (
        "交接（第 {line} 行）漏了 {section}，它是增量 {number} 建议归入的章节"
    ),
    'the hand-off (line {line}) leaves out {priority} flag {number}, "{title}"': (
        "交接（第 {line} 行）漏了 {priority} 待核实 {number}：“{title}”"
    ),
    'the hand-off (line {line}) leaves out flag {number}, "{title}"': (
        "交接（第 {line} 行）漏了待核实 {number}：“{title}”"
    ),
    '"{said}" is handed off, but is no flag': "交接里有“{said}”，但它不是待核实项",
    # brief/check/rules/identifiers.py
    "{id} cannot be an arXiv id": "{id} 不可能是 arXiv 号",
    "{value} (line {line})": "{value}（第 {line} 行）",
    "{id} has the {field} {some} and {last}": "{id} 的{field}前后不一：{some}和 {last}",
    "the summary's list lacks {id} of increment {number} (line {line})": (
        "摘要的列表漏了增量 {number} 的 {id}（第 {line} 行）"
    ),
    "the table of ids lacks {id} of increment {number} (line {line})": (
        "编号表漏了增量 {number} 的 {id}（第 {line} 行）"
    ),
    "{id} only on line {lines}": "{id} 只见于第 {lines} 行",
    'the lists of "{label}" differ: {where}': "各处“{label}”的列表不一致：{where}",
    # brief/check/rules/novelty.py
    "{id} is called {first} on line {here}, and {second} on line {there}": (
        "{id} 在第 {here} 行称为“{first}”，在第 {there} 行却称为“{second}”"
    ),
    '{figure} is called NET-new, but line {line} has "{text}"': (
        "{figure} 被称为 NET-new，但第 {line} 行已有“{text}”"
    ),
    # brief/check/rules/references.py
    '"{said}" (line {line}) does not name this source': (
        "“{said}”（第 {line} 行）没有提到这个来源"
    ),
    '"{said}": the brief has no such flag': "“{said}”：简报里没有这个待核实项",
    '"{said}": the brief has no such increment': "“{said}”：简报里没有这条增量",
    '{id} is credited to "{said}" (line {line}), which never names it': (
        "{id} 被归到“{said}”（第 {line} 行），但那里没有提到它"
    ),
    '{id} is placed in {section}, which "{said}" does not suggest': (
        "{id} 被归入 {section}，但“{said}”没有建议这一节"
    ),
    "what it lists as {mark} is increment {number}": "这里列为 {mark} 的其实是增量 {number}",
    # brief/check/rules/support.py
    "{stars} stars, above the cap of {most} on line {line}": (
        "评了 {stars} 星，超过第 {line} 行的上限 {most} 星"
    ),
    'the sources are called "independent", but all are {authors}\'s': (
        "来源被称为“独立”，但都出自 {authors}"
    ),
    'the sources are called "independent", but {authors} is only a brief, '
    "and briefs repeat notes": ("来源被称为“独立”，但 {authors} 的只是简报，而简报是转述笔记的"),
    # brief/check/rules/times.py
    'says "{said}", but {start:%H:%M} (line {first}) to {end:%H:%M} (line {last}) is '
    "{hours}h{minutes:02}m": (
        "写的是“{said}”，但从 {start:%H:%M}（第 {first} 行）到 {end:%H:%M}（第 {last} 行）是 "
        "{hours} 小时 {minutes} 分"
    ),
    "{date} is no date": "没有 {date} 这一天",
    "the span from {first} to {last} runs backwards": "从 {first} 到 {last} 的起止颠倒了",
    'dated {date}, but "{expiry}" is earlier': "日期是 {date}，但“{expiry}”比它还早",
    "written at {time:%m-%d %H:%M}, before its window ends at {end:%H:%M}": (
        "写于 {time:%m-%d %H:%M}，早于窗口的结束时间 {end:%H:%M}"
    ),
    "the deadline {date} has passed, and the flag does not say so": (
        "期限 {date} 已过，但这个待核实项没有注明"
    ),
    # brief/check/rules/totals.py
    "says {count}, but the brief has {total:increment|increments}": (
        "写的是 {count}，但简报有 {total} 条增量"
    ),
    "says {count}, but the brief has {total} to verify": (
        "写的是 {count}，但简报有 {total} 个待核实项"
    ),
    "says {count}, but the table has {size} rows": "写的是 {count}，但表格有 {size} 行",
    "line {here} says {count}, but line {there} lists {size}": (
        "第 {here} 行写的是 {count}，但第 {there} 行列出了 {size} 个"
    ),
    "says {count}, but line {line} says {other}": "写的是 {count}，但第 {line} 行写的是 {other}",
    'says "{said}", but has {total:increment|increments}': (
        "写的是“{said}”，但简报有 {total} 条增量"
    ),
    # brief/check/rules/typos.py
    "on arXiv, {id} is another paper: {title}": "在 arXiv 上，{id} 是另一篇论文：{title}",
    "{id} is {other} on line {line}, under the same title": (
        "{id} 在第 {line} 行写作 {other}，标题相同"
    ),
    "{id} is {other} elsewhere, with the same card": "{id} 在别处写作 {other}，卡片相同",
    "{id} stands only here, without a title, and is one digit from {other} on line {line}": (
        "{id} 只在这里出现，没有标题，且与第 {line} 行的 {other} 只差一位"
    ),
    # brief/check/statuses.py
    "not anchored": "未锚入",
    # brief/export.py
    "{path} was edited or written by hand. Use --force to overwrite it, "
    "or --out DIR to write elsewhere": (
        "{path} 是手工编写或改过的。用 --force 覆盖它，或用 --out DIR 导出到别处"
    ),
    "cannot create {folder}: {reason}": "无法创建 {folder}：{reason}",
    "{path} is a symlink to a file outside {root}, "
    "so `git apply` and `patch` will refuse the patch. Use `e1tui apply`": (
        "{path} 是符号链接，指向 {root} 之外的文件，`git apply` 和 `patch` 会拒绝这个补丁。"
        "请用 `e1tui apply`"
    ),
    # brief/render.py
    "brief.template: {template!r} is no file in {root}; the built-in choices are {choices}": (
        "brief.template：{root} 里没有文件 {template!r}；内置模板有 {choices}"
    ),
    "there is no field {name}": "没有 {name} 这个字段",
    "it writes U+{code:04X}, which is no character": "它写出了 U+{code:04X}，这不是一个字符",
    "template {name}, line {line}: {cause}": "模板 {name} 第 {line} 行：{cause}",
    "template {name}: {cause}": "模板 {name}：{cause}",
}
