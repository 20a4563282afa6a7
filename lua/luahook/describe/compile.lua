-- Turns the description of a program into the JSON that the host reads. The build does this for the built-in ones, and
-- the host for a user's own, so this module uses nothing but plain Lua. The host checks the keys and their values.

---The keys that list options, beside the keys of `when`.
local OPTION_LISTS <const> = { "options", "inert", "folder", "scope", "shell_text", "only" }

local DEEPEST <const> = 32

---@param map table
---@return string[]
local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    if type(key) ~= "string" then error("it holds a list; write a list as one string, with spaces between", 0) end
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---@param text string
---@return string json With single spaces, and no escapes.
local function encode_string(text)
  local plain = text:gsub("%s+", " "):gsub("^ ", ""):gsub(" $", "")
  if plain:find '[%c"\\]' then error(("`%s` holds a quote, a backslash or a control character"):format(plain), 0) end
  return '"' .. plain .. '"'
end

---@class luahook.describe.Compiling
---@field route string[] The keys that lead to the value at hand.
---@field has_function boolean

---A function becomes the keys that lead to it, joined by tabs, for when the host needs to call it.
---@param value any
---@param compiling luahook.describe.Compiling
---@return string
local function encode(value, compiling)
  local route = compiling.route
  if type(value) == "string" then return encode_string(value) end
  if type(value) == "function" then
    compiling.has_function = true
    return ('{"route":"%s"}'):format(
      table.concat(route, "\t"):gsub("%c", function(byte) return ("\\u%04x"):format(byte:byte()) end)
    )
  end
  if type(value) ~= "table" then return tostring(value) end
  if #route > DEEPEST then error("it is nested too deeply, or holds itself", 0) end
  local members = {}
  for index, key in ipairs(sorted_keys(value)) do
    route[#route + 1] = key
    members[index] = encode_string(key) .. ":" .. encode(value[key], compiling)
    route[#route] = nil
  end
  return "{" .. table.concat(members, ",") .. "}"
end

---A copy of a description or of an entry of its `when`, with the short forms written out.
---@param part any
---@param options string[] Gets the lists of options that `when` names.
---@param depth integer
---@return any
local function spell_out(part, options, depth)
  if type(part) ~= "table" or depth > DEEPEST then return part end
  local copy = {}
  for key, value in pairs(part) do
    copy[key] = value
  end
  if type(part.operands) == "string" then copy.operands = { rest = part.operands } end
  if type(part.when) == "table" then
    copy.when = {}
    for _, names in ipairs(sorted_keys(part.when)) do
      local change = part.when[names]
      options[#options + 1] = names
      copy.when[names] = type(change) == "string" and { effects = change } or spell_out(change, options, depth + 1)
    end
  end
  return copy
end

---@param description any
---@param depth integer
---@return any
local function prepare(description, depth)
  if type(description) ~= "table" or depth > DEEPEST then return description end
  local options = {}
  for _, key in ipairs(OPTION_LISTS) do
    if type(description[key]) == "string" then options[#options + 1] = description[key] end
  end
  local prepared = spell_out(description, options, depth)
  prepared.all_options = table.concat(options, " ")
  if type(description.options) == "string" then prepared.options = nil end
  if type(description.subcommands) == "table" then
    prepared.subcommands = {}
    for names, subcommand in pairs(description.subcommands) do
      prepared.subcommands[names] = prepare(subcommand, depth + 1)
    end
  end
  return prepared
end

---Raises where the description cannot be written as JSON.
---@param description any
---@param name string The program's first name.
---@param file string
---@return string json
---@return boolean has_function
return function(description, name, file)
  if type(description) ~= "table" then error('it must return a table, such as { operands = "read" }', 0) end
  local prepared = prepare(description, 1)
  prepared.name, prepared.file = name, file
  local compiling = { route = {}, has_function = false }
  local json = encode(prepared, compiling)
  return json, compiling.has_function
end
