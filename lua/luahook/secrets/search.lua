-- Says which secret files count for a call: the project's, and those that the call reads.
local file_names = require "luahook.secrets.file_names"
local files = require "luahook.native.files"
local hook = require "luahook"
local survey = require "luahook.secrets.survey"

local MOST_STARTS <const> = 5

---@param list string[]
---@param seen table<string, true> What the list holds.
---@param path string
local function add_once(list, seen, path)
  if not seen[path] then table.insert(list, path) end
  seen[path] = true
end

---@return luahook.Effect[] reads Of the contents of files.
local function reads_of_call()
  -- A mistake in the user's description of a program must not withhold the output.
  local is_known, effects = pcall(hook.effects)
  local reads = {}
  for _, effect in ipairs(is_known and effects or {}) do
    if effect.kind == "read" and effect.how ~= "names" and effect.path then table.insert(reads, effect) end
  end
  return reads
end

---@param reads luahook.Effect[]
---@return string[] folders
local function starts_for(reads)
  local starts, seen = {}, {}
  add_once(starts, seen, hook.project)
  -- It may lie in a folder that the project's search skips.
  if hook.path.inside(hook.project, hook.cwd) then add_once(starts, seen, hook.cwd) end
  -- A program in a worktree often reads the main checkout's files.
  local repository = files.repository(hook.project)
  if repository and repository.main ~= repository.root then add_once(starts, seen, repository.main) end
  for _, read in ipairs(reads) do
    if read.recursive and #starts < MOST_STARTS then add_once(starts, seen, read.path) end
  end
  return starts
end

---@return string[] paths The nearest first.
return function()
  local reads, paths, seen = reads_of_call(), {}, {}
  for _, read in ipairs(reads) do
    if file_names.is_source_when_read(read.path) then add_once(paths, seen, read.path) end
  end
  local starts = starts_for(reads)
  for _, start in ipairs(starts) do
    for _, path in ipairs(survey(start, 1 / #starts)) do
      add_once(paths, seen, path)
    end
  end
  return paths
end
