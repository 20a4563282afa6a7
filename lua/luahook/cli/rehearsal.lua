-- Sends events through the real dispatcher, with a throw-away state folder in place of the user's.

local hook = require "luahook"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local scratch = require "luahook.cli.scratch"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"

local NO_HURRY <const> = 3600 -- handlers have their own limits, which a registration's timeout covers

---A line of `run --explain`, or of the log.
---@class luahook.cli.Line
---@field event string
---@field handler string? Nil where the event or the directory is at fault.
---@field verdict string
---@field microseconds integer?
---@field instructions integer?
---@field failure string?
---@field warning string?
---@field printed string?
---@field skipped string? Why.
---@field unapproved string? What kept it from approving the call.
---@field keys table?

---@class luahook.cli.Outcome
---@field lines luahook.cli.Line[]
---@field stdout string
---@field stderr string What the client would have read there.
---@field status integer

---@class luahook.cli.Rehearsal
---@field place luahook.cli.Place
---@field project string
---@field folder { path: string }
---@field env table<string, string|false>
local Rehearsal = {}
Rehearsal.__index = Rehearsal
Rehearsal.__close = function(self) scratch.remove(self.folder.path) end

---@param stderr string
---@return luahook.cli.Line[] lines
---@return string rest
local function split_explanation(stderr)
  local lines = hook.json.array {}
  local rest = stderr:gsub("[^\n]*\n", function(text)
    local line = text:find '^{"version":' and hook.json.decode(text)
    lines[#lines + 1] = line or nil
    return line and ""
  end)
  return lines, rest
end

---Makes this the project of the runs to come.
---@param project string
function Rehearsal:enter(project)
  self.project, self.env.CLAUDE_PROJECT_DIR = project, project
  self.env[self.place.client.project_variable or "CLAUDE_PROJECT_DIR"] = project
end

---Runs any program as the client would run a hook.
---@param argv string[]
---@param event string
---@param timeout number?
---@return luahook.RunResult? result
---@return string? problem
function Rehearsal:launch(argv, event, timeout)
  local cwd = places.is_folder(self.project) and self.project or nil
  return hook.run(argv, { stdin = event, env = self.env, cwd = cwd, timeout = timeout, max_output = 64 << 20 })
end

---@param event string JSON.
---@param options { async: boolean?, load_only: boolean?, no_packs: boolean?, client: string?, timeout: number? }
---@return luahook.cli.Outcome
function Rehearsal:run(event, options)
  local directory = self.place.directory
  local argv = { system.executable(), "run", directory .. (options.async and "/async" or ""), "--explain" }
  lists.extend(argv, { "--timeout", tostring(options.timeout or NO_HURRY), "--client", options.client or "claude" })
  argv[#argv + 1] = options.load_only and "--load-only" or nil
  argv[#argv + 1] = options.no_packs and "--no-packs" or nil
  argv[#argv + 1] = places.is_pack(directory) and "--as-pack" or nil
  self.env.LUAHOOK_CHECKING = options.load_only and "1" or false
  local result = terminal.must(self:launch(argv, event))
  local lines, stderr = split_explanation(result.stderr)
  return { lines = lines, stdout = result.stdout, stderr = stderr, status = result.code }
end

---Adds what every event has, where it is missing.
---@param event table
---@return table event
function Rehearsal:complete(event)
  local project = self.place.worktree or self.place.project
  local inside = hook.path.inside(project, hook.cwd)
  event.cwd = event.cwd or inside and hook.cwd or project
  event.session_id = event.session_id or "rehearsal"
  event.transcript_path = event.transcript_path or self.folder.path .. "/transcript.jsonl"
  return event
end

---For a `<close>` variable. Runs within one rehearsal share their state.
---@param place luahook.cli.Place
---@return luahook.cli.Rehearsal
return function(place)
  local folder = scratch.folder()
  local env = {
    XDG_STATE_HOME = folder.path,
    LUAHOOK_THROWAWAY_STATE = folder.path,
    CLAUDE_ENV_FILE = folder.path .. "/environment",
    CLAUDE_PLUGIN_DATA = false,
  }
  local self = setmetatable({ place = place, folder = folder, env = env }, Rehearsal)
  self:enter(place.worktree or place.project)
  return self
end
