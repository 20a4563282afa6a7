-- hook.edited: the text that a file will have after the current Write or Edit. Where that cannot be worked out for
-- certain, the answer is a reason and never a guess.

local fs = require "luahook.fs"
local tools = require "luahook.native.tools"

---@param text string
---@param separator string
---@return string[] pieces What lies before, between and after the separators.
local function split(text, separator)
  local pieces, at = {}, 1
  while true do
    local first, last = text:find(separator, at, true)
    pieces[#pieces + 1] = text:sub(at, first and first - 1)
    if not last then return pieces end
    at = last + 1
  end
end

---@param text string
---@param edit { old_string: any, new_string: any, replace_all: any }
---@param client string
---@return string? text
---@return string? problem
local function apply(text, edit, client)
  local old, new = edit.old_string, edit.new_string
  if type(old) ~= "string" or type(new) ~= "string" then return nil, "the edit lacks its old or its new text" end
  old, new = old:gsub("\r\n", "\n"), new:gsub("\r\n", "\n")
  if old == "" and text:find "%S" then return nil, "the edit does not say where its text goes" end
  if old == "" then return new end

  local pieces = split(text, old)
  if #pieces == 1 then return nil, "the text to replace is not in the file" end
  if #pieces > 2 and edit.replace_all ~= true then return nil, "the text to replace is in the file more than once" end
  -- Claude Code removes the line break after a text that it deletes.
  local takes_line_break = client == "claude" and new == "" and old:sub(-1) ~= "\n" and text:find(old .. "\n", 1, true)
  return table.concat(takes_line_break and split(text, old .. "\n") or pieces, new)
end

---@param text string
---@return boolean
local function is_mostly_crlf(text)
  local _, pairs_count = text:gsub("\r\n", "")
  local _, line_count = text:gsub("\n", "")
  return pairs_count * 2 > line_count
end

---@param path string
---@param edits table[]
---@param client string
---@return string? text
---@return string? problem
local function after_edits(path, edits, client)
  local before, problem = fs.read(path)
  local creates_file = type(edits[1]) == "table" and edits[1].old_string == ""
  if not before and creates_file and tostring(problem):find "No such file" then before = "" end
  if not before then return nil, problem end

  ---@type string?
  local text = before:gsub("\r\n", "\n")
  for _, edit in ipairs(edits) do
    text, problem = apply(assert(text), type(edit) == "table" and edit or {}, client)
    if not text then return nil, ("%s: %s"):format(path, problem) end
  end
  return is_mostly_crlf(before) and assert(text):gsub("\n", "\r\n") or text
end

---@return string? text
---@return string? problem
return function()
  local call = tools.call()
  local input = type(call.input) == "table" and call.input or {}
  local is_edit = call.tool == "Edit" or call.tool == "MultiEdit"
  if not (is_edit or call.tool == "Write") or type(input.file_path) ~= "string" then
    return nil, "this is no Write or Edit of a file"
  end

  local path = tools.use()[1].path
  if call.event == "PostToolUse" or call.event == "PostToolUseFailure" then return fs.read(path) end
  if input.patch_action == "delete" then return nil, path .. ": the patch deletes it" end
  if input.patch_action == "move" then return nil, path .. ": the patch moves another file there" end
  if is_edit then return after_edits(path, type(input.edits) == "table" and input.edits or { input }, call.client) end
  if type(input.content) ~= "string" then return nil, path .. ": the Write has no content" end
  return input.content
end
