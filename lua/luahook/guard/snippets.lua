-- Judges code for an interpreter. What it runs, deletes, reads and writes comes under the same rules as a shell command
-- that does so.
local among = require "luahook.guard.among"
local hook = require "luahook"
local read_code = require "luahook.guard.code"

---@class luahook.guard.Snippet
---@field code luahook.guard.Code
---@field command luahook.Command
---@field call luahook.guard.Call
---@field removes_trees boolean Whether `remove` takes whole folders, as in fs-extra.

local COMMENTS = { node = "//", nodejs = "//", bun = "//", deno = "//", tsx = "//", lua = "--", luajit = "--" }

---@param snippet luahook.guard.Snippet
---@param text string
local function run_text(snippet, text)
  local unknown_parts = hook.shell.quote(text:gsub("\0", "\1")):gsub("\1", "'\"$unknown\"'")
  snippet.call:judge_script("sh -c " .. unknown_parts, snippet.command.folder or "")
end

---@param snippet luahook.guard.Snippet
---@param arguments string
local function run_shell(snippet, arguments)
  local values = snippet.code:values(arguments)
  if not values[1] or not arguments:find "%S" then return end
  if not values[2] or values[1]:find "%s" then return run_text(snippet, values[1]) end
  for index, value in ipairs(values) do
    values[index] = value:find("\0", 1, true) and '"$unknown"' or hook.shell.quote(value)
  end
  snippet.call:judge_script(table.concat(values, " "), snippet.command.folder or "")
end

---@param text string?
local function looks_like_command(text)
  if not text or not text:find "^[%w/]" then return false end
  return hook.shell.parse((text:gsub("\0", "x"))) ~= nil
end

---These names also belong to functions that run nothing, so only a command that is written out counts.
---@param snippet luahook.guard.Snippet
---@param arguments string
local function run_program(snippet, arguments)
  local first = snippet.code:values(arguments)[1]
  if first then snippet.call:check("databases", "statement", first) end
  if looks_like_command(first) then run_shell(snippet, arguments:match "^%s*%b[]" or arguments:match "^[^={]*") end
end

---@param snippet luahook.guard.Snippet
---@param arguments string
---@return string word
local function path_in(snippet, arguments)
  local path = snippet.code:values(arguments)[1] or "\0"
  return (path:gsub("^~%f[/\0]", (hook.home or "\0"):gsub("%%", "%%%%"), 1))
end

---@param snippet luahook.guard.Snippet
---@param arguments string
local function read(snippet, arguments)
  snippet.call:touch_path("read", snippet.command:path(path_in(snippet, arguments)))
end

---@param snippet luahook.guard.Snippet
---@param arguments string
local function write(snippet, arguments)
  snippet.call:touch_path("write", snippet.command:path(path_in(snippet, arguments)), true)
end

---@param snippet luahook.guard.Snippet
---@param arguments string
local function open(snippet, arguments)
  local values = snippet.code:values(arguments)
  for _, value in ipairs(values) do
    if value:find "^\0?[wa][bt+]?$" or value:find "^\0?r%+$" then return write(snippet, arguments) end
  end
  for _, value in ipairs(values) do -- Perl puts the path last, and its mode before it.
    local mode, path = value:match "^([<>]*)%s*(.*)"
    local writes = mode:find ">" or (values[2] or ""):find "^>"
    snippet.call:touch_path(writes and "write" or "read", snippet.command:path(path))
  end
end

---@param snippet luahook.guard.Snippet
---@param arguments string
local function copy(snippet, arguments)
  local target = arguments:match ",(.*)"
  if not target then return end
  read(snippet, arguments)
  write(snippet, target)
end

---@param snippet luahook.guard.Snippet
---@param arguments string
local function move(snippet, arguments)
  copy(snippet, arguments)
  write(snippet, arguments)
end

---@param snippet luahook.guard.Snippet
---@param arguments string
local function delete_tree(snippet, arguments)
  write(snippet, arguments)
  local list = snippet.code:filled(arguments):match "^%s*(%b[])"
  for item in list and list:gmatch "[^,]+" or arguments:gmatch ".+" do
    local place = require("luahook.guard.places").of(snippet.command, (path_in(snippet, item):gsub("/%*+$", "/")))
    snippet.call:check("deletion", "delete", place)
  end
end

---@param snippet luahook.guard.Snippet
---@param arguments string
local function delete(snippet, arguments)
  if arguments:find "recursive" or snippet.removes_trees then return delete_tree(snippet, arguments) end
  write(snippet, arguments)
