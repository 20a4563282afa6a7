-- Serves a pack's helper calls, outside its sandbox. Only what `requests` lists can be asked for.

local bridge = require "luahook.native.bridge"
local files = require "luahook.native.files"
local hook = require "luahook"
local wire = require "luahook.pack.wire"

local path = hook.path

---@type { name: string, grants: table? }
local pack
---@type table
local grants
---@type luahook.pack.Paths
local paths

---@type table<string, function>
local requests = {}

---@param verdict string
---@param subject string
---@return string
local function refusal(verdict, subject)
  return ("the pack %s %s %s"):format(hook.clip(pack.name, 64), verdict, hook.clip(subject, 200))
end

---Refuses, and tells the user, since the pack may go on as if there were nothing to find.
---@param verdict string
---@param subject string
---@return nil
---@return string
local function refuse(verdict, subject)
  local reason = refusal(verdict, subject)
  bridge.warn(reason)
  return nil, reason
end

---Refuses what `find_up` and `glob` try as a matter of course. Only the log gets it.
---@param name string
---@return nil
---@return string
local function refuse_quietly(name)
  local reason = refusal("lacks the grant `read` for", name)
  print(reason)
  return nil, reason
end

---@param ... any
---@return any ...
local function allow_links(...)
  bridge.forbid_links(false)
  return ...
end

---The path was judged with its links resolved, so any link in it now was swapped in since.
---@param operation function
---@param real string
---@param ... any
---@return any ...
local function exactly_at(operation, real, ...)
  bridge.forbid_links(true)
  return allow_links(operation(real, ...))
end

for _, operation in ipairs { "read", "read_part" } do
  requests["luahook.native.files." .. operation] = function(name, ...)
    local real = path.real(name)
    if not paths.readable(real) then return refuse("lacks the grant `read` for", name) end
    return exactly_at(files[operation], real, ...)
  end
end

for _, operation in ipairs { "write", "append" } do
  requests["luahook.native.files." .. operation] = function(name, ...)
    local real = path.real(name)
    local verdict = paths.unwritable(real, path.resolve(name))
    if verdict then return refuse(verdict, name) end
    -- A write replaces the file, but an append would show under its other names too.
    local kind, links = files.entry(real)
    if operation == "append" and kind == "file" and links > 1 then
      return refuse("can have no grant to `write` through the hard link", name)
    end
    return exactly_at(files[operation], real, ...)
  end
end

requests["luahook.native.files.copy"] = function(from, to)
  local source, target = path.real(from), path.real(to)
  if not paths.readable(source) then return refuse("lacks the grant `read` for", from) end
  local verdict = paths.unwritable(target, path.resolve(to))
  if verdict then return refuse(verdict, to) end
  return exactly_at(files.copy, source, target)
end

requests["luahook.native.files.stat"] = function(name)
  local real = path.real(name)
  if paths.readable(real) then return exactly_at(files.stat, real) end
  local status = paths.on_the_way(real) and exactly_at(files.stat, real)
  if status and status.type == "directory" then return status end
  return refuse_quietly(name)
end

requests["luahook.native.files.list"] = function(name)
  local real = path.real(name)
  if not (paths.on_the_way(real) or paths.readable(real)) then return refuse_quietly(name) end
  local entries = exactly_at(files.list, real)
  if not entries then return refuse_quietly(name) end
  for entry, kind in pairs(entries) do
    local child = (real == "/" and "" or real) .. "/" .. entry
    if not (paths.readable(child) or kind == "directory" and paths.on_the_way(child)) then entries[entry] = nil end
  end
  return entries
end

-- Where a link leads is the pack's business only if it may read there, or the call is about that file.
requests["luahook.path.real"] = function(name)
  local real, written = path.real(name), path.resolve(name)
  for _, known in ipairs { hook.project, hook.cwd, table.unpack(path.touched()) } do
    if path.real(known) == real and path.resolve(known) == written then return real end
  end
  return paths.readable(real) and real or written
end

local state = require "luahook.native.state"
for _, operation in ipairs { "open", "is_open", "get", "commit", "discard" } do
  requests["luahook.native.state." .. operation] = state[operation]
end
requests["luahook.native.state.put"] = function(scope, key, text) state.put(scope, key, (hook.json.decode(text))) end

---@param operation string
---@param options any
---@return table? options As git may get them.
---@return string? problem
local function git_options(operation, options)
  if not grants.git then return refuse("lacks the grant `git` for", "git." .. operation) end
  local folder = type(options) == "table" and options.cwd or type(options) == "string" and options or hook.cwd
  local asked, own = files.repository(folder), files.repository(hook.project)
  if not own then return nil, hook.project .. ": not a git repository" end
  if not asked or asked.common ~= own.common then
    return refuse("has the grant `git` only for the project's repository, not for", folder)
  end
  if type(options) ~= "table" then options = {} end
  if type(options.ref) == "string" and not require "luahook.pack.revisions"(asked.root, options.ref) then
    return refuse("has the grant `git` only for the history of branches and tags, not for", options.ref)
  end
  options.cwd = asked.root -- the folder that was checked, however else its name could be read
  return options
end

for _, operation in ipairs { "root", "branch", "status", "diff", "log" } do
  requests["luahook.git." .. operation] = function(options)
    local checked, problem = git_options(operation, options)
    if not checked then return nil, problem end
    return hook.git[operation](checked)
  end
end

for _, operation in ipairs { "show", "ignores" } do
  requests["luahook.git." .. operation] = function(name, options)
    local checked, problem = git_options(operation, options)
    if not checked then return nil, problem end
    return hook.git[operation](name, checked)
  end
end

for _, operation in ipairs { "run", "spawn", "which" } do
  requests["luahook.native.programs." .. operation] = function(...)
    return require("luahook.pack.programs")[operation](grants, refuse, ...)
  end
end

requests["luahook.native.session.transcript_path"] = function()
  if not grants.transcript then return refuse("lacks the grant `transcript` for", "the transcript") end
  return require("luahook.native.session").transcript_path()
end

requests["luahook.setenv"] = function(name, value)
  if not grants.setenv then return refuse("lacks the grant `setenv` for", tostring(name)) end
  return hook.setenv(name, value)
end

---@param name any
---@param ... any
---@return any ...
local function dispatch(name, ...)
  if not requests[name] then error(refusal("can have no grant for", tostring(name)), 0) end
  return requests[name](...)
end

---@param request string
---@return any ...
local function serve(request) return dispatch(wire.decode(request)) end

---@param config { name: string, grants: table? }
---@return fun(request: string): string
return function(config)
  pack, grants = config, config.grants or {}
  paths = require "luahook.pack.paths"(grants)
  return function(request) return wire.encode(allow_links(pcall(serve, request))) end
end
