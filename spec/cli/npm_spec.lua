-- How luahook registers itself when it lies in one of npm's folders. spec/tools/install does the same with npm itself.
local cli = require "spec.cli.support"
local support = require "spec.support"
local testing = require "luahook.testing"

local FROM_NPM = "~/.npm/_npx/1/node_modules/.bin"
local COPY = "~/.local/share/luahook/bin/luahook"
local project

-- Runs luahook as npx does, with its folder first on PATH.
local function npx(arguments)
  local output = project:shell(("PATH=%s:$PATH; luahook %s"):format(FROM_NPM, arguments))
  return output.stdout .. output.stderr
end

local function registered() return cli.entries(project, "PreToolUse")[1] end

local function is_copied() return project:shell(('test -x %s && cmp "$LUAHOOK" %s'):format(COPY, COPY)).status == 0 end

-- Makes the copy a luahook that reports this version.
local function pretend_version(version)
  project:write(COPY, ('#!/bin/sh\n[ "$1" != --version ] || echo luahook %s\n'):format(version))
end

local function register(program)
  cli.edit(project, function(hooks) hooks.PreToolUse[1].hooks[1].command = project:path(program) end)
end

describe("a luahook from npm", function()
  before_each(function()
    project = support.hooks { ["PreToolUse.lua"] = support.returning '{ deny = "No." }' }
    project.env.PATH = project:path "~/bin:/usr/bin:/bin"
    project:shell(('mkdir -p %s ~/bin && cp "$LUAHOOK" %s/luahook'):format(FROM_NPM, FROM_NPM))
  end)

  it("registers a copy, which works once npm's cache is gone", function()
    assert.contains(npx "init --no-starters", "Copied luahook")
    assert.is_nil(npx("init"):match "Copied")
    project:shell "rm -r ~/.npm"
    assert.equal(project:path(COPY), registered().command)
    project.binary = registered().command
    assert.equal("deny", project:run(testing.bash "ls").decision)
    assert.contains(cli.ok(project, "check --strict"), "all is well")
  end)

  it("keeps the copy in XDG_DATA_HOME, if that is a full path", function()
    for data, copy in pairs { [project:path "~/my data"] = "~/my data/luahook/bin/luahook", relative = COPY } do
      project.env.XDG_DATA_HOME = data
      npx "init --no-starters"
      assert.equal(project:path(copy), registered().command)
      assert.is_truthy(project:read(copy))
    end
  end)

  it("replaces a copy that is older, damaged or not executable", function()
    npx "init --no-starters"
    for _, damage in ipairs { "chmod -x " .. COPY, ": >" .. COPY, "rm " .. COPY } do
      project:shell(damage)
      npx "init"
      assert.is_true(is_copied(), damage)
    end
    pretend_version "0.0.10"
    npx "init"
    assert.is_true(is_copied())
  end)

  it("keeps a copy that is newer", function()
    npx "init --no-starters"
    pretend_version "0.100.0"
    assert.contains(npx "init", "it is the newer luahook 0.100.0")
    assert.is_false(is_copied())
  end)

  it("does not take npx's own folder for the team's PATH", function()
    if project:shell("command -v luahook").status == 0 then return pending "luahook is installed on this machine" end
    assert.contains(npx "init --shared --no-starters", "It is not on yours")
    assert.contains(npx "check", "luahook is not on PATH")
    assert.is_nil(project:read(COPY))
  end)

  it("reports an outdated copy, which update-copy replaces but never makes", function()
    assert.contains(npx "update-copy", "There is no copy")
    assert.is_nil(project:read(COPY))
    npx "init --no-starters"
    pretend_version "0.0.1"
    assert.contains(npx "check", "the hooks run luahook 0.0.1")
    npx "update-copy"
    assert.is_true(is_copied())
  end)

  it("reports any other registered luahook that is older, and init mends it", function()
    npx "init --no-starters"
    project:write("~/old/luahook", '#!/bin/sh\n[ "$1" != --version ] || echo luahook 0.1.0\n')
    project:shell "chmod +x ~/old/luahook"
    register "~/old/luahook"
    assert.matches("the hooks run luahook 0.1.0.*run `luahook init`", npx "check")
    npx "init"
    assert.contains(npx "check --strict", "all is well")
  end)

  it("reports a registration that starts Node, or a file of npm's, and init mends it", function()
    npx "init --no-starters"
    project:write("~/bin/node", "#!/bin/sh\n")
    project:write("~/npm/luahook", "#!/usr/bin/env node\n")
    project:write("~/pnpm/luahook", '#!/bin/sh\nexec node luahook.js "$@"\n')
    project:shell "chmod +x ~/bin/node ~/*/luahook"
    for program, problem in pairs {
      ["~/npm/luahook"] = "is a Node script",
      ["~/pnpm/luahook"] = "is a Node script",
      [FROM_NPM .. "/luahook"] = "a folder that npm may delete",
    } do
      register(program)
      assert.contains(npx "check", problem)
      npx "init"
      assert.contains(npx "check --strict", "all is well")
    end
  end)

  it("reports a registration that goes through npx, without starting it", function()
    npx "init --no-starters"
    cli.edit(project, function(hooks)
      local entry = hooks.PreToolUse[1].hooks[1]
      entry.command, entry.args = "npx", { "-y", "luahook", table.unpack(entry.args) }
    end)
    assert.contains(npx "check", "it starts luahook through npx")
  end)
end)
