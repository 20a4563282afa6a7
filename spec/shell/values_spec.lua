-- What the walk can work out gives no `unknown`, and in a script it leaves out what cannot run.
local effects = require "spec.effects.support"

local FILES = {
  ["src/a.c"] = "",
  ["src/b.c"] = "",
  ["tools/where.sh"] = '#!/bin/bash\ncd "$(dirname "${BASH_SOURCE[0]}")/.."\ncat a\n',
  ["tools/root.sh"] = '#!/bin/sh\nroot=$(cd "$(dirname "$0")/.." && pwd)\ncat "$root/a"\n',
  ["tools/library.sh"] = 'cat "${BASH_SOURCE%/*}/$1"\n',
  ["dev.sh"] = [[#!/bin/bash
set -euo pipefail
never() { rm never; }
fail() { echo "$1" >&2; exit 1; }
prepare() { local quiet=1; output=out; }
prepare
[ $# -le 2 ] || fail "too many"
case "${1:-help}" in
  test | t*) shift; cat "${1:-tests}" ;;
  reset) rm -r "$output" ;;
  fall) cat first ;&
  through) cat second ;;
  *) fail usage ;;
esac
cat last
]],
  ["each.sh"] = "while [ $# -gt 0 ]; do case $1 in -v) cat a;; clean) rm b;; esac; shift; done\n",
  ["if.sh"] = '#!/bin/bash\nif [ "$1" = wipe ]; then rm a; elif [[ $1 == s* ]]; then cat b; fi\n[ -z "$2" ] || rm c\n',
}

describe(
  "a number:",
  function()
    effects.specify {
      { "for ((i = 0; i < 3; i++)); do echo $((i * 2)); done" },
      { "n=1; head -n $((n + 1)) a", "read a" },
      { "n=0; while [[ $n -lt 3 ]]; do n=$((n + 1)); done; echo $((n % 2))" },
      { "n=$(cat a | wc -l); head -n $((n / 2)) a", "read a", "read a" },
      { "head -n $(cat a | wc -l) b", "read a", "read b" },
      { "start=$(date +%s); echo $(($(date +%s) - start)) $(($? + $# + $$ + RANDOM))" },
      { "for i in $(seq 2); do cat a$i; done", "read a1", "read a2" },
      { "for i in $(seq 1 500); do head -n $i a; done", "read a" },
      { "x=abc; echo ${x:1:2} ${#x} ${x/a/b} ${x^^}" },
      { "grep $(date +%F) log", "read log" },
    }
  end
)

describe(
  "a word that can be worked out:",
  function()
    effects.specify({
      { "cat $(dirname src/a.c)/b $(basename src/a.c .c) $(dirname a)/c", "read src/b", "read a", "read c" },
      { "cat $(realpath src)/a.c", "read:names src", "read src/a.c" },
      {
        "x=d/e/f.tar.gz; cat ${x##*/} ${x%.*} ${x%%.*} ${x#*/}",
        "read f.tar.gz",
        "read d/e/f.tar",
        "read d/e/f",
        "read e/f.tar.gz",
      },
      { 'x=d/e; cat "${x##*/}"', "read e" },
      { 'f() { cat "${1:-a}" ${2:-b} $3 c$#; }; f d', "read d", "read b", "read c1" },
      { "set -- a b; shift; for f; do cat $f; done", "read b" },
      { "f() { x=a; }; f; cat $x", "read a" },
      { "export LANG=C; x=a && y=b; cat $x $y", "read a", "read b" },
      { "cd src; cat a.c; cd ..; cat b", "read:names src", "read src/a.c", "read:names .", "read b" },
      { "x=a; fail() { exit 1; }; cat b || { x=c; fail; }; cat $x", "read b", "read a" },
      {
        'for f in src/a*; do [ -f "$f" ] && grep -c x "$f"; done',
        "read:names src/a.c",
        "read:names src/a.c",
        "read:names src/a.c",
      },
      { "for f in src/a*; do cat $f; done", "read:names src/a.c", "read src/a.c" },
      {
        "cat $CLAUDE_PROJECT_DIR/a",
        "read environment:CLAUDE_PROJECT_DIR",
        "read",
        "unknown:word $CLAUDE_PROJECT_DIR/a",
      },
    }, FILES)
  end
)

describe(
  "a script that is followed:",
  function()
    effects.specify({
      { "tools/where.sh", "read:code tools/where.sh", "read:names .", "read a" },
      { "tools/root.sh", "read:code tools/root.sh", "read:names .", "read a" },
      { ". tools/library.sh b", "read:code tools/library.sh", "read tools/b" },
      { "./dev.sh test", "read:code dev.sh", "read tests", "read last" },
      { "./dev.sh tidy unit", "read:code dev.sh", "read unit", "read last" },
      { "./dev.sh reset", "read:code dev.sh", "delete out recursive", "read last" },
      { "./dev.sh fall", "read:code dev.sh", "read first", "read second", "read last" },
      { "./dev.sh", "read:code dev.sh" },
      { "./dev.sh reset a b", "read:code dev.sh" },
      { "bash each.sh -v x", "read:code each.sh", "read a" },
      { "bash each.sh x clean", "read:code each.sh", "delete b" },
      { "./if.sh show", "read:code if.sh", "read b" },
      { "./if.sh wipe all", "read:code if.sh", "delete a", "delete c" },
      { './if.sh "$(cat d)"', "read d", "read:code if.sh", "delete a", "read b" },
      { "[ a = b ] && rm a", "delete a" },
    }, FILES)
  end
)
