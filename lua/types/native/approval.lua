---@meta luahook.native.approval

local approval = {}

---Says that the handler's `allow` does not cover an effect. Another handler may still approve it.
---@param position integer In `hook.effects()`.
---@param reason string For `luahook try`.
function approval.leave(position, reason) end

return approval
