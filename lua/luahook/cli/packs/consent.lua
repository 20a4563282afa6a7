-- Shows a pack to the user, and asks before it is installed.

local lists = require "luahook.lists"
local manifests = require "luahook.cli.packs.manifest"
local needs = require "luahook.cli.packs.needs"
local sources = require "luahook.cli.packs.source"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"

---@class luahook.cli.packs.consent
local M = {}

---@param name string
---@param version string?
---@return string
function M.title(name, version) return needs.visible(name .. (version and " " .. version or ""), 100) end

---@param heading string
---@param phrases string[]
function M.list(heading, phrases)
  if phrases[1] then terminal.say("%s", heading) end
  for _, phrase in ipairs(phrases) do
    terminal.say("  - %s", needs.visible(phrase))
  end
end

---@param pack luahook.cli.Pack
function M.introduce(pack)
  local manifest, events = pack.manifest, manifests.events(lists.keys(pack.tree))
  terminal.say("%s, from %s", M.title(manifest.name, manifest.version), sources.describe(pack.origin))
  if manifest.description then terminal.say('Its author says: "%s"', needs.visible(manifest.description, 200)) end
  terminal.say("It sees these events: %s", events[1] and table.concat(events, ", ") or "none")
end

---Ends the command unless the user agrees.
---@param question string
---@param options table<string, any>
function M.ask(question, options)
  if options.yes then return end
  if not system.is_terminal(0) then
    terminal.fail "nothing was changed, as there is no terminal to ask you in; add --yes to agree"
  end
  io.stdout:flush()
  io.stderr:write(terminal.format("%s [y/N] ", question))
  local answer = (io.read "l" or ""):lower():match "^%s*(%a*)%s*$"
  if answer ~= "y" and answer ~= "yes" then terminal.fail "nothing was granted or changed" end
end

---Lists the user's changes to a pack, and ends the command unless they agree to take those out of use.
---@param paths string[]
---@param action string What the command is about to do.
---@param options table<string, any>
function M.ask_about_changes(paths, action, options)
  if not paths[1] then return end
  M.list("You have edited or added:", paths)
  M.ask(("Move your copy to packs/.luahook-saved, and %s?"):format(action), options)
end

return M
