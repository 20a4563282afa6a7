-- Runs busted in the Lua that reads this file. Debian's `busted` command may start another version of Lua, and that of
-- LuaRocks is a shell script.
require "busted.runner" { standalone = false }
