-- The variables of a Makefile, and the expansion of text that uses them. What cannot be worked out becomes
-- the byte "\0".

---@class luahook.describe.MakeVariables
---@field values table<string, string> As they are written, so not yet expanded.
---@field fixed table<string, boolean> Those that the command sets, which the Makefile cannot change.
---@field automatic table<string, string> Such as `$@`, for the recipe at hand.
---@field command luahook.Command
---@field task luahook.describe.Task Gets the commands of `$(shell ...)`.
---@field has_unread_file boolean? Whether an included file may set further variables.
---@field room integer How many more bytes may be expanded, since variables can double one another.
local Variables = {}
Variables.__index = Variables

local DEEPEST <const> = 20
local ROOM <const> = 256 * 1024
local COST_OF_REFERENCE <const> = 16

local BUILT_IN <const> = { MAKE = "make", CC = "cc", CXX = "c++", AR = "ar", RM = "rm -f", SHELL = "/bin/sh" }

---@param name string
---@return boolean
function Variables:is_in_environment(name) return (self.command:variable(name) or os.getenv(name)) ~= nil end

---@param reference string What stands inside `$(` and `)`.
---@param depth integer
---@return string
function Variables:value_of(reference, depth)
  local shell_text = reference:match "^shell%s+(.*)"
  if shell_text then
    table.insert(self.task.steps, self:expand(shell_text, depth))
    self.task.incomplete = true -- What it prints becomes part of the recipes.
    return "\0"
  end
  local name = self:expand(reference, depth)
  if self.automatic[name] then return self.automatic[name] end
  if not name:find "^[%a_.][%w_.-]*$" or name:find "^MAKE." then -- A function, or a variable that make works out.
    self.task.incomplete = true
    return "\0"
  end
  if self.values[name] then return self:expand(self.values[name], depth) end
  if self:is_in_environment(name) then
    self.task.incomplete = self.task.incomplete or name ~= "HOME"
    return "${" .. name .. "}" -- The value may be a secret, so it is left to the shell.
  end
  return BUILT_IN[name] or self.has_unread_file and "\0" or ""
end

---@param text string
---@param depth integer?
---@return string
function Variables:expand(text, depth)
  depth = (depth or 0) + 1
  self.room = self.room - #text - COST_OF_REFERENCE
  local pieces, position = {}, 1
  while depth <= DEEPEST and self.room > 0 do
    local dollar = text:find("$", position, true)
    pieces[#pieces + 1] = text:sub(position, (dollar or 0) - 1)
    if not dollar then return table.concat(pieces) end
    local reference = text:match("^%b()", dollar + 1) or text:match("^%b{}", dollar + 1)
    local letter = text:sub(dollar + 1, dollar + 1)
    if reference then
      pieces[#pieces + 1] = self:value_of(reference:sub(2, -2), depth)
    elseif letter == "(" or letter == "{" then
      break
    else
      pieces[#pieces + 1] = letter == "$" and "$" or self:value_of(letter, depth)
    end
    position = dollar + 1 + #(reference or letter)
  end
  self.task.incomplete = true
  return "\0"
end

---@param name string
---@param operator string What stands before the `=`.
---@param text string
function Variables:assign(name, operator, text)
  if operator == "!" then
    text = self:value_of("shell " .. text, 0)
  elseif operator:find ":" then
    text = self:expand(text):gsub("%$", "$$")
  elseif operator == "+" and self.values[name] then
    self.room = self.room - #self.values[name]
    text = self.room > 0 and self.values[name] .. " " .. text or "\0"
  end
  local is_kept = operator == "?" and (self.values[name] or self:is_in_environment(name))
  if not is_kept and not self.fixed[name] then self.values[name] = text end
end

---@param command luahook.Command
---@param task luahook.describe.Task
---@return luahook.describe.MakeVariables
return function(command, task)
  local variables = { command = command, task = task, room = ROOM, fixed = {}, automatic = {} }
  variables.values = { CURDIR = command.folder, PWD = command.folder }
  return setmetatable(variables, Variables)
end
