-- Random trees and random file commands: after `undo --turn`, the tree equals the original.
-- UNDO_SEEDS=500 tries more of them.
local testing = require "luahook.testing"
local undo = require "spec.undo.support"

local NAMES = { "a", "b", "c", "a.b", "a b", "é", "x\ny", "*", ".hidden", "data.db", "\xff" }

local function pick(list) return list[math.random(#list)] end

-- Every path starts with "./" and has no "..", and every link points into its own folder, so all stays in the project.
local function path()
  local names = {}
  for index = 1, math.random(3) do
    names[index] = math.random(3) == 1 and pick(NAMES) or NAMES[math.random(3)]
  end
  return testing.quote("./" .. table.concat(names, "/"))
end

local function with_folder(command)
  local target = path()
  return ("mkdir -p %s'; %s %s"):format(target:match "^(.*)/", command, target)
end

local BUILDING = {
  function() return with_folder(("echo %d >"):format(math.random(99999))) end,
  function() return with_folder(("seq %d >"):format(math.random(0, 60000))) end,
  function() return with_folder "touch" end,
  function() return "mkdir -p " .. path() end,
  function() return with_folder("ln -sT " .. testing.quote(pick(NAMES))) end,
  function() return ("chmod %s %s"):format(pick { "700", "755", "711", "u=rwx,g=r,o=" }, path()) end,
  function() return ("touch -h -d @%d %s"):format(math.random(2000000000), path()) end,
}

local CHANGING = {
  function() return "rm -rf " .. path() end,
  function() return ("mv -T %s %s"):format(path(), path()) end,
  function() return ("cp -a %s %s"):format(path(), path()) end,
  function() return "echo more >> " .. path() end,
  function() return "sed -i s/1/2/ " .. path() end,
  function() return ("truncate -s %d %s"):format(math.random(0, 9), path()) end,
  function() return "rm -rf ./a; echo file > ./a" end,
  function() return ("find ./a ./b -name %s -type f -delete"):format(testing.quote(pick(NAMES))) end,
  table.unpack(BUILDING),
}

local function commands(makers, count)
  local lines = {}
  for index = 1, count do
    lines[index] = pick(makers)()
  end
  return table.concat(lines, "\n")
end

describe("undo --turn", function()
  for seed = 1, tonumber(os.getenv "UNDO_SEEDS" or 12) do
    it("gives back the original tree, with seed " .. seed, function()
      math.randomseed(seed)
      local project = undo.project { [".gitignore"] = "*.db\n" }
      project:shell(commands(BUILDING, 30))
      if seed % 2 == 0 then project:repository() end
      if seed % 3 == 0 then undo.prompt(project) end
      project:shell(commands(CHANGING, 10))
      local original = undo.tree(project)
      undo.prompt(project)
      for _ = 1, 5 do
        local command, is_seen = commands(CHANGING, 5), math.random(2) == 1
        if is_seen then undo.announce(project, command) end
        project:shell(command)
        if is_seen then undo.send(project, testing.bash(command, "")) end
      end
      if seed % 4 == 0 then project:git "add -A && git commit -q --allow-empty -m Later" end
      assert.not_equal(original, undo.tree(project))
      undo.undo(project, "--turn")
      assert.equal(original, undo.tree(project))
    end)
  end
end)
