local hook = require "luahook"
local program = require "luahook.cli.program"
local terminal = require "luahook.cli.terminal"

local function run()
  local path = program.copy_path()
  if not (path and hook.fs.stat(path)) then return terminal.say "There is no copy of luahook to update." end
  if not program.write_copy(path) then terminal.say("%s is up to date", terminal.short(path)) end
end

---@type luahook.cli.Command
return {
  summary = "Update the copy of luahook that hooks start after an install with npm",
  description = [[
A luahook from npm registers a copy of itself in ~/.local/share/luahook/bin, because npm's own folders may go away. This
replaces that copy with the luahook that you are running, unless the copy is newer. It downloads nothing.

`npm install --global luahook` runs it for you, unless install scripts are switched off.]],
  options = {},
  example = "luahook update-copy",
  run = run,
}
