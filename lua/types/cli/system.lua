---@meta luahook.native.system

---@class luahook.native.system
---@field version string
local system = {}

---@return string path Of this program, with links resolved.
function system.executable() end

---@param descriptor integer
---@return boolean
function system.is_terminal(descriptor) end

---@param seconds number
function system.sleep(seconds) end

---@param parent string
---@return string? path Of a new folder that only the user can enter.
---@return string? problem
function system.temporary_folder(parent) end

---Makes the folder if it is missing, and waits for other commands that have locked it.
---@param folder string
---@return integer? lock It lasts until `unlock`, or the end of the command.
---@return string? problem
function system.lock(folder) end

---@param lock integer
function system.unlock(lock) end

---@param prefix string A folder of the source tree, with its slash.
---@return table<string, string> files What the binary holds of it, by path below it.
function system.embedded(prefix) end

---@param text string
---@return string hash The same in every release. It shows an edit, and is no defence against a forgery.
function system.hash(text) end

---@param version string Such as "2.1.240".
---@param other string
---@return boolean
function system.is_older(version, other) end

---@param word string
---@param names string[]
---@return string? name The one that `word` is probably meant to be.
function system.nearest(word, names) end

---@class luahook.cli.Layout
---@field [integer] { name: string, stray: string? } An event's name as spelt there, and the fault if it is none.
---@field config table? Its luahook.json.
---@field config_problem string?
---@field text_files string A line for each file that is passed over because its name ends in .txt.

---@param directory string A scripts directory, or its async/.
---@return luahook.cli.Layout? layout The events that it has handlers for.
---@return string? problem
function system.layout(directory) end

---@param directory string
---@return string? loss Says which of its files are gone, and what to do.
---@return boolean has_starter A starter script is among them, and its built-in copy stands in.
function system.missing_files(directory) end

---Notes which files the directory has now. Of those that are gone, only the starter scripts are still missed.
---@param directory string
---@param forgets_starters boolean?
---@return boolean? noted
---@return string? problem
function system.note_files(directory, forgets_starters) end

---@param config string The text of a luahook.json.
---@param handler string A path below the scripts directory.
---@return boolean
function system.disables(config, handler) end

---@class luahook.cli.Span
---@field first integer
---@field last integer
---@field key string? Of a member, whose span starts at its key.
---@field [integer] luahook.cli.Span

---@param json string
---@param route (string|integer)[] Keys and positions, from the top.
---@return luahook.cli.Span? outline Where that value lies in the text, and each of its members or items.
function system.outline(json, route) end

return system
