-- Reads the secrets from where they are kept: the secret files and the environment.
local file_names = require "luahook.secrets.file_names"
local files = require "luahook.native.files"
local find_files = require "luahook.secrets.search"
local hook = require "luahook"
local values = require "luahook.secrets.values"

local MOST_BYTES_OF_FILE <const> = 1 << 20
local MOST_BYTES <const> = 2 << 20

---A larger file that only has `secret` in its path is a schema or a lock file, and would slow every call.
local MOST_BYTES_OF_LIKELY_FILE <const> = 64 << 10

---@class luahook.secrets.KeyFile
---@field path string
---@field content string

---@param content string
---@return boolean
local function is_key_file(content)
  return content:find "^%-%-%-%-%-BEGIN " ~= nil and content:sub(-20):find "%-%-%-%-%-%s*$" ~= nil
end

---@param path string
---@param bytes_left integer
---@return string
local function read(path, bytes_left)
  local most = file_names.is_sure(path) and MOST_BYTES_OF_FILE or MOST_BYTES_OF_LIKELY_FILE
  -- A huge file may take only half of what is left, so that the files after it still count.
  most = math.min(most, bytes_left // 2)
  local content = files.read_part(path, 0, most) or ""
  if #content == most then hook.log(("secrets are looked for only in the first %d bytes of %s"):format(most, path)) end
  return content
end

---@return luahook.secrets.Found found
---@return luahook.secrets.KeyFile[] key_files Those in PEM form, not yet in `found`, as a project can have hundreds.
return function()
  local found, key_files, bytes_left, seen = values.none(), {}, MOST_BYTES, {}
  for _, path in ipairs(find_files()) do
    local content = read(path, bytes_left)
    -- Each worktree has its copy of a file.
    local identity = values.identity_of_file(path, content)
    if not seen[identity] then
      seen[identity], bytes_left = true, bytes_left - #content
      if is_key_file(content) then
        table.insert(key_files, { path = path, content = content })
      else
        values.add_from_file(found, path, content)
      end
    end
  end
  for name, value in pairs(require("luahook.native.programs").environment()) do
    values.add_from_variable(found, name, value)
  end
  values.finish(found, hook.project)
  return found, key_files
end
