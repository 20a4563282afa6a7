-- Turns the rules' findings into the handler's reply: one line for each rule, which names its targets.
local hook = require "luahook"
local lists = require "luahook.lists"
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
---@param id string
---@param setting any
---@return string
local function exception_line(findings, id, setting)
  local of_rule = lists.filter(findings, function(finding) return finding.rule == id end)
  return user_settings.exception_line(setting, table.unpack(of_rule, 1, math.min(#of_rule, MOST_TARGETS_NAMED)))
end

---@param findings luahook.guard.Finding[]
---@param settings luahook.guard.Settings
---@return table reply
return function(findings, settings)
  local targets, ids = targets_by_rule(findings), { deny = {}, ask = {} }
  for _, id in ipairs(lists.keys(targets)) do
    table.insert(ids[user_settings.verdict(settings[id]) or rules.by_id[id].verdict], id)
  end
  local verdict = ids.deny[1] and "deny" or "ask"
  local reasons = lists.map(ids[verdict], function(id) return explain(rules.by_id[id], targets[id]) end)
  table.sort(reasons)
  local reply = {
    [verdict] = table.concat(reasons, "\n"),
    rule = table.concat(ids[verdict], ", "),
    exception = table.concat(
      lists.map(ids[verdict], function(id) return exception_line(findings, id, settings[id]) end),
      "\n"
    ),
  }
  if verdict == "ask" then reply.context = require("luahook.advice").beside_question(reply.ask) end
  local problems = user_settings.problems(settings)
  if problems[1] then reply.systemMessage = "luahook: " .. table.concat(problems, "\n") end
  return reply
end
