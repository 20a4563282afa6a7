-- Turns the rules' findings into the handler's reply: one line for each rule, which names its targets.
local hook = require "luahook"
local rules = require "luahook.guard.rules"
local user_settings = require "luahook.guard.settings"

local MOST_TARGETS_NAMED <const> = 20
local LONGEST_TARGET <const> = 200

---@param findings luahook.guard.Finding[]
---@return table<string, string[]> targets By rule id, each only once.
local function targets_by_rule(findings)
  local by_rule, seen = {}, {}
  for _, finding in ipairs(findings) do
    by_rule[finding.rule] = by_rule[finding.rule] or {}
    local target = finding.subject and hook.clip((finding.subject:gsub("\0", "…")), LONGEST_TARGET)
    if target and not seen[finding.rule .. target] then
      seen[finding.rule .. target] = true
      table.insert(by_rule[finding.rule], finding.loss and ("%s (%s)"):format(target, finding.loss) or target)
    end
  end
  return by_rule
end

---@param rule luahook.guard.Rule
---@param targets string[]
---@return string
local function explain(rule, targets)
  local named = table.concat(targets, ", ", 1, math.min(#targets, MOST_TARGETS_NAMED))
  if #targets > MOST_TARGETS_NAMED then named = ("%s and %d more"):format(named, #targets - MOST_TARGETS_NAMED) end
  return ("%s%s (guard rule %s)"):format(targets[1] and named .. ": " or "", rule.reason, rule.id)
end

---@param findings luahook.guard.Finding[]
---@param settings luahook.guard.Settings
---@return table reply
return function(findings, settings)
  local reasons = { deny = {}, ask = {} }
  for id, targets in pairs(targets_by_rule(findings)) do
    local rule = rules.by_id[id]
    table.insert(reasons[user_settings.verdict(settings[id]) or rule.verdict], explain(rule, targets))
  end
  local verdict = reasons.deny[1] and "deny" or "ask"
  table.sort(reasons[verdict])
  local reply = { [verdict] = table.concat(reasons[verdict], "\n") }
  local problems = user_settings.problems(settings)
  if problems[1] then reply.systemMessage = "luahook: " .. table.concat(problems, "\n") end
  return reply
end
