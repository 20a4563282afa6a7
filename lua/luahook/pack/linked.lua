-- Finds the links through which an agent reads other files, such as a linked `CLAUDE.md` in a subfolder.
-- Nothing leads from a target back to its link, so the folders are searched, the nearest first.

local agent_files = require "luahook.agent_files"
local files = require "luahook.native.files"

---This keeps a write quick in a huge project.
local MOST_FOLDERS <const> = 5000

local SKIPPED = { [".git"] = true, node_modules = true }

---In an agent's folder, these hold checkouts and transcripts.
local SKIPPED_FOR_AGENTS = { worktrees = true, projects = true, sessions = true }

---@param project string
---@param agent_folders string[] Outside the project. Every link in them counts.
---@return string[] links
return function(project, agent_folders)
  local queue = { { path = project, name = "" } }
  for _, folder in ipairs(agent_folders) do
    queue[#queue + 1] = { path = folder, name = "", is_agents = true }
  end
  local links = {}
  for index, folder in ipairs(queue) do
    if index > MOST_FOLDERS then break end
    for name, kind in pairs(files.list(folder.path) or {}) do
      local skipped = SKIPPED[name] or folder.is_agents and SKIPPED_FOR_AGENTS[name]
      if (kind == "link" or kind == "directory") and not skipped then
        local path = folder.path .. "/" .. name
        local is_agents = folder.is_agents or agent_files.is_named(folder.name .. "/" .. name)
        if kind == "directory" then
          queue[#queue + 1] = { path = path, name = name, is_agents = is_agents }
        elseif is_agents then
          links[#links + 1] = path
        end
      end
    end
  end
  return links
end
