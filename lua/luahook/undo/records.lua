-- The records in the undo store, and the note that says what each is about.

local hook = require "luahook"
local native = require "luahook.native.undo"

---A record's header, with the fields of its note.
---@class luahook.undo.Record: luahook.undo.Header, luahook.undo.Note
---@field name string Its name in the store.

---Every value is a string, and a flag is "" or nil. Paths may hold any byte, so a note is not JSON.
---@class luahook.undo.Note
---@field kind "call"|"prompt"|"restore"
---@field project string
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

---@param event table
---@return string subject The command, or the tool with its file.
function M.subject_of(event)
  local input = type(event.tool_input) == "table" and event.tool_input or {}
  if type(input.command) == "string" then return input.command end
  local path = input.file_path or input.notebook_path
  if type(path) ~= "string" then return tostring(event.tool_name) end
  return ("%s %s"):format(event.tool_name, hook.path.inside(hook.project, path) or path)
end

---Not every client gives a call an id, so its text is part of the key.
---@param event table
---@return string key The same before and after the call.
function M.key_of(event)
  return native.hash(("%s\n%s\n"):format(event.session_id, event.tool_use_id) .. M.subject_of(event))
end

return M
