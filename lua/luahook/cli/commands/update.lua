local change = require "luahook.cli.packs.change"
local installed = require "luahook.cli.packs.installed"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local sources = require "luahook.cli.packs.source"
local terminal = require "luahook.cli.terminal"

---@param place luahook.cli.Place
---@param name string
---@param options table<string, any>
local function update(place, name, options)
  local record = installed.named(place, name)
  if not record.source then terminal.fail "luahook.json records no source for it" end
  local pack = sources.fetch { source = record.source, ref = options.ref or record.ref, folder = record.folder }
  if pack.manifest.name ~= name then terminal.fail("its source now holds the pack `%s`", pack.manifest.name) end
  change(place, pack, options)
end

---@param options table<string, any>
---@param operands string[]
---@return integer? status
local function run(options, operands)
  if options.ref and #operands ~= 1 then terminal.misuse "--ref needs the name of one pack" end
  local place, status = installed.place(options), nil
  installed.lock(place)
  local records = installed.all(place)
  local names = operands[1] and operands
    or lists.filter(lists.keys(records), function(name) return records[name].source end)
  if not names[1] then terminal.say("%s has no packs to update", terminal.short(place.directory)) end
  for _, name in ipairs(names) do
    local done, problem = pcall(update, place, name, options)
    if not done and type(problem) ~= "table" then error(problem, 0) end
    if not done then
      io.stdout:flush()
      io.stderr:write(terminal.format("luahook: %s: %s\n", name, assert(problem).message))
      status = terminal.FAILURE
    end
  end
  return status
end

---@type luahook.cli.Command
return {
  summary = "Fetch packs again from their sources",
  operands = "[NAME...]",
  description = [[
Updates the named packs, or all. Shows which files changed, and asks again if a pack needs more than it has. Your own
`limits` and `options` for it stay. A pack whose update fails stays as it was, and the exit status is 1.

If you have edited or added files in a pack, it asks first, and keeps the old folder in packs/.luahook-saved.]],
  options = { installed.options.ref, installed.options.yes, installed.options.user, places.options.dir },
  example = "luahook update\nluahook update lint --ref v3",
  run = run,
}
