-- Statements that destroy data, given to a database client.
local among = require "luahook.guard.among"

local DROPPED = " table database schema column index view materialized sequence type function procedure trigger"
  .. " extension owned user role keyspace partition tablespace temporary foreign"
  .. " policy domain publication subscription "

---What ALTER TABLE may drop without losing data.
local CONSTRAINTS = " not default constraint identity expression primary check key "

local CLOSERS = { ["'"] = "'", ['"'] = '"', ["--"] = "\n", ["/*"] = "*/" }

---In lower case, without comments, and with x for whatever is quoted.
---@param sql string
---@return string
local function bare(sql)
  local kept, from, after = {}, 1, 1
  while true do
    local at = sql:find("['\"/-]", after)
    if not at then break end
    local opener = sql:sub(at, CLOSERS[sql:sub(at, at)] and at or at + 1)
    after = at + 1
    if CLOSERS[opener] then
      kept[#kept + 1] = sql:sub(from, at - 1) .. (#opener == 1 and " x" or "")
      after = (select(2, sql:find(CLOSERS[opener], at + #opener, true)) or #sql) + 1
      from = after
    end
  end
  kept[#kept + 1] = sql:sub(from)
  return table.concat(kept, " "):lower()
end

---@param sql string
---@return string? statement
local function destructive_sql(sql)
  for statement in bare(sql):gmatch "[^;]+" do
    local verb = statement:match "^%s*(%a*)"
    for object in statement:gmatch "%f[%w_]drop%s+([%w_`]+)" do
      local is_column = verb == "alter" and not among(object, CONSTRAINTS)
      if verb == "drop" or is_column or among(object, DROPPED) then return "DROP " .. object:upper() end
    end
    for name in statement:gmatch "%f[%w_]truncate[%s`]+([^%s(=,]+)" do
      if verb ~= "grant" and verb ~= "revoke" and not among(name, " from on as ") then return "TRUNCATE" end
    end
    if statement:find "^%s*delete%s+from%s" and not statement:find "%f[%w_]where%f[^%w_]" then
      return "DELETE without WHERE"
    end
  end
end

---@param text string
local function destructive_mongo(text)
  local code = require "luahook.guard.code"(text, "//").text
  return code:match "%.(dropDatabase)%s*%(" or code:match "%.(drop)%s*%(" or code:match "%.(deleteMany)%( *{ *} *%)"
end

---@param text string
local function destructive_redis(text)
  local lines = "\n" .. text:upper()
  return lines:match "\n(FLUSHALL)%f[%W]" or lines:match "\n(FLUSHDB)%f[%W]"
end

---MySQL has escapes in strings and comments after `#`, and runs what stands in `/*! */`.
---@param sql string
local function destructive_mysql(sql)
  return destructive_sql((("\n" .. sql):gsub("\\['\"\\]", ""):gsub("/%*!%d*", " "):gsub("\n#", "\n--")))
end

local DIALECTS = {
  mysql = destructive_mysql,
  mariadb = destructive_mysql,
  mongo = destructive_mongo,
  mongosh = destructive_mongo,
  ["redis-cli"] = destructive_redis,
  ["valkey-cli"] = destructive_redis,
  mysqladmin = function(word) return word == "drop" and "DROP DATABASE" end,
}

---These are database clients only in one of their subcommands.
local PLATFORM_TOOLS = " heroku turso wrangler prisma supabase "

---@param command luahook.Command
local function runs_statements(command)
  local subcommands = " pg:psql psql shell execute query "
  return among(command.operands[1], subcommands) or among(command.operands[2], subcommands)
end

---Many commands may share one long input.
---@type table<string, function>
local harmless = {}

---All the text that reaches a client: its words, its input, and the words of what is piped into it.
---@param command luahook.Command
---@return string[]
local function texts_of(command)
  local texts =
    command:values("-c", "-e", "-q", "-Q", "-cmd", "--command", "--execute", "--query", "--eval", "--init-command")
  local operands = DIALECTS[command.program] == destructive_redis and 1 or #command.operands -- The rest are keys.
  table.move(command.operands, 1, operands, #texts + 1, texts)
  texts[#texts + 1] = command.input
  local feeder = not command.input and command.feeder
  for index, source in pairs(command.sources or {}) do
    if command.words[index]:find "^/dev/fd/" then feeder = source end
  end
  while feeder and feeder.program ~= command.program do
    if feeder.program == "echo" or feeder.program == "printf" then
      texts[#texts + 1] = table.concat(feeder.operands, " ")
    end
    texts[#texts + 1] = feeder.input
    feeder = feeder.feeder
  end
  return texts
end

---@type luahook.guard.Topic
return {
  {
    id = "database-drop",
    verdict = "ask",
    reason = "this destroys data for good. Write a migration for the user to review, or let the user decide.",
    statement = destructive_sql,
    command = function(command)
      if command.program == "dropdb" then return command.operands[1] and "dropdb" end
      if among(command.program, PLATFORM_TOOLS) and not runs_statements(command) then return nil end
      for _, text in ipairs(texts_of(command)) do
        local dialect = DIALECTS[command.program] or destructive_sql
        local found = harmless[text] ~= dialect and dialect(text)
        if found then return found end
        harmless[text] = dialect
      end
    end,
  },
}
