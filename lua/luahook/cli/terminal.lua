-- What commands print, and how they give up.

local hook = require "luahook"
local system = require "luahook.native.system"

---@class luahook.cli.terminal
local M = { FAILURE = 1, MISUSE = 64 } -- never 2, which a client takes as a refusal

local STYLES <const> = { bold = 1, faint = 2, red = 31, green = 32, yellow = 33 }
M.coloured = system.is_terminal(1) and (os.getenv "NO_COLOR" or "") == "" and os.getenv "TERM" ~= "dumb"

---@alias luahook.cli.Style "bold"|"faint"|"red"|"green"|"yellow"

---@param style luahook.cli.Style?
---@param text string
---@return string
function M.paint(style, text)
  if not (M.coloured and style) then return text end
  return ("\27[%dm%s\27[0m"):format(STYLES[style], text)
end

---Fills in a template. Control characters in the values are spelt out, so that they cannot steer a terminal.
---@param template string
---@param ... any
---@return string
function M.format(template, ...)
  local values = table.pack(...)
  for index = 1, values.n do
    if type(values[index]) == "string" then values[index] = hook.clip(values[index]) end
  end
  return template:format(table.unpack(values, 1, values.n))
end

---Prints a line, filled in as by `format`.
---@param template string
---@param ... any
function M.say(template, ...) io.stdout:write(M.format(template, ...), "\n") end

---Prints each line of somebody else's text, the first after `label` and the others beneath it.
---@param label string
---@param text string?
function M.quote(label, text)
  for line in (text or ""):gmatch "[^\n]+" do
    M.say("%s%s", label, line)
    label = (" "):rep(#label)
  end
end

---@param character string
---@return string? escape
local function escape_control(character)
  if hook.clip(character) == character then return nil end
  return ("\\u%04x"):format(utf8.codepoint(character))
end

---Prints one line of JSON. JSON allows control characters from DEL upward to stand raw, so they are escaped here.
---@param value any
function M.json(value)
  local line = hook.json.encode(value):gsub("[\127\194-\244][\128-\191]*", escape_control)
  io.stdout:write(line, "\n")
end

---Ends the command with a message on stderr.
---@param template string
---@param ... any
---@return any never
function M.fail(template, ...) error { message = M.format(template, ...), status = M.FAILURE } end

---The same for a wrong command line.
---@param template string
---@param ... any
---@return any never
function M.misuse(template, ...) error { message = M.format(template, ...), status = M.MISUSE } end

---Like `assert`, for the failures of the outside world.
---@generic T
---@param value T?
---@param problem string?
---@return T
function M.must(value, problem)
  if not value then M.fail("%s", problem) end
  return value
end

---@param word string
---@param names string[]
---@return string suggestion To end a sentence with; empty where no name is close.
function M.suggest(word, names)
  local nearest = system.nearest(word, names)
  return nearest and ("; did you mean `%s`?"):format(nearest) or ""
end

---@param count integer
---@param noun string
---@return string
function M.count(count, noun) return ("%d %s%s"):format(count, noun, count == 1 and "" or "s") end

---@param path string Absolute.
---@return string path As a person would type it from here.
function M.short(path)
  local below_here, below_home = hook.path.inside(hook.cwd, path), hook.home and hook.path.inside(hook.home, path)
  if below_here and hook.cwd ~= "/" then return below_here == "" and "." or below_here end
  return below_home and "~/" .. below_home or path
end

return M
