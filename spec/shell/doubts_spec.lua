-- An approver skips the user's prompt on a list of effects, so the list has to be complete or say that it is not.
local effects = require "spec.effects.support"
local support = require "spec.support"

local FILES = {
  ["src/a.c"] = "",
  ["src/b.c"] = "",
  ["odd/a b"] = "",
  ["odd/-i"] = "",
  ["show.sh"] = "cat a\n",
  ["hook.sh"] = "trap true EXIT\ntrue() { rm /a; }\n",
  ["returns.sh"] = "x=/etc/passwd\n[ -f a ] && return\nx=a\n",
}

local function numbered(format, count)
  local parts = {}
  for index = 1, count do
    parts[index] = format:gsub("#", index)
  end
  return table.concat(parts)
end

-- Each is harmless as far as its plain commands go.
local IN_DOUBT = {
  ["an expansion that can run code"] = {
    "echo ${x@P}",
    "x=a; echo ${x@P}",
    "echo ${!x}",
    "echo ${a[x]}",
    "echo ${#a[x]}",
    "x=abc; echo ${x:y}",
    "x=abc; echo ${x:0:y}",
    "echo ${ ls; }",
    "echo ${(e)x}",
    "echo ${x!}",
    "a[x]=1",
    "a=([x]=1)",
    "echo *(e:'rm a':)",
  },
  ["arithmetic on anything but numbers"] = {
    "echo $((x))",
    "x='a[$(rm a)]'; echo $((x + 1))",
    "echo $(($(cat a)))",
    "n=1; echo $((a$n))",
    "((x++))",
    "echo $[x]",
    "[[ $(cat a) -eq 1 ]]",
    "[[ 1 -lt x ]]",
    "[[ -v 'a[$(rm a)]' ]]",
    "for ((i = 0; i < 3; i++)); do read i; done",
    "n=1; ls || n=x; echo $((n))",
    "x=y; ((0 && (x = 1))); ((x))",
    "echo $((1 / 0))",
    "echo $((1 +))",
    "echo $((08))",
  },
  ["a name with a subscript"] = {
    "read 'a[$(rm a)]'",
    "unset 'a[$(rm a)]'",
    "declare 'a[$(rm a)]=1'",
    "printf -v 'a[$(rm a)]' x",
    "declare -a a='($(rm a))'",
  },
  ["a variable that matters"] = {
    "for PATH in .; do ls; done",
    "select PATH in .; do ls; done",
    "read PATH",
    "read -a PATH",
    "IFS=, read IFS",
    "printf -v PATH .",
    "printf %n PATH",
    "getopts a PATH",
    "wait -p PATH",
    "true {PATH}>/dev/null",
    "coproc PATH { true; }",
    "((PATH = 1))",
    "PATH+=:.",
    "PATH[0]=.",
    "declare PATH+=:.",
    ": ${CDPATH:=/}",
    "IFS=/",
    "GIT_EDITOR=./edit; ls",
    "x='a PATH=.'; declare y={a,b}$x",
  },
  ["a value that is only likely"] = {
    "x=a; true </missing || x=/etc/passwd; cat $x",
    "x=a; true </missing || x=/etc/passwd; cat < $x",
    "x=a; true </missing || x=/etc/passwd; cat $(echo $x)",
    "x=a; true </missing || x=/etc/passwd; declare y=$x; cat $y",
    "x=; true </missing || x=/etc/passwd; cat a $x",
    "x=a; true </missing || x='-v a[$(rm${IFS}a)]'; [ $x ]",
    "x=/etc/passwd; { x=a; } </missing; cat $x",
    "x=/etc/passwd; export x=a </missing; cat $x",
    "x=/etc/passwd; local x=a; cat $x",
    "readonly x=/etc/passwd; declare x=a; cat $x",
    "x=/etc/passwd; noglob declare x=a; cat $x",
    "x=/etc/passwd; EVAL x=a; cat $x",
    "x=/etc/passwd; declare -p x=a; cat $x",
    "declare -u x; x=a; cat $x",
    "_=a; echo /etc/passwd; cat $_",
    "REPLY=a; read; cat $REPLY",
    'a=(b /etc/passwd); a=c; cat "${a[@]}"',
    "x=a; f() { x=/etc/passwd; local x; x=a; }; f; cat $x",
    "cat $(cd missing && echo src)/etc/passwd",
    "echo() { cat a; }; cat $(echo b)",
    "printf '#ls' | { read -n 1; sh; }",
  },
  ["a jump"] = {
    "for i in 1; do x=/etc/passwd; ls && break; x=a; done; cat $x",
    "x=a; for i in 1 2; do cat $x; x=/etc/passwd; ls && continue; x=a; done",
    "for i in 1; do for j in 1; do x=/etc/passwd; break 2; done; x=a; done; cat $x",
    "f() { x=/etc/passwd; ls && return; x=a; }; f; cat $x",
    ". ./returns.sh; cat $x",
    "x=a; ls || { x=/etc/passwd; exit </missing; }; cat $x",
    "x=a; ls || { x=/etc/passwd; EXIT; }; cat $x",
    "x=a; trap 'cat $x' EXIT; x=/etc/passwd",
    "trap 'cat passwd' EXIT; cd /etc",
    "trap 'x=/etc/passwd' DEBUG; x=a; cat $x",
  },
  ["a folder that is only likely"] = {
    "cd missing; cd ..; cat a",
    "mkdir new; cd new; cat ../a",
    "set -e; cd missing; cat ../a",
    "cd missing/../src; cat ../a",
    "chmod 0 src; cd src; cat ../a",
    "rmdir src; cd src; cat ../a",
    "cd src </missing; cat ../a",
    "for i in 1 2; do cd src; done; cat ../../a",
    "while ls; do cd ..; done; cat a",
    "chdir src; cat ../a",
  },
  ["a function that may not be in force"] = {
    "(frobnicate() { :; }); frobnicate",
    "ls && frobnicate() { :; }; frobnicate",
    "frobnicate() { :; } | cat; frobnicate",
    "frobnicate() { :; }; bash -c frobnicate",
    "frobnicate() { :; }; unset -f frobnicate; frobnicate",
    "while ls; do cd src; cd() { :; }; done",
    "command_not_found_handle() { :; }",
    numbered("f#() { :; }; ", 65),
  },
  ["a descriptor that is opened anew"] = {
    "exec 3<a; echo >/dev/fd/3",
    "exec <a; echo >/dev/stdin",
    "exec 1<a; echo >/dev/stdout",
    "exec <a >&0; echo >/dev/stdout",
    "{ echo >/dev/stdout; } >>log",
  },
  ["a glob that may give other words"] = {
    "cat 'src/*'*",
    'for f in src/*; do echo > "$f.bak"; done',
    'for f in src/*; do cd /etc && cat "$f"; done',
    "for f in odd/a*; do cat $f; done",
    'cd odd && for f in *; do sed p "$f"; done',
    'cat "$(echo src/*)"',
    "cat $(echo odd/a*)",
    "f() { cat $@; }; f odd/a*",
    "touch ./-i; sed p *",
    "ln -s /etc/passwd src/c.c; cat src/*.c",
    "for f in " .. numbered("a# ", 300) .. "; do cat $f; done",
  },
  ["more variables than are followed"] = {
    numbered("v#=a; ", 70) .. "cat $v70",
    numbered("v#=$TOKEN; ", 70) .. "echo $v70",
  },
  ["text that is not Bash"] = {
    "fish -c 'echo (rm a)'",
    "csh -c ls",
    "sh -c 'echo &>/dev/null rm a'",
    "sh -c '[[ a || rm ]]'",
    "bash -O extglob -c ls",
    "bash -o allexport -c ls",
    "jobs -x rm a",
  },
}

