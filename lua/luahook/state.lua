-- Values that outlast a run, shared by one directory's handlers and safe across processes.

local json = require "luahook.json"
local native = require "luahook.native.state"

---@class luahook.Store
---@field get fun(key: string): any, string? The value or nil; also a reason where the store cannot be read.
---@field set fun(key: string, value: any): true?, string? Nil removes the key.
---@field update fun(key: string, change: fun(value: any): any): any, string? Stores and returns what `change` makes of the value, with no other process in between.

---@param scope "session"|"project"
---@return luahook.Store
local function store(scope)
  local held = false

  -- An update may use the store again. All of it is then one change, which an error discards.
  local function using(lock, action, ...)
    if held then return action(...) end
    local opened, problem = native.open(scope, lock)
    if not opened then return nil, problem end
    held = true
    local _ <close> = setmetatable({}, {
      __close = function()
        held = false
        native.close(scope, false)
      end,
    })
    local result = action(...)
    opened, problem = native.close(scope, true)
    if not opened then return nil, problem end
    return result
  end

  local function get(key)
    local text = native.get(scope, key)
    return text and (json.decode(text))
  end

  local function set(key, value)
    native.put(scope, key, value)
    return true
  end

  local function update(key, change)
    local value = change(get(key))
    set(key, value)
    return value
  end

  return {
    get = function(key) return using(false, get, key) end,
    set = function(key, value) return using(true, set, key, value) end,
    update = function(key, change) return using(true, update, key, change) end,
  }
end

---@class luahook.state
---@field session luahook.Store Lasts until the session has been idle for 30 days.
---@field project luahook.Store Lasts for good, and is the same in all of the project's worktrees.
local M = { session = store "session", project = store "project" }

return M
