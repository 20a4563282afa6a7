-- The one list of the agents' own files. The guard asks before a setting changes, and a pack may write none of them.
-- Names are compared in lower case, as some file systems ignore case.
local among = require "luahook.among"
local files = require "luahook.native.files"
local hook = require "luahook"

---The folders of agents. Notes, commands and worktrees live there too.
local FOLDERS = " .claude .codex .gemini .hcode .cursor .copilot "

---What lies in such a folder and decides which hooks and permissions apply.
local FOLDER_SETTINGS = " luahook hooks plugins hooks.json config.toml config.json mcp.json settings.json "
  .. "settings.local.json "

---Settings that lie elsewhere.
local SETTINGS = " .claude.json .mcp.json managed-settings.json managed-settings.d .github/hooks "

---What an agent reads as instructions, or loads as a skill or a plugin.
local INSTRUCTIONS = " CLAUDE.md CLAUDE.local.md AGENTS.md AGENTS.override.md GEMINI.md .cursorrules .agents "
  .. ".claude-plugin .github/copilot-instructions.md .github/instructions .github/prompts .github/agents "
  .. ".github/skills "

---Variables that move an agent's folder, and the name that it otherwise has.
local FOLDER_VARIABLES = { CLAUDE_CONFIG_DIR = ".claude", CODEX_HOME = ".codex", COPILOT_HOME = ".copilot" }

---Variables with which a client names other places of its own.
local OTHER_VARIABLES = { "CLAUDE_ENV_FILE", "CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA" }

---@class luahook.agent_files
local M = {}

---Whether any name in the path, or any two in a row, are in the list.
---@param path string
---@param names string
local function passes_through(path, names)
  local previous = ""
  for name in path:lower():gmatch "[^/]+" do
    if among(name, names) or among(previous .. "/" .. name, names) then return true end
    previous = name
  end
  return false
end

---@param path string
---@param whole boolean?
local function is_named_as_setting(path, whole)
  local lower = path:lower()
  if not (lower:find("/.", 1, true) or lower:find("managed-settings", 1, true)) then return false end
  local previous = ""
  for name in lower:gmatch "[^/]+" do
    if among(previous, FOLDERS) and among(name, FOLDER_SETTINGS) then return true end
    previous = name
  end
  return passes_through(path, SETTINGS) or whole == true and among(previous, FOLDERS)
end

---@param name string
---@return string? path
local function named_by(name)
  local value = os.getenv(name)
  return value and value ~= "" and hook.path.real(value) or nil
end

---The agents' folders that variables have moved.
---@return table<string, string> usual_names By real path, such as "/.codex".
local function moved_folders()
  local folders = {}
  for variable, name in pairs(FOLDER_VARIABLES) do
    local folder = named_by(variable)
    if folder then folders[folder] = "/" .. name end
  end
  return folders
end

---@param found table<string, string>
---@param folder string
---@param names string
---@param usual_folder string
local function add_links(found, folder, names, usual_folder)
  for name in names:gmatch "%S+" do
    local link = folder .. "/" .. name
    if files.entry(link) == "link" then found[hook.path.real(link)] = usual_folder .. "/" .. name end
  end
end

local moved ---@type table<string, string>?

---Where links and variables have put the settings of the user and of the project.
---@return table<string, string> usual_names By real path.
local function moved_settings()
  if moved then return moved end
  moved = {}
  for _, base in ipairs { hook.project, hook.home } do
    add_links(moved, base, SETTINGS, "")
    for name in FOLDERS:gmatch "%S+" do
      local folder = base .. "/" .. name
      local kind = files.entry(folder)
      if kind == "link" then moved[hook.path.real(folder)] = "/" .. name end
      if kind then add_links(moved, folder, FOLDER_SETTINGS, "/" .. name) end
    end
  end
  for folder, usual in pairs(moved_folders()) do
    moved[folder] = usual
    add_links(moved, folder, FOLDER_SETTINGS, usual)
  end
  return moved
end

M.is_named_as_setting = is_named_as_setting

---Whether a link or a variable has made `path` a setting of the user or of the project.
---@param path string Absolute.
---@param whole? boolean All that lies below it changes too.
---@return boolean
function M.is_moved_setting(path, whole)
  path = path:gsub("\0", "?")
  for real, usual in pairs(moved_settings()) do
    local below = hook.path.inside(real, path)
    if below and is_named_as_setting(usual .. "/" .. below, whole) then return true end
    -- A folder that holds the project as well is left to the rules about deletion.
    if whole and hook.path.inside(path, real) and not hook.path.inside(path, hook.project) then return true end
  end
  return false
end

---Whether a path in an unknown folder would be a setting, if that folder came from a variable that the call uses.
---@param pattern string With a NUL for each unknown part.
---@param effects luahook.Effect[]
---@return boolean
function M.is_setting_below_variable(pattern, effects)
  local below = pattern:match "^\0(/.*)"
  for _, effect in ipairs(below and effects or {}) do
    local folder = FOLDER_VARIABLES[(effect.resource or ""):match "^environment:(.*)"]
    if folder and is_named_as_setting("/" .. folder .. below) then return true end
  end
  return false
end

---Whether changing `path` changes which hooks and permissions apply.
---@param path string Absolute.
---@param whole? boolean All that lies below it changes too.
---@return boolean
function M.is_setting(path, whole) return is_named_as_setting(path, whole) or M.is_moved_setting(path, whole) end

local ALL_NAMES = (FOLDERS .. SETTINGS .. INSTRUCTIONS):lower()

---Whether the path is that of any file of an agent, going by its names alone.
---@param path string
---@return boolean
function M.is_named(path) return passes_through(path, ALL_NAMES) end

---Where an agent's files would lie in a project or a home folder.
---@param base string
---@return string[]
function M.places_in(base)
  local places = {}
  for name in (FOLDERS .. SETTINGS .. INSTRUCTIONS):gmatch "%S+" do
    places[#places + 1] = base .. "/" .. name
  end
  return places
end

---The places that the environment names, with their links resolved.
---@return string[]
function M.places_in_environment()
  local places = {}
  for folder in pairs(moved_folders()) do
    places[#places + 1] = folder
  end
  for _, variable in ipairs(OTHER_VARIABLES) do
    places[#places + 1] = named_by(variable)
  end
  return places
end

return M
