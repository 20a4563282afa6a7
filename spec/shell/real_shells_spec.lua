-- Makes up harmless programs, runs them in Bash and zsh with a `cat` that only notes its operands, and compares those
-- with the effects. $LUAHOOK_PROGRAMS sets how many, and $LUAHOOK_SEED which.
local effects = require "spec.effects.support"
local support = require "spec.support"

local COUNT = tonumber(os.getenv "LUAHOOK_PROGRAMS") or 200
local FILES = { ["d/d/a.c"] = "", ["d/b.c"] = "", ["e/c d.c"] = "", ["a.c"] = "" }

-- A capital letter in angle brackets stands for a choice from that list.
-- stylua: ignore
local GRAMMAR = {
  V = { "x", "y" },
  T = { "a", "b", "d", "e", "d/b.c", "'a b'", "''", "1", "2", "'*.c'", "d/" },
  W = {
    "<T>", "<T>", "$<V>", '"$<V>"', "$<V>/<T>", "${<V>:-<T>}", '"${<V>:+<T>}"', '"${<V>-$<V>}"', "${<V>%.*}",
    '"${<V>##*/}"', "${<V>#<T>}", '"${<V>%<T>}"', "$1", '"$2"', '"$@"', "$*", '"$*"', "${1:-<T>}", "a$#",
    "*.c", "*/*.c", '"${<V>[@]}"',
    "$(echo <W>)", '"$(<S>; echo <T>)"', "$(dirname <W>)", '"$(basename <W>)"', '"$PWD"/a',
    "$(seq 2)", "$(cd <W> && pwd)/a", "$<V>:h", "{a,b}$<V>",
  },
  Q = { "true", "false", "[ <W> = <W> ]", '[ -z "$<V>" ]', "[[ $<V> == <W> ]]", "[ $# -gt 1 ]", "<S>", "! <S>" },
  S = {
    "<V>=<W>", "<V>=<W>", "<V>=(<W> <W>)", "<V>+=<T>", "cat ./<W>", "cat <W>", "cat <W>", "cd <W>", "cd d", "cd ..",
    "pushd d", "popd", "cd -", "shift", "set -- <W> <W>", "local <V>=<W>", "declare <V>=<W>", "unset <V>", "read <V>",
    "break", "continue", "return", "exit", "true <missing", "<V>=<T> <missing", "f <W> <W>",
    "<V>=<T> f", "eval '<V>=b'",
  },
  C = {
    "<S>", "<S>", "<S>", "<C>; <C>", "<C>; <C>", "<C>\n<C>", "<Q> && <S>", "<Q> || <S>", "<Q> && <S> || <S>",
    "if <Q>; then <C>; else <C>; fi", "for <V> in <W> <W>; do <C>; done", "for ((i = 0; i < 2; i++)); do <C>; done",
    "case <W> in <W>) <C>;; a*) <C>;& b) <C>;; esac", "( <C> )", "{ <C>; } <missing", "echo a | <S>",
  },
}

local function generate(template, depth)
  return (
    template:gsub("<(%u)>", function(name)
      local choices = GRAMMAR[name]
      return generate(choices[depth > 3 and 1 or math.random(#choices)], depth + 1)
    end)
  )
end

local function program()
  local body = generate("<C>", 1):gsub("%f[%w]f%f[%W]", "true")
  return ("x=a; y=d; set -- a b; f() { %s; }; %s"):format(body, generate("<C>; cat <W>", 0))
end

local RUNNER = [[
cat() {
  for operand; do
    case $operand in
      '') ;;
      /*) printf '%s\0' "$number $operand" ;;
      *) printf '%s\0' "$number $PWD/$operand" ;;
    esac
  done >&9
}
number=0
while IFS= read -r -d '' text <&8; do
  number=$((number + 1))
  (run=$text; eval "$run") </dev/null >/dev/null 2>&1
done 8<~/programs 9>~/operands
]]

-- Whether the list says that it is not complete, or has a read of the path.
local function covers(list, path)
  for _, effect in ipairs(list) do
    if effect.kind == "unknown" or effect.path == path then return true end
    if effect.recursive and effect.path and path:sub(1, #effect.path) == effect.path then return true end
  end
  return false
end

describe("the effects of a made-up program cover what it reads in", function()
  for _, shell in ipairs { "bash", "zsh" } do
    it(shell, function()
      math.randomseed(tonumber(os.getenv "LUAHOOK_SEED") or 1)
      local project, programs = support.hooks({}, FILES), {}
      project.env.SHELL = shell
      for index = 1, COUNT do
        programs[index] = program()
      end
      project:write("~/programs", table.concat(programs, "\0") .. "\0")
      project:write("~/runner", RUNNER)
      project:shell(shell .. " ~/runner")
      local lists, missed, compared = effects.of_commands(project, programs), {}, 0
      for line in support.read(project.home .. "/operands"):gmatch "[^%z]+" do
        local number, path = line:match "^(%d+) (.*)"
        local list = lists[tonumber(number)]
        if list and not covers(list, "") then compared = compared + 1 end
        if list and not covers(list, support.folded(path)) then missed[programs[tonumber(number)]] = path end
      end
      assert.same({}, missed)
      assert.is_true(compared > COUNT / 10)
    end)
  end
end)
