-- Says which secret files count for a call: the project's, and those in the places that the call reads or works in.
local file_names = require "luahook.secrets.file_names"
local files = require "luahook.native.files"
local hook = require "luahook"
local listings = require "luahook.secrets.listings"
local lists = require "luahook.lists"
local survey = require "luahook.secrets.survey"

local MOST_SURVEYS <const> = 20
local SECONDS <const> = 4

---@param effect luahook.Effect
---@return boolean
local function reads_content(effect) return effect.kind == "read" and effect.how ~= "names" and effect.path ~= nil end

---To be in the home folder is not to work on all that lies there.
---@param folder string?
---@return string? folder
local function as_workplace(folder)
  local holds_home = folder and hook.home and hook.path.inside(folder, hook.home)
  return not holds_home and folder or nil
end

---@param effect luahook.Effect
---@return string? folder One that it searches, or in which it starts a program that may read any file.
local function folder_of(effect)
  if reads_content(effect) and effect.recursive then
    return files.entry(effect.path) ~= "file" and effect.path or nil
  end
  local starts_program = effect.kind == "run" or effect.kind == "unknown"
  if starts_program and effect.command and not effect.remote then return as_workplace(effect.command.folder) end
end

---@param effects luahook.Effect[]
---@return string[] folders Some may lie in others.
local function starts_for(effects)
  local starts = { hook.project, as_workplace(hook.cwd) }
  -- A program in a worktree often reads the main checkout's files.
  local repository = files.repository(hook.project)
  if repository and repository.main ~= repository.root then table.insert(starts, repository.main) end
  for _, effect in ipairs(effects) do
    starts[#starts + 1] = folder_of(effect)
  end
  return lists.unique(starts)
end

---@param starts string[]
---@return luahook.secrets.Saved[]
local function survey_each(starts)
  local budget = { deadline = hook.now() + SECONDS, folders = 0, names = 0 }
  local done = {}
  for _, start in ipairs(starts) do
    if not lists.any(done, function(found) return listings.covers(found, start) end) then
      if #done == MOST_SURVEYS then
        hook.log(("the call names too many folders to search them all for secret files, from %s on"):format(start))
        break
      end
      table.insert(done, survey(start, budget))
      if not done[#done].is_whole then hook.log(("%s is too large to search whole for secret files"):format(start)) end
    end
  end
  return done
end

---@return string[] paths The nearest first.
return function()
  -- A mistake in the user's description of a program must not withhold the output.
  local is_known, effects = pcall(hook.effects)
  effects = is_known and effects or {}
  local paths = {}
  for _, effect in ipairs(effects) do
    if reads_content(effect) and file_names.is_source_when_read(effect.path) then table.insert(paths, effect.path) end
  end
  for _, found in ipairs(survey_each(starts_for(effects))) do
    lists.extend(paths, found.paths)
  end
  return lists.unique(paths)
end
