-- Small operations on tables.

---@class luahook.lists
local M = {}

---@generic K
---@param map table<K, any>
---@return K[] keys Sorted.
function M.keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---@generic T, U
---@param list T[]
---@param change fun(item: T): U? Returns nil or false to leave the item out.
---@return U[]
function M.map(list, change)
  local changed = {}
  for _, item in ipairs(list) do
    changed[#changed + 1] = change(item) or nil
  end
  return changed
end

---@generic T
---@param list T[]
---@param keeps fun(item: T): any
---@return T[]
function M.filter(list, keeps)
  return M.map(list, function(item) return keeps(item) and item end)
end

---@generic T
---@param list T[]
---@return T[] items Each where it first stood.
function M.unique(list)
  local items, seen = {}, {}
  for _, item in ipairs(list) do
    if not seen[item] then table.insert(items, item) end
    seen[item] = true
  end
  return items
end

---@generic T
---@param list T[]
---@param holds fun(item: T): any
---@return T? item The first for which it holds.
function M.find(list, holds)
  for _, item in ipairs(list) do
    if holds(item) then return item end
  end
end

---@generic T
---@param list T[]
---@param holds fun(item: T): any
---@return boolean
function M.any(list, holds) return M.find(list, holds) ~= nil end

---@param value any Such as a part of somebody's JSON.
---@return table table Empty for anything that is not one.
function M.as_table(value) return type(value) == "table" and value or {} end

---@param list { name: string }[]
---@return string[]
function M.names(list)
  return M.map(list, function(item) return item.name end)
end

---@generic T
---@param list T[]
---@param more T[]
---@return T[] list With `more` added to it.
function M.extend(list, more) return table.move(more, 1, #more, #list + 1, list) end

---Reverses a list in place.
---@generic T: table
---@param list T
---@return T
function M.reverse(list)
  for index = 1, #list // 2 do
    list[index], list[#list + 1 - index] = list[#list + 1 - index], list[index]
  end
  return list
end

---@generic T
---@param iterator fun(): T?
---@return T[] items What it gives, last first.
function M.reversed(iterator)
  local items = {}
  for item in iterator do
    items[#items + 1] = item
  end
  return M.reverse(items)
end

---@generic T
---@param list T[]
---@return table<T, true>
function M.set(list)
  local set = {}
  for _, item in ipairs(list) do
    set[item] = true
  end
  return set
end

return M
