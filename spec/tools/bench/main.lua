-- Runs the benchmarks in spec/tools/bench/cases/, or those that are named. Each case file returns a function of `bench`.
-- A figure is the ratio of two medians that one run of `race` took in turn. BENCH_LOAD=busy keeps every core busy.
local support = require "spec.support"
local testing = require "luahook.testing"

local RACE = support.root .. "/build/race"

local bench = {}

bench.luahook = os.getenv "LUAHOOK"

local missed = 0

bench.hooks = support.hooks

---The command that runs a scripts directory, by default the project's own.
function bench.run(directory, flags)
  return ("%s run %s %s"):format(bench.luahook, directory or ".claude/luahook", flags or "")
end

local function race(title, project, input, rounds, rows)
  local words = { RACE, rounds, testing.quote(input) }
  for _, row in ipairs(rows) do
    words[#words + 1] = testing.quote(row[2])
  end
  local output = project:shell(table.concat(words, " "))
  assert(output.status == 0, output.stderr)
  print(("\n%-58s %9s %9s %9s %7s"):format(title, "median µs", "p95 µs", "p99 µs", "ratio"))
  local medians = {}
  for median, p95, p99, ratio in output.stdout:gmatch "(%d+)\t(%d+)\t(%d+)\t([%d.]+)\t[^\n]*\n" do
    local row = rows[#medians + 1]
    medians[#medians + 1] = tonumber(median)
    local verdict = bench.verdict(tonumber(ratio), row.at_most)
    print(("  %-56s %9s %8s %8s %7s%s"):format(row[1], median, p95, p99, ratio, verdict))
  end
  return medians
end

---Races commands in a project, on one event, and prints each beside the first.
---A row is { label, command, at_most = ratio }. Commands are split at spaces. Returns the medians in microseconds.
function bench.race(title, project, event, rounds, rows)
  local input = project:write("../event.json", type(event) == "table" and project:encode(event) or event or "")
  return race(title, project, input, rounds, rows)
end

---The same, with one round for each of the events.
function bench.race_over(title, project, events, rows)
  for index, event in ipairs(events) do
    project:write("../events/" .. index, project:encode(event))
  end
  return race(title, project, project:path "../events" .. "/", #events, rows)
end

function bench.verdict(figure, at_most)
  if not at_most then return "" end
  missed = missed + (figure > at_most and 1 or 0)
  return ("  %s %g"):format(figure > at_most and "MISSES" or "within", at_most)
end

---Prints a figure that is not a race's own.
function bench.figure(label, figure, at_most)
  print(("  %-76s %7.2f%s"):format(label, figure, bench.verdict(figure, at_most)))
end

---The peak resident memory, in MB, of the largest process of a command.
function bench.peak_memory(project, event, command)
  local output = project:shell("env time -f %M " .. command, project:encode(event))
  return tonumber(output.stderr:match "(%d+)%s*$") / 1024
end

---The real path of a program, so that no version manager's wrapper is timed.
function bench.program(name)
  local asks = { node = "node -p process.execPath" }
  local pipe <close> = assert(io.popen(asks[name] or "PATH=/usr/bin:/bin:$PATH command -v " .. name))
  return (assert(pipe:read "l", name .. " is not installed"))
end

bench.TRUE = { "/bin/true", "/bin/true" }

if os.getenv "BENCH_LOAD" == "busy" then
  local spin = [[exec >/dev/null 2>&1
    for _ in $(seq "$(nproc)"); do
      while [ -e busy ]; do i=0; while [ $((i += 1)) -lt 99999 ]; do :; done; done &
    done]]
  testing.project({ busy = "" }):shell(spin)
end

local names = { ... }
for _, file in ipairs(#names == 0 and support.list "spec/tools/bench/cases" or {}) do
  names[#names + 1] = file:match "^(.*)%.lua$"
end
for _, name in ipairs(names) do
  dofile(("spec/tools/bench/cases/%s.lua"):format(name))(bench)
end
print(("\n%d targets missed"):format(missed))
