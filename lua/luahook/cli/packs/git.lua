-- Reads a pack out of a git repository. Nothing is checked out, so no hook, filter or submodule comes into play.

local files = require "luahook.native.files"
local hook = require "luahook"
local lists = require "luahook.lists"
local programs = require "luahook.native.programs"
local scratch = require "luahook.cli.scratch"
local start_progress = require "luahook.cli.progress"
local terminal = require "luahook.cli.terminal"
local trees = require "luahook.cli.tree"

local FETCH_SECONDS <const>, LOCAL_SECONDS <const> = 300, 10
local FETCH_MEGABYTES <const> = 256
local LINK <const>, EXECUTABLE <const>, SUBMODULE <const> = "120000", "100755", "160000"

local SETTINGS <const> = { "core.hooksPath=/dev/null", "gc.auto=0", "maintenance.auto=false", "fetch.unpackLimit=1" }

-- These say how to reach a server. The others of git's variables could point it at one of the user's repositories.
local KEPT <const> = "^GIT_(SSH|SSL_|ASKPASS|PROXY_|HTTP_|EXEC_PATH|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_|VALUE_))"

-- Git has no limit on what it receives. So it is told to keep all of that in one file, whose size the system limits, in
-- blocks of 512 bytes. A limit that is lower already cannot be raised, and need not be.
local LIMITED <const> = ('ulimit -c 0; ulimit -f %d 2>/dev/null; exec "$@"'):format(FETCH_MEGABYTES * 2048)

---@alias luahook.cli.Git fun(arguments: string[], stdin: string?): string?, string?

---@param repository string
local function expect_within_limit(repository)
  local folder = repository .. "/objects/pack"
  for name in pairs(files.list(folder) or {}) do
    if assert(files.stat(folder .. "/" .. name)).size >= FETCH_MEGABYTES << 20 then
      terminal.fail(
        "the fetch was stopped at %d MB; clone the repository, and add the pack from there",
        FETCH_MEGABYTES
      )
    end
  end
end

---@param repository string An empty folder.
---@return luahook.cli.Git
local function git_in(repository)
  local env, kept = {}, hook.re(KEPT)
  for name in pairs(programs.environment()) do
    if name:find "^GIT_" and not kept:test(name) then env[name] = false end
  end
  env.GIT_DIR, env.GIT_ALLOW_PROTOCOL = repository, "file:git:http:https:ssh"
  env.GIT_TERMINAL_PROMPT, env.GIT_NO_LAZY_FETCH = "0", "1"
  return function(arguments, stdin)
    local is_fetch = arguments[1] == "fetch"
    local argv = is_fetch and { "/bin/sh", "-c", LIMITED, "sh", "git" } or { "git" }
    for _, setting in ipairs(SETTINGS) do
      lists.extend(argv, { "-c", setting })
    end
    local timeout = is_fetch and FETCH_SECONDS or LOCAL_SECONDS
    local options = { cwd = repository, env = env, stdin = stdin, timeout = timeout, max_output = 32 << 20 }
    local result = terminal.must(hook.run(lists.extend(argv, arguments), options))
    if result.truncated then return nil, "it is too large" end
    if result.ok then return result.stdout end
    if is_fetch then expect_within_limit(repository) end
    local cause = result.timed_out and ("no end after %d s"):format(timeout) or result.stderr:match "fatal: ([^\n]+)"
    return nil, ("git %s: %s"):format(arguments[1], cause or result.stderr:match "[^\n]*")
  end
end

---@param git luahook.cli.Git
---@param url string
---@param ref string
---@return string? commit
---@return string? problem
local function fetch(git, url, ref)
  local start, name = { "fetch", "--quiet", "--no-tags", "--no-recurse-submodules" }, "FETCH_HEAD"
  local fetched, problem = git(lists.extend({ table.unpack(start) }, { "--depth=1", "--", url, ref }))
  if not fetched and ref:find "^%x%x%x%x+$" then -- a server resolves no short hash, and may serve no commit by itself
    name, fetched = ref, git(lists.extend(start, { "--", url, "refs/heads/*:refs/heads/*", "refs/tags/*:refs/tags/*" }))
  end
  local commit = fetched and git { "rev-parse", "--verify", "--quiet", name .. "^{commit}" }
  return commit and commit:match "%x+", problem or ref .. " is not a commit"
end

---@param git luahook.cli.Git
---@param root string
---@param wanted fun(path: string): boolean
---@param count fun(path: string, size: integer)
---@return { path: string, mode: string, id: string, size: integer }[]
local function list_files(git, root, wanted, count)
  local listing, found = terminal.must(git { "ls-tree", "-r", "-t", "-l", "-z", root }), {}
  for mode, kind, id, size, path in listing:gmatch "(%d+) (%a+) (%x+) +(%S+)\t([^\0]*)\0" do
    if wanted(path) then
      if mode == SUBMODULE then terminal.fail("%s is a submodule, and those are never fetched", path) end
      size = math.tointeger(size) or 0
      count(path, size)
      found[#found + 1] = kind == "blob" and { path = path, mode = mode, id = id, size = size } or nil
    end
  end
  return found
end

---@param git luahook.cli.Git
---@param root string
---@param skips fun(path: string): any
---@return luahook.cli.Tree
local function read_tree(git, root, skips)
  local count, tree, links, at = trees.meter(), {}, {}, 1
  local found = list_files(git, root, function(path) return not (trees.is_hidden(path) or skips(path)) end, count)
  local ids = lists.map(found, function(file) return file.id .. "\n" end)
  local contents = terminal.must(git({ "cat-file", "--batch" }, table.concat(ids)))
  for _, file in ipairs(found) do
    local first = terminal.must(contents:match("^%x+ blob %d+\n()", at), file.path .. " is missing from the repository")
    local content = contents:sub(first, first + file.size - 1)
    at = first + file.size + 1
    if file.mode == LINK then
      local target = not content:find "^/" and not content:find "\0" and ("/pack/%s/../%s"):format(file.path, content)
      links[file.path] = target and hook.path.inside("/pack", hook.path.resolve(target)) or false
    else
      tree[file.path] = { content = content, executable = file.mode == EXECUTABLE }
    end
  end
  return trees.with_links(tree, links, count)
end

---@param url string
---@param origin luahook.cli.Origin
---@param skips fun(path: string): any
---@return luahook.cli.Tree tree
---@return string commit
return function(url, origin, skips)
  local folder <close> = scratch.folder()
  local progress <close> = start_progress()
  progress:say("Fetching %s", origin.source)
  local git = git_in(folder.path)
  terminal.must(git { "init", "--quiet", "--bare", "--template=" })
  local commit, problem = fetch(git, url, origin.ref or "HEAD")
  if not commit then -- git may quote the URL
    terminal.fail("%s: %s", origin.source, (tostring(problem):gsub("://[^/%s]*@", "://"):gsub("%?[^%s']*", "")))
  end
  local root = ("%s:%s"):format(commit, origin.folder or "")
  if git { "cat-file", "-t", root } ~= "tree\n" then
    terminal.fail("%s has no folder %s", origin.source, origin.folder)
  end
  return read_tree(git, root, skips), tostring(commit)
end
