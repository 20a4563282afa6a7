-- The verdicts that a user has set, and the reply that they make of the rules' findings.

local VERDICTS = { deny = true, ask = true, off = true }

---@class luahook.guard.verdicts
local M = {}

---Raises for a slip, which would otherwise leave a rule at its default unnoticed.
---@param verdicts table
---@param rules luahook.guard.Rule[]
function M.check(verdicts, rules)
  local ids, known = {}, {}
  for index, rule in ipairs(rules) do
    ids[index], known[rule.id] = rule.id, true
  end
  for id, verdict in pairs(verdicts) do
    if not known[id] then error(("the guard has no rule `%s`; it has %s"):format(id, table.concat(ids, ", ")), 3) end
    if not VERDICTS[verdict] then
      error(('guard rule `%s` is set to `%s`; use "deny", "ask" or "off"'):format(id, verdict), 3)
    end
  end
end

---@param rule luahook.guard.Rule
---@param subject string|true
---@return string
local function explain(rule, subject)
  local named = subject ~= true and require("luahook").clip((subject:gsub("\0", "…")), 200) .. ": " or ""
  return ("%s%s (guard rule %s)"):format(named, rule.reason, rule.id)
end

---@param verdicts table<string, luahook.guard.Verdict>
---@param found table<luahook.guard.Rule, string|true>
---@return table? reply
function M.reply(verdicts, found)
  local reasons = { deny = {}, ask = {}, off = {} }
  for rule, subject in pairs(found) do
    table.insert(reasons[verdicts[rule.id] or rule.verdict], explain(rule, subject))
  end
  local verdict = reasons.deny[1] and "deny" or "ask"
  table.sort(reasons[verdict])
  return reasons[verdict][1] and { [verdict] = table.concat(reasons[verdict], "\n") }
end

return M
