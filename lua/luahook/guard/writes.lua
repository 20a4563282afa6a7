-- The rules for `write` effects. An agent's ordinary edits pass. What asks is a write to a disk or a protected file,
-- one that replaces the only copy of something, and a credential in the text that is written.
local files = require "luahook.native.files"
local hook = require "luahook"
local judge_protected = require "luahook.guard.protected"
local places = require "luahook.guard.places"

local DISKS <const> =
  { "[shv]d%l", "xvd", "nvme", "mmcblk", "r?disk", "mapper/", "md%d", "dm%-", "loop%d", "k?mem$", "\0" }

---Every credential has a run of at least this many letters and digits.
local SHORTEST_CREDENTIAL <const> = 20

---@param path string
---@return boolean
local function is_disk(path)
  for _, disk in ipairs(path:find "^/dev/" and DISKS or {}) do
    if path:find("^/dev/" .. disk) then return true end
  end
  return false
end

---In short text, a long word is cheaper to look for than the forms of credentials.
---@param text string
---@return boolean
local function may_hold_credential(text)
  if #text > 4096 or text:find("PRIVATE KEY", 1, true) then return true end
  for word in text:gmatch "[%w_/+-]+" do
    if #word >= SHORTEST_CREDENTIAL then return true end
  end
  return false
end

---@param input table
---@param fields string Those that hold what is written, with spaces between.
---@return boolean
local function writes_credential(input, fields)
  for field in fields:gmatch "%S+" do
    local value = input[field]
    if type(value) == "string" and may_hold_credential(value) and require "luahook.guard.credentials"(value) then
      return true
    end
    for _, edit in ipairs(type(value) == "table" and value or {}) do
      if type(edit) == "table" and writes_credential(edit, fields) then return true end
    end
  end
  return false
end

---@param call luahook.guard.Call
---@return { holds_credential: boolean }
local function written_text(call)
  local use = require("luahook.native.tools").use()
  return { holds_credential = writes_credential(call.input, use.content_fields or use.script_field or "") }
end

---@param call luahook.guard.Call
---@param effect luahook.Effect
---@return boolean is_judged
local function judge_disk(call, effect)
  local target = effect.pattern or effect.path or (effect.resource or ""):match "^host:(.*)" or ""
  local is_formatted = effect.how == "format"
  if is_formatted and target:find "^/dev/" then
    call:report("disk-format", target, effect.path)
  elseif is_disk(target) then
    call:report("disk-write", target, effect.path)
  elseif (is_formatted or effect.how == "raw") and target:find "^\0+%d*$" and not effect.script then
    call:report("disk-unknown", effect.command.program)
  else
    return false
  end
  return true
end

---The file that is copied or moved to where the current effect writes.
---@param call luahook.guard.Call
---@param effect luahook.Effect
---@return string?
local function source_of(call, effect)
  local previous = call.effects[call.position - 1]
  return previous and previous.to == effect.path and previous.path or nil
end

---Agents rewrite a project's files all day, often by way of a temporary file. They do not rewrite secrets, or the
---user's files elsewhere, or put one of the user's files in the place of another.
---@param call luahook.guard.Call
---@param effect luahook.Effect
---@param path string
---@return boolean
local function is_ordinary_rewrite(call, effect, path)
  if require("luahook.secret_files").is_secret(path) then return false end
  if not effect.command then return true end
  if places.of(path) ~= "inside" then return require("luahook.agent_files").is_named(path) end
  local source = source_of(call, effect)
  if not source then return true end
  source = places.locate(source)
  return places.is_temporary(source) or require("luahook.guard.created").covers(call, source)
end

---@param call luahook.guard.Call
---@param effect luahook.Effect
local function judge_file(call, effect)
  local path, how = hook.path.real(effect.path), effect.how
  local is_descriptor = effect.path:find "^/dev/fd/" or effect.path:find "^/proc/"
  if is_descriptor or places.is_temporary(path) then return end
  local existing = files.entry(path)
  if how == "shred" then
    call:report("shred", path, path)
  elseif how == "permissions" then
    local takes_all = effect.recursive and not effect.partial
    if takes_all and places.of(path) == "vital" then call:report("system-permissions", path, path) end
  elseif not existing then
    local is_by_product = effect.how ~= "create" and require("luahook.by_products").is_file(path:match "[^/]*$")
    if not is_by_product then require("luahook.guard.created").note(call, path, true) end
  elseif existing == "file" and (how == "replace" or how == "download" or how == "raw") then
    if is_ordinary_rewrite(call, effect, path) then return end
    -- A call that tests for the file first, as in `[ -f .env ] || cp ...`, means to keep it.
    if require "luahook.guard.earlier"(call).seen["test " .. effect.path] then return end
    require "luahook.guard.losses"(call, "overwrite", { path = path })
  end
end

---@param call luahook.guard.Call
---@param effect luahook.Effect
return function(call, effect)
  if effect.how == "discard" then
    judge_protected(call, effect)
    return require("luahook.guard.git").discard(call, effect)
  end
  if not effect.script and call:part(written_text).holds_credential then
    call:report("secret-write", nil, effect.path and hook.path.real(effect.path))
  end
  if judge_disk(call, effect) or judge_protected(call, effect) then return end
  if effect.path then
    judge_file(call, effect)
  elseif effect.how == "shred" and not effect.script then
    call:report("shred", effect.pattern or effect.resource)
  end
end
