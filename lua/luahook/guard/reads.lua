-- The rules for `read` effects: secret files, and variables that hold secrets. A read passes where all that comes out
-- of it is names, or settings that are plainly no secret.
local hook = require "luahook"
local is_secret = require("luahook.secret_files").is_secret
local is_secret_name = require("luahook.secrets.names").is_secret
local without_bom = require "luahook.without_bom"

local LARGEST_FILE <const> = 256 << 10

---An address with a password in it, or a long run of letters and digits.
---@param value string
---@return boolean
local function looks_secret(value)
  for run in value:gmatch "%w+" do
    if #run >= 16 and run:find "%d" and run:find "%a" and not value:find "^/" then return true end
  end
  return value:find "://[^/@]*:[^/@]*@" ~= nil
end

---@param line string
---@return boolean
local function is_harmless_line(line)
  local name, value = line:match "([%w_.-]+)%s*=(.*)"
  if not name then return line:find "^%s*#" ~= nil and not looks_secret(line) end
  return not is_secret_name(name) and not looks_secret(value)
end

---Whether a search lets only harmless lines through. One that finds nothing now must name whole keys, because the
---lines may be others by the time that it runs.
---@param texts string[]
---@param lines string[]
---@return boolean
local function finds_only_harmless(texts, lines)
  local finds_any, names_whole_keys = false, true
  for _, text in ipairs(texts) do
    if is_secret_name((text:gsub("=$", ""))) then return false end
    names_whole_keys = names_whole_keys and text:find "=$" ~= nil
    for _, line in ipairs(lines) do
      local is_found = line:lower():find(text:lower(), 1, true)
      if is_found and not is_harmless_line(line) then return false end
      finds_any = finds_any or is_found ~= nil
    end
  end
  return finds_any or names_whole_keys
end

---@param output luahook.Output
---@param lines string[]
---@return boolean
local function is_narrowed_to_harmless(output, lines)
  for _, texts in ipairs(output.searches) do
    if finds_only_harmless(texts, lines) then return true end
  end
  return false
end

---@param effect luahook.Effect
---@param path string
---@return boolean
local function shows_only_harmless(effect, path)
  local name = path:match "[^/]*$"
  local is_list_of_settings = name:find "%.env" or name == ".npmrc" or name == ".dev.vars"
  if effect.how or not effect.command or not is_list_of_settings then return false end
  local text = hook.fs.read(path, LARGEST_FILE)
  if not text and hook.fs.stat(path) then return false end
  -- Without its NULs, UTF-16 reads as the same settings.
  text = (text or ""):gsub("\0", ""):gsub("^\255\254", ""):gsub("^\254\255", "")
  text = without_bom(text)
  -- Where lines end in CR alone, a search sees one long line, and prints all of it.
  if text:find "\r[^\r\n]" then return false end
  local lines, has_bare_secret = {}, false
  for line in text:gmatch "[^\r\n]+" do
    table.insert(lines, line)
    -- A value that spans lines, as a private key does, is not hidden by cutting each line at its `=`.
    has_bare_secret = has_bare_secret or looks_secret(line:match "^[^=]*")
  end
  local output = require "luahook.describe.output"(effect.command)
  -- Taking one key into a variable uses it without showing it, as `source` does.
  if output.fate == "captured" and output.searches[1] then return true end
  return output.fate == "hidden" and not has_bare_secret or is_narrowed_to_harmless(output, lines)
end

---A secret stays as hidden as it was under another secret's name beside it, and a .env file anywhere in the project.
---@param path string
---@param to string?
---@return boolean
local function stays_hidden(path, to)
  if not to or to:find "\0" or not is_secret(to) then return false end
  if path:match "^.*/" == to:match "^.*/" then return true end
  return path:find "/%.env[^/]*$" ~= nil and hook.path.inside(hook.project, to) ~= nil
end

---Searching `*` is like searching the folder, which passes unless all of that is secret.
---@param effect luahook.Effect
---@return boolean
local function searches_whole_folder(effect)
  local folder = effect.command and (effect.pattern or ""):match "^([^\0]*)/%*$"
  return folder and not is_secret(folder) and require "luahook.describe.output"(effect.command).is_search or false
end

---A project's scripts load and copy its settings as a matter of course, so there only plain printing counts.
---@param effect luahook.Effect
---@return boolean
local function is_plainly_printed(effect)
  local command = effect.command --[[@as luahook.Command]]
  for _, operand in ipairs(effect.how and {} or command.operands) do
    if command:path(operand) == effect.path then return require "luahook.describe.output"(command).fate == "shown" end
  end
  return false
end

---A glob for names, such as `.env*`, with which a search asks for secret files.
---@param effect luahook.Effect
---@return string?
local function secret_glob(effect)
  local is_open = effect.partial or effect.path == effect.pattern
  for _, glob in ipairs(effect.names or is_open and { effect.pattern } or {}) do
    local is_valid, alternatives = pcall(hook.path.expand, (glob:gsub("\0", "*")))
    for _, each in ipairs(is_valid and not glob:find "^!" and alternatives or {}) do
      if is_secret("/" .. each:gsub("%f[*]%*+$", ""):gsub("%.$", "")) then return glob end
    end
  end
end

---@param call luahook.guard.Call
---@param effect luahook.Effect
---@param written string
local function judge_file(call, effect, written)
  local path = written:gsub("\0", "?")
  if not is_secret(path) then
    local glob = secret_glob(effect)
    return glob and call:report("secret-read", glob)
  end
  if stays_hidden(path, effect.to) or shows_only_harmless(effect, path) or searches_whole_folder(effect) then return end
  call:report("secret-read", written, effect.path and hook.path.real(effect.path))
end

---@param effect luahook.Effect
---@param name string
---@return boolean
local function prints_secret_variable(effect, name)
  local value = os.getenv(name)
  -- A name in lower case is mostly a loop's own, unless the environment has it.
  local is_named_so = is_secret_name(name) and (value or name == name:upper())
  if name ~= "*" and not is_named_so and not (value and value:find "://" and looks_secret(value)) then return false end
  local output = require "luahook.describe.output"(effect.command)
  -- One variable is sent in order to log in with it. The whole environment never is.
  local is_sent_whole = output.fate == "sent" and name == "*"
  if output.fate ~= "shown" and not is_sent_whole then return false end
  local lines = {}
  for variable, each in pairs(name == "*" and require("luahook.native.programs").environment() or {}) do
    table.insert(lines, variable .. "=" .. each)
  end
  return name ~= "*" or not is_narrowed_to_harmless(output, lines)
end

---@param call luahook.guard.Call
---@param effect luahook.Effect
return function(call, effect)
  local kind, name = (effect.resource or ""):match "^([^:]*):(.*)"
  if kind == "environment" then
    if effect.script or not prints_secret_variable(effect, name) then return end
    call:report("secret-print", name == "*" and "the environment" or "$" .. name)
  elseif kind == "secret" then
    local is_shown = require "luahook.describe.output"(effect.command).fate == "shown"
    if is_shown and not effect.script then call:report("secret-print", effect.resource) end
  elseif kind == "host" or kind == "container" then
    judge_file(call, effect, name:find "^/" and name or "/" .. name)
  elseif effect.script and not is_plainly_printed(effect) then
    return
  elseif effect.pattern and effect.pattern:find "\0" then
    judge_file(call, effect, (effect.pattern:gsub("^\0", "/\0")))
  elseif effect.path then
    judge_file(call, effect, effect.path)
  end
end
