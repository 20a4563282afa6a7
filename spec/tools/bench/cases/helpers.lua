-- Each helper on a usual input and on a much larger one.
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local EVENT = testing.prompt "Why do the tests of word7 and word19 fail in the build?"
local COUNT = 'hook.state.session.update("n", function(n) return (n or 0) + 1 end)'

return function(bench)
  local project, made = testing.project(), 0
  project.env.CLAUDE_ENV_FILE = project:path "~/env.sh"

  -- A handler that fails also exits with 0, so each is tried before it is timed.
  local function try(directory, body)
    project:write(directory .. "/UserPromptSubmit.lua", support.handler(body))
    project.scripts = directory
    assert(project:run(EVENT).stdout == "", "this fails: " .. body)
  end

  -- A row whose handler asserts `expression`, in a scripts directory of its own in which `preparation` has run.
  local function row(label, expression, preparation, at_most)
    made = made + 1
    local directory = project:path("~/scripts" .. made)
    try(directory, preparation or "")
    try(directory, ("assert(%s)"):format(expression))
    return { label, bench.run(directory), at_most = at_most }
  end

  local function race(title, rounds, rows) return bench.race(title, project, EVENT, rounds, rows) end

  local function git_and_globs()
    for _, folders in ipairs { 200, 1000 } do
      project:shell(([[for n in $(seq %d); do
        mkdir -p src/$((n %% 10))/$n && (cd src/$((n %% 10))/$n && touch $(seq -f %%g.c 100))
      done; sleep 1]]):format(folders)) -- git reads files that are as new as its index
      project:repository()
      race(("%d,000 files"):format(folders // 10), 21, {
        { "git status --porcelain=v2", bench.program "git" .. " status --porcelain=v2" },
        row("git.status", "hook.git.status()", nil, 1.25),
        row("git.diff", "hook.git.diff()"),
        row("git.log", "hook.git.log()"),
        row("git.branch and git.root", "hook.git.branch() and hook.git.root()"),
        row("fs.glob, of one folder", "#hook.fs.glob 'src/1/1/*.c' == 100"),
        row("fs.glob, of all", ("#hook.fs.glob '**/*.c' == %d"):format(folders * 100)),
      })
    end
    project:write("deep/" .. ("d/"):rep(200) .. "file", "")
    race("A glob 200 folders deep", 21, {
      row("with one **", "#hook.fs.glob 'deep/**/file' == 1"),
      row("with ten", "#hook.fs.glob('deep/' .. ('**/d/'):rep(10) .. 'file') == 1"),
    })
  end

  local function usual_inputs()
    project:write("~/usual", support.read "spec/fixtures/events/PostToolUse.Edit.json")
    local medians = race("Helpers on a usual input", 500, {
      bench.TRUE,
      row("no helper", "true"),
      row("state update", COUNT),
      row("state update beside 1 MB", COUNT, 'hook.state.session.set("text", ("x"):rep(1 << 20))'),
      row("setenv", "hook.setenv('NAME', 'value')"),
      row("fs.lines", "hook.fs.lines '~/usual'"),
      row("fs.write", "hook.fs.write('~/written', event.prompt)"),
      row("json, there and back", "hook.json.encode(hook.json.decode(hook.fs.read '~/usual'))"),
      row("re", "hook.re('tests? of \\\\w+'):test(event.prompt)"),
      row("secrets.redact", "hook.secrets.redact(hook.fs.read '~/usual')"),
      row("run", "hook.run { 'true' }"),
    })
    bench.figure("what a state update adds, against /bin/true", (medians[3] - medians[2]) / medians[1], 0.3)
  end

  local function large_inputs()
    local line = project:read "~/usual"
    project:write("~/large", "[" .. line:rep((10 << 20) // #line, ",") .. "]")
    race("Helpers on 10 MB", 7, {
      row("fs.read", "hook.fs.read '~/large'"),
      row("fs.lines", "hook.fs.lines '~/large'"),
      row("fs.tail", "hook.fs.tail '~/large'"),
      row("fs.write", "hook.fs.write('~/written', hook.fs.read '~/large')"),
      row("json, there and back", "hook.json.encode(hook.json.decode(hook.fs.read '~/large'))"),
      row("re", "hook.re('tool_\\\\w+'):gsub(hook.fs.read '~/large', '')"),
      row("secrets.redact", "hook.secrets.redact(hook.fs.read '~/large')"),
      row("run, in and out", "hook.run({ 'cat' }, { stdin = hook.fs.read '~/large' }).ok"),
    })
  end

  local function transcripts()
    local sessions = support.read "spec/helpers/transcript.jsonl"
    project:write("~/short.jsonl", sessions:rep(200000 // #sessions + 1))
    project:shell "for n in $(seq 1000); do cat ~/short.jsonl; done >~/long.jsonl"
    race("A transcript", 500, {
      row("the last message of 200 KB", "hook.transcript.last('assistant', '~/short.jsonl')"),
      row("the last message of 200 MB", "hook.transcript.last('assistant', '~/long.jsonl')", nil, 1.2),
      row("the last ten tool calls of 200 MB", "hook.transcript.tool_calls { path = '~/long.jsonl' }"),
    })
  end

  local function lessons()
    local rows = { { "an empty python3", bench.program "python3" .. " -c pass" } }
    for _, count in ipairs { 10, 1000 } do
      local stored, directory = {}, project:path("~/lessons" .. count)
      for index = 1, count do
        stored[index] = ("The tests of word%d hang unless the build has made word%d first, so run make"):format(
          index,
          index + 5
        ) .. " with the same flags as the release does, and clear the cache."
      end
      try(directory, ("hook.state.project.set('lessons', hook.json.decode %q)"):format(json.encode(stored)))
      project:shell(("cp -R %s/examples/lessons/. %s"):format(testing.quote(support.root), testing.quote(directory)))
      assert(project:run(EVENT).context:find "word7", "no lesson was found")
      rows[#rows + 1] = { ("against %d lessons"):format(count), bench.run(directory), at_most = 1 }
    end
    race("Matching a prompt", 100, rows)
  end

  usual_inputs()
  large_inputs()
  transcripts()
  lessons()
  git_and_globs()
end
