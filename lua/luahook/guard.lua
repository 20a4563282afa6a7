-- The guard stops calls that would do lasting damage. Its rules are questions about a call's effects and about what
-- exists. Loading code is most of what a call costs, so this module only picks out the effects that could concern a
-- rule, and the rest of the guard is loaded when there is one.
local hook = require "luahook"

---What is read from these may be a secret.
local SENSITIVE_RESOURCES <const> = { environment = true, secret = true, host = true, container = true }

local is_secret ---@type fun(path: string): boolean

---@param effect luahook.Effect
---@return boolean
local function is_sensitive_read(effect)
  local how, path = effect.how, effect.path
  if how == "names" or how == "use" or how == "code" then return false end
  if effect.resource then return SENSITIVE_RESOURCES[effect.resource:match "^[^:]*"] == true end
  if not path then return true end
  is_secret = is_secret or require("luahook.secret_files").is_secret
  return effect.partial or path == effect.pattern or is_secret(path)
end

---@param effect luahook.Effect
---@param after_download boolean
---@return boolean
local function may_concern_rule(effect, after_download)
  local kind, how = effect.kind, effect.how
  if kind == "read" then return is_sensitive_read(effect) end
  if kind == "run" then return how == "transport" or after_download end
  if kind == "unknown" then return how == "text" or how == "syntax" or after_download end
  if kind == "send" then return how == "publish" end
  if effect.resource == "git:untracked-files" or effect.resource == "git:ignored-files" then return true end
  if kind == "change" then return (effect.resource or ""):find "^agent:" ~= nil end
  return true
end

---@param effects luahook.Effect[]
---@param input table
---@return luahook.guard.Form? form Nil where no rule is concerned.
local function form_to_judge(effects, input)
  local positions, after_download = {}, false
  for position, effect in ipairs(effects) do
    if may_concern_rule(effect, after_download) then positions[#positions + 1] = position end
    after_download = after_download or (effect.resource or ""):find "^network:" ~= nil
  end
  return positions[1] and { effects = effects, positions = positions, input = input }
end

---@class luahook.guard
local guard = {}

---Every rule.
---@return luahook.guard.Rule[]
function guard.rules() return require("luahook.guard.rules").list end

---The handler for PreToolUse.
---@param settings? luahook.guard.Settings By rule id, for the rules that should not keep their defaults.
---@return table handler
function guard.handler(settings)
  -- Reading the settings would slow every call down, so that waits for a finding, or for `luahook check`.
  if settings and next(settings) and os.getenv "LUAHOOK_CHECKING" then
    for _, problem in ipairs(require("luahook.guard.settings").problems(settings)) do
      hook.log("warning: " .. problem)
    end
  end
  return {
    matcher = require("luahook.native.tools").matcher(),
    run = function(event)
      local forms = { form_to_judge(hook.effects(), event.tool_input) }
      if event.original_input ~= event.tool_input then
        forms[#forms + 1] = form_to_judge(hook.effects "original", event.original_input)
      end
      return forms[1] and require("luahook.guard.judge").reply(forms, settings or {})
    end,
  }
end

return guard