end

---@type table<string, fun(snippet: luahook.guard.Snippet, arguments: string)>
local FUNCTIONS = {}
for action, names in pairs {
  [run_shell] = "system popen execSync shell_exec passthru getoutput",
  [run_program] = "run call execvp check_call check_output Popen exec execute executescript query"
    .. " spawn spawnSync execFile execFileSync",
  [delete_tree] = "rmtree remove_tree rm_rf rm_r remove_dir remove_entry removeSync rimraf rimrafSync emptyDirSync",
  [delete] = "rm rmSync rmdir rmdirSync remove removedirs unlink unlinkSync delete",
  [copy] = "copy copy2 copyfile copyFile copyFileSync cp cpSync",
  [move] = "move mv rename renameSync replace",
  [open] = "open fopen",
  [read] = "read readlines readFile readFileSync readTextFile readTextFileSync file_get_contents"
    .. " readfile dotenv_values createReadStream read_text read_bytes",
  [write] = "writeFile writeFileSync appendFile appendFileSync writeTextFile file_put_contents"
    .. " createWriteStream write write_text write_bytes",
} do
  for name in names:gmatch "%S+" do
    FUNCTIONS[name] = action
  end
end

---Methods of a path, as in Python's pathlib.
local PATH_METHODS = " read_text read_bytes write_text write_bytes "

---Lists, sets, streams and regexes have methods of these names too, so they count only on these modules.
local COMMON_METHODS = " remove delete write replace "
local FILE_MODULES = " os File IO Deno Bun fs fse module FileUtils "

---@param call luahook.guard.CodeCall
---@return string? arguments Those that say what it works on, or nil if it has nothing to do with files or programs.
local function arguments_of(call)
  local name, receiver = call.name, call.receiver
  if not receiver then return name ~= "write" and call.arguments or nil end
  if receiver:find "/%l?%l?$" then return nil end -- A regex.
  if
    among(name, PATH_METHODS)
    or name == "unlink" and not call.arguments:find "[\1$]" and not among(receiver, FILE_MODULES)
  then
    return receiver
  end
  if name == "open" and receiver == "webbrowser" then return nil end
  if name == "open" and receiver:find "Path%(" then return receiver .. "," .. call.arguments end
  return (not among(name, COMMON_METHODS) or among(receiver, FILE_MODULES)) and call.arguments or nil
end

---Backticks, qx{} and %x(). The same marks occur in regexes, so only what reads as a command counts.
---@param snippet luahook.guard.Snippet
---@param source string
local function run_quoted_commands(snippet, source)
  for _, index in ipairs(snippet.code.backticks) do
    local text = snippet.code.strings[index]
    if looks_like_command(text) then run_text(snippet, text) end
  end
  for _, quoted in ipairs { "[q%%]x%(([^()]*)%)", "[q%%]x{([^{}]*)}" } do
    for text in source:gmatch(quoted) do
      if looks_like_command(text) then run_text(snippet, text) end
    end
  end
end

---awk's `print | "command"`.
---@param snippet luahook.guard.Snippet
local function run_piped_commands(snippet)
  for index in snippet.code.text:gmatch "[^|]| *\1(%d+)\2" do
    local text = snippet.code.strings[tonumber(index)]
    if looks_like_command(text) then run_text(snippet, "awk | " .. text) end
  end
end

---@param command luahook.Command
---@param call luahook.guard.Call
---@param source string
return function(command, call, source)
  local program = command.program or ""
  local snippet = { code = read_code(source, COMMENTS[program] or "#"), command = command, call = call }
  snippet.removes_trees = source:find("fs-extra", 1, true) ~= nil
  local runs_programs = source:find("subprocess", 1, true) or not program:find "^py"
  for found in snippet.code:calls(FUNCTIONS) do
    local arguments = arguments_of(found)
    if not runs_programs and (found.name == "run" or found.name == "call") then arguments = nil end
    if arguments then FUNCTIONS[found.name](snippet, arguments) end
  end
  if program:find "^perl" or program:find "^ruby" or program:find "^php" then run_quoted_commands(snippet, source) end
  for index in snippet.code.text:gmatch "do shell script \1(%d+)" do
    run_text(snippet, snippet.code.strings[tonumber(index)])
  end
  if program:find "awk$" then run_piped_commands(snippet) end
  if source:find "^rm +%-" then run_text(snippet, source) end -- Given to the wrong program, it says what was meant.
end
