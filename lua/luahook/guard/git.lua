-- What the rules about git have in common.
local among = require "luahook.guard.among"

---@class luahook.guard.git
local git = {}

---Makes a rule's `command` from a test for each subcommand.
---@param tests table<string, fun(command: luahook.Command): any>
---@return fun(command: luahook.Command): string?
function git.on(tests)
  return function(command)
    local subcommand = (command.program or ""):match "^git%-(.+)"
      or command.program == "bfg" and "bfg"
      or (command.operands[1] or ""):lower()
    local test = tests[subcommand]
    if test and not command:flag("-h", "--help", "--version") and test(command) then return "git " .. subcommand end
  end
end

---@param ... string
---@return fun(command: luahook.Command): boolean
function git.with(...)
  local flags = { ... }
  return function(command) return command:flag(table.unpack(flags)) end
end

---@param command luahook.Command
---@param name string A pattern for the name of a setting.
---@param test fun(value: string): any
function git.has_setting(command, name, test)
  for setting, value in pairs(command.settings or {}) do
    if setting:find(name) and test(value:lower()) then return true end
  end
  return false
end

---@param value string
function git.is_false(value) return among(value, " false no off 0 ") or value == "" end

git.forced, git.dry_run = git.with("-f", "--force"), git.with("-n", "--dry-run")

return git
