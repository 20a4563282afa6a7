---@meta luahook.native.listings

---@class luahook.native.listings
local M = {}

---Bytes that change whenever a folder gains or loses a name.
---@param folder string A link at its end is not followed.
---@return string? stamp Nil if it is no folder, or has changed so lately that a further change might not show.
function M.stamp(folder) end

---@return string content What this session has saved for the project, or an empty string.
function M.load() end

---@param content string
function M.save(content) end

return M
