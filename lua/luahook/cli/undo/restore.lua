-- Carries out a plan. All that it would replace or remove is saved first, and what cannot be saved is left alone.

local collect = require "luahook.undo.collect"
local files = require "luahook.native.files"
local hook = require "luahook"
local lists = require "luahook.lists"
local plans = require "luahook.cli.undo.plan"
local records = require "luahook.undo.records"
local start_progress = require "luahook.cli.progress"
local words = require "luahook.undo.words"

local GIT_SECONDS <const> = 60

---@class luahook.cli.undo.Outcome
---@field restored string[] Paths.
---@field removed string[]
---@field problems table<string, string> By path.
---@field id integer? Of the record that takes this back.

---One restore.
---@class luahook.cli.undo.Job
---@field store luahook.undo.Store
---@field plan luahook.cli.undo.Plan
---@field outcome luahook.cli.undo.Outcome
---@field progress luahook.cli.Progress
---@field present table<string, luahook.undo.Item> What was at each path, as it was saved.

---A folder that stands where a file belongs has to be emptied, unless it holds a repository.
---@param job luahook.cli.undo.Job
---@param path string
local function plan_to_empty(job, path)
  job.store:clear()
  job.store:add(path, { recursive = true, deadline = math.huge, decide = function() end })
  local below = {}
  for _, item in ipairs(job.store:draft()) do
    if item.state ~= "complete" and item.state ~= "pending" then
      job.outcome.problems[path] = "a folder is in its place, with something that undo cannot save; move it away"
      return
    end
    below[#below + 1] = item.path ~= path and item.path or nil
  end
  lists.extend(job.plan.remove, below)
end

---@param job luahook.cli.undo.Job
local function list_what_goes(job)
  local store, plan = job.store, job.plan
  local reachable = lists.filter(plan.put, function(item) return not item.is_below_gone end)
  for _, item in ipairs(reachable) do
    if item.kind ~= "folder" and files.entry(item.path) == "directory" then plan_to_empty(job, item.path) end
  end
  plan.remove = lists.keys(lists.set(plan.remove))
  store:clear()
  for _, path in ipairs(lists.extend(lists.map(reachable, function(item) return item.path end), plan.remove)) do
    store:add(path, { deadline = math.huge })
  end
end

---@param job luahook.cli.undo.Job
local function save_what_goes(job)
  local store, source = job.store, job.plan.record
  list_what_goes(job)
  local note = records.new_note("restore", source.project)
  note.title = "luahook undo"
  collect.find_content(store, note, files.repository(source.project), GIT_SECONDS)
  -- Making room now could drop the very record that is being restored.
  store:copy { evicts = false, most = store:status().most_bytes * 3 // 4, deadline = math.huge }
  local id, problem = store:commit_restore(records.encode(note))
  job.outcome.id = id
  for _, item in ipairs(store:draft()) do
    job.present[item.path] = item
    local holds_nothing = item.kind == "absent" or item.kind == "folder"
    local cause = not plans.IS_SAVED[item.state] and words.REASONS[item.state] or not holds_nothing and problem
    if cause then
      job.outcome.problems[item.path] = ("what is there now could not be saved (%s); move it away"):format(cause)
    end
  end
  store:clear()
end

---@param job luahook.cli.undo.Job
---@param path string
---@param change fun(): string? Returns why it failed.
---@return boolean succeeded
local function attempt(job, path, change)
  local problems, saved = job.outcome.problems, job.present[path]
  if not problems[path] and saved and saved.kind ~= "folder" and job.store:compare(saved) == "content" then
    problems[path] = "it changed while undo was running"
  end
  problems[path] = problems[path] or change()
  return problems[path] == nil
end

---The saved folders that change, or in which something does.
---@param plan luahook.cli.undo.Plan
---@return luahook.undo.Item[] folders Each before those below it.
local function touched_folders(plan)
  local touched = {}
  for _, item in ipairs(plan.put) do
    touched[item.path], touched[hook.path.parent(item.path) or "/"] = true, true
  end
  for _, path in ipairs(plan.remove) do
    touched[hook.path.parent(path) or "/"] = true
  end
  return lists.map(lists.keys(touched), function(path) return plan.folders[path] end)
end

---@param job luahook.cli.undo.Job
local function remove_files(job)
  local store, paths = job.store, job.plan.remove
  for _, path in ipairs(paths) do
    if job.present[path].kind == "folder" then store:put(job.present[path]) end -- it may be read-only
  end
  for index = #paths, 1, -1 do
    local path = paths[index]
    job.progress:count("Removing file", #paths - index + 1, #paths)
    if attempt(job, path, function() return store:remove(path) end) then table.insert(job.outcome.removed, path) end
  end
  lists.reverse(job.outcome.removed)
end

---Files that were hard links to one another become so again.
---@param job luahook.cli.undo.Job
local function put_files(job)
  local store, by_inode = job.store, {}
  for _, item in ipairs(job.plan.intact) do
    by_inode[item.shared_inode] = item.path
  end
  local function put(item)
    local twin = item.shared_inode and by_inode[item.shared_inode]
    if twin and not store:put_hard_link(item.path, twin) then return nil end
    return store:put(item)
  end
  local items = lists.filter(job.plan.put, function(item) return item.kind ~= "folder" end)
  local number = 0
  plans.with_blobs(job.plan.record, items, function(item)
    number = number + 1
    job.progress:count("Putting back file", number, #items)
    local is_back = attempt(job, item.path, function() return put(item) end)
    if is_back and item.shared_inode then by_inode[item.shared_inode] = item.path end
  end)
end

---@param store luahook.undo.Store
---@param plan luahook.cli.undo.Plan
---@return luahook.cli.undo.Outcome
return function(store, plan)
  local outcome = { restored = {}, removed = {}, problems = {} }
  local progress <close> = start_progress()
  local job = { store = store, plan = plan, outcome = outcome, progress = progress, present = {} }
  progress:say "Saving what is there now"
  plans.add_hard_links(store, plan)
  save_what_goes(job)
  local folders = lists.filter(touched_folders(plan), function(folder)
    return attempt(job, folder.path, function() return store:put(folder) end)
  end)
  remove_files(job)
  put_files(job)
  for _, folder in ipairs(lists.reverse(folders)) do
    outcome.problems[folder.path] = store:finish_folder(folder)
  end
  outcome.restored = lists.map(plan.put, function(item)
    local is_news = item.kind ~= "folder" or item.difference ~= "time"
    return is_news and not outcome.problems[item.path] and item.path
  end)
  return outcome
end
