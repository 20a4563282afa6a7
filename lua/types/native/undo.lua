---@meta luahook.native.undo

---One file, link or folder in a record or in the draft.
---@class luahook.undo.Item
---@field path string
---@field kind "absent"|"file"|"folder"|"link"|"special"
---@field state string "complete", "stored", "in_git", "pending", or why it was left out.
---@field size integer
---@field changed integer When the file last changed in any way, in nanoseconds since 1970.
---@field detail string? A link's target, or the id of a git blob.
---@field shared_inode string? The same for all hard links to one file.
---@field attributes string? Its extended attributes, as the host packs them.
---@field packed string The item as the host keeps it.
---@field blob string? The caller sets it to the blob's content, for `compare` and `put`.
---@field difference string? The caller's note of what `compare` said.
---@field is_below_gone boolean? The caller's note that a folder above it has become something else.

---@class luahook.undo.Header
---@field id integer
---@field time integer In nanoseconds since 1970.
---@field call boolean
---@field ran boolean The client has reported that the call ran.
---@field undone boolean
---@field missed boolean A later prompt could not replace this checkpoint.
---@field damaged boolean Some of its data is gone or cut short.
---@field note string

---The undo store, locked until it is closed. It has one draft: the listing that will be the next record.
---Each deadline is a reading of `hook.now()`.
---@class luahook.undo.Store
local Store = {} -- luacheck: ignore 241

---@class luahook.undo.Walk
---@field deadline number
---@field recursive boolean?
---@field optional boolean?
---@field enters_git boolean?
---@field names string?
---@field most_items integer?
---@field most_in_folder integer?
---@field links table<string, boolean>? Gets each link below the path, and whether `names` has selected it.
---@field decide? fun(path: string, holds_git: boolean): string? Gives the state of a folder that is not to be entered.

---Lists a path in the draft.
---@param path string
---@param walk luahook.undo.Walk
---@return integer count Of the items that it added.
function Store:add(path, walk) end

---Empties the draft.
function Store:clear() end

---@return luahook.undo.Item[] items Sorted by path.
function Store:draft() end

---Gives the pending files that have not changed their content from a record.
---@param name string
---@param trusts_git boolean
---@param deadline number For checking the copies of the files that are not optional.
function Store:reuse(name, trusts_git, deadline) end

---@return integer? changed The earliest among the pending files.
function Store:oldest_pending() end

---@param largest integer
---@return integer bytes Of the stored and pending files up to that size.
function Store:content_size(largest) end

---@param largest integer
---@param changed_by integer
---@return table<string, integer> sizes Of the pending files within both limits, by path.
function Store:pending(largest, changed_by) end

---@param path string
---@param blob string
function Store:leave_to_git(path, blob) end

---@class luahook.undo.CopyLimits
---@field deadline number
---@field optional boolean?
---@field evicts boolean?
---@field largest integer?
---@field most integer?
---@field pretends boolean? Marks as stored what could be, and copies nothing.

---Copies either the optional pending files or the others. `most` counts those that are stored already too.
---@param limits luahook.undo.CopyLimits
function Store:copy(limits) end

---@param most integer?
---@return luahook.undo.Item[] items The first that are not optional, and could not be saved.
---@return integer count Of all such.
function Store:unsaved(most) end

---@param name string
---@return boolean repeats The draft says the same as that record.
function Store:repeats(name) end

---Drops older records to make room.
---@param note string
---@param key string
---@return integer? id
---@return string? problem
function Store:commit_call(note, key) end

---Drops no record, and waits for the disk.
---@param note string
---@return integer? id
---@return string? problem
function Store:commit_restore(note) end

---@param note string
---@param name string
---@return integer? id
---@return string? problem
function Store:commit_checkpoint(note, name) end

---@param name string
---@return boolean
function Store:keep_only_changed(name) end

---@param name string
---@return luahook.undo.Header?
function Store:header(name) end

---@param name string
---@param start string? Only the paths that start with this.
---@return luahook.undo.Item[] items Sorted by path.
function Store:items(name, start) end

---Counts the stored files that are not optional, and are now missing.
---@param name string
---@param counts_changed boolean
---@return integer count
---@return string? first
function Store:lost_work(name, counts_changed) end

---@param item luahook.undo.Item
---@return "same"|"time"|"mode"|"content"|"missing"|"perhaps" difference It is "perhaps" until the item has its `blob`.
function Store:compare(item) end

---A folder is left open to the user, until `finish_folder`.
---@param item luahook.undo.Item
---@return string? problem
function Store:put(item) end

---@param path string
---@param existing string
---@return string? problem
function Store:put_hard_link(path, existing) end

---@param item luahook.undo.Item
---@return string? problem
function Store:finish_folder(item) end

---@param path string A file, a link or an empty folder.
---@return string? problem
function Store:remove(path) end

---@return { most_bytes: integer, keep_seconds: integer, bytes: integer, last_id: integer }
function Store:status() end

---@param most_bytes integer
---@param keep_seconds integer
---@return true?
---@return string? problem
function Store:set_limits(most_bytes, keep_seconds) end

---Drops what has expired.
function Store:sweep() end

---@return true?
---@return string? problem
function Store:empty() end

---@class luahook.native.undo
local undo = {}

---@return string? folder Nil where there is no home folder.
function undo.folder() end

---@param deadline number For getting the lock.
---@return luahook.undo.Store? store For a `<close>` variable.
---@return string? problem
function undo.open(deadline) end

---@param name string
---@param mark "ran"|"undone"|"missed"
---@return boolean
function undo.mark(name, mark) end

---@param text string
---@return string hash Short, and not for secrets.
function undo.hash(text) end

---@param path string
---@return string? identity It stays the same when the folder is renamed. Nil where the file system cannot tell.
function undo.identity(path) end

---@return string key Of the current call, and the same before and after it.
function undo.call_key() end

---It takes no lock, and says true only once for each time that the call was saved.
---@param key string
---@return boolean was_saved
function undo.take_call(key) end

---@param path string
---@return luahook.undo.Item
function undo.look(path) end

---@return boolean is_in_force The scripts directory has PreToolUse/undo.lua, and it is not disabled.
function undo.is_in_force() end

---@return boolean is_denied An earlier handler has refused the current call.
function undo.is_denied() end

return undo
