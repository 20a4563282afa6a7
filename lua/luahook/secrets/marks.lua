-- Refuses a call that takes a redaction mark for the value that it hides. Text that only speaks of a mark passes, and so
-- does a search for one.
local hook = require "luahook"
local known = require "luahook.secrets.known"
local secret_files = require "luahook.secret_files"
local set = require("luahook.lists").set

local LARGEST_FILE <const> = 4 << 20
local DOCUMENTS <const> = set { "md", "mdx", "markdown", "rst", "txt", "adoc" }

---These hold what a call looks for, or what it says about itself.
local UNWRITTEN_FIELDS <const> = set { "old_string", "description", "prompt", "pattern", "query" }

local REASON <const> = "[redacted %s] is only a mark that hides a secret from you, and this would %s. Use the variable "
  .. "that holds the secret, or change only the other lines and leave that one as it is."

---Whether a mark stands where a value would, and not among the words of a sentence.
---@param before string The end of its line up to the mark.
---@return boolean
local function is_in_place_of_value(before)
  local is_comment = before:find "^%s*#" or before:find "^%s*//" or before:find "^%s*%-%- " or before:find "^%s*/?%* "
  if is_comment then return false end
  return (before:find "[=:][ \t]*$" or before:find "[\"'/]$" or before:find "Bearer $" or before:find " %-[%w-]+ ?$")
    ~= nil
end

---@param value any
---@param marks table<string, boolean> By name: whether any stands in place of a value.
---@return table<string, boolean> marks
local function collect_marks(value, marks)
  for key, item in pairs(type(value) == "table" and value or {}) do
    if not UNWRITTEN_FIELDS[key] then collect_marks(item, marks) end
  end
  for at, name in (type(value) == "string" and value or ""):gmatch "()%[redacted ([%w_. -]+)%]" do
    local before = value:sub(math.max(1, at - 200), at - 1)
    marks[name] = marks[name] or is_in_place_of_value(before:match "^.*\n(.*)" or before)
  end
  return marks
end

---@class luahook.secrets.Target
---@field path string
---@field names table<string, true> Of the secrets that it holds.
---@field content string

---@return luahook.secrets.Target[] targets The files that the call writes.
---@return boolean acts It may also use the text in another way.
local function targets_of_call()
  local targets, acts = {}, false
  for _, effect in ipairs(hook.effects()) do
    if effect.kind == "write" and effect.path then
      local content = hook.dotenv.decode(hook.fs.read(effect.path, LARGEST_FILE) or "")
      targets[#targets + 1] = { path = effect.path, content = content, names = set(select(2, known.redact(content))) }
    elseif effect.resource then
      acts = acts or not effect.resource:find "^git:"
    elseif effect.kind ~= "read" then
      acts = true
    end
  end
  return targets, acts
end

---@param target luahook.secrets.Target
---@param name string
---@param is_value boolean
---@return boolean
local function is_spoilt_by(target, name, is_value)
  if target.names[name] then return true end
  if not is_value or target.content:find("[redacted " .. name .. "]", 1, true) then return false end
  if secret_files.is_secret(target.path) then return true end
  return not DOCUMENTS[target.path:lower():match "%.(%a+)$"] and known.has(name)
end

---@param event table
---@return table? reply
return function(event)
  local marks = collect_marks(event.tool_input, {})
  local targets, acts = targets_of_call()
  for _, name in ipairs(require("luahook.lists").keys(marks)) do
    local outcome = acts and marks[name] and known.has(name) and "use it in place of the real value"
    for _, target in ipairs(targets) do
      if is_spoilt_by(target, name, marks[name]) then
        outcome = "write it to " .. hook.clip(target.path) .. " in place of the real value"
      end
    end
    if outcome then return { deny = REASON:format(name, outcome), rule = "redaction-mark" } end
  end
end
