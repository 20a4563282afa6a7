local database = require "luahook.describe.database"
local set_of = require("luahook.describe.words").set_of

local READS <const> =
  set_of [[ping echo info dbsize time select get mget strlen getrange exists type ttl pttl keys scan hget hmget hgetall
    hkeys hvals hlen hscan lrange llen lindex smembers sismember scard sscan zrange zrevrange zrangebyscore zscore zcard
    zcount zscan xrange xrevrange xlen xinfo monitor subscribe psubscribe]]

---@param call luahook.Inspection
---@param name string
---@param key string?
local function report(call, name, key)
  name = name:lower()
  if name == "flushall" or name == "flushdb" then
    call:add("destroy database:redis/*", nil, { statement = name:upper() })
  elseif (name == "del" or name == "unlink") and (not key or key:find "%z") then
    -- The keys come from a search, as in `redis-cli keys '*' | xargs redis-cli del`.
    call:add("destroy database:redis/*", nil, { statement = name:upper() })
  elseif READS[name] then
    call:add "read database:redis"
  else
    call:add(name:find "^eval" and "run database:script" or "change database:redis")
  end
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  if call.arguments[1] then return report(call, call.arguments[1], call.arguments[2]) end
  for line in (database.input(command, call) or ""):gmatch "[^\r\n]+" do
    local name, key = line:match "^%s*(%S+)%s*(%S*)"
    if name then report(call, name, key) end
  end
end

return {
  names = "redis-cli valkey-cli keydb-cli",
  syntax = "options-first",
  options = [[-2 -3 -c -e -x -a= -d= -h= -i= -n= -p= -r= -s= -u= --count= --csv --insecure --json --no-auth-warning
    --no-raw --pass= --pattern= --pipe --raw --tls --user=]],
  variables = "REDISCLI_AUTH",
  when = {
    ["--scan --bigkeys --memkeys --stat --latency"] = "read database:redis",
    ["--rdb="] = "write:replace or-stdout",
    ["--eval="] = "read:use, run database:script",
    ["--cacert= --cert= --key="] = "read:use",
  },
  inspect = inspect,
}
