-- Says what SQL does. A statement only reads if it is a plain query that calls no function but the usual ones. It
-- destroys if it drops or truncates something, or deletes or updates every row.
local set_of = require("luahook.describe.words").set_of
local split = require "luahook.describe.sql_statements"

---@class luahook.describe.sql
local sql = {}

local DROPPED <const> = set_of [[table database schema column index view materialized sequence type function procedure
  trigger extension owned user role keyspace partition tablespace temporary foreign policy domain publication
  subscription measurement series]]

---What ALTER TABLE may drop without losing data.
local CONSTRAINTS <const> = set_of "not default constraint identity expression primary check key foreign index"

local QUERIES <const> = set_of "select with values table show describe desc explain"

---These only frame other statements.
local FRAMES <const> = set_of "begin start commit end rollback savepoint release use go quit exit"

local CHANGES <const> =
  set_of [[insert update delete merge replace upsert create alter drop truncate grant revoke comment
  analyze vacuum reindex refresh cluster lock set reset rename optimize flush pragma checkpoint notify]]

---These run the SQL in their strings.
local DYNAMIC <const> = set_of "do exec execute prepare begin declare for"

---Keywords and types that a parenthesis may follow, and functions that only compute.
local HARMLESS_CALLS <const> = set_of [[select from where and or not in exists any all some as on using join over filter
  by having when then else case between like is values union except intersect distinct limit offset with recursive
  materialized lateral group explain array row cast extract varchar char numeric decimal
  count sum total avg min max abs round floor ceil ceiling mod power sqrt truncate trunc random greatest least coalesce
  nullif ifnull isnull if iif typeof length char_length octet_length lower upper trim ltrim rtrim substr substring
  left right replace instr position concat concat_ws split_part format printf hex quote md5 group_concat string_agg
  array_agg array_length unnest generate_series row_number rank dense_rank lag lead now date time datetime julianday
  strftime unixepoch date_trunc date_part date_format to_char to_date to_timestamp age json json_extract json_each
  json_tree json_type json_valid json_object json_array json_array_length json_group_array json_group_object json_agg
  jsonb_agg jsonb_pretty json_build_object jsonb_build_object row_to_json version database current_database
  sqlite_version pg_size_pretty pg_database_size pg_relation_size pg_total_relation_size pragma_table_info
  pragma_index_list]]

---Pragmas that only report, with or without an argument in parentheses.
local REPORTS <const> = set_of [[table_info table_xinfo table_list index_list index_info index_xinfo foreign_key_list
  foreign_key_check integrity_check quick_check database_list compile_options page_count freelist_count]]

---Pragmas that report when they are given no value.
local SETTINGS <const> = set_of [[journal_mode user_version schema_version foreign_keys page_size cache_size synchronous
  encoding auto_vacuum busy_timeout mmap_size]]

local DEEPEST_STRING <const> = 3

---@param text string What follows DROP TABLE, for instance.
---@return string
local function name_at_start(text)
  local name = text:gsub("^ ?table ", ""):gsub("^ ?if exists ", ""):gsub("^ ?only ", ""):match "^ ?([%w_.`\0]+)"
  return name and name:gsub("`", "") or "*"
end

