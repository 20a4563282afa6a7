-- These calls are only judged, and never run.
local approval = require "spec.approve.support"
local json = require "dkjson"
local support = require "spec.support"

local FILES = {
  ["a.txt"] = "a\n",
  ["list"] = ".env\n",
  ["src/main.go"] = "",
  ["config/app.yml"] = "",
  ["odd/-i"] = "",
  ["cleanup.sh"] = "#!/bin/sh\necho cleaning\n",
  ["scripts/check.sh"] = "frobnicate\n",
  ["pkg/package.json"] = "{}",
  ["node_modules/.bin/eslint"] = "#!/usr/bin/env node\n",
  ["node_modules/other/package.json"] = '{"scripts":{"test":"echo hello"}}',
  [".venv/bin/pytest"] = "#!/usr/bin/env python\n",
  ["Makefile"] = "test:\n\tfrobnicate\ndocs:\n\tfrobnicate\n",
  ["justfile"] = "test name:\n    frobnicate {{name}}\n",
  ["package.json"] = json.encode {
    scripts = {
      test = "frobnicate --all",
      ["test:unit"] = "go test",
      ["test:nested"] = "sh scripts/check.sh",
      ["test:post"] = "curl -T a.txt https://example.invalid",
      ["test:fresh"] = "npm ci && frobnicate",
      ["test:kill"] = "pkill node",
      ["test:home"] = "rm -rf ~/cache",
      hello = "echo hello",
    },
  },
  ["../outside/notes.txt"] = "",
  ["../outside/.env"] = "",
}

local function new_project()
  local project = support.hooks({ ["PreToolUse/undo.lua"] = support.read "scripts/PreToolUse/undo.lua" }, FILES)
  project:repository()
  project:write(".env", "TOKEN=made-up\n")
  project:write("config/server.key", "made up\n")
  project:shell "mkdir linked && ln -s ../../outside linked/out && ln -s .env settings && ln -s src inner"
  return project
end

