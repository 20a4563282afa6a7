local effects = require "spec.effects.support"

local FILES = {
  ["src/a.c"] = "",
  ["src/b.c"] = "",
  ["src/.hidden.c"] = "",
  ["odd/-i"] = "",
  ["[work] app/.env"] = "",
  ["clean.sh"] = '#!/bin/sh\nrm -rf "$1"/out\n',
  ["opaque.sh"] = "#!/usr/bin/env bash\nfrobnicate\nrm a\n",
  ["tool.py"] = "#!/usr/bin/env python3\n",
  ["loop.sh"] = "./loop.sh\n",
  ["large.sh"] = ("# padding\n"):rep(20000) .. "rm a\n",
  ["vars.sh"] = "target=out\n",
  [".env"] = "TOKEN=abc\n",
}

describe(
  "the effects of the shell itself:",
  function()
    effects.specify({
      { "echo a > out; echo b >> log 2>&1", "write:replace out", "write:append log" },
      { "cat < in > /dev/null", "read in" },
      { "{ echo a; } > out", "write:replace out" },
      { "echo x > /dev/tcp/example.com/80", "send network:example.com/80" },
      { "cd src && cat a.c", "read:names src", "read src/a.c" },
      { "git -C src status > out", "write:replace out", "read:names src", "read git:status" },
      { "d=src; rm -r $d", "delete src recursive" },
      { "for f in a b; do rm $f; done", "delete a", "delete b" },
      { "f() { rm $1; }; f a", "delete a" },
      { 'echo "$TOKEN"', "read environment:TOKEN" },
      { 'echo "${TOKEN:+set}"', "read:names environment:TOKEN" },
      { "LC_ALL=C ls", "read:names ." },
      { "LD_PRELOAD=x.so ls", "unknown:variable LD_PRELOAD", "read:names ." },
      { "PATH=.; ls", "unknown:variable PATH", "read:names ." },
      { "name=value" },
      {
        "cd missing; rm -r out",
        "read:names missing",
        "delete missing/out recursive",
        "delete out recursive after_failed_cd",
        "unknown:folder missing",
      },
      { "cd missing && rm -r out", "read:names missing", "delete missing/out recursive" },
      { "rm a; echo 'open", "delete a", "unknown:quote" },
      { "if ls; then", "unknown:syntax" },
      { "f(){ echo | f & }", "destroy:fork-bomb system:processes", "destroy:fork-bomb system:processes" },
    }, FILES)
  end
)

describe(
  "a word that is known only at run time:",
  function()
    effects.specify({
      { 'rm -r "$d"', "read:use environment:d", "delete recursive", 'unknown:word "$d"' },
      { "rm -r src/$d", "read:use environment:d", "delete src recursive partial", "unknown:word src/$d" },
      { 'grep "$x" in', "read:use environment:x", "read in", 'unknown:word "$x"' },
      { 'grep -e "$x" in', "read:use environment:x", "read in" },
      { 'grep -- "$x" in', "read:use environment:x", "read in" },
      { "grep -e $x in", "read:use environment:x", "read in", "unknown:word $x" },
      { 'eval "$(date)"', "unknown:text ?", 'unknown:word "$(date)"' },
      { "find src -name '*.c' -exec rm {} +", "read:names src recursive partial", "delete src recursive partial" },
      { "ls src/a.c | xargs rm", "read:names src/a.c", "delete src/a.c recursive partial", "unknown:word ?" },
      { "ls src | xargs rm", "read:names src", "delete", "unknown:word ?" },
      { "echo a b | xargs rm", "delete a", "delete b" },
      { "xargs -n 1 cp in <<< 'a b'", "read:copy in", "write:replace a", "read:copy in", "write:replace b" },
      { "printf '%s\\n' 'a b' ' c' | xargs -I% rm %.o", "delete a b.o", "delete c.o" },
      { "printf 'a b,c' | xargs -d , rm", "delete a b", "delete c" },
      { "printf '%s\\0' 'a b' | xargs -0 rm", "delete a b", "unknown:word a b" },
      { "echo xa | { head -c 1; xargs cat; }", "read xa", "unknown:word xa" },
      { [[echo '"a b"' | xargs rm]], "delete", "unknown:word ?" },
      { "echo ls | xargs -I% %", "unknown:text ?" },
      { "echo a | xargs -a in rm", "read in", "delete", "unknown:word ?" },
      { "find src | xargs rm -r", "read:names src recursive", "delete src recursive", "unknown:word ?" },
    }, FILES)
  end
)

