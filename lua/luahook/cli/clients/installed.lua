-- Which version of a client is installed here, and so which events it knows. Claude Code opens a dialog at each start
-- about an event in its settings that it does not know.

local hook = require "luahook"
local system = require "luahook.native.system"

local PATIENCE <const> = 10

---@class luahook.cli.clients.installed
local M = {}

---@type table<string, string|false> By program.
local versions = {}

---@param client luahook.cli.Client
---@return string? version Nil where the client is not on PATH, or does not say.
function M.version(client)
  local program = client.program
  if not program then return nil end
  if versions[program] == nil then
    local result = hook.run({ program, "--version" }, { timeout = PATIENCE })
    versions[program] = result and result.ok and result.stdout:match "%f[^\n\0](%d+%.%d+%.%d+)" or false
  end
  return versions[program] or nil
end

---A client of unknown version is taken to be new, as leaving an event out would leave calls unguarded.
---@param client luahook.cli.Client
---@param version string?
---@return boolean
function M.is_older(client, version)
  local installed = version and M.version(client)
  return installed ~= nil and system.is_older(installed, version --[[@as string]])
end

return M
