-- Inside a pack, stands in for each module that touches the world, and sends its calls to the broker.

local bridge = require "luahook.native.bridge"
local wire = require "luahook.pack.wire"

---@param returned boolean
---@param ... any
---@return any ...
local function deliver(returned, ...)
  if not returned then error((...), 0) end
  return ...
end

---@param name string
---@return function
local function remote(name)
  return function(...) return deliver(wire.decode(bridge.ask(wire.encode(name, ...)))) end
end

---@param module string
---@return table|function
return function(module)
  if module == "luahook.setenv" or module == "luahook.path.real" then return remote(module) end
  local proxy = setmetatable({}, {
    __index = function(self, name)
      self[name] = remote(module .. "." .. name)
      return self[name]
    end,
  })
  if module == "luahook.native.state" then
    -- Only this side knows which empty tables are lists.
    local put = proxy.put
    proxy.put = function(scope, key, value) return put(scope, key, bridge.encode(value)) end
    -- This one must work past a deadline, when no Lua code runs.
    local function request(scope) return wire.encode(module .. ".discard", { scope }) end
    proxy.discard = bridge.sender { session = request "session", project = request "project" }
  end
  return proxy
end
