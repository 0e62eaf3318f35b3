#!/bin/bash
# Made decisions.sqlite and the files in expected/. Its argument is the e1tui of release 475d98f.
set -euo pipefail
program=$1 here=$(cd "$(dirname "$0")" && pwd) work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cp -r "$here/kb" "$work/kb"
export E1TUI_KB=$work/kb E1TUI_CURATOR=tom XDG_CACHE_HOME=$work/cache TZ=UTC
on() { "$program" "${@:2}" --date "$1"; }
run() { on 2026-03-10 "$@"; }

run decide 2603.90011 accept --section '§1.(1)'
run edit 2603.90011 --title 'WarmPool 热池' --kind method --importance 4 --credibility 3 \
    --reason 'one trace' --relation 'Beside PageKeeper' --point 'A typed point' \
    --also '§1.(2) (adjacent)'
run decide 2603.90012 2603.90013 adjacent --section '§1.(2)' --curator ann
run bundle 2603.90012 2603.90013
run edit 2603.90012 --position 1
run bundle 'Notes on draining a cache pool' 'How we empty our pools' --merge
run decide 'Notes on draining a cache pool' accept --section '§1.(1)' --provisional
run split 2603.90021
run decide 2603.90021 2603.90031 mention
run decide 2603.90041 'Wren 2.0' 'A talk about batches and their deadlines' skip
run decide 2603.90022 skip
run decide 2603.90022 clear
run add https://hand.example/added --title 'A post that no note has'
run decide https://hand.example/added accept --section '§1.(2)'
run hint 2603.90011 flag --kind rating-cap
run hint 'Cache pools in production' dismiss --kind rating-cap
run flag https://hand.example/added --text 'Nobody has read it' --block
run flag 'Wren 2.0' --text 'Is it maintained?'
run flag --text 'The traces are private' --action 'Ask for them' --ledger question
run flag --edit F5 --priority P0 --deadline 2026-03-12
run flag --text 'Do we need tape?'
run flag --close F6 --text 'We do'
run remark 'Thin on traces.'
run undo
run redo
run export
run apply
run decide 2603.90022 accept --section '§1.(1)'
run undo
cp "$E1TUI_KB/.e1tui/decisions.sqlite" "$here"

# What the release says with this store: first the next evening, with the notes and the patched
# doc; then the evening itself, with nothing but the doc as it was.
mkdir -p "$here/expected"
rm -r "$E1TUI_KB/inbox/tom"
cp "$E1TUI_KB/organized/knowledge/serving.md" "$here/expected/applied.md"
on 2026-03-11 candidates --all --json >"$here/expected/next-evening.json"
cp "$here/kb/organized/knowledge/serving.md" "$E1TUI_KB/organized/knowledge"
rm -r "$E1TUI_KB"/inbox/* "$E1TUI_KB/organized/paper_cards"
run candidates --all --json >"$here/expected/candidates.json"
run flag --list --json >"$here/expected/flags.json"
run export --format json
cp "$E1TUI_KB/inbox/tom/2026-03-10-serving-e1prep.json" "$here/expected/brief.json"
cp "$E1TUI_KB/inbox/tom/2026-03-10-serving-e1prep.patch" "$here/expected/doc.patch"
