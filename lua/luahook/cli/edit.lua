-- Changes a file that the user, the agent or another luahook may be changing too. A command never writes a text that
-- it read earlier: it hands over a function, which is applied to what the file holds at the moment of writing.

local hook = require "luahook"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"

local MOST_ATTEMPTS <const> = 10

---@class luahook.cli.edit
local M = {}

-- The folders that this process has locked. Locking one again would wait for ever.
local held = {}

---Makes a folder if it is missing, and waits until no other luahook is changing it.
---@param folder string
---@return table? lock For a `<close>` variable. One that is never closed lasts until the command ends.
function M.lock(folder)
  local real = hook.path.real(folder)
  if held[real] then return nil end
  held[real] = terminal.must(system.lock(real))
  local function release()
    system.unlock(held[real])
    held[real] = nil
  end
  return setmetatable({}, { __close = release })
end

---@param path string
---@return string? text Nil where there is no such file.
local function read(path)
  if not hook.fs.stat(path) then return nil end
  return terminal.must(hook.fs.read(path))
end

---Replaces a file with what `change` makes of it. `change` is called again if the file changes meanwhile.
---@param path string
---@param change fun(text: string?): string? Gets nil for a missing file, and returns nil to leave the file alone.
---@param mode integer? For a new file.
---@return boolean changed
function M.file(path, change, mode)
  local before = read(path)
  local after = change(before) or before
  if after == before then return false end
  local _ <close> = M.lock(hook.path.resolve("..", hook.path.real(path)))
  -- Editors and agents take no lock, so the file is read once more just before it is replaced.
  for _ = 1, MOST_ATTEMPTS do
    local current = read(path)
    if current == before then return terminal.must(hook.fs.write(path, assert(after), mode)) end
    before = current
    after = change(before) or before
    if after == before then return false end
  end
  return terminal.fail("%s keeps changing, so it was left as it is; try again", terminal.short(path))
end

---Writes a file, unless there is one.
---@param path string
---@param text string
---@param mode integer?
---@return boolean written
function M.create(path, text, mode)
  return M.file(path, function(existing) return existing or text end, mode)
end

return M
