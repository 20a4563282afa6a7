-- Files that should not be read, or not be changed.
local among = require "luahook.guard.among"
local hook = require "luahook"

local CLIENT_FOLDERS = " .claude .codex .gemini .hcode .cursor .copilot "

---What is in a client's folder and decides which hooks run. Notes, commands and worktrees live there too.
local IN_CLIENT_FOLDER = " luahook hooks plugins hooks.json config.toml config.json settings.json settings.local.json "
local SETTINGS_NAMES = " .claude.json .mcp.json managed-settings.json "

local DISKS = { "[shv]d%l", "xvd", "nvme", "mmcblk", "r?disk", "mapper/", "md%d", "dm%-", "loop%d", "k?mem$", "\0" }

---@param path string
---@param folder string
local function is_within(path, folder) return hook.path.inside((folder:gsub("\0", "?")), (path:gsub("\0", "?"))) end

---@param path string
---@param whole boolean?
local function is_client_setting(path, whole)
  local previous = ""
  for name in path:lower():gmatch "[^/]+" do
    if among(previous, CLIENT_FOLDERS) and among(name, IN_CLIENT_FOLDER) then return true end
    if previous == ".github" and name == "hooks" then return true end
    previous = name
  end
  return among(previous, SETTINGS_NAMES) or whole and among(previous, CLIENT_FOLDERS)
end

---A folder that holds the project as well is left to the rules about deletion.
---@param path string
---@param whole boolean?
local function reaches_scripts(path, whole)
  for _, scripts in ipairs { hook.scripts, hook.path.real(hook.scripts) } do
    if is_within(path, scripts) then return true end
    if whole and is_within(scripts, path) and not is_within(hook.project, path) then return true end
  end
end

---@type luahook.guard.Topic
return {
  {
    id = "secret-read",
    verdict = "ask",
    reason = "this file holds secrets, which would end up in the conversation. Use an example file, or ask the user"
      .. " for the one fact you need.",
    read = function(path) return require "luahook.guard.secrets"(path) and path end,
  },
  {
    id = "git-folder",
    verdict = "ask",
    reason = "changing files inside .git can corrupt the repository. Use a git command.",
    write = function(path)
      local in_git_folder = (path:lower() .. "/"):find("/.git/", 1, true)
      return in_git_folder and not require("luahook.guard.places").is_temporary((path:gsub("\0", "?"))) and path
    end,
  },
  {
    id = "agent-settings",
    verdict = "ask",
    reason = "this decides which hooks and permissions apply to you. Tell the user what you want changed, and why.",
    write = function(path, whole) return (is_client_setting(path, whole) or reaches_scripts(path, whole)) and path end,
  },
  {
    id = "disk-write",
    verdict = "deny",
    reason = "writing to a disk destroys the file systems on it. Write to an image file, or leave this to the user.",
    write = function(path)
      for _, disk in ipairs(path:find "^/dev/" and DISKS or {}) do
        if path:find("^/dev/" .. disk) then return path end
      end
    end,
  },
}
