-- The text of each generated page, by its path. `./dev docs` writes them, and a spec compares them with what is there.
local cli = require "spec.cli.support"
local testing = require "luahook.testing"

package.path = package.path .. ";lua/?.lua"

local NOTICE <const> = "<!-- Do not edit: `./dev docs` makes this page from %s. -->\n"

return {
  ["docs/reference/events.md"] = NOTICE:format "host/protocol/" .. cli.ok(testing.project(), "help events"),
  ["docs/reference/helpers.md"] = NOTICE:format "the annotations in lua/" .. require "spec.tools.docs.helpers",
  ["docs/reference/programs.md"] = NOTICE:format "lua/programs/" .. require "spec.tools.docs.programs",
  ["docs/reference/rules.md"] = NOTICE:format "lua/luahook/guard/rules.lua" .. require "spec.tools.docs.rules",
}
