-- Judges a write or a deletion at the level `develop`. It must stay inside the project, be one that undo can take back,
-- and leave alone the files that decide what an approved task, git or an agent will run.
local agent_files = require "luahook.agent_files"
local contents = require "luahook.approve.contents"
local hook = require "luahook"

local M = {}

local PLAIN_WAYS <const> = { replace = true, append = true, create = true, move = true, empty = true, committed = true }

---Files that name a project's tasks or dependencies, folders of installed tools, and what makes a folder a repository.
local DECIDING_NAMES <const> = " package.json package-lock.json npm-shrinkwrap.json pnpm-lock.yaml pnpm-workspace.yaml "
  .. "yarn.lock bun.lock bun.lockb bunfig.toml deno.json deno.jsonc turbo.json nx.json composer.json composer.lock "
  .. "makefile gnumakefile justfile taskfile.yml taskfile.yaml mise mise-tasks mise.toml mise.local.toml "
  .. "pyproject.toml setup.py setup.cfg tox.ini pytest.ini uv.lock uv.toml poetry.lock cargo.toml cargo.lock build.rs "
  .. "rust-toolchain rust-toolchain.toml go.mod go.sum go.work gemfile gemfile.lock rakefile pom.xml build.gradle "
  .. "build.gradle.kts settings.gradle settings.gradle.kts gradle gradlew mvnw cmakelists.txt meson.build "
  .. "lefthook.yml lefthook.yaml node_modules venv vendor head "

---Hidden files are nearly all settings of some tool, so none of them is approved.
---@param below string A path below the project.
---@return boolean
local function decides_what_runs(below)
  for name in below:lower():gmatch "[^/]+" do
    if name:find "^%." or name:find "%.mk$" or DECIDING_NAMES:find(" " .. name .. " ", 1, true) then return true end
  end
  return agent_files.is_named("/" .. below)
end

---@param real string
---@return boolean
local function is_on_search_path(real)
  local folder = real:match "^(.*)/"
  for entry in (os.getenv "PATH" or ""):gmatch "[^:]+" do
    if entry:find "^/" and hook.path.real(entry) == folder then return true end
  end
  return false
end

---@param call luahook.approve.Call
---@param path string
---@return string? problem
local function judge_path(call, path)
  local real = hook.path.real(path)
  local below = hook.path.inside(call.project, real)
  if not below then return real == path and "is outside the project" or "leads out of the project" end
  if contents.is_secret(path) then return "holds secrets" end
  local written = hook.path.inside(hook.project, path) or below
  local is_handler = hook.scripts and hook.path.inside(hook.path.real(hook.scripts), real)
  if decides_what_runs(below) or decides_what_runs(written) or is_handler or is_on_search_path(real) then
    return "decides what an approved command or an agent will run"
  end
  if agent_files.is_setting(real) and not agent_files.is_setting(call.project) then return "is an agent's setting" end
end

---What a copy or a move brings, or a deletion takes. A link may lead elsewhere from its new place.
---@param call luahook.approve.Call
---@param path string
---@param is_carried boolean
---@return string? problem
local function judge_contents(call, path, is_carried)
  if is_carried and require("luahook.native.files").entry(path) == "link" then return "is a link" end
  return contents.walk(call, path, nil, function(inner, kind)
    if contents.is_named_as_secret(inner) then return "holds secrets" end
    if is_carried and kind == "link" then return "is a link" end
    if decides_what_runs(inner:match "[^/]*$") then return "decides what an approved command or an agent will run" end
  end)
end

---@param call luahook.approve.Call
---@param effect luahook.Effect
---@return string? problem
local function judge_extent(call, effect)
  local source = effect.kind == "write" and require("luahook.transfers").source_of(call.effects, effect)
  if source and source.path then return judge_contents(call, source.path, true) end
  if not effect.recursive then return nil end
  if effect.kind == "write" then return "is a folder in which any file could be written" end
  if effect.partial then return "is a folder from which any file could go" end
  return judge_contents(call, effect.path, false)
end

---@param call luahook.approve.Call
---@param effect luahook.Effect
---@param is_formatter boolean? Its command is the project's formatter or linter.
---@return string? problem
function M.judge(call, effect, is_formatter)
  if not effect.path then return "changes what is no known file of the project" end
  if effect.how and not PLAIN_WAYS[effect.how] then return ("is changed in the way `%s`"):format(effect.how) end
  local problem = judge_path(call, effect.path)
  if problem then return problem end
  if is_formatter and effect.kind == "write" and not effect.how then return nil end
  if hook.path.real(effect.path) == call.project then return "is the whole project" end
  problem = judge_extent(call, effect)
  if problem then return problem end
  if not require("luahook.undo").saves(effect) then return "is not saved by undo" end
end

return M
