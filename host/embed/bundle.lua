-- A build step: writes the C source of the tables in embedded.h. Its arguments are that file, then the paths to embed.
-- Modules become bytecode. A description of a program becomes JSON, and bytecode too if it has a function.

package.path = "lua/?.lua"
local compile = require "luahook.describe.compile"

---The modules that start so load on most tool calls, as the descriptions do. Names and line numbers would be a third of
---the time that this takes.
local STRIPPED <const> = { "guard", "approve", "describe", "redaction", "secret_files", "among", "toml", "undo.lua" }

local output_path = ...
local output <close> = assert(io.open(output_path, "w"))
local array_count = 0

---@param bytes string
---@return string name Of the C array that now holds them.
local function write_array(bytes)
  array_count = array_count + 1
  local name = "bytes" .. array_count
  output:write("static const unsigned char ", name, "[] = {\n")
  for first = 1, #bytes, 32 do
    output:write(table.concat({ bytes:byte(first, first + 31) }, ","), ",\n")
  end
  output:write "0};\n"
  return name
end

---@param name string
---@param arrays table<string, string> By path.
local function write_table(name, arrays)
  local paths = {}
  for path in pairs(arrays) do
    paths[#paths + 1] = path
  end
  table.sort(paths)
  output:write("static const struct embedded all_", name, "[] = {\n")
  for _, path in ipairs(paths) do
    output:write(('{"%s", %s, sizeof %s - 1},\n'):format(path, arrays[path], arrays[path]))
  end
  output:write(("};\nconst struct embedded_table %s = {all_%s, %d};\n"):format(name, name, #paths))
end

---@param path string
---@return string
local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

---@param path string
---@return function
local function load_module(path) return assert(load(read(path), "=" .. path:gsub("^lua/", ""))) end

---@param path string
---@return boolean
local function is_stripped(path)
  for _, start in ipairs(STRIPPED) do
    if path:find("lua/luahook/" .. start, 1, true) then return true end
  end
  return false
end

local files, descriptions = {}, {}

---@param path string
local function add_description(path)
  local chunk = load_module(path)
  local description = chunk()
  local own_name = path:match "([^/]+)%.lua$"
  local compiled, json, has_function = pcall(compile, description, own_name, path)
  if not compiled then error(("%s: %s"):format(path, json), 0) end
  local array = write_array(json)
  for name in (description.names or own_name):gmatch "%S+" do
    if descriptions[name] then error(("%s: another file describes %s too"):format(path, name), 0) end
    descriptions[name] = array
  end
  if has_function then files[path] = write_array(string.dump(chunk, true)) end
end

output:write '#include "embed/embedded.h"\n'
for _, path in ipairs { select(2, ...) } do
  if path:find "^lua/programs/" then
    add_description(path)
  elseif path:find "^lua/luahook/" then
    files[path] = write_array(string.dump(load_module(path), is_stripped(path)))
  else
    files[path] = write_array(read(path))
  end
end
write_table("embedded_files", files)
write_table("embedded_descriptions", descriptions)
