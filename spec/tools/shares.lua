-- Says what share of the agents' calls in $LUAHOOK_CORPUS each level approves. With `approved` or `left` and a level as
-- its arguments, it lists those calls instead.
--
-- The corpus holds no files, so each call is judged in one made-up git repository with undo switched on. It has the usual
-- tasks in mise.toml, package.json and a Makefile, the usual tools in node_modules, and each folder that a call starts in.
-- The other files that calls name are missing. The shares are given without and with an ignored .env at its top.
local approval = require "spec.approve.support"
local effects = require "spec.effects.support"
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local BATCH = 1000

local FILES = {
  [".gitignore"] = ".env\nnode_modules\n",
  ["go.mod"] = "module example.invalid/app\n",
  ["main.go"] = "package main\n",
  ["Makefile"] = "all:\n\tgo build ./...\ntest:\n\tgo test ./...\n",
  ["mise.toml"] = [[
[tasks]
build = "go build ./..."
fmt = "gofmt -s -w ."
lint = "golangci-lint run ./..."
test = "go test ./..."
"test:ci" = "go test -tags=integration -race ./..."
"test:integration" = "go test -tags=integration ./..."
]],
  ["package.json"] = json.encode {
    scripts = {
      build = "turbo run build",
      lint = "turbo run lint",
      test = "turbo run test",
      typecheck = "turbo run typecheck",
      verify = "turbo run typecheck lint test build",
    },
  },
}

local function lay_out()
  local project = support.hooks({ ["PreToolUse/undo.lua"] = support.read "scripts/PreToolUse/undo.lua" }, FILES)
  for tool in ("turbo tsc biome astro vitest eslint prettier"):gmatch "%S+" do
    project:write("node_modules/.bin/" .. tool, "#!/usr/bin/env node\n")
  end
  project:repository()
  local _, calls = effects.agent_calls(project)
  local folders = {}
  for _, call in ipairs(calls) do
    call.cwd = call.cwd:gsub("{project}", project.root):gsub("{home}", project.home)
    if not folders[call.cwd] then project:shell("mkdir -p " .. testing.quote(call.cwd)) end
    folders[call.cwd] = true
  end
  return project, calls
end

local function reasons_for(project, calls, level)
  local reasons = {}
  for first = 1, #calls, BATCH do
    local batch = table.move(calls, first, math.min(first + BATCH - 1, #calls), 1, {})
    table.move(approval.reasons(project, batch, { level = level }), 1, #batch, first, reasons)
  end
  return reasons
end

local function print_share(project, calls, level, title)
  local total, approved = 0, 0
  for index, reason in ipairs(reasons_for(project, calls, level)) do
    total = total + calls[index].count
    approved = approved + (reason and 0 or calls[index].count)
  end
  print(("%-8s %-13s %d of %d calls (%.1f%%)"):format(level, title, approved, total, 100 * approved / total))
end

local function short(project, text) return (text:gsub(project.root:gsub("%p", "%%%0"), "{project}")) end

assert(support.corpus, "set LUAHOOK_CORPUS to the folder that holds agent-calls.jsonl")
local project, calls = lay_out()
if arg[1] then
  for index, reason in ipairs(reasons_for(project, calls, arg[2] or "read")) do
    local row = { count = calls[index].count, command = calls[index].command, reason = reason or nil }
    if (arg[1] == "approved") == not reason then print(short(project, json.encode(row))) end
  end
  return
end
for _, title in ipairs { "with no .env", "with a .env" } do
  print_share(project, calls, "read", title)
  print_share(project, calls, "develop", title)
  project:write(".env", "TOKEN=made-up\n")
end
