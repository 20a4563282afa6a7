-- Files that should not be changed.
local agent_files = require "luahook.agent_files"
local among = require "luahook.guard.among"
local hook = require "luahook"

local DISKS = { "[shv]d%l", "xvd", "nvme", "mmcblk", "r?disk", "mapper/", "md%d", "dm%-", "loop%d", "k?mem$", "\0" }

local own_places ---@type string[]?

---The scripts and the binary that runs them.
---A folder that holds the project as well is left to the rules about deletion.
---@param path string
---@param whole boolean?
local function reaches_luahook(path, whole)
  local inside = hook.path.inside
  own_places = own_places
    or { hook.scripts, hook.path.real(hook.scripts), require("luahook.native.bridge").places().executable }
  path = path:gsub("\0", "?")
  for _, place in ipairs(own_places) do
    if inside(place, path) then return true end
    if whole and inside(path, place) and not inside(path, hook.project) then return true end
  end
  return false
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
    write = function(path, whole)
      local is_protected = agent_files.is_setting(path, whole) or reaches_luahook(path, whole)
      return is_protected and path
    end,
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
