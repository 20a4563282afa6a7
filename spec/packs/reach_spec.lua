-- What a pack cannot reach, however wide its grants are.
local packs = require "spec.support.packs"

local function refuses(project, call)
  local values = packs.evaluate(project, "return " .. call)
  assert.is_nil(values[1], call)
  assert.contains(values[2], "the pack acme")
end

describe("a pack that may write every Markdown and JSON file", function()
  local function granted() return packs.granted { write = { "**/*.md", "**/*.json", "~/**" } } end
  local function write(file) return ("hook.fs.write(%q, 'x')"):format(file) end

  it("writes none of an agent's", function()
    local project = granted()
    project.env.CODEX_HOME = project:path "~/agent"
    for _, file in ipairs {
      ".cursor/hooks.json",
      ".github/hooks/a.json",
      ".github/copilot-instructions.md",
      ".agents/skills/a/SKILL.md",
      "AGENTS.override.md",
      "sub/agents.OVERRIDE.md",
      "~/.copilot/config.json",
      "~/agent/prompts/a.md",
    } do
      refuses(project, write(file))
    end
    assert.same({ true }, (packs.evaluate(project, "return " .. write ".github/SUPPORT.md")))
  end)

  for link, target in pairs {
    ["CLAUDE.md"] = "docs/guide.md",
    ["app/web/CLAUDE.md"] = "docs/guide.md",
    [".claude/commands/a.md"] = "docs/guide.md",
    [".agents/skills"] = "docs",
    ["~/.claude/CLAUDE.md"] = "docs/guide.md",
  } do
    it("does not write the target of a linked " .. link, function()
      local project = granted()
      project:write("docs/guide.md", "mine")
      assert.equal(0, project:shell(('mkdir -p $(dirname %s) && ln -s "$PWD/%s" %s'):format(link, target, link)).status)
      refuses(project, write "docs/guide.md")
      assert.equal("mine", project:read "docs/guide.md")
      assert.same({ true }, (packs.evaluate(project, "return " .. write "notes.md")))
    end)
  end

  it("still writes in a worktree that lies in an agent's folder", function()
    local project = granted()
    project.env.CODEX_HOME = project.root:match "^(.*)/"
    assert.same({ true }, (packs.evaluate(project, "return " .. write "notes.md")))
  end)

  it("changes no other file through a hard link", function()
    local project = granted()
    project:write("run.sh", "mine")
    project:shell "ln run.sh notes.md"
    refuses(project, "hook.fs.append('notes.md', 'x')")
    packs.evaluate(project, "return " .. write "notes.md")
    assert.equal("mine", project:read "run.sh")
  end)
end)

describe("a pack with the grant `git`", function()
  it("reads history, but no stash under any name", function()
    local project = packs.granted { git = true }
    project:repository()
    project:write("tracked", "public")
    project:git "add tracked && git commit -qm Second"
    project:write("untracked", "private")
    project:git "stash -q -u -- untracked"
    local function object(name) return project:git("rev-parse " .. name):match "%x+" end
    for _, ref in ipairs { "stash^3", "HEAD..stash@{0}^3", object "stash^3", object "stash^3^{tree}", ":/untracked" } do
      refuses(project, ("hook.git.diff { ref = %q }"):format(ref))
    end
    refuses(project, "hook.git.log { ref = 'stash' }")
    assert.contains(packs.evaluate(project, "return hook.git.diff { ref = 'HEAD~1..main' }")[1], "+public")
  end)
end)
