-- A scratch project in which specs run the luahook binary.

local json = require "dkjson"

---@class luahook.testing.project
local M = {}

---@param word string
---@return string
function M.quote(word) return "'" .. word:gsub("'", [['\'']]) .. "'" end

local quote = M.quote

---@param command string
---@return string
local function first_line_of(command)
  local pipe <close> = assert(io.popen(command))
  return assert(pipe:read "l", "no output from " .. command)
end

local start_folder = first_line_of "pwd"
local scratch = setmetatable({ path = first_line_of 'cd "$(mktemp -d)" && pwd -P', count = 0 }, {
  __gc = function(self) os.execute(("chmod -R u+rwx %s; rm -rf %s"):format(quote(self.path), quote(self.path))) end,
})

---@param path string
---@return string
local function absolute(path) return path:sub(1, 1) == "/" and path or start_folder .. "/" .. path end

local flags = os.getenv "LUAHOOK_FLAGS" or ""
local named_binary = os.getenv "LUAHOOK" or "luahook"
local binary = named_binary:find "/" and absolute(named_binary) or named_binary

---@class luahook.testing.Project
---@field root string The project's folder.
---@field home string
---@field scripts string The scripts directory under test.
---@field binary string
---@field env table<string, string|false> For every command; false removes a variable.
---@field private outside string Holds all the rest.
local Project = {}
Project.__index = Project

---@param scripts string
---@param files? table<string, string>
---@return luahook.testing.Project
function M.new(scripts, files)
  scratch.count = scratch.count + 1
  local outside = ("%s/%d"):format(scratch.path, scratch.count)
  assert(os.execute(("mkdir -p %s/project %s/home %s/bin"):format(quote(outside), quote(outside), quote(outside))))
  local self = { outside = outside, root = outside .. "/project", home = outside .. "/home", binary = binary }
  self.scripts, self.scratch = absolute(scripts), scratch
  self.env = {
    HOME = self.home,
    PATH = outside .. "/bin:" .. os.getenv "PATH",
    CLAUDE_PROJECT_DIR = self.root,
    ASAN_OPTIONS = os.getenv "ASAN_OPTIONS",
    UBSAN_OPTIONS = os.getenv "UBSAN_OPTIONS",
  }
  setmetatable(self, Project)
  for path, content in pairs(files or {}) do
    self:write(path, content)
  end
  return self
end

---@param path string Relative to the project, or starting with `~/` or `/`.
---@return string
function Project:path(path)
  if path:sub(1, 2) == "~/" then return self.home .. path:sub(2) end
  return path:sub(1, 1) == "/" and path or self.root .. "/" .. path
end

---@param path string
---@param content string
---@return string full_path
function Project:write(path, content)
  path = self:path(path)
  local file <close> = io.open(path, "wb")
    or assert(os.execute("mkdir -p " .. quote(path:match "(.*)/")) and io.open(path, "wb"))
  assert(assert(file):write(content))
  return path
end

---@param path string
---@return string? content
function Project:read(path)
  local file <close> = io.open(self:path(path), "rb")
  return file and file:read "a"
end

---Puts a stand-in program first on PATH.
---@param name string
---@param script string Its body, for `sh`.
function Project:program(name, script)
  assert(os.execute("chmod +x " .. quote(self:write(self.outside .. "/bin/" .. name, "#!/bin/sh\n" .. script .. "\n"))))
end

---@class luahook.testing.Output
---@field status integer
---@field stdout string
---@field stderr string

