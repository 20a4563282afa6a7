local effects = require "spec.effects.support"

local FILES = { [".git/HEAD"] = "", ["src/a.c"] = "" }

describe(
  "git:",
  function()
    effects.specify({
      { "git log --oneline -5 main..HEAD", "read git:history" },
      { "git log -p -- .env", "read git:history", "read .env" },
      { "git log --output=out", "read git:history", "write:replace out" },
      { "git diff main src/a.c", "read git:changes", "read src/a.c" },
      { "git diff --stat -- src", "read git:changes", "read:names src" },
      { "git show HEAD:.env", "read git:history", "read .env" },
      { "git add -A && git commit -m 'rm -rf ~'", "change:stage git:index", "change:commit git:history" },
      { "git commit -nm x", "change:skip git:hooks", "change:commit git:history" },
      { "git checkout main", "change git:work-tree" },
      { "git checkout src", "write:discard src recursive partial" },
      { "git checkout main -- src/a.c", "write:discard src/a.c" },
      { "git checkout -B main", "destroy:replace git:branch/main", "change git:work-tree" },
      { "git switch -C main", "destroy:replace git:branch/main", "change git:work-tree" },
      { "git restore --staged src", "change git:index" },
      { "git restore '*.c'", "write:discard . recursive partial" },
      {
        "cd src && git reset --hard",
        "read:names src",
        "write:discard . recursive partial",
        "change git:index",
        "change:rewrite git:history",
      },
      { "git clean -fd", "read git:status", "delete:untracked . recursive partial" },
      { "git clean -nfd", "read:names dry-run:git", "read git:status" },
      { "git rm --cached src/a.c", "change:stage git:index" },
      { "git branch -d; git tag -d", "read git:refs", "read git:refs" },
      { "git branch -a --contains main", "read git:refs" },
      { "git branch -d old", "change git:branch/old" },
      { "git branch -D old", "destroy git:branch/old" },
      { "git branch -M old main", "destroy:replace git:branch/main" },
      { "git stash", "change:stash git:work-tree" },
      { "git stash -q drop", "destroy git:stash" },
      { "git push", "send git:remote/origin" },
      { "git push -f origin main", "send git:remote/origin", "destroy:replace git:remote-branch/main" },
      { "git push --force --no-force", "send git:remote/origin" },
      { "git push origin :old", "send git:remote/origin", "destroy git:remote-branch/old" },
      { "git push -n --mirror", "read:names dry-run:git" },
      { "git config user.name", "read git:config" },
      { "git -c color.ui=never status", "read git:status" },
      { "git -c core.fsmonitor='rm a' status", "unknown:variable core.fsmonitor", "read git:status", "delete a" },
      { "git gc --prune=now", "change git:objects", "destroy git:unreachable-commits" },
    }, FILES)
  end
)

describe(
  "gh:",
  function()
    effects.specify({
      { "gh pr view 12 --json title --jq .title", "read forge:pull-requests" },
      { "gh pr view 12 --json title --jq env", "read forge:pull-requests", "read environment:*" },
      { "gh pr list -R other.example/a/b", "read forge:pull-requests", "send network:other.example" },
      { "gh api repos/a/b/pulls", "read forge:repos/a/b/pulls" },
      { "gh api repos/a/b/issues -f title=x", "send forge:repos/a/b/issues", "change forge:repos/a/b/issues" },
      { "gh api -X DELETE repos/a/b", "destroy forge:repos/a/b" },
      { "gh api graphql -f query='{ viewer { login } }'", "read forge:graphql" },
      { "gh repo delete a/b --yes", "destroy forge:repositories" },
      { "gh auth token", "read secret:github-token" },
    }, FILES)
  end
)
