-- Edits JSON as text, so that every byte outside the edit stays. What is added follows the layout around it.

local comments = require "luahook.json_comments"
local hook = require "luahook"
local lists = require "luahook.lists"
local system = require "luahook.native.system"

---@alias luahook.cli.Route (string|integer)[] Keys and positions, from the top.

---@class luahook.cli.Document
---@field text string
---@field private json string The text, with any comments blanked out.
---@field private allows_comments boolean?
---@field private order string[]
---@field private newline string? Nil where the text is all on one line.
---@field private space string What follows a colon, and a comma within a line.
---@field private step string One level of indentation.
local Document = {}
Document.__index = Document

---@class luahook.cli.document
local M = {}

local Verbatim = {}

---@param text string JSON.
---@return table value It is added to a document with the layout that it has.
function M.verbatim(text) return setmetatable({ text = text }, Verbatim) end

---@param text string An empty one counts as `{}`.
---@param order string[]? Keys that new objects start with; the others follow, sorted.
---@param allows_comments boolean?
---@return luahook.cli.Document? document
---@return string? problem With line and column.
function M.parse(text, order, allows_comments)
  if text:find "^\255\254" or text:find "^\254\255" then return nil, "it is saved as UTF-16; save it as UTF-8" end
  local bom, newline = text:match "^\239\187\191" or "", text:match "\r?\n" or "\n"
  if not text:find("%S", #bom + 1) then text = bom .. "{}" .. newline end
  local json = allows_comments and comments.blank(text) or text
  local whole = system.outline(json, {})
  if not whole then return nil, (select(2, hook.json.decode(json))) end
  local one_line = whole[1] and not text:sub(whole.first, whole.last):find("\n", 1, true)
  local self = { text = text, order = order or {}, newline = not one_line and newline or nil }
  self.json, self.allows_comments = json, allows_comments
  self.space = whole[1] and not json:sub(whole[1].first, whole[1].last):find '^"[^"]*"%s*:%s' and "" or " "
  self.step = whole[1] and text:sub(whole.first, whole[1].first):match '\n([ \t]*)"$' or "  "
  return setmetatable(self, Document), nil
end

---@param route luahook.cli.Route?
---@return any value Nil where there is none.
function Document:get(route)
  local span = system.outline(self.json, route or {})
  return span and hook.json.decode(self.json:sub(span.first, span.last))
end

---@param route luahook.cli.Route
---@return "object"|"list"|"other"|nil kind Nil where there is no value.
---@return integer count Of its members or items.
function Document:kind(route)
  local span = system.outline(self.json, route)
  if not span then return nil, 0 end
  return ({ ["{"] = "object", ["["] = "list" })[self.text:sub(span.first, span.first)] or "other", #span
end

---@param route luahook.cli.Route
---@return luahook.cli.Span span Where the value and its members or items are in `text`.
function Document:span(route) return (assert(system.outline(self.json, route))) end

---@param route luahook.cli.Route
---@return integer line Where the value starts.
function Document:line(route) return select(2, self.text:sub(1, self:span(route).first):gsub("\n", "")) + 1 end

---@private
---@param key string?
---@param value any
---@param indent string? That of its line; nil to stay on one line.
---@return string
function Document:render(key, value, indent)
  local start = key and hook.json.encode(key) .. ":" .. self.space or ""
  if getmetatable(value) == Verbatim then return start .. value.text:gsub("\r?\n", self.newline or "\n") end
  if type(value) ~= "table" or next(value) == nil then return start .. hook.json.encode(value) end
  local is_list, seen = value[1] ~= nil, {}
  local inner = indent and (not is_list or type(value[1]) == "table") and indent .. self.step or nil
  local keys = lists.extend(is_list and {} or { table.unpack(self.order) }, lists.keys(value))
  local parts = lists.map(keys, function(name)
    if value[name] == nil or seen[name] then return nil end
    seen[name] = true
    return self:render(not is_list and name or nil, value[name], inner)
  end)
  local before, after = inner and self.newline .. inner or "", inner and self.newline .. indent or ""
  local body = before .. table.concat(parts, inner and "," .. before or "," .. self.space) .. after
  return start .. (is_list and "[%s]" or "{%s}"):format(body)
end

---Replaces a part of the text, all but its comments.
---@private
---@param first integer
---@param last integer
---@param new string
function Document:splice(first, last, new)
  local old = self.text:sub(first, last)
  local kept = lists.map(
    self.allows_comments and comments.find(old) or {},
    function(span) return " " .. old:sub(span.first, span.last) .. (self.newline or "\n") end
  )
  self.text = self.text:sub(1, first - 1) .. table.concat(kept) .. new .. self.text:sub(last + 1)
  self.json = self.allows_comments and comments.blank(self.text) or self.text
end

---@private
---@param position integer
---@return string? indent Of the line that holds it; nil in a text of one line.
---@return boolean starts_line
function Document:indent_at(position)
  if not self.newline then return nil, false end
  local start = position
  while start > 1 and self.text:byte(start - 1) ~= 10 do
    start = start - 1
  end
  local indent = self.text:match("^[ \t]*", start)
  return indent, start + #indent == position
end

---@private
---@param container luahook.cli.Span
---@param key string?
---@param value any
function Document:add(container, key, value)
  local last = container[#container]
  local indent, starts_line = self:indent_at((last or container).first)
  if last then
    local gap = starts_line and self.newline .. indent or self.space
    self:splice(last.last + 1, last.last, "," .. gap .. self:render(key, value, starts_line and indent or nil))
  elseif indent then
    local inner = indent .. self.step
    local text = self.newline .. inner .. self:render(key, value, inner) .. self.newline .. indent
    self:splice(container.first + 1, container.last - 1, text)
  else
    self:splice(container.first + 1, container.last - 1, self:render(key, value))
  end
end

---@param route luahook.cli.Route
---@return luahook.cli.Route parent
---@return string|integer last
local function split(route) return { table.unpack(route, 1, #route - 1) }, route[#route] end

---Replaces a value, or adds it at the end of its object, making the objects on the way.
---@param route luahook.cli.Route
---@param value any
function Document:set(route, value)
  local old, parent, key = system.outline(self.json, route), split(route)
  if old then return self:splice(old.first, old.last, self:render(nil, value, (self:indent_at(old.first)))) end
  local container = system.outline(self.json, parent)
  if container then return self:add(container, tostring(key), value) end
  self:set(parent, { [key] = value })
end

---Adds an item to a list, making the list if need be.
---@param route luahook.cli.Route
---@param value any
function Document:append(route, value)
  local list = system.outline(self.json, route)
  if list then return self:add(list, nil, value) end
  self:set(route, { value })
end

---Adds an item to a list at this position, or at its end if the list is shorter.
---@param route luahook.cli.Route
---@param position integer
---@param value any
function Document:insert(route, position, value)
  local following = (system.outline(self.json, route) or {})[position]
  if not following then return self:append(route, value) end
  local indent, starts_line = self:indent_at(following.first)
  local gap = starts_line and self.newline .. indent or self.space
  self:splice(
    following.first,
    following.first - 1,
    self:render(nil, value, starts_line and indent or nil) .. "," .. gap
  )
end

---Takes out a member or an item, which undoes `set` or `append` byte for byte. A key that is there twice stays, as
---the earlier one would come to count.
---@param route luahook.cli.Route
function Document:remove(route)
  local parent, key = split(route)
  local container = system.outline(self.json, parent) or {}
  local found = {}
  for index, child in ipairs(container) do
    if (child.key or index) == key then found[#found + 1] = index end
  end
  if #found ~= 1 then return end
  local before, this, after = container[found[1] - 1], container[found[1]], container[found[1] + 1]
  if before then return self:splice(before.last + 1, this.last, "") end
  if after then return self:splice(this.first, after.first - 1, "") end
  self:splice(container.first + 1, container.last - 1, "")
end

return M
