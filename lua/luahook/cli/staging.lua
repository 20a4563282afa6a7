-- Puts a folder in place, or takes it away, in one step.

local hook = require "luahook"
local native = require "luahook.native.packs"
local scratch = require "luahook.cli.scratch"
local terminal = require "luahook.cli.terminal"
local trees = require "luahook.cli.tree"

---@class luahook.cli.Staging
---@field private target string
---@field private folder string Beside the target, and named so that no run looks at it.
local Staging = {}
Staging.__index = Staging

function Staging:__close()
  -- First as a link, which must not be followed.
  if not os.remove(self.folder) then scratch.remove(self.folder) end
end

---Swaps what is at the target with what is staged. Either may be nothing, and a second call undoes the first.
function Staging:swap()
  local staged, aside = self.folder .. "/staged", self.folder .. "/aside"
  if native.exchange(staged, self.target) then return end
  local NOTHING_THERE <const> = 2
  for _, move in ipairs { { self.target, aside }, { staged, self.target }, { aside, staged } } do
    local moved, problem, code = os.rename(move[1], move[2])
    if not moved and code ~= NOTHING_THERE then
      os.rename(aside, self.target)
      terminal.fail("%s cannot be replaced: %s", terminal.short(self.target), problem)
    end
  end
end

---For a `<close>` variable, which takes with it whatever has been swapped out.
---@param target string
---@param tree luahook.cli.Tree
---@return luahook.cli.Staging
return function(target, tree)
  local folder = hook.path.resolve("../.luahook-staging", target)
  local self = setmetatable({ target = target, folder = folder }, Staging)
  self:__close() -- what a killed command left
  local written, problem = pcall(function()
    terminal.must(hook.fs.write(folder .. "/.gitignore", "*\n"))
    trees.write(tree, folder .. "/staged")
  end)
  if written then return self end
  self:__close()
  error(problem, 0)
end
