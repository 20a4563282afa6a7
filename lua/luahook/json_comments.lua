-- Finds the `//` and `/* */` comments in JSON, which Gemini CLI and turbo allow in their settings.

---@class luahook.json_comments
local M = {}

---@param text string
---@param at integer Just after the opening quote.
---@return integer last The closing quote, or the end of the text.
local function end_of_string(text, at)
  local found = text:find('["\\]', at)
  while found and text:sub(found, found) == "\\" do
    found = text:find('["\\]', found + 2)
  end
  return found or #text
end

---@param text string It starts outside any string or comment.
---@return { first: integer, last: integer }[] spans
function M.find(text)
  local spans, first = {}, text:find '["/]'
  while first do
    local last = text:match("^//[^\r\n]*()", first) or text:match("^/%*.-%*/()", first)
    if last then
      last = last - 1
      table.insert(spans, { first = first, last = last })
    elseif text:sub(first, first) == '"' then
      last = end_of_string(text, first + 1)
    else
      break -- this is not JSON, as the parser will say
    end
    first = text:find('["/]', last + 1)
  end
  return spans
end

---@param text string
---@return string text With spaces in place of its comments, so that every position and line stays.
function M.blank(text)
  local parts, at = {}, 1
  for _, span in ipairs(M.find(text)) do
    table.insert(parts, text:sub(at, span.first - 1))
    table.insert(parts, (text:sub(span.first, span.last):gsub("[^\r\n]", " ")))
    at = span.last + 1
  end
  return table.concat(parts) .. text:sub(at)
end

return M
