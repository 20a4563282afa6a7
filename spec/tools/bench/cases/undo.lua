-- Undo. BENCH_FILES makes the project of a million files smaller.
local support = require "spec.support"
local testing = require "luahook.testing"
local undo = require "spec.undo.support"

local SOURCE = support.read("host/json/scan.c"):sub(1, 4000)

-- Files of a few KB that all differ, a hundred to a folder.
local function fill(project, folder, count)
  for index = 1, count do
    project:write(("%s/%d/%d.c"):format(folder, (index - 1) // 100, index), index .. SOURCE)
  end
end

local function quiet_call(bench)
  local project = bench.hooks()
  undo.sh(
    project,
    ("cp -r %s/scripts with && cp -r with without && rm without/*/undo.lua"):format(testing.quote(support.root))
  )
  for _, event in ipairs { testing.bash "git status --short | head", testing.bash("git status --short | head", "") } do
    local flags = "--event " .. event.hook_event_name
    local medians = bench.race("A call that writes nothing, on " .. event.hook_event_name, project, event, 2000, {
      bench.TRUE,
      { "without undo", bench.run("without", flags) },
      { "with undo", bench.run("with", flags) },
    })
    bench.figure("what undo adds, in times /bin/true", (medians[3] - medians[2]) / medians[1], 0.05)
  end
end

local function deletion(bench)
  local project = undo.project()
  fill(project, "folder", 10000)
  -- Each round gets a new place to copy to, and an empty store.
  project:write("copy.sh", "exec cp -a folder ~/copy-$$")
  project:write("save.sh", "XDG_STATE_HOME=~/state-$$ exec " .. bench.run(project.scripts))
  bench.race("Saving 10,000 files before their deletion", project, testing.bash "rm -rf folder", 7, {
    { "cp -a", "/bin/sh copy.sh" },
    { "undo", "/bin/sh save.sh", at_most = 0.5 },
  })
end

local function expect_whole_checkpoint(project)
  assert(not undo.list(project).saved[1].left_out[1], "the checkpoint left something out")
end

local function unchanged_prompt(bench)
  local project = undo.project { [".gitignore"] = "ignored\n" }
  fill(project, "src", 19000)
  project:repository()
  fill(project, "ignored", 1000)
  undo.sh(project, "sleep 1 && git status") -- git looks into each file that is as new as its index
  bench.race(
    "The first prompt in 20,000 files",
    project,
    testing.prompt "Go",
    1,
    { { "undo", bench.run(project.scripts) } }
  )
  undo.prompt(project)
  expect_whole_checkpoint(project)
  bench.race("A prompt in 20,000 files, with nothing changed", project, testing.prompt "Go", 30, {
    { "git status --ignored", bench.program "git" .. " status --ignored" },
    { "undo", bench.run(project.scripts), at_most = 1.5 },
  })
end

local function vast_project(bench, title, command)
  local project = undo.project({ [".gitignore"] = "data\n", ["src/main.c"] = SOURCE }):repository()
  project:write("src/notes", "work")
  undo.sh(project, "mkdir data && cd data && " .. command)
  undo.undo(project, "--max-size 256M")
  local rows = { { "undo", bench.run(project.scripts) } }
  local first = bench.race(title .. ": the first prompt", project, testing.prompt "Go", 1, rows)
  local later = bench.race(title .. ": later prompts", project, testing.prompt "Go", 9, rows)
  bench.figure("the longer wait, in seconds", math.max(first[1], later[1]) / 1e6, 1)
  bench.figure("the store, in times its cap", tonumber(undo.sh(project, "du -sm " .. undo.STORE):match "%d+") / 256, 1)
  undo.sh(project, 'rm src/notes && "$LUAHOOK" undo src/notes && rm -r data')
end

return function(bench)
  quiet_call(bench)
  deletion(bench)
  unchanged_prompt(bench)
  -- The files are sparse, so that the disk need not have 50 GB to spare.
  vast_project(bench, "50 GB of ignored data", "seq 5120 | xargs truncate -s 10M")
  local count = tonumber(os.getenv "BENCH_FILES" or 1000000)
  local command = "for n in $(seq %d); do mkdir $n && (cd $n && seq 1000 | xargs truncate -s 100); done"
  vast_project(bench, count .. " ignored files", command:format(count // 1000))
end
