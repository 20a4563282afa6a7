-- How a plugin's hooks start luahook.
--
-- They are in shell form. In exec form the program would have to be `sh`, as no file of a plugin is sure to stay
-- executable, and a client that drops `args` would then run the event on stdin as a script.

local system = require "luahook.native.system"

---@class luahook.cli.plugin.launcher
local M = { PATH = "hooks/launch.sh", SCRIPTS = "scripts", FUNCTION = "bundled_luahook" }

local ROOT <const> = "${CLAUDE_PLUGIN_ROOT}/"

-- Without `command`, dash exits 2 where the file is missing or damaged.
local START <const> = ('command . "%s%s" || exit 1; %s '):format(ROOT, M.PATH, M.FUNCTION)

---@param name string The plugin's, a plain word.
---@param on_error string? As in its luahook.json.
---@return string script Each line ends in a comment, which takes in a CR if one is added.
function M.script(name, on_error)
  local template = system.embedded("lua/plugin/")["launch.sh"]:gsub(" *# shellcheck [^\n]*\n", "")
  local filled = template:gsub("@(%u+)@", { NAME = name, VERSION = system.version, ONERROR = on_error or "ask" })
  return (
    filled:gsub(
      "([^\n]*)\n",
      function(line) return line:find "^#" == nil and line .. (line == "" and "#\n" or " #\n") end
    )
  )
end

---@param arguments string[] `run`, a folder of the plugin, and plain words.
---@return string
function M.command(arguments)
  return ('%s%s "%s%s" %s'):format(START, arguments[1], ROOT, arguments[2], table.concat(arguments, " ", 3))
end

---@param entry any
---@return boolean
function M.is_started_by(entry)
  local command = type(entry) == "table" and entry.command
  return type(command) == "string" and command:sub(1, #START) == START and not command:find('[^%w "${}_/-]', #START)
end

return M
