---@meta luahook.native.listings

---@class luahook.native.listings
---@field UNKNOWN_STAMP integer A folder with this stamp always counts as changed.
local M = {}

---A number that changes whenever a folder gains or loses a name, and every hour. It is `UNKNOWN_STAMP` if this is no
---folder, or has changed so lately that a further change might not show.
---@param folder string A link at its end is not followed.
---@return integer stamp
function M.stamp(folder) end

---The folders whose stamp is no longer the one recorded.
---@param records string Each folder's stamp and path, packed as "jxz".
---@param fewest integer So many are looked at, however long that takes.
---@param seconds number After this time, the other stamps are trusted.
---@return string[] folders
function M.changed(records, fewest, seconds) end

---@return integer instructions That the handler may still run.
function M.instructions_left() end

---@param start string A folder.
---@return string content What was saved for it, or an empty string.
function M.load(start) end

---@param start string
---@param content string
function M.save(start, content) end

return M
