-- The few pieces of Markdown that the generated pages share.
local M = {}

---@param text string
---@return string
function M.code(text) return "`" .. text .. "`" end

---@param titles string[]
---@param rows string[][]
---@return string
function M.table(titles, rows)
  local lines = { "| " .. table.concat(titles, " | ") .. " |", ("|---"):rep(#titles) .. "|" }
  for _, row in ipairs(rows) do
    local cells = {}
    for index, cell in ipairs(row) do
      cells[index] = cell:gsub("|", "\\|")
    end
    lines[#lines + 1] = "| " .. table.concat(cells, " | ") .. " |"
  end
  return table.concat(lines, "\n")
end

return M
