---@meta luahook.native.packs

---@class luahook.native.packs
local packs = {}

---@param text string A pack.json.
---@return luahook.cli.Manifest? manifest Checked as a run would check it.
---@return string? problem
function packs.parse_manifest(text) end

---@return table<string, string|false> grants The entry of `reply` that each field needs, or false.
function packs.reply_grants() end

---@param event string
---@return table<string, number> limits
function packs.default_limits(event) end

---Swaps two paths in one step.
---@param a string
---@param b string
---@return boolean done False too where the system cannot do that.
function packs.exchange(a, b) end

---Gives `to` the owner and group of `from`.
---@param from string
---@param to string
---@return boolean done False where `from` is missing, or this user may not do that.
function packs.copy_owner(from, to) end

---@return string platform As `uname -sm` prints it, with a dash for the space.
function packs.platform() end

return packs
