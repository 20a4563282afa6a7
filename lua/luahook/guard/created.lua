-- What this session has created, and may therefore remove again. The guard notes each path that a call is
-- about to create. What a call moves there from elsewhere is noted as well, because that is still somebody's work.
local hook = require "luahook"
local places = require "luahook.guard.places"

local KEY <const> = "guard.created"

---Past this many notes, the guard forgets what is created, and so asks about it.
local MOST_NOTES <const> = 500

---@alias luahook.guard.Notes table<string, boolean> By path: true if created, false if moved there.

---@return luahook.guard.Notes
local function no_notes() return {} end

---@return luahook.guard.Notes
local function stored_notes() return hook.state.session.get(KEY) or {} end

---@param _ luahook.guard.Call
---@param notes luahook.guard.Notes
local function store(_, notes)
  if not next(notes) then return end
  hook.state.session.update(KEY, function(stored)
    stored = stored or {}
    local count = 0
    for _ in pairs(stored) do
      count = count + 1
    end
    for path, is_created in pairs(notes) do
      count = count + 1
      if count <= MOST_NOTES or not is_created then stored[path] = is_created end
    end
    return stored
  end)
end

---@class luahook.guard.created
local created = {}

---@param call luahook.guard.Call
---@param path string With the links above it resolved.
---@param is_created boolean False for what is moved there.
function created.note(call, path, is_created)
  local notes = call:part(no_notes, store)
  if notes[path] ~= false and utf8.len(path) then notes[path] = is_created end
end

---Whether the session created this, or a folder that holds it.
---@param call luahook.guard.Call
---@param path string With the links above it resolved.
---@return boolean
function created.covers(call, path)
  local notes, stored = call:part(no_notes, store), call:part(stored_notes)
  return places.upward(path, function(each)
    if notes[each] ~= nil then return notes[each] end
    return stored[each]
  end) == true
end

---Whether the session created this and all that it holds.
---@param call luahook.guard.Call
---@param folder string Or a file.
---@return boolean
function created.covers_all(call, folder)
  if not created.covers(call, folder) then return false end
  if require("luahook.native.files").entry(folder) == "file" then return true end
  for _, notes in ipairs { call:part(no_notes, store), call:part(stored_notes) } do
    for path, is_created in pairs(notes) do
      if not is_created and hook.path.inside(folder, path) then return false end
    end
  end
  return true
end

return created
