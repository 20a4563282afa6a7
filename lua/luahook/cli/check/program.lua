-- Findings about the file that a registration starts: one that cannot run, is old or slow to start, or may go away.

local files = require "luahook.native.files"
local hook = require "luahook"
local programs = require "luahook.cli.program"
local system = require "luahook.native.system"

local PACKAGE_RUNNERS <const> = { npx = true, pnpx = true, bunx = true }
local NPM_FIX <const> = "run `npm rebuild --global luahook --ignore-scripts=false`, which puts the binary in its place"

---@param start string The first bytes of a program.
---@return boolean
local function starts_node(start)
  if not start:find "^#!" then return false end
  return start:find "^[^\n]*%f[%w]node%f[%W]" ~= nil or start:find "%f[%w]exec node " ~= nil
end

---@param path string
---@param complain luahook.cli.Complain
---@param fix string?
local function check_version(path, complain, fix)
  local version = programs.version_of(path)
  if not (version and system.is_older(version, system.version)) then return end
  local problem = ("the hooks run luahook %s, and this is %s"):format(version, system.version)
  complain("warning", problem, fix)
end

---@param found luahook.cli.Registration
---@param path string
---@param start string
---@param complain luahook.cli.Complain
local function check_file(found, path, start, complain)
  if starts_node(start) then
    local problem = path .. " is a Node script in front of luahook, which makes every hook many times slower"
    complain("warning", problem, found.file.scope == "shared" and NPM_FIX or nil)
  elseif programs.belongs_to_npm(path) then
    complain("warning", path .. " lies in a folder that npm may delete, and the agent would then refuse every call")
  elseif found.file.scope == "shared" then
    check_version(path, complain, "upgrade " .. path .. ", or put this luahook before it on PATH")
  elseif found.file.scope ~= "plugin" then
    check_version(path, complain, path == programs.copy_path() and "run `luahook update-copy`" or nil)
  end
end

---@param found luahook.cli.Registration
---@param project string
---@param complain luahook.cli.Complain
---@return boolean worth_starting
return function(found, project, complain)
  local program = found.program
  local path = program:find "/" and hook.path.resolve(program, project) or programs.on_path(program)
  local start = path and files.read_part(path, 0, 4096)
  local wrapper = found.command.parent and found.command.parent.program
  if PACKAGE_RUNNERS[wrapper] then
    complain("warning", ("it starts luahook through %s, which makes every hook many times slower"):format(wrapper))
  elseif not program:find "/" and not path and found.plain then
    complain("error", program .. " is not on PATH", "install it in a folder on PATH")
  elseif program:find "^[^/]+/" then
    complain("error", program .. " is not a full path, so the agent may not find it")
  elseif path and not hook.fs.stat(path) then
    complain("error", program .. " does not exist")
  elseif start and not start:find "\0" and start:find "\r\n" then
    complain("error", program .. " has CRLF line endings, which a shell cannot run", "save it with LF")
  elseif path and found.command.words[1] == program and not hook.fs.which(path) then
    complain("error", program .. " is not executable", "run `chmod +x " .. hook.shell.quote(path) .. "`")
  else
    if path and start then check_file(found, path, start, complain) end
    return true
  end
  return false
end
