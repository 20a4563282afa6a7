-- Values that outlast a run, shared by one directory's handlers and safe across processes.

local json = require "luahook.json"
local native = require "luahook.native.state"

---@class luahook.Store
---@field get fun(key: string): any, string? The value or nil; also a reason where the store cannot be read.
---@field set fun(key: string, value: any): true?, string? Nil removes the key.
---@field update fun(key: string, change: fun(value: any): any): any, string? Stores and returns what `change` makes of the value, with no other process in between.

---A field would be forgotten when the run ends, and nobody would notice.
local function refuse_assignment(_, key)
  error(("a store keeps no fields; write set(%q, value) to store a value"):format(tostring(key)), 2)
end

---@param scope "session"|"project"
---@return luahook.Store
local function store(scope)
  -- Past a deadline no Lua code runs, not even to clean up, so what gives up the lock is a C function.
  local discarding = setmetatable({ scope }, { __close = native.discard })

  local function transact(lock, action, ...)
    local _ <close> = discarding
    local done, problem = native.open(scope, lock)
    if not done then return nil, problem end
    local result = action(...)
    done, problem = native.commit(scope)
    if not done then return nil, problem end
    return result
  end

  -- An error that ends a coroutine closes none of its variables, unless it is caught on the way.
  local function raise_or_return(succeeded, ...)
    if not succeeded then error((...), 0) end
    return ...
  end

  -- An update may use the store again. All of it is then one change, which an error discards.
  local function using(lock, action, ...)
    if type((...)) == "table" then error("the key must be a string; call a store with a dot, not a colon", 0) end
    if native.is_open(scope) then return action(...) end
    return raise_or_return(pcall(transact, lock, action, ...))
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
    local old = get(key)
    local results = table.pack(change(old))
    -- Forgetting to return a table that was changed in place must not remove it.
    if results.n == 0 and type(old) ~= "table" then return old end
    local value = results.n == 0 and old or results[1]
    set(key, value)
    return value
  end

  local functions = {
    get = function(key) return using(false, get, key) end,
    set = function(key, value) return using(true, set, key, value) end,
    update = function(key, change) return using(true, update, key, change) end,
  }
  return setmetatable(functions, { __newindex = refuse_assignment })
end

---Keeps JSON values from one run to the next.
---@class luahook.state
---@field session luahook.Store Lasts until the session has been idle for 30 days.
---@field project luahook.Store Lasts for good, and is the same in all of the project's worktrees.
local M = { session = store "session", project = store "project" }

return M
