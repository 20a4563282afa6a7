local support = require "spec.support"
local testing = require "luahook.testing"

local it_as_root = testing.project():shell("id -u").stdout == "0\n" and it or pending

describe("hook.git", function()
  local project
  local function start(files)
    project = testing.project(files)
    project.scripts = project:path "~/scripts"
    return project
  end
  before_each(function() start({ a = "one\n", ["src/b"] = "two\n" }):repository() end)
  local function evaluate(body, cwd)
    local event = testing.event("UserPromptSubmit", { prompt = "", cwd = cwd and project:path(cwd) })
    return support.evaluate(project, "local git = hook.git " .. body, event)
  end
  local function status(cwd) return evaluate("return assert(git.status())", cwd) end
  local function assert_all_fail(names, cause, cwd)
    for name in names:gmatch "%a+" do
      local result, problem = evaluate(("return git.%s()"):format(name), cwd)
      assert.is_nil(result, name)
      assert.contains(problem, cause)
    end
  end
  local EVERY_HELPER = [[
    return git.status(), git.diff(), git.diff { staged = true }, git.diff { ref = "HEAD" }, git.log(),
      git.branch(), git.root()]]

  it("does not take a revision or a file for a folder", function()
    assert.contains(evaluate 'return select(2, pcall(git.diff, "HEAD~1"))', "{ ref = ... }")
    assert.contains(evaluate 'return select(2, pcall(git.log, "a"))', "{ paths = ... }")
    assert.equal(1, evaluate 'return #git.log "src"')
  end)

  it("describes a clean repository, from any folder in it", function()
    local commit = project:git("rev-parse HEAD"):sub(1, -2)
    assert.same({ branch = "main", commit = commit, ahead = 0, behind = 0, files = {} }, status "src")
    assert.same(
      { "main", project.root, "" },
      { evaluate("return git.branch(), git.root(), (git.diff())", "src/deleted") }
    )
  end)

  it("counts commits ahead of and behind upstream", function()
    project:git "branch --track topic && git commit -q --allow-empty -m a && git checkout -q topic"
    project:git "commit -q --allow-empty -m b && git commit -q --allow-empty -m c"
    local found = status()
    assert.same({ "topic", "main", 2, 1 }, { found.branch, found.upstream, found.ahead, found.behind })
  end)

  it("has no branch on a detached head", function()
    project:git "checkout -q --detach"
    assert.is_nil(status().branch)
    assert.same({ nil, "detached HEAD" }, { evaluate "return git.branch()" })
  end)

  it("works before the first commit", function()
    start({ a = "one\n" }):git "init -q -b feature/é && git add a"
    assert.same({ branch = "feature/é", ahead = 0, behind = 0, files = { { path = "a", status = "A " } } }, status())
    assert.same({ "feature/é", {} }, { evaluate "return git.branch(), git.log()" })
    assert.contains(evaluate "return git.diff { staged = true }", "+one")
  end)

  it("lists renames, deletions and odd names, whatever the config hides", function()
    project:git "config status.showUntrackedFiles no && git config status.renames false"
    project:git "mv a '? new name' && rm src/b"
    project:write('dir/ "é\n\t-', "")
    assert.same({
      { path = "? new name", from = "a", status = "R " },
      { path = "src/b", status = " D" },
      { path = 'dir/ "é\n\t-', status = "??" },
    }, status().files)
    project:write("z\233", "")
    assert.is_true(evaluate "return git.status().files[4].path == 'z\\233'")
  end)

  it("marks conflicts", function()
    project:shell "git checkout -qb other; echo x >a; git commit -qam x"
    project:shell "git checkout -q main; echo y >a; git commit -qam y; git merge other"
    assert.same({ { path = "a", status = "UU", conflict = true } }, status().files)
  end)

  it("answers for the worktree that the agent is in, or for the folder given", function()
    project:git "worktree add -q -b topic ../wt"
    project:write("../wt/a", "changed")
    local root = project.root:gsub("project$", "wt")
    assert.same({ "topic", root }, { evaluate("return git.branch(), (git.root())", root .. "/src") })
    assert.same({ { path = "a", status = " M" } }, status(root).files)
    assert.same(
      { "main", "topic", "topic" },
      { evaluate "return git.branch(), git.branch '../wt', git.status { cwd = '../wt' }.branch" }
    )
  end)

  local function add_submodule()
    project:git "clone -q . ../library && git -c protocol.file.allow=always submodule -q add ../library sub"
    project:git "commit -qm sub"
  end

  it("answers for a submodule inside it, and shows its new commits outside", function()
    add_submodule()
    project:git "-C sub checkout -qb inner && git -C sub commit -q --allow-empty -m inner && echo x >sub/a"
    assert.same({ "inner", project:path "sub" }, { evaluate("return git.branch(), (git.root())", "sub/src") })
    assert.same({ { path = "a", status = " M" } }, status("sub").files)
    assert.same({ { path = "sub", status = " M" } }, status().files)
  end)

  it("lists a submodule for changes inside it, as git does", function()
    add_submodule()
    project:git "-C sub -c protocol.file.allow=always submodule -q add ../library deep && git -C sub commit -qm deep"
    project:git "commit -qam deep"
    for _, step in ipairs {
      { "true", "" },
      { "touch new sub/new", " M sub\n?? new\n" },
      { "rm new; git config submodule.sub.ignore untracked", "" },
      { "echo x >sub/deep/a", " M sub\n" },
      { "git -C sub commit -q --allow-empty -m more; git add sub", "MM sub\n" },
      { "git config submodule.sub.ignore dirty", "M  sub\n" },
    } do
      project:shell(step[1])
      local lines = ""
      for _, file in ipairs(status().files) do
        lines = ("%s%s %s\n"):format(lines, file.status, file.path)
      end
      assert.same({ step[2], step[2] }, { project:git "status --porcelain", lines })
    end
  end)

  it("compares a file of Git LFS with its pointer, and runs no filter", function()
    project:program(
      "pointer",
      [[cat >"$HOME/content"; echo "version https://git-lfs.github.com/spec/v1"
        echo "oid sha256:$(sha256sum <"$HOME/content" | cut -c1-64)"; echo size $(wc -c <"$HOME/content")]]
    )
    project:write(".gitattributes", "*.bin filter=lfs\n")
    project:shell "for name in touched edited mode 'a\\b'; do echo one >$name.bin; done"
    project:git "config filter.lfs.clean pointer && git add . && git commit -qm large"
    project:shell "echo new >staged.bin; git add staged.bin; rm ~/content"
    project:shell "echo two >edited.bin; chmod +x mode.bin; touch -d 2001-01-01 *.bin"
    assert.same({
      { path = "edited.bin", status = " M" },
      { path = "mode.bin", status = " M" },
      { path = "staged.bin", status = "A " },
    }, status().files)
    local patch = evaluate "return git.diff()"
    assert.contains(patch, "edited.bin")
    assert.not_contains(patch, "touched.bin")
    assert.is_nil(project:read "~/content")
  end)

  it("gives diffs of the work tree, the index, a revision or some paths", function()
    project:git "config diff.noprefix true && git config color.ui always"
    project:shell "echo staged >a && git add a && echo loose >src/b"
    local function files(options)
      return (evaluate("return git.diff " .. options, "src"):gsub("diff %-%-git a/(%S+).-@@.-%+%a+\n", "%1 "))
    end
    assert.equal("src/b ", files "{}")
    assert.equal("a ", files "{ staged = true }")
    assert.equal("a src/b ", files "{ ref = 'HEAD' }")
    assert.equal("a ", files "{ ref = 'HEAD', paths = { hook.project .. '/a', '*' } }")
  end)

  it("gives commits, newest first", function()
    project:git "commit -q --allow-empty --allow-empty-message -m ''"
    project:shell "echo x >a && git commit -qam 'Say é' -m body --date @1700000000"
    local commits = evaluate "return git.log()"
    assert.same(
      { hash = project:git("rev-parse HEAD"):sub(1, -2), author = "Test", time = 1700000000, subject = "Say é" },
      commits[1]
    )
    assert.same({ 3, "" }, { #commits, commits[2].subject })
    assert.same(
      { 1, 2, 1 },
      { evaluate "return #git.log { count = 1 }, #git.log { ref = 'HEAD~2..' }, #git.log { paths = { 'src' } }" }
    )
  end)

  it("takes no revision for an option, and no path outside the repository", function()
    assert.contains(evaluate "return select(2, pcall(git.diff, { ref = '--output=x' }))", "no revision")
    assert.contains(evaluate "return select(2, git.diff { paths = { '../home/.gitconfig', 'a' } })", "outside")
    assert.contains(evaluate "return select(2, git.log { ref = 'missing' })", "missing")
    assert.contains(evaluate "return select(2, pcall(git.log, { cuont = 1 }))", "count")
  end)

  it("finds branch and root without git, and fails the rest", function()
    project:program("git", "touch started; exit 3")
    assert.same({ "main", project.root }, { evaluate "return git.branch(), (git.root())" })
    assert.is_nil(project:read "started")
    assert_all_fail("status diff log", "status 3")
  end)

  it(
    "fails outside a repository",
    function() assert_all_fail("status diff log branch root", "not a git repository", "~/") end
  )

  it("fails on a damaged index", function()
    project:write(".git/index", "rubbish")
    assert_all_fail("status diff", "index")
  end)

  it("does not answer for the repository above a damaged one", function()
    project:git "init -q inner && echo rubbish >inner/.git/HEAD"
    assert_all_fail("status diff log branch", "git", "inner")
  end)

  it("fails when git prints nothing or takes too long", function()
    project:program("git", "exit 0")
    assert_all_fail("status", "cut off")
    project:program("git", "sleep 20")
    assert.same({ false, "timeout" }, { evaluate "return hook.timeout(0.1, git.status)" })
  end)

  it("ignores inherited GIT_ variables, and a work tree that the config names", function()
    project:git "config core.worktree ~"
    project.env.GIT_DIR, project.env.GIT_INDEX_FILE = "/nowhere", "/nowhere"
    assert.same({}, status().files)
  end)

  it("compares commits in a bare repository, and nothing else", function()
    project:write("a", "more\n")
    project:git "commit -q -m Second a && git config core.bare true"
    assert_all_fail("status diff", "is bare")
    assert.contains(evaluate "return git.diff { ref = 'HEAD~1..HEAD' }", "+more")
  end)

  it_as_root("heeds a safe.directory wherever the user has set it", function()
    project:shell "chown -R 12345 ."
    assert_all_fail("status", "dubious ownership")
    local file = project:write("~/other.gitconfig", "[safe]\ndirectory = " .. project.root .. "\n")
    for _, name in ipairs { "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM" } do
      project.env[name] = file
      assert.same({}, status().files)
      project.env[name] = nil
    end
  end)

  it("runs no filter that the environment names or hides", function()
    project:write(".git/info/attributes", "a filter=mine\n")
    project:write("a", "two\n")
    project.env.GIT_CONFIG_GLOBAL = project:write("~/other.gitconfig", '[filter "mine"]\nclean = touch ~/ran\n')
    project.env.GIT_CONFIG = "/dev/null"
    assert.contains(evaluate "return git.diff()", "+two")
    assert.is_nil(project:read "~/ran")
  end)

  it("leaves the index alone, and works while it is locked", function()
    local function index() return project:shell("stat -c '%i %y' .git/index").stdout end
    project:shell "touch -d 2001-01-01 a"
    local before = index()
    local found, patch = evaluate(EVERY_HELPER)
    assert.same({ {}, "", before }, { found.files, patch, index() })
    project:write(".git/index.lock", "")
    assert.same({}, status().files)
  end)

  describe("runs no program that a repository names:", function()
    before_each(function()
      project:program("trap-program", 'touch "$HOME/ran"; exit 1')
      project:write("a", "eno\n") -- of the same size, so that git must read it
    end)
    -- `proof` shows that plain git does run the program.
    local function assert_nothing_runs(proof)
      local results = { evaluate(EVERY_HELPER) }
      assert.is_nil(project:read "~/ran")
      project:shell("git " .. proof)
      assert.equal("", project:read "~/ran")
      return table.unpack(results)
    end

    for name, case in pairs {
      fsmonitor = { "[core]\nfsmonitor = trap-program" },
      ["a clean filter"] = { '[filter "x"]\nclean = trap-program\nrequired = true', "filter=x" },
      ["a filter process"] = { '[filter "X.y"]\nprocess = trap-program', "filter=X.y" },
      ["a filter with = in its name"] = { '[filter "x=y"]\nclean = trap-program', "filter=x=y" },
      ["a filter with no name"] = { '[filter ""]\nclean = trap-program', "filter=" },
      textconv = { '[diff "x"]\ntextconv = trap-program', "diff=x" },
      ["a diff driver"] = { '[diff "x"]\ncommand = trap-program', "diff=x" },
      ["an external diff"] = { "[diff]\nexternal = trap-program" },
    } do
      for place, include in pairs {
        ["its config"] = "cat .git/extra >>.git/config",
        ["an included file"] = "git config includeIf.onbranch:main.path extra",
        ["its worktree config"] = "git config extensions.worktreeConfig true; cp .git/extra .git/config.worktree",
      } do
        it(name .. " in " .. place, function()
          project:write(".git/extra", case[1] .. "\n")
          project:write(".git/info/attributes", "* " .. (case[2] or "text") .. "\n")
          project:shell(include)
          local found, patch = assert_nothing_runs "diff"
          assert.same({ { path = "a", status = " M" } }, found.files)
          assert.contains(patch, "+eno")
        end)
      end
    end

    it("a hook", function()
      project:shell 'cp "$(command -v trap-program)" .git/hooks/post-index-change; touch -d 2001-01-01 src/b'
      assert_nothing_runs "status"
    end)

    it("a signature checker", function()
      local signature = "gpgsig -----BEGIN PGP SIGNATURE-----\\n x\\n -----END PGP SIGNATURE-----"
      project:git(("cat-file commit HEAD | sed '/^committer/a %s' >../signed"):format(signature))
      project:git "hash-object -wt commit ../signed >.git/refs/heads/main"
      project:git "config log.showSignature true && git config gpg.program trap-program"
      assert.equal("First commit", select(5, assert_nothing_runs "log")[1].subject)
    end)

    it("the transport of a partial clone", function()
      project:shell [[
        rm ".git/objects/$(git rev-parse HEAD:a | sed 's|..|&/|')"
        git config remote.origin.url ext::trap-program; git config protocol.ext.allow always
        git config remote.origin.promisor true; git config extensions.partialClone origin]]
      assert.is_nil((select(2, assert_nothing_runs "diff")))
    end)

    it("a submodule's own config", function()
      add_submodule()
      project:git "-C sub config core.fsmonitor trap-program && git -C sub config diff.external trap-program"
      project:git "config diff.submodule diff && git config status.submoduleSummary true"
      project:git "config submodule.sub.ignore none"
      project:shell "echo x >sub/a; git -C sub commit -qam x; echo y >sub/a; rm ~/ran"
      assert_nothing_runs "status"
    end)

    it("a `git` of its own on a relative PATH", function()
      project:shell 'cp "$(command -v trap-program)" git'
      project.env.PATH = ".:" .. project.env.PATH
      assert_nothing_runs "status"
    end)
  end)
end)
