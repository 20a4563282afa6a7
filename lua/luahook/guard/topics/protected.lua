-- Files that should not be changed.
local among = require "luahook.guard.among"
local hook = require "luahook"

local CLIENT_FOLDERS = " .claude .codex .gemini .hcode .cursor .copilot "

---What is in a client's folder and decides which hooks run. Notes, commands and worktrees live there too.
local IN_CLIENT_FOLDER = " luahook hooks plugins hooks.json config.toml config.json settings.json settings.local.json "
local SETTINGS_NAMES = " .claude.json .mcp.json managed-settings.json "

local DOT <const> = 46

local DISKS = { "[shv]d%l", "xvd", "nvme", "mmcblk", "r?disk", "mapper/", "md%d", "dm%-", "loop%d", "k?mem$", "\0" }

---@param path string
---@param whole boolean?
local function is_client_setting(path, whole)
  local previous, lower = "", path:lower()
  if not (lower:find("/.", 1, true) or lower:find("managed-settings", 1, true)) then return false end
  for name in lower:gmatch "[^/]+" do
    if previous:byte() == DOT and among(previous, CLIENT_FOLDERS) and among(name, IN_CLIENT_FOLDER) then return true end
    if previous == ".github" and name == "hooks" or name == "managed-settings.d" then return true end
    previous = name
  end
  return among(previous, SETTINGS_NAMES) or whole and among(previous, CLIENT_FOLDERS)
end

local real_scripts ---@type string?

---A folder that holds the project as well is left to the rules about deletion.
---@param path string
---@param whole boolean?
local function reaches_scripts(path, whole)
  local inside = hook.path.inside
  real_scripts = real_scripts or hook.path.real(hook.scripts)
  path = path:gsub("\0", "?")
  if inside(hook.scripts, path) or inside(real_scripts, path) then return true end
  return whole and (inside(path, hook.scripts) or inside(path, real_scripts)) and not inside(path, hook.project)
end

---@type luahook.guard.Topic
return {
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
    command = function(command)
      local first, second = command.operands[1], command.operands[2]
      if command:flag("-h", "--help") then return end
      if command.program == "luahook" then
        return among(first, " init uninstall add remove update ") and "luahook " .. first
      end
      local changes = among(second, " set add remove install uninstall enable disable ")
      return changes and among(first, " config plugin mcp ") and "claude " .. first
    end,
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
