-- Checks the verdicts that a user has set, so that a slip never leaves a rule at its default unnoticed.

local VERDICTS = { deny = true, ask = true, off = true }

---@param verdicts table
---@param rules luahook.guard.Rule[]
return function(verdicts, rules)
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
