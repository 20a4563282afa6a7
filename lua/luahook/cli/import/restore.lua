-- Puts imported hooks back into the settings where they stood, and takes their handlers out of use.

local documents = require "luahook.cli.document"
local edit = require "luahook.cli.edit"
local entries = require "luahook.cli.import.entries"
local files = require "luahook.native.files"
local handler_file = require "luahook.cli.import.handler_file"
local hook = require "luahook"
local lists = require "luahook.lists"
local registration = require "luahook.cli.registration"
local settings = require "luahook.cli.settings"
local terminal = require "luahook.cli.terminal"

---@param a luahook.cli.import.Origin
---@param b luahook.cli.import.Origin
---@return boolean
local function stood_before(a, b)
  if a.event ~= b.event then return a.event < b.event end
  if a.group ~= b.group then return a.group < b.group end
  return a.position < b.position
end

---@param document luahook.cli.Document
---@param origin luahook.cli.import.Origin
local function put_back(document, origin)
  local group = { "hooks", origin.event, origin.group }
  local hooks = { "hooks", origin.event, origin.group, "hooks" }
  local is_there = document:kind(hooks) == "list" and document:get(group).matcher == origin.matcher
  local groups, entry = { "hooks", origin.event }, documents.verbatim(origin.text)
  if origin.before then
    document:insert(groups, origin.group, documents.verbatim(origin.before .. origin.text .. origin.after))
  elseif is_there then
    document:insert(hooks, origin.position, entry)
  else
    document:insert(groups, origin.group, { matcher = origin.matcher, hooks = { entry } })
  end
end

---@param file luahook.cli.SettingsFile
---@param place luahook.cli.Place
---@param origins luahook.cli.import.Origin[]
local function restore_in(file, place, origins)
  table.sort(origins, stood_before)
  edit.file(file.path, function(text)
    settings.parse(file, text, place.client)
    local present = {}
    for _, origin in ipairs(origins) do
      registration.expect_room(file, origin.event)
    end
    for _, found in ipairs(entries.of(file, place)) do
      if not found.obstacle then present[entries.key(found.name, found.entry) .. tostring(found.matcher)] = true end
    end
    local document = assert(documents.parse(text or "", { "matcher" }))
    for _, origin in ipairs(origins) do
      if not present[entries.key(origin.event, origin.entry) .. tostring(origin.matcher)] then
        put_back(document, origin)
      end
    end
    return document.text
  end)
  terminal.say("Put %s back into %s", terminal.count(#origins, "imported hook"), terminal.short(file.path))
end

---A handler that stayed would run the hook a second time after the next `init`. A dot file is no handler.
---@param handler luahook.cli.import.HandlerFile
local function retire(handler)
  local folder, name = handler.path:match "^(.*)/(.*)$"
  if handler.is_edited then
    local kept = folder .. "/." .. name
    while files.stat(kept) do
      kept = kept .. "~"
    end
    terminal.must(os.rename(handler.path, kept))
    terminal.say("You have edited %s, so it is kept as %s", name, terminal.short(kept))
  else
    terminal.must(os.remove(handler.path))
    os.remove(folder) -- if that was its last file
    if hook.path.resolve("..", folder):find "/async$" then os.remove(hook.path.resolve("..", folder)) end
  end
end

---@param place luahook.cli.Place
---@param scope string? Only the hooks that came from these settings.
return function(place, scope)
  if place.client.name ~= "claude" or not handler_file.all(place.directory)[1] then return end
  local _ <close> = edit.lock(place.directory)
  local by_scope, origins_by_scope = {}, {}
  for _, file in ipairs(settings.files(place)) do
    by_scope[file.scope], origins_by_scope[file.scope] = file, {}
  end
  ---@type luahook.cli.import.HandlerFile[]
  local handlers = lists.map(handler_file.all(place.directory), function(handler)
    local is_wanted = lists.any(handler.origins, function(origin) return origin.scope == (scope or origin.scope) end)
    local is_lost = lists.any(handler.origins, function(origin) return not by_scope[origin.scope] end)
    return is_wanted and not is_lost and handler or nil
  end)
  for _, handler in ipairs(handlers) do
    for _, origin in ipairs(handler.origins) do
      table.insert(origins_by_scope[origin.scope], origin)
    end
  end
  for _, name in ipairs(settings.SCOPES) do
    if (origins_by_scope[name] or {})[1] then restore_in(by_scope[name], place, origins_by_scope[name]) end
  end
  for _, handler in ipairs(handlers) do
    retire(handler)
  end
end
