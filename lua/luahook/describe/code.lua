-- Reports what code for an interpreter plainly runs, deletes, reads and writes. It finds only calls of well-known
-- functions, so whoever uses it also reports a `run` effect for the code as a whole.
local hook = require "luahook"
local read_source = require "luahook.describe.code.source"
local words = require "luahook.describe.words"

local COMMENTS <const> = { javascript = "//", lua = "--", applescript = "--" }

---Lists, sets, streams and regexes have methods of these names too, so they count only on the modules for files.
local COMMON_METHODS <const> = "remove delete write replace"
local FILE_MODULES <const> = "os File IO Deno Bun fs fse module FileUtils"

---Methods whose receiver is the path, as in Python's pathlib.
local PATH_METHODS <const> = "read_text read_bytes write_text write_bytes"

local PERL_MODES <const> = { [">"] = "write:replace", [">>"] = "write:append" }

---@class luahook.describe.Code
---@field call luahook.Inspection
---@field source luahook.describe.Source
---@field script string? The file that holds the code.
---@field removes_trees boolean Whether `remove` takes whole folders, as in fs-extra.
local Code = {}
Code.__index = Code

---@param text string?
---@return boolean
local function looks_like_command(text)
  if not text or not text:find "^[%w/]" then return false end
  return hook.shell.parse((text:gsub("\0", "x"))) ~= nil
end

---A path of which nothing is known adds nothing to the `run` effect, except that a whole folder may go.
---@param phrase string
---@param path string?
function Code:add(phrase, path)
  if not path or not path:find "[^\0]" and phrase ~= "delete recursive" then return end
  if path:find "^~%f[/\0]" then path = (hook.home or "\0") .. path:sub(2) end
  self.call:add(phrase, path, { script = self.script })
end

---@param arguments string
---@return string?
function Code:first(arguments) return self.source:values(arguments)[1] end

---Wholly unknown text is left out for a file, where it is usual and adds nothing to the `run` effect.
---@param text string
function Code:run_text(text)
  if text:find "[^\0]" or not self.script then self.call:run_shell(text, { script = self.script }) end
end

---@param arguments string Text for a shell, or a program and its words.
function Code:run(arguments)
  local values = self.source:values(arguments)
  if not values[1] or values[1] == "\0" then return end
  if not values[2] or values[1]:find "%s" then return self:run_text(values[1]) end
  self.call:run_words(values, { script = self.script })
end

---For functions that always give their text to a shell.
---@param arguments string
function Code:run_in_shell(arguments)
  local is_list = arguments:find "^%s*%["
  if self:first(arguments) == "\0" and not is_list then return self:run_text "\0" end
  self:run(arguments)
end

---For names that also belong to functions which run nothing. Only a command that is written out counts.
---@param arguments string
function Code:run_if_command(arguments)
  if not looks_like_command(self:first(arguments)) then return end
  self:run(arguments:match "^%s*%b[]" or arguments:match "^[^={]*")
end

---@param arguments string The program, and then a list that starts with its name again.
function Code:replace_process(arguments) self:run(arguments:match "%b[]" or arguments) end

---@param arguments string
function Code:read(arguments) self:add("read", self:first(arguments)) end

---@param arguments string
function Code:write(arguments) self:add("write:replace", self:first(arguments)) end

---@param arguments string
function Code:append(arguments) self:add("write:append", self:first(arguments)) end