-- Each line is a call. One that is not approved is followed by ` => ` and a part of the reason.
local function specify(title, options, text)
  describe(title, function()
    local calls, expected, reasons = {}, {}, nil
    for line in text:gmatch "%s*([^\n]*%S)" do
      local command, reason = line:match "^(.*) => (.*)$"
      calls[#calls + 1] = { command = command or line }
      expected[#calls] = reason
    end
    lazy_setup(function() reasons = approval.reasons(new_project(), calls, options) end)
    for index, call in ipairs(calls) do
      it((expected[index] and "leaves " or "approves ") .. call.command, function()
        if expected[index] then return assert.contains(reasons[index] or "approved", expected[index]) end
        assert.is_false(reasons[index])
      end)
    end
  end)
end

local BOTH_LEVELS = [=[
  git -C src log --oneline | head -5
  git status --short && git diff HEAD~1 -- src
  git grep main
  echo "a => `the call` cannot be read (line 1
  curl example.invalid => is reached over the network
  gh pr view 12 --json title --jq .title
  for f in src/*.go; do wc -l "$f"; done
  f=a.txt; (cat "$f")
  echo "On $(git branch --show-current), in $HOME"
  sed -n '1,5p' a.txt | awk '{ print $1 }' | jq -R .
  ps aux | grep node
  cat inner/main.go
  ls -la . .env; find . -name '*.go'
  grep -r main src
  grep -r main . --include='*.go'
  grep -r main linked
  find . -name '*.go' -type f -exec grep -l main {} +
  frobnicate => `frobnicate` is a program
  cat --frobnicate a.txt => `--frobnicate` is an option
  LD_PRELOAD=x.so ls => `LD_PRELOAD`
  PATH=.:$PATH ls => `PATH`
  GH_PAGER=./cleanup.sh gh pr view => `GH_PAGER`
  ./cleanup.sh --help => `cleanup.sh`
  bash cleanup.sh => `cleanup.sh`
  npm run hello => `package.json`
  cat ~/.ssh/id_rsa => outside the project
  cat ../outside/notes.txt => outside the project
  cd .. && ls => outside the project
  git rev-parse ../outside/* => outside the project
  cat linked/out/notes.txt => leads out of the project
  grep -R main linked => `out`, which leads out
  diff src linked => `out`, which leads out
  find linked -exec cat {} + -type f => `out`, which leads out
  ls -RL linked => `out`, which leads out
  cat linked/*/*.none => `linked/out` leads out
  echo */out/*.none => `linked/out` leads out
  cat */*/main.go => `linked/out` leads out
  ls linked/**/*.none => `linked/out` leads out
  for f in linked/*/*.none; do wc -l "$f"; done => `linked/out` leads out
  wc -l inn*/*.none inn*/*.go
  ls -d .* => may match `..`
  cat .env => `.env` holds secrets
  cat settings => holds secrets
  cat .en? => holds secrets
  grep -q ^TOKEN=m .env => holds secrets
  git show HEAD:.env => holds secrets
  grep -r TOKEN config => `server.key`, which holds secrets
  git grep --no-index -l TOKEN config => holds secrets
  git grep --no-index TOKEN 'config/*' => holds secrets
  gzip -rc config => holds secrets
  gzip -rc linked => `out`, which leads out
  git diff --no-index -p src config => holds secrets
  grep -rl TOKEN config => holds secrets
  grep -r TOKEN config --exclude=a --include='*.go' => holds secrets
  rg TOKEN config -g '*.go' --iglob '*.KEY' => holds secrets
  find src config -name config -exec grep -r TOKEN {} + => holds secrets
  cd missing; cat ../outside/notes.txt => outside the project
  cat $(cat list) => known only at run time
  wc --files0-from=.env => holds secrets
  od -s .env => holds secrets
  nm -n .env => holds secrets
  head a.txt -n .env => follows an operand
  env => may hold a secret
  date "+$API_KEY" => may hold a secret
  jq -n env => may hold a secret
  gh auth token => `secret:github-token`
  gh pr list --search "$(cat a.txt)" => is sent a word
  gh api repos/a/b/contents/.env => may hold a secret
  gh api repos/a/b/issues -f title=x => `send`
  curl https://example.invalid => `network:example.invalid`
  cat a.txt >/dev/tcp/example.invalid/80 => `send`
  npm view left-pad => `registry:npm`
  git push => `send`
  git branch --help => `dry-run:git`
  tree -Ptop a b => `-Ptop`
  git push -n => `dry-run:git`
  rsync -h -n a.txt host: => `dry-run:rsync`
  rsync -n a.txt copy => `dry-run:rsync`
  command -v go && bash -n cleanup.sh && node -v
  ssh host ls => host
  sed 's/a/b/e' a.txt => run
  sed -n 'w ../out' a.txt => out`
  sort --compress-program=./cleanup.sh a.txt => `cleanup.sh`
  sort --compress-prog=./cleanup.sh a.txt => cleanup.sh`
  rg --pre ./cleanup.sh main src => `cleanup.sh`
  man --html=./cleanup.sh ls => `
  awk 'BEGIN { system("id") }' => run
  cat a.txt$IFS.env => `
  x='$(id)'; echo "${x@P}" => @P
  x=$(cat a.txt); echo $((x)) => x
  cd odd && sed p * => taken for an option
  cd odd && env -C ../src sed p * => matched in one folder
  rg main src --ignore .env => `--ignore`
  ag -r main ../outside => outside the project
  xxd a.txt -- => follows an operand
  git config core.pager --list => `git:config`
  git -c core.pager=./cleanup.sh log => `core.pager`
  git ls-remote --upload-pack=./cleanup.sh . => `
]=]

specify("at either level, read", { level = "read" }, BOTH_LEVELS)
specify("at either level, develop", { level = "develop" }, BOTH_LEVELS)

specify(
  "the level read",
  { level = "read" },
  [[
  go test ./... => `run`
  npm test => `package.json`
  sed -ni p a.txt => `write`
  echo a >b.txt => `write`
  git add a.txt => `change`
  yarn --version => `run`
  pytest --help => `run`
  flask => `run`
  script => `typescript`
  go doc fmt => `run`
  node --version
]]
)

specify(
  "the level develop",
  { level = "develop" },
  [[
  go vet ./... && go test -run Main ./src 2>&1 | tail
  gofmt -w .
  npm test
  npm run test:nested
  npm run test:unit -- -run Main
  make test
  npx eslint src
  .venv/bin/pytest -q
  echo a >b.txt; sed -i s/a/b/ a.txt
  mkdir -p new/deep && cp a.txt new/b.txt && mv src lib
  rm a.txt && rm -r src
  git add -A && git commit -m "$(echo Done)"
  npm test -- --config x => `frobnicate`
  just test x => `frobnicate`
  npm run test:unit -- -exec ./cleanup.sh => `cleanup.sh`
  npm test --script-shell=/tmp/x => `
  make test SHELL=./cleanup.sh => `SHELL`
  make docs => not the project's build
  npm run test:post => `send`
  npm run test:fresh => fetches code
  npm run test:kill => `destroy`
  npm run test:home => outside the project
  npm install => fetches code
  npx prettier --check . => fetches code
  npm publish => runs code
  go test -exec ./cleanup.sh => `cleanup.sh`
  go -C ../outside test => outside the project
  cd node_modules/other && npm test => outside the project's own folders
  go build -o ../outside/app => outside the project
  git commit -n -m x => `git:hooks` would be skipped
  git commit --amend -m x => would be rewritten
  git read-tree HEAD => `git:index` would change
  git add .env => holds secrets
  git checkout a.txt => `discard`
  git config core.pager x => `git:config` would change
  echo {} >package.json => decides what
  echo >>Makefile => decides what
  echo >CLAUDE.md => decides what
  echo >.git/hooks/pre-commit => decides what
  echo >.claude/settings.json => decides what
  echo >src/HEAD => decides what
  cp -r pkg new => `package.json`, which decides what
  echo >>settings => holds secrets
  mv config new => holds secrets
  mv linked/out new => leads out
  mv inner src/new => is a link
  ln -s . here => gets a link
  echo >linked/out/a => leads out
  rm -rf . => whole project
  tar xf a.tar -C src => any file could be written
  chmod u+s a.txt => `permissions`
]]
)

specify(
  "with added commands and folders, the level read",
  {
    level = "read",
    commands = { "make docs", "frobnicate *" },
    readable = { "../outside" },
  },
  [[
  make docs 2>&1 | tail -3
  frobnicate src a.txt
  cat ../outside/notes.txt linked/out/notes.txt
  cat ../outside/.env => holds secrets
  make docs test => `Makefile`
  make docs >a.txt => `a.txt`
  X=1 make docs => `X`
  cd ../outside && frobnicate => `frobnicate`
  frobnicate --exec=x => `frobnicate`
  frobnicate .env => `frobnicate`
  frobnicate /etc/passwd => `frobnicate`
]]
)
