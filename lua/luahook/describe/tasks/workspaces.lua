-- Finds the package of a monorepo that a command names, as in `npm run clean -w api`. It lists no folder, so a name is
-- found only where the package's folder is called after it.
local tasks = require "luahook.describe.tasks"

local M = {}

local MOST_GLOBS <const> = 32

---@param file luahook.describe.TaskFile A package.json or a pnpm-workspace.yaml.
---@return string[]? globs Of the packages' folders, if the file declares any.
local function globs_in(file)
  if file.path:find "%.yaml$" then
    local globs = {}
    for glob in file.text:gmatch "\n[ \t]*%-[ \t]*['\"]?([^'\"%s]+)" do
      globs[#globs + 1] = glob
    end
    return globs
  end
  local declared = tasks.content_of(file).workspaces
  if type(declared) ~= "table" then return nil end
  return type(declared.packages) == "table" and declared.packages or declared
end

---@param call luahook.Inspection
---@param folder string? Where the command runs.
---@return string? root
---@return string[] globs
local function find_root(call, folder)
  while folder do
    local file = tasks.find_in(call, folder, "pnpm-workspace.yaml package.json")
    local globs = file and globs_in(file)
    if globs then return folder, globs end
    folder = tasks.parent(folder)
  end
  return nil, {}
end

---pnpm lets a name go without its scope.
---@param file luahook.describe.TaskFile
---@param name string
---@return boolean
local function is_called(file, name)
  local own = tostring(tasks.content_of(file).name)
  return own == name or own:match "^@[^/]*/(.*)" == name
end

---@param command luahook.Command
---@param call luahook.Inspection
---@param selector string A package's name, or the path of its folder.
---@return luahook.describe.TaskFile? file Its package.json.
function M.find(command, call, selector)
  if not selector:find "^[%w@._/-]+$" then return nil end
  local is_path = selector:find "/" and not selector:find "^@"
  if is_path then return tasks.find_in(call, command:path(selector), "package.json") end

  local root, globs = find_root(call, command.folder)
  local folder_name = selector:match "[^/]*$"
  for index = 1, math.min(#globs, MOST_GLOBS) do
    local folder = tostring(globs[index]):gsub("^%./", ""):gsub("%*+", folder_name)
    local file = tasks.find_in(call, root .. "/" .. folder, "package.json")
    if file and is_called(file, selector) then return file end
  end
end

return M
