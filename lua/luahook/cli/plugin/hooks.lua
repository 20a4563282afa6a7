-- The files in which a plugin registers its hooks. The oldest Claude Code that we support drops a whole file if it
-- does not know one event in it, so the newer events have a file of their own, which the manifest names.

local launcher = require "luahook.cli.plugin.launcher"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local registration = require "luahook.cli.registration"

---@class luahook.cli.plugin.hooks
local M = {
  ORDER = { "matcher", "type", "command", "timeout", "onFailure", "async" },
  MAIN = "hooks/hooks.json",
  NEWER = "hooks/newer-events.json",
}

---@param need luahook.cli.Need
---@param file string
---@return boolean
local function belongs_in(need, file)
  if file ~= (need.event.since and M.NEWER or M.MAIN) then return false end
  -- SessionStart is where the launcher says that the plugin is inactive.
  return need.handlers[1] ~= nil or need.event.name == "SessionStart"
end

---@param need luahook.cli.Need
---@param place luahook.cli.Place
---@return table
local function entry_for(need, place)
  local launch = registration.launch(need, place.client, launcher.FUNCTION, launcher.SCRIPTS)
  if places.is_pack(place.directory) then table.insert(launch.arguments, "--as-pack") end
  local entry = place.client.entry(launch)
  entry.command, entry.args = launcher.command(launch.arguments), nil
  return entry
end

---@param document luahook.cli.Document
---@return table<string, table[]> hooks Those that the plugin's author has added.
local function others_in(document)
  local function other(group)
    if type(group) ~= "table" then return group end
    group.hooks = lists.filter(
      lists.as_table(group.hooks),
      function(entry) return not launcher.is_started_by(entry) end
    )
    return group.hooks[1] and group
  end
  local hooks = {}
  for name, groups in pairs(lists.as_table(document:get { "hooks" })) do
    local kept = lists.map(lists.as_table(groups), other)
    hooks[name] = kept[1] and kept
  end
  return hooks
end

---@param document luahook.cli.Document
---@param place luahook.cli.Place
---@param needs luahook.cli.Need[]
---@param file string Which of the two the document is.
---@return string[] events
function M.register(document, place, needs, file)
  local hooks, events = others_in(document), {}
  for _, need in ipairs(needs) do
    local name = need.event.name
    if belongs_in(need, file) then
      local group = { matcher = need.matcher, hooks = { entry_for(need, place) } }
      hooks[name], events[name] = lists.extend(hooks[name] or {}, { group }), true
    end
  end
  document:set({ "hooks" }, hooks)
  return lists.keys(events)
end

---Names the file of newer events in the manifest, beside any hooks that the author has put there.
---@param manifest luahook.cli.Document
function M.name_in(manifest)
  local path, named = "./" .. M.NEWER, manifest:get { "hooks" }
  if manifest:kind { "hooks" } == "list" then
    if not lists.set(named)[path] then manifest:append({ "hooks" }, path) end
  elseif named ~= path then
    manifest:set({ "hooks" }, named and { named, path } or path)
  end
end

return M
