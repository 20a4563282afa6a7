-- Hands each effect of a call to the module that has the rules for its kind, and collects what they find. Questions
-- for git wait until all effects have been seen, so that one process can answer them together.

---@class luahook.guard.Finding
---@field rule string The rule's id.
---@field subject string? What the reason names.
---@field loss string? What would be lost, such as "14 files that git does not have".
---@field path string? The file that an exception would have to name, with its links resolved.
---@field command luahook.Command?

---A tool call as it will run, or as it was before a rewrite.
---@class luahook.guard.Form
---@field effects luahook.Effect[]
---@field positions integer[] Of the effects that may concern a rule.
---@field input table

---One form of a tool call, while it is judged.
---@class luahook.guard.Call: luahook.guard.Form
---@field position integer Of the effect that is being judged.
---@field settings luahook.guard.Settings
---@field findings luahook.guard.Finding[]
---@field private parts table<function, table>
---@field private waiting function[]
local Call = {}
Call.__index = Call

local RULES_FOR_KIND <const> = {
  read = "luahook.guard.reads",
  write = "luahook.guard.writes",
  delete = "luahook.guard.deletions",
  send = "luahook.guard.resources",
  change = "luahook.guard.resources",
  destroy = "luahook.guard.resources",
  run = "luahook.guard.code",
  unknown = "luahook.guard.code",
}

---What a rule would say of the current effect. Nil if the user has switched the rule off, or made an exception.
---@param rule string
---@param subject string?
---@param path string?
---@param command luahook.Command? The default is the effect's own.
---@return luahook.guard.Finding?
function Call:finding(rule, subject, path, command)
  command = command or self.effects[self.position].command
  local finding = { rule = rule, subject = subject, path = path, command = command }
  local setting = self.settings[rule]
  if setting and require("luahook.guard.settings").excuses(setting, finding) then return nil end
  return finding
end

---@param finding luahook.guard.Finding?
---@param loss string?
function Call:add(finding, loss)
  if not finding then return end
  finding.loss = loss
  table.insert(self.findings, finding)
end

---Objects to the current effect.
---@param rule string
---@param subject string?
---@param path string?
function Call:report(rule, subject, path) self:add(self:finding(rule, subject, path)) end

---What a module keeps about this call. `make` is called on first use, and `finish` after the last effect.
---@generic T
---@param make fun(call: luahook.guard.Call): T
---@param finish? fun(call: luahook.guard.Call, part: T)
---@return T
function Call:part(make, finish)
  if not self.parts[make] then
    local part = make(self)
    self.parts[make] = part
    if finish then table.insert(self.waiting, function() finish(self, part) end) end
  end
  return self.parts[make]
end

function Call:judge()
  for _, position in ipairs(self.positions) do
    local effect = self.effects[position]
    self.position = position
    require(RULES_FOR_KIND[effect.kind])(self, effect)
  end
  for _, finish in ipairs(self.waiting) do
    finish()
  end
end

---@class luahook.guard.judge
local M = {}

---@param forms luahook.guard.Form[]
---@param settings luahook.guard.Settings
---@return table? reply
function M.reply(forms, settings)
  local findings = {}
  for _, form in ipairs(forms) do
    local call = { settings = settings, findings = findings, parts = {}, waiting = {} }
    call.effects, call.positions, call.input = form.effects, form.positions, form.input
    setmetatable(call, Call):judge()
  end
  return findings[1] and require "luahook.guard.reply"(findings, settings)
end

return M
