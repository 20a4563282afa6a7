-- The records in the undo store, and the note that says what each is about.

local native = require "luahook.native.undo"

---A record's header, with the fields of its note.
---@class luahook.undo.Record: luahook.undo.Header, luahook.undo.Note
---@field name string Its name in the store.
---@field rename luahook.undo.Rename? Set by the command, if the project has been renamed since.

---Every value is a string, and a flag is "" or nil. Paths may hold any byte, so a note is not JSON.
---@class luahook.undo.Note
---@field kind "call"|"prompt"|"restore"
---@field project string
---@field identity string? Of the project's folder, which keeps it when it is renamed.
---@field title string? What the call was.
---@field session string?
---@field key string? Tells one call from another.
---@field patch string? The same in all the records of one patch, which comes as an event for each file.
---@field repository string? Where git has the blobs that the record names.
---@field git_epoch string? Changes when git may have dropped blobs.
---@field writes string? The call does more than delete.
---@field discards string? It has git throw changes away.

---@class luahook.undo.records
local M = {}

---How far back a call looks for a record of itself, or for a copy of a file.
local RECENT <const> = 64

---@param kind "call"|"prompt"|"restore"
---@param project string Real.
---@return luahook.undo.Note
function M.new_note(kind, project) return { kind = kind, project = project, identity = native.identity(project) } end

---@param note luahook.undo.Note
---@return string
function M.encode(note)
  local fields = {}
  for name, value in pairs(note) do
    fields[#fields + 1] = name .. "\0" .. value .. "\0"
  end
  table.sort(fields)
  return table.concat(fields)
end

---@param store luahook.undo.Store
---@param name string
---@return luahook.undo.Record?
function M.read(store, name)
  local record = store:header(name) --[[@as luahook.undo.Record?]]
  if not record then return nil end
  record.name = name
  for field, value in record.note:gmatch "([^\0]*)\0([^\0]*)\0" do
    record[field] = value
  end
  return record
end

---An iterator over the latest records, newest first. It leaves out each project's current checkpoint.
---@param store luahook.undo.Store
---@return fun(): luahook.undo.Record?
function M.recent(store)
  local id = store:status().last_id + 1
  local first = math.max(1, id - RECENT)
  return function()
    while id > first do
      id = id - 1
      local record = M.read(store, tostring(id))
      if record then return record end
    end
  end
end

---@param project string
---@return string name Of the project's current checkpoint.
function M.checkpoint_name(project) return "prompt-" .. native.hash(project) end

return M
