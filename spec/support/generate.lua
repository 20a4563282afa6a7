-- Seeded random JSON texts and replies, for property specs.
local M = {}

function M.pick(list) return list[math.random(#list)] end

local pick = M.pick

local SCALARS =
  { "null", "true", "false", "0", "-0", "1.0", "1e+21", "1E400", "-12", "0.30000000000000004", "9223372036854776000" }
local PIECES =
  { "a", " ", "é", "😀", "\\n", "\\/", "\\u0000", "\\ud800", "\\udfff", "\\ud83d\\ude00", "\\\\", '\\"', "\u{2028}" }

local function several(most, make, separator)
  local items = {}
  for index = 1, math.random(0, most) do
    items[index] = make(index)
  end
  return table.concat(items, separator)
end

local function json_string()
  return '"' .. several(4, function() return pick(PIECES) end) .. '"'
end

function M.json(depth)
  local kind, comma = math.random(depth > 0 and 4 or 2), pick { ",", " ,\t" }
  if kind == 1 then return pick(SCALARS) end
  if kind == 2 then return json_string() end
  if kind == 3 then return "[" .. several(4, function() return M.json(depth - 1) end, comma) .. "]" end
  return "{" .. several(4, function() return json_string() .. ":" .. M.json(depth - 1) end, comma) .. "}"
end

-- Lua source for a good value of each field.
M.FIELDS = {
  { "deny", '"no"' },
  { "block", '"no"' },
  { "ask", '"sure?"' },
  { "allow", "true" },
  { "context", '"fact"' },
  { "rewrite", '{ stdout = "x" }' },
  { "continue", "false" },
  { "stopReason", '"halt"' },
  { "suppressOutput", "true" },
  { "decision", '"block"' },
  { "decision", '"approve"' },
  { "reason", '"why"' },
  { "systemMessage", '"note"' },
  { "terminalSequence", '"\\7"' },
  { "permissionDecision", '"allow"' },
  { "permissionDecision", '"defer"' },
  { "permissionDecisionReason", '"why"' },
  { "behavior", '"deny"' },
  { "message", '"why"' },
  { "interrupt", "true" },
  { "updatedInput", '{ command = "ls" }' },
  { "updatedPermissions", '{ { type = "setMode", mode = "plan", destination = "session" } }' },
  { "updatedPermissions", '{ { type = "addDirectories", directories = {}, destination = "cliArg" } }' },
  { "additionalContext", '"fact"' },
  { "initialUserMessage", '"go"' },
  { "sessionTitle", '"title"' },
  { "watchPaths", "{}" },
  { "watchPaths", '{ "a" }' },
  { "reloadSkills", "true" },
  { "suppressOriginalPrompt", "true" },
  { "retry", "true" },
  { "updatedToolOutput", '{ stdout = "", stderr = "" }' },
  { "classifierContext", '"fact"' },
  { "action", '"accept"' },
  { "content", "{}" },
  { "displayContent", '"text"' },
}

local ODD_VALUES =
  { "1", "0 / 0", "true", "false", '""', '"\\xff\\0"', "{}", "{ 1, x = 2 }", "{ {} }", "print", "hook.json.null" }

-- Lua source for a reply: mostly plausible, and sometimes wrong in any way.
function M.reply()
  if math.random(12) == 1 then return pick(ODD_VALUES) end
  local members = several(3, function()
    local field = pick(M.FIELDS)
    return ("[%q] = %s"):format(field[1], math.random(6) == 1 and pick(ODD_VALUES) or field[2])
  end, ", ")
  return (math.random(5) == 1 and "{ hookSpecificOutput = { %s } }" or "{ %s }"):format(members)
end

return M
