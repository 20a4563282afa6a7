-- Pairs the two effects of a copy or a move: the one on its source, which has `to`, and the write to that place.

---@class luahook.transfers
local M = {}

---@alias luahook.transfers.Sources table<luahook.Command, table<string, luahook.Effect>>

---@type table<luahook.Effect[], luahook.transfers.Sources>
local known = setmetatable({}, { __mode = "k" })

---@param effects luahook.Effect[]
---@return luahook.transfers.Sources sources By command, and then by `to`.
local function index(effects)
  local sources = {}
  for _, effect in ipairs(effects) do
    local command = effect.to and effect.command
    if command then
      sources[command] = sources[command] or {}
      sources[command][effect.to] = sources[command][effect.to] or effect
    end
  end
  return sources
end

---@param effects luahook.Effect[] All those of the call.
---@param write luahook.Effect
---@return luahook.Effect? source What the same command copies or moves there.
function M.source_of(effects, write)
  known[effects] = known[effects] or index(effects)
  local own = next(known[effects]) and known[effects][write.command]
  return own and own[write.path] or nil
end

return M
