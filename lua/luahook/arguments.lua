-- Checks that the helpers share. A caller's mistake raises; the host places the error in the caller's script.

---@class luahook.arguments
local M = {}

---@param value any
---@param expected type
---@param what string
function M.expect(value, expected, what)
  if type(value) ~= expected then error(("%s must be a %s, not %s"):format(what, expected, type(value)), 0) end
end

---@generic T: table
---@param options T?
---@param owner string The function that takes them.
---@param types table<string, type> Every option, and its type.
---@return T
function M.options(options, owner, types)
  if options == nil then return {} end
  M.expect(options, "table", "the options of " .. owner)
  for name, value in pairs(options) do
    if not types[name] then
      local known = {}
      for other in pairs(types) do
        known[#known + 1] = other
      end
      table.sort(known)
      error(("`%s` is not an option of %s, which takes %s"):format(name, owner, table.concat(known, ", ")), 0)
    end
    M.expect(value, types[name], ("`%s`"):format(name))
  end
  return options
end

return M