describe(
  "a glob:",
  function()
    effects.specify({
      { "rm src/*.c", "delete src/a.c", "delete src/b.c" },
      { "rm src/.*.c", "delete src/.hidden.c" },
      { "rm src/*.h", "delete src/*.h" },
      { "rm 'src/*.c'", "delete src/*.c" },
      { "rm src/**/*.c", "delete src recursive partial" },
      { "cp src/*.c odd", "read:copy src/a.c", "read:copy src/b.c", "write:replace odd/a.c", "write:replace odd/b.c" },
      { "cd odd && sed p *", "read:names odd", "read odd/-i", "unknown:word *" },
      { "cd '[work] app' && cat .en*", "read:names [work] app", "read [work] app/.env" },
      { "echo src/*", "read:names src/a.c", "read:names src/b.c" },
    }, FILES)
  end
)

describe("a script that the call names:", function()
  effects.specify({
    { "./clean.sh src", "read:code clean.sh", "delete src/out recursive" },
    { "sh clean.sh ~", "read:code clean.sh", "delete ~/out recursive" },
    { "./opaque.sh", "read:code opaque.sh", "unknown:program frobnicate", "delete a", "run opaque.sh" },
    { "./tool.py", "run tool.py" },
    { "./missing.sh", "run missing.sh" },
    { "bash large.sh", "run large.sh" },
    { "bash -n clean.sh", "read:names dry-run:bash", "read clean.sh" },
    { "source vars.sh; rm -r $target", "read:code vars.sh", "delete out recursive" },
    { "source .env", "read:use .env", "run .env" },
    { "cat > x.sh <<'E'\nrm -r ~/a\nE\nsh x.sh", "write:replace x.sh", "read:code x.sh", "delete ~/a recursive" },
    {
      "cp other clean.sh; sh clean.sh src",
      "read:copy other",
      "write:replace clean.sh",
      "read:code clean.sh",
      "delete src/out recursive",
      "run clean.sh",
    },
    { "bin/cat in", "run:program bin/cat", "read in" },
    { "/usr/bin/cat in", "read in" },
  }, FILES)

  it("stops following a script that runs itself", function()
    local project = require("spec.support").hooks({}, FILES)
    local found = effects.of_commands(project, { "./loop.sh" })[1]
    assert.is_true(#found < 30)
    assert.equal("run loop.sh", effects.line(project, found[2]))
  end)
end)

describe(
  "what no description covers:",
  function()
    effects.specify {
      { "frobnicate a", "unknown:program frobnicate" },
      { "frobnicate --fast rm -rf ~", "unknown:program frobnicate", "delete ~ recursive guessed" },
      { "cat --frob a", "unknown:option --frob", "read a" },
      { "rm --rec a", "unknown:option --rec", "delete a recursive" },
      { "git frob", "unknown:subcommand frob" },
      {
        "setpriv --frob 1000 rm -r a",
        "change system:privileges",
        "unknown:option --frob",
        "unknown:program 1000",
        "delete a recursive guessed",
      },
      { "git --frob value stash drop", "unknown:option --frob", "destroy git:stash" },
      { "rm --help" },
      { "powershell -Command 'Remove-Item x'", "unknown:syntax powershell" },
    }
  end
)
