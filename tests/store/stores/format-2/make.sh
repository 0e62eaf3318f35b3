#!/bin/bash
# Made decisions.sqlite and reviewed.md. Its argument is an e1tui that writes format 2.
set -euo pipefail
program=$1 here=$(cd "$(dirname "$0")" && pwd) work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cp -r "$here/kb" "$work/kb"
export E1TUI_KB=$work/kb E1TUI_CURATOR=tom XDG_CACHE_HOME=$work/cache TZ=UTC
on() { "$program" "${@:2}" --date "$1"; }
run() { on 2026-03-10 "$@"; }

run decide 2603.90011 accept --section '§1.(1)'
run edit 2603.90011 --gist 'keeps caches warm' --neighbour ColdRack --chain Tiering
run edit 2603.90011 --entry 'WarmPool (arXiv:2603.90011, typed by tom)'
run pick 2603.90011 --line 11 --as gist
run pick 2603.90011 --line 12 --as flag
run flag --edit F1 --text 'One trace only'
run decide 2603.90012 adjacent --section '§1.(2)' --curator ann
run decide 2603.90013 adjacent --section '§1.(1)' --curator ann
run bundle 2603.90012 2603.90013 --curator ann
run edit 2603.90012 --position 1 --curator ann
run add 2601.90003 --title FairTurn
run decide 2601.90003 accept
run edit 2601.90003 --entry '- **FairTurn** (arXiv:2601.90003): batches by slack'
run flag --text 'The traces are private' --ledger question
run doubt https://ops.example/pools dismiss
run mute ops.example
echo '[["remark", "Thin on traces."], ["decide", "https://ops.example/pools", "mention"]]' | run batch -
run undo
run redo
run export --bump
# The next morning, the maintainer takes the first entry, and the ledger item in other words.
printf '%s\n' y n n n e y | VISUAL='sed -i s/.*/Who\ may\ see\ it?/' on 2026-03-11 review --curator max
cp "$E1TUI_KB/.e1tui/decisions.sqlite" "$here"
cp "$E1TUI_KB/organized/knowledge/serving.md" "$here/reviewed.md"
