local support = require "spec.support"
local testing = require "luahook.testing"

local project = support.hooks { ["luahook.json"] = '{"limits": {"seconds": 50}}' }

-- Evaluates `body` with `commands` as the parse of `text`, which starts in /app.
local function with_parse(text, body)
  local start = 'local commands, problem = hook.shell.parse(event.prompt, "/app") '
  return support.evaluate(project, start .. body, testing.prompt(text))
end

-- Evaluates `expression` for each command that has words, and joins the results. An unknown part shows as `?`.
local function describe_each(text, expression)
  return with_parse(text, [[local found = {}
    for _, command in ipairs(assert(commands, problem)) do
      if command.words[1] then found[#found + 1] = tostring((]] .. expression .. [[)) end
    end
    return (table.concat(found, "; "):gsub("\0", "?"))]])
end

local function cases(expression, list)
  for _, case in ipairs(list) do
    it(case[1], function() assert.equal(case[2], describe_each(case[1], expression)) end)
  end
end

local WORDS = 'table.concat(command.words, "|")'

describe("hook.shell.parse", function()
  describe(
    "finds the commands in",
    function()
      cases("command.program", {
        { "a; b & c && d || e | f |& g\nh", "a; b; c; d; e; f; g; h" },
        { "! time -p (a; { b; }) # c", "a; b" },
        { "if a; then b; elif c; then d; else e; fi", "a; b; c; d; e" },
        { "while a; do b; done; until c; do d; done", "a; b; c; d" },
        { "for ((i = $(a); i < 3; i++)) { b; }; select x in $(c); do d; done", "a; b; c; d" },
        { "case $(a) in (x | y) b ;& z) c ;;& *) d; esac", "a; b; c; d" },
        { "f() { a; }; function g { b; }; coproc name { c; }; f", "c; f; a; b" },
        { "[[ $(a) =~ ^(x| y)$ && -f `b` ]]; (( $(c) + $[ $(d) ] ))", "a; b; c; d" },
        { "x=(1 $(a)) y[$(b)]=2 c <(d) >(e) > $(f)", "d; e; f; a; b; c" },
        { [[a "${x:-'$(b)'}" ${y:-'$(no)'} '$(no)' "\$(no)"]], "b; a" },
        { "a $((b) | c) `d \\`e\\``; ((f) )", "b; c; e; d; a; f" },
        { "a <<E <<'F' | b\n$(c)\nE\n$(no)\nF\nd", "c; a; b; d" },
        { "a $(b <<E\nit's )\nE\n) $(case x in x) c;; esac)", "b; c; a" },
        { "i\\\nf a &\\\n& b; then c; fi", "a; b; c" },
        { [[/usr/bin/a; 'C:\bin\B.EXE'; $c; "$d/e"]], "a; b; nil; e" },
      })
    end
  )

  describe("gives the words of", function()
    cases(WORDS, {
      { [[a 'b c'"d\"e"\ f '' $'\x41\t\u00e9' $"g" h#i]], 'a|b cd"e f||A\té|g|h#i' },
      { "a x{b,c{d,e}} {08..10} {c..a..2} {f} '{g,h}'", "a|xb|xcd|xce|08|09|10|c|a|{f}|{g,h}" },
      { 'a $x "b$(c)d" $((1)) f{1..9999}', "c; a|?|b?d|?|f?" },
      { [[x='b c'; y=(d "e f"); a $x "$x" "${y[@]}"]], "a|b|c|b c|d|e f" },
      { "x=b/c.o; a ${x%.o} ${x##b/} ${x%z} ${x%.*}", "a|b/c|c.o|b/c.o|b/c" },
      { "x=1; b && x=2; a $x", "b; a|?" },
      { "x=1; (x=2); x=3 b; a $x", "b; a|1" },
      { "x=1; while b; do a $x; x=2; done", "b; a|?" },
      { "x=1; ((x++)); y=1; read y; a $x $y", "read|y; a|?|?" },
      { "x=b,c; IFS=,; a $x", "a|?" },
      { "x=1; export y=2; sh -c 'a $x $y $1' _ 3", "export|y=2; sh|-c|a $x $y $1|_|3; a|?|2|3" },
      { "for x in b c; do a $x; done; a $x", "a|b; a|c; a|?" },
      { 'f() { a "$@"; }; f b "c d"', "f|b|c d; a|b|c d" },
    })
    it("~", function() assert.equal("a|" .. project.home .. "/b|~", describe_each("a ~/b '~'", WORDS)) end)
  end)

  describe(
    "sees through",
    function()
      cases(WORDS .. " and command.parent and " .. WORDS .. ' or ""', {
        { "sudo -u x env -i A=1 a -b", "; env|-i|A=1|a|-b; a|-b" },
        { "timeout -s KILL 5 nice -n 1 a", "; nice|-n|1|a; a" },
        { "command -v a", "" },
        { "$GIT a; ${SHELL:-sh} -c b; $x rm", "; ?/git|a; ; ?/sh|-c|b; b; ; rm" },
        { "fd -e c -x a; mise exec node -- b; hyperfine -w 1 c d", "; a|?; ; b; ; c; d" },
        { "xargs -n 1 a; xargs -I% b x%", "; a|?; ; b|x?" },
        { "find . -exec a {} + -execdir b + \\;", "; a|?; b|+" },
        { "parallel -j 2 a {.}.o ::: x", "; a|?.o" },
        { "bash -eo pipefail -c 'a; b'; eval c '&&' d; trap e EXIT", "; a; b; ; c; d; ; e" },
        { "sh <<-E\n\ta\n\tE\necho b | sh; printf '%s\\n' c d | bash -s", "; a; ; ; b; ; ; c; d" },
        { "git -c alias.x='log -1' x -p", "; git|log|-1|-p" },
        { "bash script.sh; bash -n -c a", "; " },
      })
    end
  )

  describe(
    "marks text that cannot be seen in",
    function()
      cases("command.unseen", {
        { 'sh -c "$NEXT"', "nil; true" },
        { "a | sh", "nil; nil; true" },
        { 'sh -c "a $x"; $b', "nil; nil; nil" },
      })
    end
  )

  describe("follows the folder through", function()
    cases('command.program == "a" and tostring(command.folder) or "-"', {
      { "cd b && a; cd ../c/; a; cd -; a", "-; /app/b; -; /app/c; -; /app/b" },
      { "(cd b; a); cd c | a; cd d & a", "-; /app/b; -; /app; -; /app" },
      { "cd b || a; a", "-; /app; /app/b" },
      { "x && cd b; a", "-; -; nil" },
      { "cd $x; a; cd /b; a", "-; nil; -; /b" },
      { "while x; do a; cd ..; done", "-; nil; -" },
      { "pushd b; a; popd; a", "-; /app/b; -; /app" },
      { "env -C b a; sh -c 'cd c'; a; eval cd d; a", "-; /app/b; -; -; /app; -; -; /app/d" },
      { "ssh host a", "-; nil" },
    })
    cases("command.folder", { { "git -C b -C ../c status; git commit -C HEAD", "/app/c; /app" } })
  end)

  it("gives assignments, redirections, input, span and place in the pipeline", function()
    local found = with_parse(
      "x; echo hi | A=1 b 2>>log >&2 >/dev/null",
      [[local b = commands[3]
        return { b.assignments, b.redirects, b.input, b.first, b.last, b.stage, b.stages, b.feeder.program }]]
    )
    local redirects = {
      { operator = ">>", descriptor = "2", target = "log", writes = true },
      { operator = ">&", target = "2" },
      { operator = ">", target = "/dev/null" },
    }
    assert.same({ { A = "1" }, redirects, "hi\n", 14, 40, 2, 2, "echo" }, found)
  end)

  it("names the line of a mistake", function()
    assert.same({ nil, "line 2: a ' is not closed" }, { with_parse("a\nb 'c\nd", "return commands, problem") })
    for _, text in ipairs { "a &&", "(a", "if a; then b", "a )", "a >", "{ a }", "a\0" } do
      assert.is_string(with_parse(text, "return problem"), text)
    end
  end)

  it("takes deep nesting up to its limit, and refuses more", function()
    assert.equal(91, with_parse(("a $("):rep(90) .. "a" .. (")"):rep(90), "return #commands"))
    for _, opener in ipairs { "$(", "$((", "( ", "{ ", "${a:-", '"$(', "a=(", "eval ", "env ", "f() { ", "coproc " } do
      assert.matches("too", with_parse(opener:rep(20000), "return problem"))
    end
  end)

  it(
    "refuses text that would grow without bound",
    function() assert.matches("expands to too much", with_parse("a " .. ("{b,c}"):rep(40), "return problem")) end
  )

  it("stops following a variable that grows without bound", function()
    local text = "x=x;" .. ("x=$x$x;"):rep(60) .. 'a "$x"'
    assert.is_true(with_parse(text, 'return commands[#commands].words[2]:find "^\\0+$" ~= nil'))
  end)

  it("counts against the handler's memory", function()
    local body = 'hook.shell.parse(("a b c;"):rep(100000))'
    local small = support.hooks { ["PreToolUse.lua"] = support.handler(body, "limits = { memory = 8 }") }
    assert.asks(small:run(testing.bash "ls"), "memory limit")
  end)

  local corpus_it = support.corpus and it or pending
  corpus_it("parses every script of the NL2Bash and Parable corpora", function()
    local body = [[local count = 0
      for _, name in ipairs { "nl2bash", "parable" } do
        for line in io.lines(%q .. "/shell-" .. name .. ".jsonl") do
          assert(hook.shell.parse(hook.json.decode(line).command), line)
          count = count + 1
        end
      end
      return count]]
    assert.equal(12052, support.evaluate(project, body:format(support.corpus)))
  end)
end)

describe("command:flag", function()
  cases('command:flag("-n", "--no-verify")', {
    { "git commit -n; git commit -anm x; git commit x --no-veri", "true; true; true" },
    { "git commit -m 'drop -n from notes'; git commit -m -n; git commit -mn", "false; false; false" },
    { "git commit --mess -n; git commit -- -n; git commit -n --verify", "false; false; false" },
    { "unlisted -xn; unlisted --no-veri", "true; false" },
  })
  cases('command:flag "--force-with-lease"', { { "git push --force; git push --force-w=a", "false; true" } })
  cases('command:flag "-c"', { { "git -c a=b commit; git commit -c HEAD", "false; true" } })
  cases(
    'command:value("-m", "--message")',
    { { "git commit -ma; git commit --message=b -m c; git commit", "a; c; nil" } }
  )
  cases('table.concat(command.operands, "|")', { { "git -C a push -o b origin -- -f", "push|origin|-f" } })

  it(
    "raises for a name that is no option",
    function()
      assert.matches("such as", with_parse("a", 'return select(2, pcall(commands[1].flag, commands[1], "force"))'))
    end
  )
end)

describe("command:replace", function()
  local function replaced(text, arguments)
    return with_parse(text, [[local result, reason
      for _, command in ipairs(commands) do
        if command.program == "a" then result, reason = command:replace(]] .. arguments .. [[) end
      end
      return result or reason]])
  end

  it(
    "changes one command and no other byte",
    function() assert.equal("x  'a' &&\tb c # a\n", replaced("x  'a' &&\tA=1 a >f # a\n", '"b c"')) end
  )

  it(
    "adds up, and can change a single word",
    function() assert.equal("b 1; sudo b 2 $(b 3) `b`", replaced("a 1; sudo 'a' 2 $(a 3) `a`", '"b", 1')) end
  )

  it(
    "quotes for an inner shell",
    function()
      assert.equal([[sh -c 'x; b '\''$c'\'''; sh -c "b '\$c'"]], replaced([[sh -c 'x; a'; sh -c "a"]], [["b '$c'"]]))
    end
  )

  it("refuses what is not written in one piece, or overlaps", function()
    assert.matches("one piece", replaced([[sh -c 'a '"b"]], '"c"'))
    assert.matches("already replaced", replaced("a $(a)", '"c"'))
  end)
end)

describe("hook.shell.quote", function()
  it(
    "leaves plain words alone",
    function()
      assert.same({ "a/b.c", "''", "'a b'" }, {
        support.evaluate(project, 'local q = hook.shell.quote return q "a/b.c", q "", q "a b"'),
      })
    end
  )

  it("is undone by parse, for any words in any place", function()
    local body = [=[math.randomseed(4)
      local pieces = { "if", "done", "time", "a=b", "$(", "{a,b}", "\\\n", "~", "]]" }
      for byte = 1, 255 do pieces[#pieces + 1] = string.char(byte) end
      for _ = 1, 5000 do
        local words, quoted = {}, {}
        for index = 1, math.random(4) do
          words[index] = ""
          for _ = 1, math.random(0, 4) do
            words[index] = words[index] .. pieces[math.random(math.random(2) == 1 and 9 or #pieces)]
          end
          quoted[index] = hook.shell.quote(words[index])
        end
        local text = table.concat(quoted, " ")
        local command = assert(hook.shell.parse(text))[1]
        if command.unknown or table.concat(command.words, "\0") ~= table.concat(words, "\0") then return text end
      end
      return "all undone"]=]
    assert.equal("all undone", support.evaluate(project, body))
  end)
end)