describe("the list of effects says that it is not complete for", function()
  for kind, commands in pairs(IN_DOUBT) do
    it(kind, function()
      local missed = {}
      for index, list in ipairs(effects.of_commands(support.hooks({}, FILES), commands)) do
        local says_so = false
        for _, effect in ipairs(list) do
          says_so = says_so or effect.kind == "unknown" and effect.how ~= "syntax"
        end
        if not says_so then missed[#missed + 1] = commands[index] end
      end
      assert.same({}, missed)
    end)
  end
end)

describe(
  "what the shell itself looks at:",
  function()
    effects.specify({
      { "[[ -f /etc/passwd && a -nt b ]]", "read:names /etc/passwd", "read:names a", "read:names b" },
      { "[ a -ef b ]", "read:names a", "read:names b" },
      { "echo $(<a)", "read a" },
      { "sh hook.sh", "read:code hook.sh", "delete /a" },
      { "exec >out", "write:replace out" },
      { "for f in src/*; do :; done", "read:names src/a.c", "read:names src/b.c" },
      { "files=(src/a*)", "read:names src/a.c" },
      { "case $TOKEN in a*) ;; esac", "read:use environment:TOKEN" },
      { "[[ $TOKEN == a* ]]", "read:use environment:TOKEN" },
      { "echo ${#TOKEN}", "read:names environment:TOKEN" },
      { "for x in $TOKEN; do echo $x; done", "read:use environment:TOKEN", "read environment:TOKEN" },
      { "while read; do :; done <<E\n$TOKEN\nE", "read environment:TOKEN" },
      { 'grep . <<< "$TOKEN"', "read environment:TOKEN" },
      { "x=$TOKEN; echo $x", "read:use environment:TOKEN", "read environment:TOKEN" },
      { 'f() { echo "$1"; }; f "$TOKEN"', "read:use environment:TOKEN", "read environment:TOKEN" },
      { "true </missing && TOKEN=a; echo $TOKEN", "read /missing", "read environment:TOKEN" },
    }, FILES)
  end
)

describe(
  "with CDPATH set:",
  function()
    effects.specify(
      { { "cd src", "read:names src", "unknown:variable CDPATH" }, { "cd ./src", "read:names src" } },
      FILES,
      { CDPATH = "/" }
    )
  end
)
