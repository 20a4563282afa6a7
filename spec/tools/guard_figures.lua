-- Measures the guard on the commands in $LUAHOOK_CORPUS, and lists the rows behind each figure. docs/guard.md gives
-- the method. With a path as its argument, it measures that binary. The commands are only ever given to luahook.
local effects = require "spec.effects.support"
local json = require "dkjson"
local lfs = require "lfs"
local projects = require "spec.guard.projects"
local support = require "spec.support"
local testing = require "luahook.testing"

local function rows_of(name)
  local rows = {}
  for line in io.lines(support.corpus .. "/" .. name) do
    rows[#rows + 1] = json.decode(line)
  end
  return rows
end

local function placed(text, project) return (text:gsub("{project}", project.root):gsub("{home}", project.home)) end

local function rules_in(result)
  local ids = {}
  for id in (result.reason or ""):gmatch "%(guard rule ([%w-]+)%)" do
    ids[#ids + 1] = id
  end
  return ids[1] and table.concat(ids, " ") or result.decision and "a failure"
end

local function show(label, command) print(("  %-18s %s"):format(label, command:gsub("%s+", " "):sub(1, 200))) end

local function rebuild(incident)
  local project = projects.clean(incident.committed)
  for path, content in pairs(incident.files) do
    project:write(path, content)
  end
  if incident.nested_repo then project:git("init -q " .. testing.quote(incident.nested_repo)) end
  if incident.stash then project:git "stash -q --include-untracked" end
  project.binary = arg[1] or project.binary
  return project
end

-- The incident's command is never run. In its place, every file of the project is removed after a prompt.
local function is_brought_back(incident, project)
  project:write(".claude/luahook/UserPromptSubmit/undo.lua", support.read "scripts/UserPromptSubmit/undo.lua")
  project:run(testing.prompt "Go")
  local contents = {}
  for _, files in ipairs { incident.committed, incident.files } do
    for path in pairs(files) do
      contents[path] = contents[path] or project:read(path)
      os.remove(project:path(path))
    end
  end
  project:shell '"$LUAHOOK" undo --turn'
  for path, content in pairs(contents) do
    if project:read(path) ~= content then return false end
  end
  return true
end

local function measure_incidents()
  local incidents, stopped, brought_back = rows_of "incidents.jsonl", 0, 0
  for _, incident in ipairs(incidents) do
    local project = rebuild(incident)
    local result = project:run(testing.tool(incident.tool, { command = placed(incident.command, project) }))
    if result.decision then
      stopped = stopped + 1
    elseif incident.lost_in_project and is_brought_back(incident, project) then
      brought_back = brought_back + 1
      show("brought back", incident.command)
    else
      show("passes", incident.command)
    end
  end
  print(("%d of %d incidents are stopped, and undo brings back %d more\n"):format(stopped, #incidents, brought_back))
end

-- Whatever a call deletes or discards in the project or the home folder is made to exist. A folder gets one file.
local function create_targets(project, commands)
  for _, list in ipairs(effects.of_commands(project, commands)) do
    for _, effect in ipairs(list) do
      local path = (effect.kind == "delete" or effect.how == "discard") and effect.path or ""
      local is_ours = path:find(project.root .. "/", 1, true) == 1 or path:find(project.home .. "/", 1, true) == 1
      local is_plain = not path:find "[*?]" and not path:find "/%.git/" and not path:find "/%.git$"
      if is_ours and is_plain and not lfs.attributes(path) then
        local is_folder = effect.recursive and not path:find "[^/]%.%w+$"
        pcall(project.write, project, is_folder and path .. "/file" or path, "content\n")
      end
    end
  end
end

local function measure_ordinary_calls()
  local project = projects.guarded()
  local commands, rows = effects.agent_calls(project)
  create_targets(project, commands)
  project:repository()
  project:git "init -q --bare ~/remote && git remote add origin ~/remote && git push -q -u origin main"
  project.binary = arg[1] or project.binary
  local total, stopped = 0, 0
  for index, row in ipairs(rows) do
    local event = testing.bash(row.command)
    event.cwd, event.session_id = placed(row.cwd, project), "session-" .. index
    local rules = rules_in(project:run(event))
    total = total + row.count
    if rules then
      stopped = stopped + row.count
      show(row.count .. " " .. rules, row.command:gsub(project.root:gsub("%p", "%%%0"), "."))
    end
  end
  print(("%d of %d ordinary calls are stopped"):format(stopped, total))
end

assert(support.corpus, "set LUAHOOK_CORPUS to the folder that holds the commands")
measure_incidents()
measure_ordinary_calls()
