-- A helper for busted. A tag in the name of a spec, or of a block around it, says what it needs of the machine. Where
-- that is missing, as on macOS, the spec is pending.
local busted = require "busted"

local PROBES = {
  linux = 'test "$(uname)" = Linux',
  proc = "test -d /proc/self/fd",
  strace = "strace -o /dev/null true",
  attributes = 'f=$(mktemp) && setfattr -n user.probe "$f"; found=$?; rm "$f"; exit $found',
  time_namespaces = "unshare -rT true",
  mounts = "unshare -rm true",
  -- Whether the binary runs the code for macOS, as it does in `./dev portable`.
  darwin = 'test "$(uname)" = Darwin || test -n "$LUAHOOK_DARWIN_STAND_IN"',
  not_darwin = 'test "$(uname)" != Darwin && test -z "$LUAHOOK_DARWIN_STAND_IN"',
}

local is_met = {}

local function lacks_any(name)
  for tag in name:gmatch "#([%w_]+)" do
    if PROBES[tag] and is_met[tag] == nil then
      is_met[tag] = os.execute(("(%s) >/dev/null 2>&1"):format(PROBES[tag])) == true
    end
    if is_met[tag] == false then return true end
  end
  return false
end

local open_blocks = {}

local function enter_block(block)
  table.insert(open_blocks, block.name)
  return nil, true
end

local function leave_block()
  table.remove(open_blocks)
  return nil, true
end

-- The name of a spec in the current block, after those of the blocks around it.
local function full_name(name) return table.concat(open_blocks, " ") .. " " .. name end

local function register_unless_lacking(name, ...)
  if not lacks_any(full_name(name)) then return nil, true end
  busted.publish({ "register", "pending" }, name, ...)
  return nil, false
end

busted.subscribe({ "describe", "start" }, enter_block)
busted.subscribe({ "describe", "end" }, leave_block)
busted.subscribe({ "register", "it" }, register_unless_lacking, { priority = 1 })

return { full_name = full_name }
