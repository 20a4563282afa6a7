-- The grant `run`. A granted name must start the program that the user means by it, with none of the user's secrets.

local hook = require "luahook"
local programs = require "luahook.native.programs"

local path = hook.path

local ALWAYS_PASSED = { "PATH", "HOME", "USER", "LANG", "LC_ALL", "TERM", "TMPDIR", "TZ", "LUAHOOK_RUNNING" }

---@alias luahook.pack.Refuse fun(verdict: string, subject: string): nil, string

---@param list string[]?
---@param wanted any
---@return boolean
local function has(list, wanted)
  for _, item in ipairs(list or {}) do
    if item == wanted then return true end
  end
  return false
end

---@param start function
---@return fun(grants: table, refuse: luahook.pack.Refuse, argv: any, options: any): any, string?
local function checked(start)
  return function(grants, refuse, argv, options)
    options = options or {}
    if type(argv) ~= "table" or argv[1] == nil or type(options) ~= "table" then return start(false) end
    if not has(grants.run, argv[1]) then return refuse("lacks the grant `run` for", tostring(argv[1])) end

    local env = {}
    for name in pairs(programs.environment()) do
      if not (has(ALWAYS_PASSED, name) or has(grants.env, name)) then env[name] = false end
    end
    for name, value in pairs(options.env or {}) do
      if not has(grants.env, name) then return refuse("lacks the grant `env` for", tostring(name)) end
      if has(ALWAYS_PASSED, name) or name:find "^LD_" or name:find "^DYLD_" then
        return refuse("can have no grant `env` to change", name)
      end
      env[name] = value
    end

    local folder = path.real(options.cwd or hook.project)
    local scripts = path.real(require("luahook.native.bridge").places().owner)
    if options.cwd and (not path.inside(path.real(hook.project), folder) or path.inside(scripts, folder)) then
      return refuse("has the grant `run` only in the project, not in", options.cwd)
    end

    -- Found from the project, so that `cwd` cannot choose which program a relative name is.
    local program, problem = programs.which(argv[1])
    if not program then return nil, problem end
    argv[1], options.env, options.cwd = program, env, folder
    return start(argv, options)
  end
end

return {
  run = checked(programs.run),
  spawn = checked(programs.spawn),
  ---@param grants table
  ---@param refuse luahook.pack.Refuse
  ---@param name any
  which = function(grants, refuse, name)
    if not has(grants.run, name) then return refuse("lacks the grant `run` for", tostring(name)) end
    return programs.which(name)
  end,
}
