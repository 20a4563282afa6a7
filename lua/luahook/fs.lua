-- Files. Relative paths start at the project; only regular files are read or written.

local files = require "luahook.native.files"
local hook = require "luahook"

local LARGEST_FILE <const> = 64 << 20
local FIRST_BLOCK <const> = 8 << 10
local BOM <const> = "\239\187\191"

---Reads and writes regular files. Relative paths start at the project.
---@class luahook.fs
local M = {}

---Reads a whole file.
---@param path string
---@param limit? integer Refuse a file of more bytes than this. The default and the most is 64 MB.
---@return string? content Exactly as it is on disk.
---@return string? problem
function M.read(path, limit) return files.read(path, limit or LARGEST_FILE) end

---@param line string
---@return string
local function without_return(line) return line:byte(-1) == 13 and line:sub(1, -2) or line end

---@param path string
---@param start string The file's first bytes.
---@return string? problem
local function check_encoding(path, start)
  if start:find "^\255\254" or start:find "^\254\255" then return path .. ": is UTF-16; save it as UTF-8" end
end

---A list of lines that is also its own iterator.
---@class luahook.Lines
---@field [integer] string
---@overload fun(): string?

---@param lines string[]
---@return luahook.Lines
local function iterable(lines)
  local at = 0
  return setmetatable(lines, {
    __call = function(_, ...)
      local loop_starts = select("#", ...) == 2 and select(2, ...) == nil
      at = loop_starts and 1 or at + 1
      return lines[at]
    end,
  }) --[[@as luahook.Lines]]
end

---The lines of a text file, without their endings (LF or CRLF; CR in a file that has no LF) or a BOM.
---A file in UTF-16 is refused.
---@param path string
---@return luahook.Lines? lines
---@return string? problem
function M.lines(path)
  local text, problem = M.read(path)
  problem = problem or text and check_encoding(path, text)
  if problem or not text then return nil, problem end
  local lines, at = {}, text:sub(1, #BOM) == BOM and #BOM + 1 or 1
  local separator = text:find("\n", 1, true) and "\n" or "\r"
  while at <= #text do
    local ending = text:find(separator, at, true) or #text + 1
    lines[#lines + 1] = without_return(text:sub(at, ending - 1))
    at = ending + 1
  end
  return (iterable(lines))
end

---Iterates over a file's lines from the last to the first, reading only as far back as it gets.
---The iterator ends with `nil, problem` if the file cannot be read on the way. A line may have up to 64 MB.
---@param path string
---@return (fun(): string?, string?)? iterator
---@return string? problem
function M.lines_backward(path)
  local start, problem = files.read_part(path, 0, #BOM)
  problem = problem or check_encoding(path, start)
  local status = not problem and files.stat(path)
  if not status then return nil, problem or path .. ": is gone" end
  local skipped = start == BOM and #BOM or 0
  local size = status.size - skipped
  -- `lines[1]` lacks its start until `unread` is 0. Blocks grow with it, so that a long line takes linear time.
  local unread, lines = size, size > 0 and { "" } or {}
  local function read_block()
    local count = math.min(unread, FIRST_BLOCK + #lines[1], LARGEST_FILE - #lines[1])
    if count == 0 then return nil, path .. ": has a line that is too large: the limit is 64 MB" end
    local block, cause = files.read_part(path, skipped + unread - count, count)
    if not block then return nil, cause end
    if unread == size and block:byte(-1) == 10 then block = block:sub(1, -2) end
    unread = unread - count
    local rest, at = table.remove(lines), 1
    for ending in function() return block:find("\n", at, true) end do
      lines[#lines + 1], at = block:sub(at, ending - 1), ending + 1
    end
    lines[#lines + 1] = block:sub(at) .. rest
    return true
  end
  return function()
    while #lines == 1 and unread > 0 do
      local read, cause = read_block()
      if not read then return nil, cause end
    end
    return lines[1] and without_return(table.remove(lines))
  end
end

---The last lines of a file of any size, in the file's order.
---@param path string
---@param count? integer Default 10.
---@return luahook.Lines? lines
---@return string? problem
function M.tail(path, count)
  require("luahook.arguments").expect(count or 0, "number", "the count")
  local previous, problem = M.lines_backward(path)
  if not previous then return nil, problem end
  local lines = {}
  for index = 1, count or 10 do
    lines[index], problem = previous()
    if problem then return nil, problem end
    if not lines[index] then break end
  end
  return (iterable(require("luahook.lists").reverse(lines)))
end

---@class luahook.Stat
---@field type "file"|"directory"|"other"
---@field size integer
---@field mtime integer Seconds since 1970.
---@field mode integer The permission bits.

---Describes what `path` leads to, following links.
---@param path string
---@return luahook.Stat? status
---@return string? problem
function M.stat(path) return files.stat(path) end

---The files that match, sorted, and relative if the glob is. Wildcards never enter `.git`, nor `**` a linked folder.
---@param glob string
---@return string[]? paths
---@return string? problem
function M.glob(glob, ...)
  local more = type((...))
  if more == "string" or more == "table" then error("fs.glob takes one glob; put the folder in front of it", 0) end
  return require "luahook.glob"(glob)
end

---The nearest file or folder called `name`, looking in `from` and then in each folder above it.
---@param name string
---@param from? string Default: the agent's folder if that is inside the project, else the project.
---@return string? path
---@return string? problem
function M.find_up(name, from)
  require("luahook.arguments").expect(name, "string", "the name")
  local folder = hook.path.resolve(from or hook.path.inside(hook.project, hook.cwd) and hook.cwd or hook.project)
  while true do
    local candidate = hook.path.resolve("./" .. name, folder)
    if files.stat(candidate) then return candidate end
    if folder == "/" then return nil, name .. ": not found here or in any folder above" end
    folder = hook.path.resolve("..", folder)
  end
end

---@param program string
---@return string? path Where it is on PATH. Relative folders on PATH are not searched.
---@return string? problem
function M.which(program) return require("luahook.native.programs").which(program) end

---Replaces a file in one step, making its folders as needed. The file keeps its owner and mode; a link stays a link.
---@param path string
---@param content string
---@param mode? integer For a new file, such as `tonumber("600", 8)`.
---@return true? done
---@return string? problem
function M.write(path, content, mode) return files.write(path, content, mode) end

---Copies a file of any size, and puts the copy in place as `write` does. A new file gets the mode of the original.
---@param from string
---@param to string The copy's own name, not its folder.
---@return true? done
---@return string? problem
function M.copy(from, to) return files.copy(from, to) end

---Adds to a file in one write, so that parallel hooks do not mix their text. A failure adds nothing.
---@param path string
---@param content string
---@param mode? integer For a new file.
---@return true? done
---@return string? problem
function M.append(path, content, mode) return files.append(path, content, mode) end

return M
