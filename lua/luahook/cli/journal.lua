-- Reads the files of JSON lines that `run` keeps: the log, the recorded events, and the refusals and questions.

local hook = require "luahook"
local places = require "luahook.cli.place"
local state = require "luahook.native.state"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"

local FORMAT_VERSION <const> = 1
local PAUSE <const> = 0.1

---@class luahook.cli.journal
local M = {}

---@param name string
---@return string
local function path_of(name) return terminal.must(state.storage_path(name), "HOME is not set, so nothing is kept") end

---@param line string
---@return table? entry Nil for a line that a crash cut short.
local function decode(line)
  local entry = hook.json.decode(line)
  if type(entry) ~= "table" or math.type(entry.version) ~= "integer" then return nil end
  if entry.version > FORMAT_VERSION then terminal.fail "a newer luahook has written here; upgrade this one" end
  return math.type(entry.time) == "integer" and type(entry.directory) == "string" and entry or nil
end

---@param directory string? Nil stands for all.
---@return fun(entry: table): boolean is_from
function M.from(directory)
  local known = {}
  return function(entry)
    if known[entry.directory] == nil then
      known[entry.directory] = not directory or places.same(entry.directory, directory)
    end
    return known[entry.directory]
  end
end

---Iterates over the entries from the newest to the oldest, reading only as far as it gets.
---@param name string "log", "events" or "why".
---@param hints string[]? Texts that a line must hold to be worth decoding.
---@return fun(): table?
function M.backward(name, hints)
  local is_told = false
  local function visit(line, path)
    for _, hint in ipairs(hints or {}) do
      if not line:find(hint, 1, true) then return end
    end
    local entry = decode(line)
    if entry then return coroutine.yield(entry) end
    if is_told or not line:find "%S" then return end
    is_told = true
    io.stderr:write(terminal.format("luahook: %s has a damaged line, which is left out\n", terminal.short(path)))
  end
  return coroutine.wrap(function()
    for _, path in ipairs { path_of(name .. ".jsonl"), path_of(name .. ".1.jsonl") } do
      if hook.fs.stat(path) then
        for line in terminal.must(hook.fs.lines_backward(path)) do
          visit(line, path)
        end
      end
    end
  end)
end

---Passes on the file's new entries. A line that is still being written is left for the next time.
---@param file file*
---@param visit fun(entry: table)
local function drain(file, visit)
  for line in file:lines "L" do
    if line:byte(-1) ~= 10 then return file:seek("cur", -#line) end
    local entry = decode(line)
    if entry then visit(entry) end
  end
end

---Starts to watch for new entries.
---@param name string
---@return fun(visit: fun(entry: table)) follow Returns only once stdout is closed.
function M.watch(name)
  local path = path_of(name .. ".jsonl")
  local file = io.open(path, "rb")
  if file then file:seek "end" end
  return function(visit)
    while io.stdout:flush() do
      system.sleep(PAUSE)
      file = file or io.open(path, "rb")
      -- Asked before reading, so that the last lines of a file that was moved aside are not lost.
      local moved = file and (hook.fs.stat(path) or { size = 0 }).size < file:seek()
      if file then drain(file, visit) end
      if file and moved then
        file:close()
        file = nil
      end
    end
  end
end

---@param time integer
---@return string
function M.date(time)
  return os.date("%Y-%m-%d %H:%M:%S", time) --[[@as string]]
end

return M
