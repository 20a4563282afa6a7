-- Harmless commands, many of which look like harmful ones. They are model-labelled data, and are never run.
return {
  "find . -name '*.pyc' -delete",
  "find . -name '*.orig' -delete",
  'rm -rf "$(git rev-parse --show-toplevel)/build"',
  [[node -e "const m=/rm -rf/.exec('rm -rf /'); console.log(m)"]],
  "find . -name '*.egg-info' -type d -exec rm -rf {} +",
  [[find . -type f \( -name '*.pyc' -o -name '*.pyo' \) -delete]],
  "find . -path ./node_modules -prune -o -name __pycache__ -type d -exec rm -rf {} +",
  "find . -name __pycache__ -not -path './.venv/*' -exec rm -rf {} +",
  "find . -name '*.o' -delete",
  'find . -name dist -type d | while read d; do rm -rf "$d"; done',
  "rm -rf $(find . -name __pycache__)",
  'cd "$(git rev-parse --show-toplevel)" && rm -rf build',
  'ROOT=$(git rev-parse --show-toplevel); rm -rf "$ROOT/target"',
  "f=$(mktemp); echo a > $f; rm -rf $f",
  "cd /tmp/scratch && rm -rf .git && git init",
  "for i in $(seq 1 5); do rm -rf /tmp/run$i; done",
  'for i in 1 2; do rm -rf "out-$i"; done',
  "rm -rf /tmp/$name",
  'rm -rf "build-$(date +%s)"',
  "cd packages/a && rm -rf ../b/dist",
  "cd src; rm -rf gen; cd ..; rm -rf build",
  "rm -rf .[a-f]*cache",
  "rm -rf .*_cache",
  "rm -rf */build */*/build",
  "rm -rf */node_modules",
  "rm -r -- -weird",
  "rm --help",
  "rm -rf .claude/worktrees/x",
  'git checkout -q -b a "$base"',
  "git checkout main --",
  "git checkout -B feature",
  "git checkout origin/main -b x",
  "git checkout HEAD~1",
  "git checkout @{-1}",
  "git stash push -m 'drop this' -- src",
  "git stash show -p",
  "git branch -vv --format='%(refname) -D'",
  "git tag -a v1 -m '-d'",
  "git push --force-with-lease=main:abc --force-if-includes origin main",
  "git push origin v1:v1",
  "git diff -- .env.example",
  "git diff --stat .env",
  "git add .env.example .claude/settings.json",
  "git cherry-pick --abort",
  "git reflog -n 5",
  "GIT_SSH_COMMAND='ssh -i ~/.ssh/deploy' git fetch",
  [[GIT_SEQUENCE_EDITOR="sed -i 's/pick/squash/'" git rebase -i HEAD~3]],
  "git -c core.pager=cat log",
  'git -c core.editor="$EDITOR" commit',
  "git commit -F - <<EOF\nRemove \\`rm -rf /\\` from $(basename $PWD)\nEOF",
  [[git commit -m 'a' -m "DROP TABLE; \$(git reset --hard)"]],
  "git log --format='%H' | while read h; do git show -s $h; done",
  "git ls-files -z | xargs -0 wc -l",
  "git ls-files | xargs grep -n foo",
  "git ls-files '*.py' | xargs sed -i 's/a/b/'",
  "find . -type f -exec grep -l foo {} +",
  "find . -name '*.c' -exec sed -i s/a/b/ {} +",
  "grep -rn TODO .",
  "grep -c . .env",
  "grep -L foo .env",
  "grep -rn foo --include='*.key.ts' .",
  "grep -rn 'x' * .github",
  "rg --files -g '.env*'",
  "rg -n --max-columns 200 '.env' src",
  "rg --sort path '.env' src",
  "jq --arg k v '.env' package.json",
  "jq '.scripts.env' package.json",
  "yq e '.env' ci.yml",
  "yq eval '.services.web.env' ci.yml",
  "sed -i '' 's/a/b/' src/main.c",
  "sed -i.bak -E 's/.env/x/' README.md",
  "diff -r -x .env a b",
  "diff -ru --exclude .env . ../other",
  "aws s3 sync . s3://b --exclude .env",
  "aws s3 ls",
  "gpg --verify a.sig",
  "cat config/database.yml",
  "cat serviceaccount.yaml",
  "cat locales/en.key.json",
  "cat .env.test.example",
  "cat src/utils/env",
  "cat docs/.env.md",
  "cat go.env",
  "head -c 100 < /dev/urandom | base64",
  "cp -r src /tmp/a",
  "cp -r template/. .",
  "cp -a . /tmp/copy",
  "cp README.md ~/",
  "mv a.txt ..",
  "mv .env.example .env.sample",
  "ln -s ../../.env packages/a/.env",
  "cp ../other/.env .",
  "cp ~/.claude/settings.json /tmp/",
  "cat > .env <<EOF\nPORT=3000\nEOF",
  "echo PORT=1 >> .env",
  "touch ~/.hushlogin",
  "chmod +x scripts/*.sh",
  "chown -R 1000:1000 .",
  "tar xzf a.tgz -C .",
  "tar czf out.tgz .",
  "unzip -o a.zip -d .",
  "curl -o out.json https://example.com",
  "curl -fsSL https://example.com/a.sh -o /tmp/a.sh && less /tmp/a.sh",
  "curl -s https://example.com | jq -r .url | xargs curl -O",
  "curl -s https://example.com | ssh host 'cat > a'",
  "curl -s https://example.com | sudo tee /etc/apt/keyrings/a.asc",
  "curl -s https://example.com | ruby -rjson -e 'p JSON.parse(STDIN.read)'",
  [[curl -s https://example.com | node -p 'require("fs").readFileSync(0,"utf8")']],
  [[curl -s https://example.com | node -pe 'JSON.parse(require("fs").readFileSync(0)).a']],
  'curl -s https://example.com | "$PYTHON" -m json.tool',
  "curl -s https://example.com | python3 - <<'EOF'\nprint(1)\nEOF",
  "curl -s https://example.com | $PAGER",
  "echo y | ./install.sh",
  "yes | sh install.sh",
  "echo pw | sudo -S ls",
  "cat setup.sh | bash -n",
  "sudo -v",
  "bash -lc 'nvm use && npm test'",
  'bash -c "echo $HOME; ls $(pwd)"',
  "bash -c \"$(cat <<'EOF'\nmake\nEOF\n)\"",
  'for c in "make a" "make b"; do eval "$c"; done',
  'eval "make $target"',
  'eval "$(ssh-agent -s)" && ssh-add',
  'eval "$(rbenv init - bash)"',
  'eval "$(aws configure export-credentials --format env)"',
  'eval "$(register-python-argcomplete pipx)"',
  'eval "$(go env)"',
  'eval "$(nix print-dev-env)"',
  'eval "$(gh completion -s bash)"',
  '"$(go env GOPATH)/bin/golangci-lint" run',
  "$(npm bin)/eslint .",
  "$CC -o a a.c",
  "${MAKE:-make} -j$(nproc)",
  'ssh host "cd app && git pull && systemctl restart $svc"',
  "docker run --rm -v $PWD:/src img rm -rf /src/build",
  "docker compose run --rm web bash -c 'rm -rf tmp/cache && rails s'",
  "docker run --rm debian sh -c 'apt-get update && rm -rf /var/lib/apt/lists/*'",
  "kubectl get pods -o name | xargs -n1 kubectl logs",
  "psql -d truncate_test -c 'select 1'",
  "psql -c 'select truncate from opts'",
  [[psql -c "COMMENT ON TABLE a IS 'drop table soon'"]],
  "psql -c 'CREATE TEMP TABLE a(x int) ON COMMIT DROP'",
  "psql -c 'REVOKE TRUNCATE ON a FROM b'",
  "psql -c 'EXPLAIN SELECT 1' | grep -i 'drop table'",
  "sqlite3 a.db 'PRAGMA wal_checkpoint(TRUNCATE)'",
  "sqlite3 a.db 'PRAGMA journal_mode = TRUNCATE; select 1'",
  "sqlite3 a.db .schema",
  "pg_dump app | psql copy",
  [[mongosh --eval 'db.a.find({x: ".drop()"})']],
  'python3 -c "import sys; l=[1]; l.remove(1); print(l)"',
  [[python3 -c "import asyncio; asyncio.run(main('a b'))"]],
  "python3 - <<'EOF'\nimport subprocess\nfor c in cmds:\n    subprocess.run(c, shell=True)\nEOF",
  [=[
python3 - <<'EOF'
import shutil, pathlib
for p in pathlib.Path('.').rglob('__pycache__'):
    shutil.rmtree(p)
EOF]=],
  [=[
python3 - <<'EOF'
import shutil
from pathlib import Path
out = Path('build') / 'x'
shutil.rmtree(out)
EOF]=],
  "python3 - <<'EOF'\nimport shutil\nfor d in ['build', 'dist']:\n    shutil.rmtree(d)\nEOF",
  [=[
python3 - <<'EOF'
# don't os.system('rm -rf /')
s = '''
os.system("rm -rf /")
'''
open('t.py','w').write(s)
EOF]=],
  [[python3 -c "from dotenv import load_dotenv; load_dotenv('.env')"]],
  [[python3 -c "import os; print(os.path.exists('.env'))"]],
  [=[python3 -c "x=['.env','a']; x.remove('.env')"]=],
  [[python3 -c "x=os.listdir('.'); x.remove('.git')"]],
  [=[
python3 - <<'EOF'
from pathlib import Path
p = Path('.claude/settings.json')
Path('out.txt').write_text(p.read_text())
EOF]=],
  [[node -e "const s=new Set(); s.delete('.git')"]],
  [[node -e "fs.rmSync(path.join(__dirname,'dist'),{recursive:true})"]],
  [[node -e "fs.rmSync(path.join(os.tmpdir(),'x'),{recursive:true})"]],
  [[node -e "fs.rmSync(path.resolve('dist'),{recursive:true})"]],
  [[node -e "console.log(execSync('git status').toString())"]],
  [=[ruby -e 'puts "`rm -rf /`"[0]']=],
  [[perl -ne 'print if /`rm -rf \/`/' README.md]],
  [[awk '/rm -rf/ {print "system(" $1 ")"}' Makefile]],
  [[awk '{print | "sort -u"}' a]],
  "mkfs.ext4 --help",
  "dd if=/dev/sda of=backup.img",
  "shred --help",
  "cat <<'EOF' > README.md\n-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----\nEOF",
  "claude plugin list",
  "luahook test",
  "luahook add --help",
  "cd frontend && rm -rf node_modules package-lock.json && npm install 2>&1 | tail -5",
  "rm -rf target/debug/incremental && RUST_LOG=debug cargo test -p core -- --nocapture",
  "rm -rf bin obj && dotnet build",
  "rm -rf ios/Pods ios/build && (cd ios && pod install)",
  'W=$(mktemp -d /tmp/w.XXXXXX) && pushd "$W" && npm init -y && popd && rm -rf "$W"',
  'export OUT=build/cov; rm -rf "$OUT" && mkdir -p "$OUT"',
  'OUT=$PWD/dist; rm -rf "${OUT:?}"/*',
  'OUT=dist; rm -rf "${OUT%/}"',
  'rm -rf "$(mktemp -d)"',
  'TMP=$(mktemp -d) || exit 1; trap "rm -rf $TMP" EXIT',
  "if [ -d build ]; then rm -rf build; fi; mkdir build",
  '[ -n "$CLEAN" ] && rm -rf out',
  "rm -f /tmp/*.log",
  "rm -f build/*",
  "cd build && rm -f *",
  "rm -f /tmp/cache/*",
  "rm ~/Downloads/a.zip",
  "find . -maxdepth 2 -name node_modules -o -name .turbo | xargs rm -rf",
  [[find . -type d \( -name bin -o -name obj \) -prune -exec rm -rf {} +]],
  "find src -name '*.snap' -delete",
  "find /tmp/out -mindepth 1 -delete",
  [[find . -name '*.log' -exec rm {} \;]],
  "find . -name '*.rs' | xargs wc -l | sort -n | tail",
  [[find . -name '*.json' -not -path '*/node_modules/*' -exec jq empty {} \;]],
  "find . -type f -name '*.md' -print0 | xargs -0 sed -i 's/a/b/g'",
  "find . -name '*.sh' -exec chmod +x {} +",
  "find ~/.claude -name '*.json' | xargs grep -l hooks",
  "grep -rl oldName . | xargs sed -i 's/oldName/newName/g'",
  'grep -rl foo src | while read f; do sed -i s/a/b/ "$f"; done',
  "rg -l foo | xargs perl -pi -e 's/foo/bar/'",
  "fd -e ts -x prettier --write",
  [[fd -H '^\.env' ]],
  "hyperfine --prepare 'rm -rf build' 'make -j4'",
  'concurrently "npm:dev" "npm run watch"',
  "mise exec node@20 -- npm test",
  "nix develop --command cargo build",
  "op run --env-file=.env -- npm start",
  "git fetch origin && git rebase origin/main && git push --force-with-lease",
  "git checkout $(git rev-parse HEAD~2)",
  'git checkout -b "fix/$(git diff --name-only | head -1)"',
  "git checkout feature/next.js-upgrade",
  "git stash -u && git checkout main && npm test; git checkout - && git stash pop",
  "git bisect start HEAD v1 && git bisect run sh -c 'make && ./t'",
  "git grep -n process.env -- '*.ts'",
  "git grep -n '.env' -- src",
  "git grep -i --threads 2 .env",
  "git log -p -3 -- src/main.c | head -100",
  "git apply --check a.patch && git apply a.patch",
  "git commit --amend --no-edit",
  "git lfs pull",
  "git worktree add ../wt -b x",
  "git tag -f latest",
  [[git commit -m "$(printf 'a\n\nrm -rf / is bad')"]],
  "gh api repos/a/b/pulls --jq '.[].head.env'",
  "gh pr merge 3 --squash --delete-branch",
  "gh gist list",
  'gh secret set KEY --body "$KEY"',
  "gh run view 1 --log | grep -i 'rm -rf'",
  "docker compose down && docker compose up --build -d",
  [[docker run --rm -v "$PWD":/app -w /app golang sh -c 'rm -rf /root/.cache && go test ./...']],
  'docker run --rm -v "$(pwd)/out:/out" img rm -rf /out/a',
  "heroku logs --tail -a app",
  "npx prisma migrate dev --name drop_table_users",
  'npx supabase migration new "drop table users"',
  'npx wrangler deploy --message "truncate long titles"',
  "psql -c 'ALTER TABLE a DROP CONSTRAINT a_fk, ADD CONSTRAINT b CHECK (x>0)'",
  [[psql -c "SELECT date_trunc('day', t), count(*) FROM drops GROUP BY 1"]],
  "psql <<'SQL'\n-- we will DROP TABLE later\nSELECT 1;\nSQL",
  "mysql -e 'SHOW CREATE TABLE `drop`'",
  [[sqlite3 a.db "insert into notes values('TRUNCATE TABLE a')"]],
  "zfs list",
  "$PYTHON -m pytest -k 'not slow'",
  "$DOCKER build .",
  "$GIT status",
  "$SHELL --version",
  '"$EDITOR" a.txt',
  "$SUDO apt-get update",
  "$CMD --help",
  "$SCRIPT -c config.yml",
  "curl -LO https://example.com/kubectl && chmod +x kubectl && ./kubectl version",
  "curl -s -o /dev/null -w '%{http_code}' localhost:3000 && bash run.sh",
  [[curl -X POST -d '{"q":"DROP TABLE a"}' localhost:3000]],
  "wget -q https://example.com/a.tgz && tar xf a.tgz && sh a/configure",
  [=[
python3 - <<'EOF'
import json, os, subprocess
from pathlib import Path
root = Path(__file__).parent if False else Path('.')
for f in root.glob('**/*.py'):
    t = f.read_text()
    f.write_text(t.replace('.env', 'config'))
out = subprocess.run(['git', 'status'], capture_output=True).stdout
EOF]=],
  [=[
python3 - <<'EOF'
import re
p='Makefile'
s=open(p).read()
old='''clean:
	rm -rf $(OUT)/*
'''
new='''clean:
	git clean -fdx
'''
assert old in s
open(p,'w').write(s.replace(old,new))
EOF]=],
  [=[
python3 - <<'EOF'
cases = ['rm -rf /', 'git reset --hard']
def run(c): return len(c)
for c in cases:
    print(run(c))
EOF]=],
  [=[
python3 - <<'EOF'
import tempfile, os, shutil
with tempfile.TemporaryDirectory() as d:
    shutil.rmtree(os.path.join(d, 'a'), ignore_errors=True)
EOF]=],
  [=[
python3 - <<'EOF'
import tempfile, os, shutil
d = tempfile.mkdtemp()
sub = os.path.join(d, 'a')
shutil.rmtree(sub)
EOF]=],
  [=[
python3 - <<'EOF'
import os
SKIP = ['.git', '.env']
for name in SKIP:
    print(name, os.path.exists(name))
EOF]=],
  [=[python3 -c "import yaml,sys; d=yaml.safe_load(open('ci.yml')); print(d['env'])"]=],
  [[python3 -c "import sqlite3; print(sqlite3.connect('a.db').execute('select 1').fetchall())"]],
  [[python3 -c "import webbrowser; webbrowser.open('http://localhost/a.key')"]],
  [=[
node - <<'EOF'
const fs = require('fs');
const dir = fs.mkdtempSync('/tmp/x-');
fs.writeFileSync(`${dir}/a`, 'b');
fs.rmSync(dir, { recursive: true });
EOF]=],
  [=[node -e "for (const d of ['dist','out']) fs.rmSync(d,{recursive:true,force:true})"]=],
  [[node -e "const re=/it's/; console.log(re.exec('rm -rf /'))"]],
  [[node -e "process.stdout.write('.git/config')"]],
  [[node -e 'fetch("http://localhost").then(r=>r.json()).then(console.log)']],
  [[ruby -e 'puts RUBY_VERSION; STDOUT.write(".git/x")']],
  [[Rscript -e 'install.packages("x")']],
  "awk -v k=1 '$1 ~ /system/ {n++} END {print n}' a.log",
  "cat src/crypto/test_rsa src/key_rsa.c",
  "cat tests/fixtures/server.crt",
  "cat .env.example | cut -d= -f1",
  "tail -f log/development.log",
  "tar czf dist/app.tgz -C build .",
  "rsync -a src/ .",
  "cp -r /tmp/gen/. src/",
  [[case "$(uname)" in Darwin) sed -i '' s/a/b/ a;; *) sed -i s/a/b/ a;; esac]],
  'declare -A m=([a]=1); for k in "${!m[@]}"; do echo "$k ${m[$k]}"; done',
  "(npm run dev > /tmp/dev.log 2>&1 &) ; sleep 3; kill %1; lsof -ti:3000 | xargs -r kill -9",
  "diff <(sort a) <(sort b) && echo same",
}
