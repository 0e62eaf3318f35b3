#!/bin/bash
# Made decisions.sqlite and applied.md, from the files of ../format-2/kb. Its argument is an e1tui
# that writes format 3.
set -euo pipefail
program=$1 here=$(cd "$(dirname "$0")" && pwd) work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cp -r "$here/../format-2/kb" "$work/kb"
export E1TUI_KB=$work/kb E1TUI_CURATOR=tom XDG_CACHE_HOME=$work/cache TZ=UTC
doc=$E1TUI_KB/organized/knowledge/serving.md
run() { "$program" "$@" --date 2026-03-10; }

sed -i 's/one queue for all$/&, provisional\n- **TinyShelf**: shelves for small batches/' "$doc"
run decide 2603.90012 accept --section '§1.(2)'
run edit 2603.90012 --words 'batches by slack'
run add 2601.90006 --title LongLine
run decide 2601.90006 accept
run decide 2603.90013 accept --section '§1.(1)'
run edit 2603.90013 --chain none
run add 2601.90001 --title PageKeeper
run decide 2601.90001 accept
run edit 2601.90001 --line '**Pages**: PageKeeper (arXiv:2601.90001) + LeafBook (arXiv:2601.90004).'
run add 'https://openreview.net/pdf?id=AbC1' --title Reviewed
run decide Reviewed skip
run export
run apply
# This one is not applied yet.
run decide 2603.90011 accept --section '§1.(2)'
run edit 2603.90011 --words 'keeps caches warm'
cp "$E1TUI_KB/.e1tui/decisions.sqlite" "$here"
cp "$doc" "$here/applied.md"
