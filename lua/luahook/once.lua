-- hook.once: for a notice that the user should get one time in a project, and not in every session.

local hook = require "luahook"

---@param text string
---@return string? text Nil if this project has had it before.
return function(text)
  require("luahook.arguments").expect(text, "string", "the text")
  local is_new = true
  hook.state.project.update("luahook.once " .. hook.hash(text), function(seen)
    is_new = not seen
    return true
  end)
  return is_new and text or nil
end
