-- A helper for busted, with which a second run of a file leaves out the specs that passed in the first. The outcomes
-- are kept in the file that $LUAHOOK_OUTCOMES names, one on a line.
local busted = require "busted"
local needs = require "spec.support.needs"

local outcomes = assert(io.open(assert(os.getenv "LUAHOOK_OUTCOMES"), "a+"))
outcomes:setvbuf "line"

-- Two specs may have one name, which has then passed only if both have.
local has_passed = {}
for line in outcomes:lines() do
  local status, name = line:match "^(%a+) (.*)"
  has_passed[name] = status == "success" and has_passed[name] ~= false
end

local function line_for(name) return (needs.full_name(name):gsub("%c", " ")) end

local function register_unless_passed(name) return nil, not has_passed[line_for(name)] end

local function record(spec, _, status)
  outcomes:write(status, " ", line_for(spec.name), "\n")
  return nil, true
end

busted.subscribe({ "register", "it" }, register_unless_passed, { priority = 1 })
busted.subscribe({ "test", "end" }, record)
