-- hook.edited: the text that a file will have after the current Write or Edit. Where that cannot be worked out,
-- the answer is a reason.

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

---An agent writes LF whatever the file has. In a file with both endings, the text to replace shows which is meant.
---@param text string
---@param old string
---@return boolean
local function needs_crlf(text, old)
  if not text:find("\r\n", 1, true) then return false end
  local has_lone_lf = ("." .. text):find "[^\r]\n"
  return not has_lone_lf or not text:find(old, 1, true)
end

---Claude Code removes the line break after a text that it deletes.
---@param text string
---@param old string
---@return string
local function with_line_break(text, old)
  if old:sub(-1) == "\n" then return old end
  for _, ending in ipairs { "\r\n", "\n" } do
    if text:find(old .. ending, 1, true) then return old .. ending end
  end
  return old
end

---@param text string
---@param edit { old_string: any, new_string: any, replace_all: any }
---@param client string
---@return string? text
---@return string? problem
local function apply(text, edit, client)
  local old, new = edit.old_string, edit.new_string
  if type(old) ~= "string" or type(new) ~= "string" then return nil, "the edit lacks its old or its new text" end
  if old == "" and text:find "%S" then return nil, "the edit does not say where its text goes" end
  if old == "" then return new end

  if needs_crlf(text, old) then
    old, new = old:gsub("\r?\n", "\r\n"), new:gsub("\r?\n", "\r\n")
  end
  local pieces = split(text, old)
  if #pieces == 1 then return nil, "the text to replace is not in the file" end
  if #pieces > 2 and edit.replace_all ~= true then return nil, "the text to replace is in the file more than once" end
  if client == "claude" and new == "" then pieces = split(text, with_line_break(text, old)) end
  return table.concat(pieces, new)
end

---@param path string
---@param edits table[]
---@param client string
---@return string? text
---@return string? problem
local function after_edits(path, edits, client)
  local text, problem = fs.read(path)
  local creates_file = type(edits[1]) == "table" and edits[1].old_string == ""
  if not text and creates_file and tostring(problem):find "No such file" then text = "" end
  if not text then return nil, problem end

  for _, edit in ipairs(edits) do
    local changed, cause = apply(text, type(edit) == "table" and edit or {}, client)
    if not changed then return nil, ("%s: %s"):format(path, cause) end
    text = changed
  end
  return text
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
