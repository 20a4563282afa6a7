-- Findings about a pack that its author is working on: whatever `add` would refuse.

local hook = require "luahook"
local lists = require "luahook.lists"
local manifests = require "luahook.cli.packs.manifest"
local sources = require "luahook.cli.packs.source"
local terminal = require "luahook.cli.terminal"

---@param place luahook.cli.Place
---@param report luahook.cli.Report
return function(place, report)
  local where = terminal.short(place.directory)
  local sound, pack = pcall(sources.fetch, { source = hook.path.real(place.directory) })
  if not sound then
    local problem = pack --[[@as table]].message or error(pack, 0)
    return report("error", where, problem, "mend that, or `luahook add` will refuse the pack")
  end
  if
    manifests.handles(lists.keys(pack.tree), "FileChanged")
    and not manifests.may_reply(pack.manifest.needs, "watchPaths")
  then
    report(
      "warning",
      where,
      "a pack's FileChanged `matcher` makes the agent watch no file",
      "return `watchPaths`, and add it to `needs.reply`"
    )
  end
end