---@param arguments string
function Code:open(arguments)
  local values = self.source:values(arguments)
  -- Perl has a handle first, and the mode before the path, in the same string or in one of its own.
  local mode, path = table.concat(values, "", math.min(2, #values + 1)):match "^([<>]+)%s*(.*)"
  if mode then return self:add(PERL_MODES[mode] or "read", path) end
  for index = 2, #values do
    if values[index]:find "^\0?w[bt+]*$" then return self:write(arguments) end
    if values[index]:find "^\0?a[bt+]*$" then return self:append(arguments) end
    if values[index]:find "^\0?rb?%+b?$" then return self:add("write", values[1]) end
  end
  local follows_handle = values[1] == "\0" and #values == 2 and values[2]:find "[./]"
  self:add("read", values[follows_handle and 2 or 1])
end

---@param phrase string The effect on the source.
---@param arguments string
function Code:transfer(phrase, arguments)
  local values = self.source:values(arguments)
  if not values[2] then return end
  self:add(phrase, values[1])
  self:add("write:replace", values[2])
end

---@param arguments string
function Code:copy(arguments) self:transfer("read:copy", arguments) end

---@param arguments string
function Code:move(arguments) self:transfer("delete:move recursive", arguments) end

---@param arguments string
---@return string[] paths The first argument, or its items where it is a list or the variable of a loop over one.
function Code:paths(arguments)
  local list = self.source:fill(arguments):match "^%s*(%b[])"
  return list and self.source:values(list) or { self:first(arguments) }
end

---@param arguments string
function Code:delete_tree(arguments)
  for _, path in ipairs(self:paths(arguments)) do
    self:add("delete recursive", (path:gsub("/%*$", "/")))
  end
end

---@param arguments string
function Code:delete(arguments)
  if arguments:find "recursive" or self.removes_trees then return self:delete_tree(arguments) end
  for _, path in ipairs(self:paths(arguments)) do
    self:add("delete", path)
  end
end

---@type table<string, fun(code: luahook.describe.Code, arguments: string)>
local ACTIONS <const> = {}
for action, names in pairs {
  [Code.run_in_shell] = "system popen execSync shell_exec passthru getoutput",
  [Code.run_if_command] = "run call check_call check_output Popen exec execute spawn spawnSync execFile execFileSync",
  [Code.replace_process] = "execv execvp",
  [Code.delete_tree] = [[rmtree remove_tree rm_rf rm_r remove_dir remove_entry removeSync rimraf rimrafSync
    emptyDirSync]],
  [Code.delete] = "rm rmSync rmdir rmdirSync remove removedirs unlink unlinkSync delete",
  [Code.copy] = "copy copy2 copyfile copyFile copyFileSync cp cpSync",
  [Code.move] = "move mv rename renameSync replace",
  [Code.open] = "open fopen",
  [Code.read] = [[read readlines readFile readFileSync readTextFile readTextFileSync file_get_contents readfile
    dotenv_values createReadStream read_text read_bytes]],
  [Code.write] = [[writeFile writeFileSync writeTextFile file_put_contents createWriteStream write write_text
    write_bytes]],
  [Code.append] = "appendFile appendFileSync",
} do
  for name in names:gmatch "%S+" do
    ACTIONS[name] = action
  end
end

---@param found luahook.describe.FunctionCall
---@return string? arguments Those that say what it works on, or nil if it has nothing to do with files or programs.
local function arguments_of(found)
  local name, receiver = found.name, found.receiver
  if not receiver then return name ~= "write" and found.arguments or nil end
  local is_regex = receiver:find "/%l?%l?$"
  if is_regex or receiver == "webbrowser" then return nil end
  if name == "execute" and receiver ~= "os" then return nil end
  local is_file_module = words.among(receiver, FILE_MODULES)
  if words.among(name, PATH_METHODS) then return receiver end
  if name == "unlink" and not is_file_module and not found.arguments:find "[\1$]" then return receiver end
  if name == "open" and receiver:find "Path%(" then return receiver .. "," .. found.arguments end
  if words.among(name, COMMON_METHODS) and not is_file_module then return nil end
  return found.arguments
end

---Backticks, qx{} and %x(). The same marks occur in regexes, so only what reads as a command counts.
---@param text string
function Code:run_quoted_commands(text)
  local quoted = words.from(self.source.backticks, 1)
  for _, pattern in ipairs { "[q%%]x%(([^()]*)%)", "[q%%]x{([^{}]*)}" } do
    for inside in text:gmatch(pattern) do
      quoted[#quoted + 1] = inside
    end
  end
  for _, inside in ipairs(quoted) do
    if looks_like_command(inside) then self:run_text(inside) end
  end
end

local SQL_METHODS <const> = "execute executescript executeRawUnsafe exec query unsafe run prepare"

---Strings that are given to a database's driver.
function Code:run_sql()
  for method, index in self.source.text:gmatch "[.>]%$?(%a+) ?%( ?\1(%d+)" do
    if words.among(method, SQL_METHODS) then
      require("luahook.describe.sql").report_destruction(self.call, self.source.strings[tonumber(index)])
    end
  end
end

---Calls with which ORMs and drivers drop or empty whole tables. Each pattern is for code without spaces around its punctuation.
local EMPTYING_CALLS <const> = {
  "%.drop_all%(",
  "%.drop_?[Dd]atabase%(",
  "%.flush[Aa]ll%(",
  "%.flush[Dd]b%(",
  "%.deleteMany%({?}?%)",
  "%.objects%.all%(%)%.delete%(",
  "%.sync%({force:true",
  "%f[%w]%u%w*%.delete_all",
  "%f[%w]%u%w*%.destroy_all",
  "[:>]truncate%(%)",
}

function Code:empty_tables()
  local code = self.source.text:gsub("(%p) +", "%1"):gsub(" +(%p)", "%1")
  for _, pattern in ipairs(EMPTYING_CALLS) do
    if code:find(pattern) then return self.call:add "destroy database:table/*" end
  end
end

---Code that both fetches something and evaluates text that is not written out is taken to run what it fetches.
---@param language string
function Code:run_download(language)
  local code = self.source.text
  local evaluates = code:find "%f[%w_.]eval%f[^%w_] ?%(?[%a_$)]"
    or language == "python" and code:find "%f[%w_.]exec%([%a_]"
  if not evaluates then return end
  local address = (code:find "urlopen%(" or code:find "requests%.get%(" or code:find "%f[%w_.]fetch%(") and "*"
  for _, text in ipairs(self.source.strings) do
    if text:find "^https?://" then address = text end
  end
  if not address then return end
  require("luahook.describe.web").request(self.call, address, "GET")
  self.call:add("run:text", nil, { unseen = true })
end

---@param call luahook.Inspection
---@param text string
---@param language string
---@param script string? The absolute path of the file that holds the text.
return function(call, text, language, script)
  local source = read_source(text, COMMENTS[language] or "#", script and script:match "^(.*)/" or ".")
  local removes_trees = text:find("fs-extra", 1, true) ~= nil
  local code = setmetatable({ call = call, source = source, script = script, removes_trees = removes_trees }, Code)
  local has_own_run = language == "python" and not text:find("subprocess", 1, true)
  for found in source:calls(ACTIONS) do
    local arguments = arguments_of(found)
    local is_own_function = has_own_run and ACTIONS[found.name] == Code.run_if_command
    if arguments and not is_own_function then ACTIONS[found.name](code, arguments) end
  end
  if words.among(language, "perl ruby php") then code:run_quoted_commands(text) end
  if not script then code:run_download(language) end
  if not script and not text:find(":memory:", 1, true) then
    code:run_sql()
    code:empty_tables()
  end
  for index in source.text:gmatch "do shell script \1(%d+)" do
    code:run_text(source.strings[tonumber(index)])
  end
end
