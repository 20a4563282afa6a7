-- `./dev soak [RUNS]`: sends events through mixes of misbehaving handlers, the starters and a handler that denies, four
-- runs at a time. No deny may be lost, and no process, lock or growing file left.
local generate = require "spec.support.generate"
local support = require "spec.support"

local runs, MIXES, LANES = math.tointeger(tonumber(... or "100000")), 200, 4

-- The log and the record of refusals are each capped, in two files.
local MOST_MEGABYTES = 30

math.randomseed(2027)
local names, project = support.list "spec/fixtures/misbehaving", support.hooks()
for mix = 1, MIXES do
  -- The limits are low so that misbehaving is over soon. The guard has the usual time once it has loaded.
  project:write(mix .. "/luahook.json", '{"limits":{"seconds":0.25,"instructions":1e5,"memory":2}}')
  project:write(mix .. "/PreToolUse/5-guard.lua", support.returning('{ deny = "guarded" }', "limits = { seconds = 5 }"))
  for _, starter in ipairs(support.list "scripts/PreToolUse") do
    project:write(mix .. "/PreToolUse/" .. starter, support.read("scripts/PreToolUse/" .. starter))
  end
  for _ = 1, 2 do
    local path = ("%d/%sPreToolUse/%d.lua"):format(mix, generate.pick { "", "", "packs/p/" }, math.random(9))
    local source = support.read("spec/fixtures/misbehaving/" .. generate.pick(names))
    project:write(path, ("return { limits = { seconds = 0.005 }, run = (function() %s end)() }"):format(source))
  end
end
project:write("event", project:encode(support.tempting_event(project)))

local lane = [[(i=%d; while [ $i -lt %d ]; do "$LUAHOOK" run $((i %% %d + 1)) <event; i=$((i + %d)); done |
  grep -c '"permissionDecision":"deny","permissionDecisionReason":"guarded"') &]]
local lanes = {}
for first = 0, LANES - 1 do
  lanes[#lanes + 1] = lane:format(first, runs, MIXES, LANES)
end
local denies = 0
for count in project:shell(table.concat(lanes, "\n") .. "\nwait").stdout:gmatch "%d+" do
  denies = denies + tonumber(count)
end

local left = #support.processes(project)
local locked = #project:shell("find ~ -type f ! -exec flock -n {} true ';' -print").stdout
local megabytes = tonumber(project:shell("du -sm ~").stdout:match "%d+")
print(
  ("%d runs, %d denies; left: %d processes, %d locks, %d MB of logs and state"):format(
    runs,
    denies,
    left,
    locked,
    megabytes
  )
)
os.exit(denies == runs and left == 0 and locked == 0 and megabytes < MOST_MEGABYTES, true)
