-- The shipped scripts.
local support = require "spec.support"
local testing = require "luahook.testing"

local COMMANDS = {
  "cd src && make -j4 test 2>&1 | tail -n 20 && git status --short",
  "git add -A && git commit -m 'Fix the parser' && git push origin main",
  "cat README.md | grep -n install > notes.txt; sed -n 1,40p src/main.c",
  "sed -i s/a/b/ src/main.c",
  "git push -f origin main",
  "rm -rf build && cmake -S . -B build && git push --force-with-lease > push.log",
}

return function(bench)
  local project =
    bench.hooks(nil, { ["src/main.c"] = "", ["README.md"] = "", ["TODO.md"] = "- [ ] Ship\n" }):repository()
  project:shell(("cp -r %s/scripts/. .claude/luahook"):format(testing.quote(support.root)))
  local guard = bench.run(nil, "--event PreToolUse")
  for _, command in ipairs(COMMANDS) do
    bench.race(command:sub(1, 58), project, testing.bash(command), 1000, { bench.TRUE, { "the starters", guard } })
  end
  bench.race(
    "An Edit",
    project,
    testing.tool("Edit", { file_path = "src/main.c", old_string = "a", new_string = "int b;" }),
    1000,
    { bench.TRUE, { "the starters", guard } }
  )
  bench.race("The briefing", project, testing.start(), 100, { bench.TRUE, { "SessionStart", bench.run() } })

  local rival = os.getenv "CC_SAFETY_NET"
  if rival then
    local rows = { bench.TRUE, { "cc-safety-net", ("%s %s hook --coding-cli"):format(bench.program "node", rival) } }
    bench.race("Another guard, on the first command", project, testing.bash(COMMANDS[1]), 50, rows)
  end

  for _, kilobytes in ipairs { 10, 100 } do
    local line = 'test -f src/a.c && cp src/a.c out/ || echo "$(date) missing" >> log.txt\n'
    bench.race(
      ("A %d KB command"):format(kilobytes),
      project,
      testing.bash(line:rep(kilobytes * 1024 // #line)),
      50,
      { bench.TRUE, { "the starters", guard } }
    )
  end

  local write = testing.write("big.c", support.read("host/json/scan.c"):rep(1200):sub(1, 10 << 20))
  bench.race(
    "A 10 MB Write",
    project,
    write,
    15,
    { { "jq empty", bench.program "jq" .. " empty" }, { "the starters", guard, at_most = 0.5 } }
  )
  bench.figure("peak memory, in times its size", bench.peak_memory(project, write, guard) / 10, 5)

  local rows = { { "Claude Code", guard } }
  for _, client in ipairs { "hawa", "codex" } do
    rows[#rows + 1] = { client, guard .. " --client " .. client, at_most = 1.05 }
  end
  bench.race("Dialects", project, testing.bash(COMMANDS[1]), 1000, rows)
  local gemini =
    testing.event("BeforeTool", { tool_name = "run_shell_command", tool_input = { command = COMMANDS[1] } })
  local translated = bench.race(
    "Gemini's dialect",
    project,
    gemini,
    1000,
    { bench.TRUE, { "gemini", bench.run(nil, "--client gemini") } }
  )
  local native = bench.race(
    "The same call from Claude Code",
    project,
    testing.bash(COMMANDS[1]),
    1000,
    { bench.TRUE, { "claude", bench.run() } }
  )
  bench.figure("gemini against claude", translated[2] / translated[1] / (native[2] / native[1]), 1.05)
end
