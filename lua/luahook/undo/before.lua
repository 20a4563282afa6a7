-- Saves what a call is about to overwrite or delete, and asks where something would be lost unsaved. It saves also
-- when another handler has asked, since the user may say yes.

local collect = require "luahook.undo.collect"
local files = require "luahook.native.files"
local hook = require "luahook"
local native = require "luahook.native.undo"
local records = require "luahook.undo.records"
local targets_of = require("luahook.undo.targets").of

local USUAL_SECONDS <const> = 10
local MOST_ITEMS <const> = 500000

---Optional targets get a quick try.
local OPTIONAL <const> = { seconds = 0.5, most_items = 60000, largest = 16 << 20, share = 16 }

---One call may take this part of the store.
local SHARE <const> = 2

---More is redacted than is stored, so that no secret is cut in two unrecognised.
local LONGEST_REDACTED <const>, LONGEST_TITLE <const> = 4000, 1000

---@param event table
---@return string subject The command, or the tool with its file.
local function subject_of(event)
  local input = type(event.tool_input) == "table" and event.tool_input or {}
  if type(input.command) == "string" then return input.command end
  local path = input.file_path or input.notebook_path
  if type(path) ~= "string" then return tostring(event.tool_name) end
  return ("%s %s"):format(event.tool_name, hook.path.inside(hook.project, path) or path)
end

---A command may hold a credential, and another session's agent may read the title.
---@param event table
---@return string
local function title_for(event)
  local title = subject_of(event):sub(1, LONGEST_REDACTED)
  if event.tool_input.command then title = require "luahook.secrets.scrubber"(title)(title) end
  return hook.clip(title, LONGEST_TITLE)
end

---@param event table
---@param effects luahook.Effect[]
---@return luahook.undo.Note
local function note_for(event, effects)
  local session = native.hash(tostring(event.session_id))
  local note = records.new_note("call", hook.path.real(hook.project))
  note.session, note.key, note.title = session, native.call_key(), title_for(event)
  local action = event.tool_input.patch_action
  if action and event.tool_use_id then note.patch = native.hash(session .. tostring(event.tool_use_id)) end
  for _, effect in ipairs(effects) do
    if effect.kind == "write" and effect.how ~= "create" then note.writes = "" end
    if effect.how == "discard" then note.discards = "" end
  end
  return note
end

---git can bring nothing back if the call takes the repository too.
---@param repository luahook.undo.Repository
---@param targets luahook.undo.Target[]
---@return boolean
local function survives(repository, targets)
  for _, target in ipairs(targets) do
    if hook.path.inside(repository.common, target.path) then return false end
    if target.is_deleted and hook.path.inside(target.path, repository.common) then return false end
    if target.is_deleted and target.enters_links then return false end -- a link may lead to it
  end
  return true
end

---Leaves enough of the handler's time to store the record and to answer.
---@param seconds number
---@return number deadline
local function within(seconds) return hook.now() + math.min(seconds, hook.remaining() / 2) end

---@param store luahook.undo.Store
---@param needed luahook.undo.Target[]
---@param optional luahook.undo.Target[]
---@param note luahook.undo.Note
---@param seconds number
local function fill(store, needed, optional, note, seconds)
  collect.list(store, needed, { deadline = within(seconds), most_items = MOST_ITEMS })
  collect.list(store, optional, { deadline = within(OPTIONAL.seconds), most_items = OPTIONAL.most_items })
  local repository = files.repository(note.project)
  local relies_on_git = repository and survives(repository, needed)
  collect.find_content(store, note, relies_on_git and repository or nil, within(seconds) - hook.now())
  local cap = store:status().most_bytes
  collect.copy(store, { evicts = true, most = cap // SHARE, deadline = within(seconds) })
  collect.copy(store, {
    optional = true,
    evicts = true,
    largest = OPTIONAL.largest,
    most = cap // OPTIONAL.share,
    deadline = within(OPTIONAL.seconds),
  })
end

---The user's scripts directory and the project's both see each call.
---@param store luahook.undo.Store
---@param note luahook.undo.Note
---@return boolean
local function is_saved_already(store, note)
  local latest = records.recent(store)()
  return latest ~= nil and latest.key == note.key and not (latest.ran or latest.undone) and store:repeats(latest.name)
end

---@param path string
---@param count integer
---@param cause string
---@return { ask: string }
local function question(path, count, cause)
  local text = "luahook undo could not save %s (%s), so this call could not be taken back. "
    .. "Make a copy first, or let the user decide."
  return { ask = text:format(require("luahook.undo.words").first_of(path, count), hook.clip(cause)) }
end

---@param store luahook.undo.Store
---@return { ask: string }?
local function question_about_unsaved(store)
  local unsaved, count = store:unsaved(1)
  if count == 0 then return nil end
  local words = require "luahook.undo.words"
  local size = unsaved[1].size > 0 and words.size(unsaved[1].size) .. ", " or ""
  return question(unsaved[1].path, count, size .. words.REASONS[unsaved[1].state])
end

---An edit tool replaces only text that the call itself quotes, so it may go on without a store.
---@param event table
---@param needed luahook.undo.Target[]
---@param problem string
---@return { ask: string }|{ systemMessage: string }|nil
local function reply_without_store(event, needed, problem)
  if not needed[1] then return nil end
  if event.tool_name ~= "Edit" or event.tool_input.patch_action == "delete" then
    return question(needed[1].path, #needed, problem)
  end
  return { systemMessage = "luahook: undo could not save a file before this edit: " .. hook.clip(problem) }
end

---No event follows the deletion of a file by a patch, so the user is told beforehand.
---@param store luahook.undo.Store
---@param event table
---@param needed luahook.undo.Target[]
---@param id integer
---@return { systemMessage: string }?
local function notice_of_patch(store, event, needed, id)
  if event.tool_input.patch_action ~= "delete" or not needed[1] then return nil end
  if store:content_size(math.maxinteger) == 0 then return nil end
  local text = "luahook: this patch deletes %s. `luahook undo --id %d` brings it back."
  return { systemMessage = text:format(require("luahook.undo.words").first_of(needed[1].path, 1), id) }
end

---@param target luahook.undo.Target
---@return boolean
local function takes_store(target)
  local folder = target.is_deleted and not target.names and native.folder()
  if not folder then return false end
  folder = hook.path.real(folder)
  return hook.path.inside(target.path, folder) ~= nil or hook.path.inside(folder, target.path) ~= nil
end

---@param event table
---@param seconds number?
---@return table? reply
return function(event, seconds)
  if native.is_denied() then return nil end
  seconds = seconds or USUAL_SECONDS
  local effects, needed, optional = hook.effects(), {}, {}
  for _, target in ipairs(targets_of(effects)) do
    if takes_store(target) then return question(target.path, 1, "undo's own store would go with it") end
    table.insert(target.optional and optional or needed, target)
  end
  if not needed[1] and not optional[1] then return nil end

  local store <close>, problem = native.open(within(needed[1] and seconds or OPTIONAL.seconds))
  if not store then return reply_without_store(event, needed, assert(problem)) end
  local note = note_for(event, effects)
  fill(store, needed, optional, note, seconds)
  if is_saved_already(store, note) then return question_about_unsaved(store) end
  local id, cause = store:commit_call(records.encode(note), note.key)
  if not id then return reply_without_store(event, needed, assert(cause)) end
  return question_about_unsaved(store) or notice_of_patch(store, event, needed, id)
end
