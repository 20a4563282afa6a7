-- Assertions on a result: `assert.denies`, `asks`, `allows`, `silent`, `adds_context`, `tells_user` and `prints`.
-- Each takes an optional text, which must occur in the reason, context, message or output.
-- And `assert.contains(text, part)`.

local luassert = require "luassert"
local say = require "say"

---@param text string?
---@param part string?
---@return boolean
local function contains(text, part) return part == nil or (text ~= nil and text:find(part, 1, true) ~= nil) end

---@param name string
---@param claim string Completes "Expected the hook to ...".
---@param holds fun(result: luahook.testing.Result, text: string?): boolean
local function define(name, claim, holds)
  say:set("luahook." .. name, "Expected the hook to " .. claim .. ".\nIts output: %s\nLooked for: %s")
  say:set("luahook.not_" .. name, "Expected the hook not to " .. claim .. ".\nIts output: %s\nLooked for: %s")
  luassert:register("assertion", name, function(_, arguments)
    local result, text = arguments[1], arguments[2]
    arguments[1], arguments[2], arguments.n = result.stdout .. result.stderr, text or "", 2
    local refuses_by_status = result.status == 2 and result.decision == "deny"
    return (result.status == 0 or refuses_by_status) and holds(result, text)
  end, "luahook." .. name, "luahook.not_" .. name)
end

for name, decision in pairs { denies = "deny", asks = "ask", allows = "allow" } do
  define(name, decision, function(result, text)
    if result.decision ~= decision then return false end
    -- A failure asks or refuses too. It raises, so that the negated assertion does not pass either.
    if not text and (result.reason or ""):find "%f[^\n\0]luahook: [^:\n]+%.lua:" then
      error("A handler failed. If that is what you expect, give a part of this text: " .. result.reason, 0)
    end
    return contains(result.reason, text)
  end)
end
define("silent", "stay silent", function(result) return result.stdout == "" end)
define("prints", "print", function(result, text) return contains(result.stdout, text or "") end)
define("adds_context", "add context", function(result, text) return contains(result.context, text or "") end)
define("tells_user", "tell the user", function(result, text) return contains(result.message, text or "") end)

say:set("luahook.contains", "Expected %s\nto contain %s")
say:set("luahook.not_contains", "Expected %s\nnot to contain %s")
luassert:register("assertion", "contains", function(_, arguments)
  local text, part = arguments[1], arguments[2]
  if type(part) ~= "string" then error("assert.contains needs a string to look for, and got " .. type(part), 3) end
  return contains(text, part)
end, "luahook.contains", "luahook.not_contains")
