-- The files that a unified diff changes, for `patch` and `git apply`.

---@class luahook.describe.patch
local patch = {}

---@param header string What follows `--- ` or `+++ `.
---@param strip integer? How many leading names to drop. Nil drops all but the last.
---@return string? path
local function path_in(header, strip)
  local path = header:match "^[^\t\r]*"
  if path == "/dev/null" then return nil end
  if not strip then return path:match "[^/]*$" end
  return (path:gsub("[^/]*/+", "", strip))
end

---@param call luahook.Inspection
---@param text string
---@param strip integer?
---@param writing string The effects on a file that is changed.
---@return boolean understood
local function report_text(call, text, strip, writing)
  local lines = "\n" .. text
  -- Renames, modes, quoted names and ed scripts say in other ways what they change.
  local understood = not lines:find "\nrename from " and not lines:find "\nold mode " and not lines:find '\n%-%-%- "'
  local found = false
  for old_header, new_header in lines:gmatch "\n%-%-%- ([^\n]+)\n%+%+%+ ([^\n]+)" do
    local old, new = path_in(old_header, strip), path_in(new_header, strip)
    if new then call:add(writing, new) end
    if old and old ~= new then call:add(new and "write if-path" or "delete", old) end
    found = true
  end
  return understood and found
end

---@param command luahook.Command
---@param call luahook.Inspection
---@param files string[] That hold the diffs. With none, the diff is the command's input.
---@param strip integer?
function patch.report(command, call, files, strip)
  -- Unlike git, patch leaves what does not fit, and then the original too, beside the file.
  local writing = command.program == "git" and "write" or "write, write:create {}.orig, write:create {}.rej"
  local understood = true
  for _, file in ipairs(files) do
    call:add("read:use", file)
    understood = report_text(call, call:read_file(file) or "", strip, writing) and understood
  end
  if not files[1] then
    local text = command.input
    for _, redirect in ipairs(command.redirects) do
      if redirect.reads then text = call:read_file(redirect.target) end
    end
    understood = report_text(call, text or "", strip, writing)
  end
  if not understood then call:add "write partial ./, unknown:text" end
end

return patch
