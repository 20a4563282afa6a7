-- Its scripts are JavaScript, so they always count as code that runs.
local database = require "luahook.describe.database"

---Calls that destroy, once strings, comments and spaces are gone.
local DESTRUCTIVE <const> = {
  { "%.dropDatabase%(", "database/*" },
  { "%.drop%(", "collection/*" },
  { "%.dropAllUsers%(", "user/*" },
  { "%.dropUser%(", "user/*" },
  { "%.deleteMany%({?}?[,)]", "collection/*" },
  { "%.remove%({}[,)]", "collection/*" },
  { "%.updateMany%({},", "collection/*" },
  { "Command%({drop", "collection/*" },
}

---@param script string
---@return string
local function without_strings(script)
  local kept, from = {}, 1
  script = script:gsub("\\.", "")
  while from <= #script do
    local at = script:find("['\"/]", from) or #script + 1
    kept[#kept + 1] = script:sub(from, at - 1)
    local closer = script:find("^//", at) and "\n" or script:match("^['\"]", at)
    from = (closer and (script:find(closer, at + 1, true) or #script) or at) + 1
  end
  return (table.concat(kept):gsub("%s+", ""))
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local scripts, files = command:values "--eval", command:values("-f", "--file")
  for _, argument in ipairs(call.arguments) do
    if argument:find "%.js$" then files[#files + 1] = argument end
  end
  for _, file in ipairs(files) do
    call:add("read:use", file)
    scripts[#scripts + 1] = database.file(command, call, file)
  end
  scripts[#scripts + 1] = database.input(command, call)
  local code = without_strings(table.concat(scripts, "\n"))
  for _, destructive in ipairs(DESTRUCTIVE) do
    local found = code:match(destructive[1])
    if found then return call:add("destroy database:{}", destructive[2], { statement = found:match "%a+" }) end
  end
end

return {
  names = "mongosh mongo",
  options = [[-f= -p= -u= --apiVersion= --authentication*= --eval= --file= --host= --json? --nodb --norc --password=
    --port= --quiet --shell --tls --username=]],
  effects = "run database:mongo",
  inspect = inspect,
}