---The rest of a statement without its subqueries. It ends at the parenthesis that closes the statement itself.
---@param text string
---@return string
local function outside_parentheses(text)
  local kept, depth = {}, 0
  for piece, parenthesis in text:gmatch "([^()]*)([()]?)" do
    if depth == 0 then kept[#kept + 1] = piece end
    if parenthesis == "(" then depth = depth + 1 end
    if parenthesis == ")" then depth = depth - 1 end
    if depth < 0 then break end
  end
  return table.concat(kept, " ")
end

---@param text string
---@param from integer
---@return boolean
local function picks_rows(text, from)
  local clauses = outside_parentheses(text:sub(from))
  local condition = clauses:match "%f[%w_`]where%f[^%w_] ?(.*)"
  if not condition then return clauses:find " limit " ~= nil or clauses:find " join " ~= nil end
  return not (condition:find "^true ?$" or condition:find "^1 ?$" or condition:find "^1 ?= ?1 ?$")
end

---@class luahook.describe.Destruction
---@field statement string Such as "DROP TABLE".
---@field object string Such as "table/users".

---@param text string
---@param verb string
---@return luahook.describe.Destruction?
local function find_drop(text, verb)
  for object, after in text:gmatch "%f[%w_`]drop ([%w_`\0]+)()" do
    local is_column = verb == "alter" and not CONSTRAINTS[object]
    if verb == "drop" or is_column or verb ~= "alter" and DROPPED[object] then
      if not DROPPED[object] and is_column then
        object, after = "column", after - #object
      end
      return { statement = "DROP " .. object:upper(), object = object .. "/" .. name_at_start(text:sub(after)) }
    end
  end
end

---@param text string
---@param verb string
---@return luahook.describe.Destruction?
local function find_emptying(text, verb)
  local function found(statement, at)
    local table_name = name_at_start(text:sub(at))
    return { statement = statement, object = "table/" .. table_name }
  end
  if verb == "grant" or verb == "revoke" then return nil end
  if verb == "create" then
    local replaced = text:match "^ ?create or replace table ()"
    return replaced and found("CREATE OR REPLACE TABLE", replaced)
  end
  for at, name in text:gmatch "%f[%w_`]truncate ()([%w_`\0]+)" do
    if name ~= "from" and name ~= "as" then return found("TRUNCATE", at) end
  end
  local deleted = text:match "%f[%w_`]delete from ()" or text:match "^ ?delete ()"
  if deleted and not picks_rows(text, deleted) then return found("DELETE without WHERE", deleted) end
  local updated = text:match "^ ?update ()" or text:match "[()] ?update ()"
  if updated and text:find(" set ", updated, true) and not picks_rows(text, updated) then
    return found("UPDATE without WHERE", updated)
  end
end

---@param statement luahook.describe.Statement
---@return string
local function verb_of(statement) return statement.text:match "^[ (]*(%a*)" end

---@param statement luahook.describe.Statement
---@param depth integer
---@return luahook.describe.Destruction?
local function destruction_in(statement, depth)
  local text, verb = statement.text, verb_of(statement)
  if statement.for_client or verb == "explain" and not text:find "analy[sz]e" then return nil end
  local found = find_drop(text, verb) or find_emptying(text, verb)
  if found or not DYNAMIC[verb] and depth == 1 then return found end
  return sql.destruction_in_strings(statement, depth)
end

---For a statement whose strings are run as SQL.
---@param statement luahook.describe.Statement
---@param depth integer?
---@return luahook.describe.Destruction?
function sql.destruction_in_strings(statement, depth)
  depth = depth or 1
  if depth >= DEEPEST_STRING then return nil end
  for _, content in ipairs(statement.strings) do
    for _, inner in ipairs(split(content .. "\0", {})) do
      local found = destruction_in(inner, depth + 1)
      if found then return found end
    end
  end
end

---@param statement luahook.describe.Statement
---@return luahook.describe.Destruction?
function sql.destruction(statement) return destruction_in(statement, 1) end

---@param text string
---@return boolean
local function only_reads(text)
  local pragma, rest = text:match "^ ?pragma ([%w_]+) ?(.*)"
  if pragma then return REPORTS[pragma] or SETTINGS[pragma] and rest == "" or false end
  for word in text:gmatch "[%w_`]+" do
    if word == "into" or word == "insert" or word == "update" or word == "delete" or word == "merge" then
      return false
    end
  end
  return not (text:find "^ ?explain" and text:find "analy[sz]e" and text:find " create ")
end

---@param text string
---@return string? name Of a function that may do more than compute.
local function unusual_call(text)
  for name in text:gmatch "%f[%w_.`$\128-\255]([%w_.`$\128-\255]+) ?%(" do
    if not HARMLESS_CALLS[name] then return name end
  end
end

---@param statement luahook.describe.Statement
---@return "read"|"change"|nil kind Nothing for a statement that only frames others.
---@return string? doubt The word for which the statement may do more than that.
function sql.classify(statement)
  local text, verb = statement.text, verb_of(statement)
  if table.concat(statement.strings):find "%z" then return "change", "'\0'" end -- That part may end the string.
  if statement.unclear or text:find "%z" then return "change", text end
  if FRAMES[verb] and text:find "^ ?%a+ ?[%w_`]* ?$" then return nil end
  if verb == "pragma" then return only_reads(text) and "read" or "change" end
  if QUERIES[verb] then
    -- psql and sqlcmd put variables in place of :name and $(name).
    local doubt = unusual_call(text) or text:match "[^:](:[%a_'][%w_]*)" or text:match "into %a+file"
    return only_reads(text) and "read" or "change", doubt
  end
  if not CHANGES[verb] then return "change", verb ~= "" and verb or text end
  return "change", text:match "^ ?vacuum.* into" or text:match "%f[%w_](%a+file) ?%(" or text:match "load_extension"
end

---Reports the first thing that SQL in an unknown dialect destroys. It is for strings that may be no SQL at all.
---@param call luahook.Inspection
---@param text string
---@param guessed true?
function sql.report_destruction(call, text, guessed)
  for _, statement in ipairs(split(text, {})) do
    local found = CHANGES[verb_of(statement)] and sql.destruction(statement)
    if found then
      return call:add("destroy database:{}", found.object, { statement = found.statement, guessed = guessed })
    end
  end
end

return sql