---Runs a shell command in the project, with only the project's environment. `$LUAHOOK` is the binary.
---@param command string
---@param stdin? string
---@return luahook.testing.Output
function Project:shell(command, stdin)
  local variables = { quote("LUAHOOK=" .. self.binary) }
  for name, value in pairs(self.env) do
    variables[#variables + 1] = value and quote(name .. "=" .. value) or nil
  end
  local input, errors = self:write(self.outside .. "/stdin", stdin or ""), self.outside .. "/stderr"
  local line = ("cd %s && exec env -i %s sh -c %s"):format(
    quote(self.root),
    table.concat(variables, " "),
    quote(command)
  )
  local pipe = assert(io.popen(("%s <%s 2>%s"):format(line, quote(input), quote(errors))))
  local stdout = pipe:read "a"
  local _, how, status = pipe:close()
  return { status = how == "signal" and 128 + status or status, stdout = stdout, stderr = self:read(errors) or "" }
end

---Runs git in the project, and raises if it fails.
---@param arguments string As for a shell.
---@return string stdout
function Project:git(arguments)
  local output = self:shell("git " .. arguments)
  assert(output.status == 0, output.stderr)
  return output.stdout
end

---Makes the project a repository on the branch `main`, with its files in one commit.
---@return luahook.testing.Project self
function Project:repository()
  self:write("~/.gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n")
  self:git "init -q && git add -A && git commit -q --allow-empty -m 'First commit'"
  return self
end

---An event as the client would send it from this project.
---@param event table
---@return string json
function Project:encode(event)
  local whole = { session_id = "session-1", prompt_id = "prompt-1", cwd = self.root }
  whole.transcript_path = self.outside .. "/transcript.jsonl"
  for key, value in pairs(event) do
    whole[key] = value
  end
  local input = type(event.tool_input) == "table" and event.tool_input
  if input then
    whole.tool_input = setmetatable({}, { __jsontype = "object" })
    for key, value in pairs(input) do
      whole.tool_input[key] = key == "file_path" and type(value) == "string" and self:path(value) or value
    end
  end
  return json.encode(whole) --[[@as string]]
end

---@class luahook.testing.Result: luahook.testing.Output
---@field answer table The JSON on stdout; empty where there was none.
---@field specific table Its `hookSpecificOutput`, likewise.
---@field decision "allow"|"ask"|"defer"|"deny"|nil A block is "deny".
---@field reason string?
---@field context string?
---@field message string? For the user; this is where failures show.
---@field input table? The tool's input, if it was rewritten.
---@field output any The tool's output, if it was rewritten.

---@param output luahook.testing.Output
---@return luahook.testing.Result
function M.result(output)
  local result = output --[[@as luahook.testing.Result]]
  local answer = output.stdout:sub(1, 1) == "{" and assert(json.decode(output.stdout, 1, json.null)) or {}
  local specific = answer.hookSpecificOutput or {}
  local permission = specific.decision or {}
  result.answer, result.specific = answer, specific
  result.decision = specific.permissionDecision or permission.behavior or answer.decision == "block" and "deny" or nil
  result.reason = specific.permissionDecisionReason or permission.message or answer.reason
  result.context, result.message = specific.additionalContext, answer.systemMessage
  result.input, result.output = specific.updatedInput or permission.updatedInput, specific.updatedToolOutput
  return result
end

---Sends an event through the scripts directory.
---@param event table|string A string is sent as it is.
---@param options? { flags: string?, async: boolean? } `flags` are added to the command line as they are.
---@return luahook.testing.Result
function Project:run(event, options)
  options = options or {}
  local directory = quote(self.scripts .. (options.async and "/async" or ""))
  local command = ('exec "$LUAHOOK" run %s %s %s'):format(directory, flags, options.flags or "")
  local result = M.result(self:shell(command, type(event) == "table" and self:encode(event) or event --[[@as string]]))
  local is_plain_context = type(event) == "table"
    and event.hook_event_name == "PreCompact"
    and result.stdout:find "^[^{]"
  if is_plain_context then result.context = result.stdout:gsub("\n$", "") end
  return result
end

---The log's lines so far.
---@return table[]
function Project:log()
  local entries = {}
  for line in (self:read "~/.local/state/luahook/log.jsonl" or ""):gmatch "[^\n]+" do
    entries[#entries + 1] = assert(json.decode(line))
  end
  return entries
end

return M
