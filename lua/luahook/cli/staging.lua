-- Puts a folder in place, or takes it away, in one step. The old folder is deleted only if all that it holds was
-- copied there by luahook; otherwise it is moved to .luahook-saved beside it. That is decided after the swap, when
-- nobody can still be editing it.

local edit = require "luahook.cli.edit"
local hook = require "luahook"
local inventories = require "luahook.cli.inventory"
local native = require "luahook.native.packs"
local scratch = require "luahook.cli.scratch"
local terminal = require "luahook.cli.terminal"
local trees = require "luahook.cli.tree"

local NO_SUCH_FILE <const> = 2

---@class luahook.cli.Staging
---@field private target string
---@field private folder string Beside the target, and named so that no run looks at it.
---@field private tree luahook.cli.Tree
---@field private inventory luahook.cli.Inventory? Of a target that does not hold its own.
local Staging = {}
Staging.__index = Staging

---@private
---@param old string A folder that has been swapped out.
function Staging:save_if_changed(old)
  local inventory = inventories.read(old) or self.inventory
  if not inventories.local_changes(old, inventory, self.tree)[1] then return end
  local store = hook.path.resolve("../.luahook-saved", self.target)
  edit.create(store .. "/.gitignore", "*\n")
  local number = 0
  local saved
  repeat
    number = number + 1
    saved = ("%s/%s-%d"):format(store, self.target:match "[^/]*$", number)
  until not hook.fs.stat(saved)
  terminal.must(os.rename(old, saved))
  local reason = inventory and "has changes of yours" or "may have changes of yours"
  terminal.say("The old folder %s, so it was kept as %s", reason, terminal.short(saved))
end

function Staging:__close()
  if os.remove(self.folder) then return end -- as a link, which must not be followed
  self:save_if_changed(self.folder .. "/staged")
  self:save_if_changed(self.folder .. "/aside")
  scratch.remove(self.folder)
end

---Swaps what is at the target with what is staged. Either may be nothing, and a second call undoes the first.
function Staging:swap()
  local staged, aside = self.folder .. "/staged", self.folder .. "/aside"
  if native.exchange(staged, self.target) then return end
  for _, move in ipairs { { self.target, aside }, { staged, self.target }, { aside, staged } } do
    local moved, problem, code = os.rename(move[1], move[2])
    if not moved and code ~= NO_SUCH_FILE then
      os.rename(aside, self.target)
      terminal.fail("%s cannot be replaced: %s", terminal.short(self.target), problem)
    end
  end
end

---The files get their name `staged` only once they are whole, so that a part of them is never taken for the user's.
---@package
function Staging:write()
  terminal.must(hook.fs.write(self.folder .. "/.gitignore", "*\n"))
  if not next(self.tree) then return end
  local draft = self.folder .. "/draft"
  trees.write(self.tree, draft)
  for _, path in ipairs(trees.paths_with_folders(self.tree)) do
    native.copy_owner(self.target, draft .. "/" .. path)
  end
  terminal.must(os.rename(draft, self.folder .. "/staged"))
end

---For a `<close>` variable, which takes with it whatever has been swapped out.
---@param target string
---@param tree luahook.cli.Tree
---@param inventory luahook.cli.Inventory? For a target that does not hold its own.
---@return luahook.cli.Staging
return function(target, tree, inventory)
  local folder = hook.path.resolve("../.luahook-staging", target)
  local self = setmetatable({ target = target, folder = folder, tree = tree, inventory = inventory }, Staging)
  self:__close() -- what a killed command left
  local written, problem = pcall(self.write, self)
  if written then return self end
  self:__close()
  error(problem, 0)
end
