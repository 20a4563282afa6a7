local cli = require "spec.cli.support"
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local quote = testing.quote

local function bash(command) return { name = "Bash", input = { command = command } } end

-- The client gives hooks the PATH from its settings, and that has nothing on it.
local function bare_project(scripts)
  local project = support.hooks(scripts)
  project:write(".claude/settings.json", json.encode { env = { PATH = project:path "~/nothing" } })
  return project
end

for _, version in ipairs { "2.1.358", "2.1.240" } do
  local function start(driver, project, steps, flags, prompt)
    local command = ("REAL_CLIENT_VERSION=%s %s --keep %s %s %s %s -- %s"):format(
      version,
      quote(support.root .. "/spec/e2e/claude/" .. driver),
      quote(project:path "~/client"),
      quote(project.root),
      prompt or "Go",
      quote(steps and json.encode(steps) or "[]"),
      flags
    )
    local pipe <close> = assert(io.popen(command))
    return assert(json.decode(pipe:read "a"))
  end

  local function manage(project, arguments)
    local report = start("manage", project, nil, arguments)
    assert(report.exit == 0, report.stdout .. report.stderr)
    return report.stdout
  end

  describe("a plugin in Claude Code " .. version, function()
    local project, plugin
    local function session()
      local steps = { bash "echo > refused", bash "echo > allowed" }
      return start("run", project, steps, "--allowedTools Bash --plugin-dir " .. plugin)
    end

    before_each(function()
      project = bare_project {
        ["PreToolUse.lua"] = support.handler [[
          hook.state.session.set("seen", true)
          hook.fs.write("programs", tostring(hook.fs.which "lua5.4" or hook.fs.which "luahook"))
          return event.tool_input.command:find "refused" and { deny = "Not that one." } or nil]],
        ["async/Stop.lua"] = cli.QUIET,
        ["Interrupt.lua"] = cli.QUIET,
      }
      plugin = quote(project:path "~/my plugin's $HOME/the guard")
      cli.ok(project, "plugin .claude/luahook " .. plugin)
    end)

    it("is valid", function() assert.contains(manage(project, "plugin validate --strict " .. plugin), "passed") end)

    for damage, command in pairs {
      ["as it is written"] = "true",
      ["with every file mode 644"] = "find . -type f -exec chmod 644 {} +",
      ["read-only, with CRLF"] = "sed -i 's/$/\\r/' hooks/* && find . -type f -exec chmod 444 {} + && chmod -R a-w .",
    } do
      it("guards " .. damage .. ", with no luahook or Lua on PATH", function()
        project:shell(("cd %s && %s"):format(plugin, command))
        assert.contains(session().tools[1].text, "Not that one.")
        assert.same({ nil, "\n", "nil" }, { project:read "refused", project:read "allowed", project:read "programs" })
        assert.contains(project:shell("ls ~/client/home/.claude/plugins/data/*").stdout, "state")
      end)
    end

    if version ~= "2.1.240" then
      it("guards a skill's inline command", function()
        for _, name in ipairs { "refused", "allowed" } do
          project:write((".claude/commands/%s.md"):format(name), ("!`echo > %s`\n"):format(name))
          start("run", project, nil, "--allowedTools Bash --plugin-dir " .. plugin, "/" .. name)
        end
        assert.same({ nil, "\n" }, { project:read "refused", project:read "allowed" })
      end)
    end

    it("says that it is inactive on another platform, and lets no call through", function()
      project:shell(("cd %s/runtime && mv luahook-* luahook-Other-platform"):format(plugin))
      assert.contains(session().hooks[1].stdout, "the-guard is inactive")
      assert.is_nil(project:read "refused")
    end)

    it("installs from the example's marketplace", function()
      project:shell(("cp -r %s ~/market"):format(quote(support.root .. "/examples/marketplace")))
      cli.ok(project, "plugin ~/market/no-verify/scripts ~/market/no-verify")
      manage(project, "plugin validate --strict " .. quote(project:path "~/market"))
      manage(project, "plugin marketplace add " .. quote(project:path "~/market"))
      manage(project, "plugin install no-verify@luahook-examples")
      local report = start("run", project, { bash "git commit --no-verify --dry-run" }, "--allowedTools Bash")
      assert.contains(report.tools[1].text, "Let the commit hooks run.")
    end)
  end)
end
