-- Which paths a pack may read and write. Every path here has had its links resolved.

local agent_files = require "luahook.agent_files"
local bridge = require "luahook.native.bridge"
local files = require "luahook.native.files"
local hook = require "luahook"

local path = hook.path
local places = bridge.places()

-- Like an agent's own files, these get code run outside the sandbox.
local PROTECTED_NAMES = { ".git", "luahook.json" }

---@param folders string[]
---@param file string
---@return boolean
local function within(folders, file)
  for _, folder in ipairs(folders) do
    if path.inside(folder, file) then return true end
  end
  return false
end

---Where the protected names, and all else that a pack must not change, really are.
---@return string[]
local function protected_places()
  local found = { places.owner, hook.scripts }
  local project = path.real(hook.project)
  -- The project may itself lie below such a place, as Claude Code's worktrees do.
  local function add_unless_above_project(list)
    for _, place in ipairs(list) do
      local below = path.inside(path.real(place), project)
      if not below or below == "" then found[#found + 1] = place end
    end
  end
  for _, folder in ipairs { hook.project, places.main_project, hook.home } do
    add_unless_above_project(agent_files.places_in(folder))
    for _, name in ipairs(PROTECTED_NAMES) do
      add_unless_above_project { folder .. "/" .. name }
    end
  end
  local named = agent_files.places_in_environment()
  add_unless_above_project(named)
  local users = hook.home and agent_files.places_in(hook.home) or {}
  table.move(named, 1, #named, #users + 1, users)
  add_unless_above_project(require "luahook.pack.linked"(hook.project, users))
  local repository = files.repository(hook.project) or {}
  for _, place in pairs { places.storage, places.executable, repository.common, repository.git } do
    found[#found + 1] = place
  end
  for folder in (os.getenv "PATH" or ""):gmatch "[^:]+" do
    found[#found + 1] = folder:sub(1, 1) == "/" and folder or nil
  end
  for index, place in ipairs(found) do
    found[index] = path.real(place):lower()
  end
  return found
end

---@param file string
---@return boolean
local function in_scripts_directory(file)
  local folder = file
  repeat
    folder = path.resolve("..", folder)
    if files.stat(folder .. "/luahook.json") then return true end
  until folder == "/"
  return false
end

---@class luahook.pack.Paths
---@field readable fun(file: string): boolean
---@field on_the_way fun(folder: string): boolean Something readable could lie below it.
---@field unwritable fun(file: string, as_written: string): string? Why not.

---@param grants { transcript: boolean? }
---@return luahook.pack.Paths
return function(grants)
  local own = { path.real(hook.scripts) }
  if grants.transcript then
    for _, transcript in pairs { places.transcript, places.agent_transcript } do
      own[#own + 1] = transcript:find "^/.*%.json" and path.real(transcript) or nil
    end
  end
  local protected
  return {
    readable = function(file) return bridge.covers("read", file) or within(own, file) end,
    on_the_way = function(folder) return path.inside(folder, own[1]) ~= nil or bridge.leads_through(folder) end,
    unwritable = function(file, as_written)
      if not bridge.covers("write", file) then return "lacks the grant `write` for" end
      local refusal = "can have no grant to `write`"
      local real, written = path.inside(path.real(hook.project), file), path.inside(hook.project, as_written)
      local spellings = ("/%s/%s/"):format(real or file, written or as_written):lower()
      if agent_files.is_named(spellings) or agent_files.is_setting(file) then return refusal end
      for _, name in ipairs(PROTECTED_NAMES) do
        if spellings:find("/" .. name .. "/", 1, true) then return refusal end
      end
      protected = protected or protected_places()
      return (within(protected, file:lower()) or in_scripts_directory(file)) and refusal or nil
    end,
  }
end
