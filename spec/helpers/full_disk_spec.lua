-- On a real file system that is full, a write either succeeds whole or leaves the file as it was.
local support = require "spec.support"
local testing = require "luahook.testing"

local MOUNT = "mkdir -p disk && unshare -rm sh -ec 'mount -t tmpfs -o size=256k none disk; %s'"

-- It ends a few bytes before a page does, so that the start of a further line still fits.
local BEFORE = "#" .. ("x"):rep(65536 - 12) .. "\n"

-- Runs `call` with the file disk/luahook/NAME on a full disk, and gives back the problem that the call reported.
local function on_full_disk(name, call)
  local body = ("return { context = select(2, %s) or 'no problem' }"):format(call)
  local project = support.hooks({ ["SessionStart.lua"] = support.handler(body) }, { before = BEFORE })
  local path = "disk/luahook/" .. name
  project.env.CLAUDE_ENV_FILE, project.env.XDG_STATE_HOME = project:path(path), project:path "disk"
  local steps = {
    "mkdir disk/luahook",
    "cp before " .. path,
    "! cat /dev/zero >disk/filler",
    '"$LUAHOOK" run .claude/luahook',
    "cp " .. path .. " after",
  }
  local result = support.result(project:shell(MOUNT:format(table.concat(steps, "; ")), project:encode(testing.start())))
  assert.equal(#BEFORE, #project:read "after")
  assert.is_true(project:read "after" == BEFORE)
  return result.context
end

describe("a full disk", function()
  for what, case in pairs {
    ["hook.setenv"] = { "env.sh", "hook.setenv('NOTE', 'a value')" },
    ["fs.append"] = { "notes", "hook.fs.append('disk/luahook/notes', 'a line of some length')" },
    ["fs.write"] = { "notes", "hook.fs.write('disk/luahook/notes', 'new')" },
  } do
    it("makes " .. what .. " fail, with the file as it was #mounts", function()
      local problem = on_full_disk(table.unpack(case))
      assert.contains(problem, "No space left")
    end)
  end

  it(
    "leaves no torn line in the log #mounts",
    function() assert.equal("no problem", on_full_disk("log.jsonl", "true")) end
  )
end)
