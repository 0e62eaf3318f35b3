#!/bin/bash
# Made decisions.sqlite. Its argument is the e1tui of release e1a3ebe.
set -euo pipefail
program=$1 here=$(cd "$(dirname "$0")" && pwd) work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cp -r "$here/kb" "$work/kb"
export E1TUI_KB=$work/kb E1TUI_CURATOR=tom XDG_CACHE_HOME=$work/cache TZ=UTC
run() { "$program" "$@" --date 2026-03-10; }

# Each item gets the verdict that its note is named after, and a flag with its first word.
run candidates --all --json | python3 -c '
import json, re, sys
for row in json.load(sys.stdin):
    print(row["key"], re.search(r"\w+", row["title"])[0], row["sources"][0]["path"])
' >"$work/rows"
while read -r key name path; do
    if [[ $path == *accepted.md ]]; then
        run decide "$key" accept --section '§1.(1)'
    else
        run decide "$key" skip
    fi
    run flag "$key" --text "$name"
done <"$work/rows"
cp "$E1TUI_KB/.e1tui/decisions.sqlite" "$here"
