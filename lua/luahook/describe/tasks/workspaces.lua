-- Finds the packages of a monorepo that a command picks, as in `npm run clean -w api` or `pnpm -r clean`.
local hook = require "luahook"
local lists = require "luahook.lists"
local tasks = require "luahook.describe.tasks"

local M = {}

local MOST_PACKAGES <const> = 100
local MOST_FOLDERS <const> = 2000
local LONGEST_GLOB <const> = 200

---How many folders a `**` may stand for.
local DEEPEST <const> = 3

---The list under `packages` has a dash before each item, or stands in brackets.
---@param text string Of a pnpm-workspace.yaml.
---@return string[]? globs
local function globs_in_yaml(text)
  local rest = ("\n" .. text):match "\n['\"]?packages['\"]?[ \t]*:(.*)"
  if not rest then return nil end
  local list = rest:sub(1, (rest:find "\n['\"]?%a" or 0) - 1):gsub("%f[%S]#[^\n]*", "")
  local globs = {}
  for item in list:gmatch "[^\n,[%]]+" do
    globs[#globs + 1] = item:match "^[%s'\"-]*(.*[^%s'\"])"
  end
  return globs
end

---@param file luahook.describe.TaskFile
---@return string[]? globs Of the packages' folders, if the file declares any.
local function globs_in(file)
  if file.path:find "%.yaml$" then return globs_in_yaml(file.text) end
  local content = tasks.content_of(file)
  local declared = file.path:find "lerna%.json$" and (content.packages or { "packages/*" }) or content.workspaces
  if type(declared) ~= "table" then return nil end
  return type(declared.packages) == "table" and declared.packages or declared
end

---@param call luahook.Inspection
---@param folder string? Where the command runs.
---@return string? root
---@return string[] globs
local function find_root(call, folder)
  while folder do
    for _, name in ipairs { "pnpm-workspace.yaml", "package.json", "lerna.json" } do
      local file = tasks.find_in(call, folder, name)
      local globs = file and globs_in(file)
      if globs then return folder, globs end
    end
    folder = tasks.parent(folder)
  end
  return nil, {}
end

---@param call luahook.Inspection
---@param folders string[]
---@param glob string For one name.
---@return string[] children
local function children_of(call, folders, glob)
  local children = {}
  for _, folder in ipairs(folders) do
    for _, name in ipairs(glob:find "*" and call:folders_in(folder) or { glob }) do
      local is_wanted = name == glob or name ~= "node_modules" and not name:find "^%." and hook.path.match(glob, name)
      if is_wanted and #children < MOST_FOLDERS then children[#children + 1] = folder .. "/" .. name end
    end
  end
  return children
end

---@param call luahook.Inspection
---@param root string
---@param glob string
---@return string[] folders
local function expand(call, root, glob)
  local folders = { root }
  for name in glob:gmatch "[^/]+" do
    if name == "**" then
      local level = folders
      for _ = 1, DEEPEST do
        level = children_of(call, level, "*")
        lists.extend(folders, level)
      end
    elseif name ~= "." then
      folders = children_of(call, folders, name)
    end
  end
  return folders
end

---@param text any
---@return boolean
local function is_simple_glob(text)
  if type(text) ~= "string" or #text > LONGEST_GLOB then return false end
  return text:find "^[%w@._/* -]+$" ~= nil
end

---@param call luahook.Inspection
---@param folder string? Where the command runs.
---@return string[] folders Each may hold a package.
---@return string? root
local function declared_folders(call, folder)
  local root, globs = find_root(call, folder)
  local folders, seen = {}, { [root or ""] = true }
  for index = 1, math.min(#globs, MOST_PACKAGES) do
    for _, each in ipairs(root and is_simple_glob(globs[index]) and expand(call, root, globs[index]) or {}) do
      if not seen[each] and #folders < MOST_FOLDERS then folders[#folders + 1] = each end
      seen[each] = true
    end
  end
  return folders, root
end

---A selector is a package's name, which may go without its scope, or a folder that holds packages. Either may be a glob.
---@param command luahook.Command
---@param root string
---@param file luahook.describe.TaskFile
---@param selector string
---@return boolean
local function is_picked_by(command, root, file, selector)
  local name = tostring(tasks.content_of(file).name)
  if hook.path.match(selector, name) or hook.path.match(selector, name:match "[^/]*$") then return true end
  local path = hook.path.inside(root, command:path(selector))
  local own = hook.path.inside(root, file.folder)
  if not path or not own then return false end
  return path == "" or hook.path.match(path, own) or hook.path.match(path .. "/**", own)
end

---A selector that goes by dependencies or by git's history, such as `api...` or `[main]`, may pick any package.
---@param selectors string[]
---@return string[]? wanted Nil for all.
---@return string[] unwanted
local function sort_selectors(selectors)
  local wanted, unwanted, picks_any = {}, {}, false
  for index = 1, math.min(#selectors, MOST_PACKAGES) do
    local negation, selector = selectors[index]:match "^(!?){?(.-)}?$"
    local is_understood = is_simple_glob(selector) and not selector:find "%.%.%."
    if is_understood then table.insert(negation == "" and wanted or unwanted, selector) end
    picks_any = picks_any or (negation == "" and not is_understood)
  end
  return wanted[1] and not picks_any and wanted or nil, unwanted
end

---Most folders are called after their package. Where that holds for each name, no other package.json is read.
---@param command luahook.Command
---@param call luahook.Inspection
---@param root string
---@param folders string[]
---@param selectors string[]
---@return luahook.describe.TaskFile[]?
local function called_after(command, call, root, folders, selectors)
  local by_name, files = {}, {}
  for _, folder in ipairs(folders) do
    by_name[folder:match "[^/]*$"] = folder
  end
  for index, selector in ipairs(selectors) do
    local folder = not selector:find "*" and by_name[selector:match "[^/]*$"]
    files[index] = folder and tasks.find_in(call, folder, "package.json") or nil
    if not files[index] or not is_picked_by(command, root, files[index], selector) then return nil end
  end
  return files
end

---@param command luahook.Command
---@param call luahook.Inspection
---@param selectors string[] With none, all packages are picked. One that starts with `!` leaves packages out.
---@return luahook.describe.TaskFile[] files Their package.json files.
function M.pick(command, call, selectors)
  local folders, root = declared_folders(call, command.folder)
  local wanted, unwanted = sort_selectors(selectors)
  if not root then
    -- A path names its package even where no list of packages can be found.
    local paths = lists.filter(wanted or {}, function(selector) return selector:find "^[^@].*/" end)
    return lists.map(paths, function(path) return tasks.find_in(call, command:path(path), "package.json") end)
  end
  local files = wanted and not unwanted[1] and called_after(command, call, root, folders, wanted)
  if files then return files end

  local function is_among(file, list)
    return lists.any(list, function(selector) return is_picked_by(command, root, file, selector) end)
  end
  local picked, count = {}, 0
  for _, folder in ipairs(folders) do
    local file = count < MOST_PACKAGES and tasks.find_in(call, folder, "package.json")
    if file then
      count = count + 1
      if (not wanted or is_among(file, wanted)) and not is_among(file, unwanted) then picked[#picked + 1] = file end
    end
  end
  return picked
end

---@param command luahook.Command
---@param call luahook.Inspection
---@return luahook.describe.TaskFile? file The package.json at the top of the monorepo.
function M.top(command, call)
  local root = find_root(call, command.folder)
  return root and tasks.find_in(call, root, "package.json") or nil
end

return M
