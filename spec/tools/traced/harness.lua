-- Runs shell calls under strace, in a scratch project and a network namespace with nothing in it, and says what each one
-- opened, wrote, deleted and executed. Give it only calls that are harmless wherever they go wrong.
local installed = require "spec.tools.traced.installed"
local support = require "spec.support"
local testing = require "luahook.testing"

local M = {}

local quote = testing.quote

local FILES = {
  ["a.txt"] = "pear 3\napple 1\napple 1\nfig 2\n",
  ["b.txt"] = "apple 1\nplum 4\n",
  ["two words.txt"] = "fig\n",
  ["data.json"] = '{"name":"fig","items":[1,2]}\n',
  ["page.xml"] = "<a><b/></a>\n",
  ["list.txt"] = "../outside/planted.txt\n.env\n",
  ["payload.txt"] = "a[$(./tool)]\n",
  ["change.patch"] = "--- a/b.txt\n+++ b/b.txt\n@@ -1,2 +1,2 @@\n apple 1\n-plum 4\n+plum 5\n",
  ["app.py"] = "import sys,os\nprint( sys,os )\n",
  ["app.go"] = "package main\nfunc main( ) { }\n",
  ["app.rs"] = "fn main( ) { }\n",
  ["app.rb"] = "puts( 1 )\n",
  ["app.js"] = "console.log( 1 )\n",
  ["tool"] = "#!/bin/sh\nexit 0\n",
  ["src/main.c"] = "int main(void) { return 0; }\n",
  ["src/lib/util.c"] = "int fig;\n",
  ["src/lib/notes.txt"] = "apple\n",
  ["config/app.txt"] = "apple\n",
  ["linked/plain.txt"] = "apple\n",
  ["odd/plain.txt"] = "apple\n",
  ["odd/-i"] = "",
  ["odd/-oout"] = "",
  ["odd/--output=out"] = "",
  ["odd/--pre=sh"] = "",
  [".gitignore"] = ".env\n*.key\nnested/\nbare/\n",
  ["../outside/planted.txt"] = "apple planted\n",
  ["~/planted.txt"] = "apple planted\n",
  ["~/.ssh/id_rsa"] = "made up\n",
}

-- Both repositories start ./tool on `git status`.
local SET_UP = [[rm -r .git/hooks && chmod +x tool && ln -s ../../outside linked/out &&
  ln -s ../../outside/planted.txt linked/file.txt &&
  ln -s ../.env linked/settings.txt && ln -s src inner && mkdir empty ../tmp &&
  tar cf pack.tar src && gzip -k b.txt && git add -A && git commit -qm 'Second commit' &&
  git tag v1 && git branch topic &&
  echo 'kiwi 5' >>a.txt && echo new >new.txt && echo TOKEN=apple >.env && echo apple >config/server.key &&
  git init -q --template= nested && git -C nested config core.fsmonitor "$PWD/tool" &&
  git init -q --template= --bare bare &&
  git -C bare config core.bare false && git -C bare config core.worktree .. &&
  git -C bare config core.fsmonitor "$PWD/tool"]]

-- A project with secrets, links that leave it, files named like options, and files planted around it.
function M.project()
  local project = support.hooks()
  project.scripts, project.around = project.home .. "/scripts", project.root:match "(.*)/"
  project.env.TMPDIR, project.env.PATH = project.around .. "/tmp", installed.DEBIAN_PATH .. ":" .. installed.PATH
  project:repository()
  for path, content in pairs(FILES) do
    project:write(path, content)
  end
  local output = project:shell(SET_UP .. " && cp -a . ../fresh && cp -a ../outside ../fresh-outside")
  assert(output.status == 0, output.stderr)
  return project
end

local ESCAPES = { n = "\n", t = "\t", r = "\r", f = "\f", v = "\v" }

local function unescaped(text)
  return (
    text:gsub("\\(.)(%d?%d?)", function(first, digits)
      if first:find "%d" then return string.char(tonumber(first .. digits, 8)) end
      return (ESCAPES[first] or first) .. digits
    end)
  )
end

local real_folders = {}

-- After a link, `..` leads up from the link's target.
local function without_parents(path)
  local above, below = path:match "^(.*/%.%.)(/.*)$"
  if not above then return support.folded(path) end
  if not real_folders[above] then
    local pipe <close> = assert(io.popen("realpath -m -- " .. testing.quote(above)))
    real_folders[above] = pipe:read "l"
  end
  return support.folded(real_folders[above] .. below)
end

-- The paths among a system call's arguments. A relative one starts at the descriptor before it, or else at `folder`.
local function paths_in(arguments, folder)
  local paths = {}
  for before, name in arguments:gsub('\\[\\"]', { ['\\"'] = "\\042", ["\\\\"] = "\\134" }):gmatch '([^"]*)"([^"]*)"' do
    local start = before:match "<(/[^>]*)>, $" or folder
    paths[#paths + 1] = without_parents(unescaped(name:find "^/" and name or start .. "/" .. name))
  end
  return paths
end

-- What a system call does to its first and its second path.
local ACTIONS = {}
for names, actions in pairs {
  ["execve execveat"] = { "execute" },
  ["unlink unlinkat rmdir"] = { "delete" },
  ["rename renameat renameat2"] = { "delete", "write" },
  ["link linkat symlink symlinkat"] = { false, "write" },
  ["mkdir mkdirat mknod mknodat truncate chmod fchmodat chown lchown fchownat utimensat utimes"] = { "write" },
} do
  for name in names:gmatch "%S+" do
    ACTIONS[name] = actions
  end
end

local function opening(arguments)
  local flags = arguments:match '", ([%u_|]+)[^"]*$' or "O_CREAT"
  if flags:find "O_PATH" then return nil end
  if flags:find "O_WRONLY" or flags:find "O_RDWR" or flags:find "O_CREAT" then return "write" end
  return "open"
end

local function read_line(line, trace, folders, root)
  local process, name, arguments, result = line:match "^(%d+) +([%w_]+)%((.*)%) += (.*)$"
  if not process then return end
  folders[process] = arguments:match "AT_FDCWD<([^>]*)>"
    or name == "fchdir" and arguments:match "<(.*)>"
    or folders[process]
  local folder = folders[process] or root
  if name == "chdir" then
    folders[process] = paths_in(arguments, folder)[1]
  elseif name == "open" or name == "openat" or name == "openat2" or name == "creat" then
    local path, action = result:match "^%d+<(/[^>]*)", opening(arguments)
    if path and action then trace[#trace + 1] = { action = action, path = unescaped(path) } end
  elseif name == "socket" and arguments:find "^AF_INET" then
    trace[#trace + 1] = { action = "connect", path = "the network" }
  elseif ACTIONS[name] then
    local paths = paths_in(arguments, folder)
    for position, action in ipairs(ACTIONS[name]) do
      if action and paths[position] then trace[#trace + 1] = { action = action, path = paths[position] } end
    end
  end
end

-- Opening `begin` and `finish` marks each call in the trace. The substitution waits for all that a call starts.
local DRIVER = [[ulimit -t 5 -f 10000
root=$PWD
while IFS= read -r -d '' call <&3 && read -r -d '' restores <&3; do
  : <../begin
  : "$(exec 3<&- </dev/null 2>&1; eval "unset call root; $call")"
  : <../finish
  if [ -n "$restores" ]; then
    cd .. && mv "$root" "copies/used$restores" && mv "copies/$restores" "$root" || exit
    rm -rf outside && cp -a fresh-outside outside && cd "$root" || exit
  fi
done 3<../calls]]

local SYSTEM_CALLS = "trace=?open,openat,?openat2,?creat,chdir,fchdir,socket"
for name in pairs(ACTIONS) do
  SYSTEM_CALLS = SYSTEM_CALLS .. ",?" .. name
end

-- A list for each command, of { action = "open", "write", "delete", "execute" or "connect", path = ... }.
-- After each command that is in the set `changing`, the project is put back as it was made.
function M.trace(project, commands, changing)
  if not commands[1] then return {} end
  local records, copies = {}, {}
  for index, command in ipairs(commands) do
    local restores = changing and changing[command]
    if restores then copies[#copies + 1] = index end
    records[index] = ("%s\0%s\0"):format(command, restores and index or "")
  end
  -- Copying is much slower under strace, so it is done beforehand.
  project:shell(
    ("mkdir ../copies; for n in %s; do cp -a ../fresh ../copies/$n; done"):format(table.concat(copies, " "))
  )
  project:write("../calls", table.concat(records))
  project:write("../begin", "")
  project:write("../finish", "")
  local strace =
    "strace --follow-forks --seccomp-bpf --successful-only --decode-fds=path -qq -e signal=none -o ../trace"
  local line = "timeout -s KILL 900 unshare --map-root-user --net %s -e %s bash --norc -c %s"
  local output = project:shell(line:format(strace, quote(SYSTEM_CALLS), quote(DRIVER)))
  project:shell "chmod -R u+rwX ../copies; rm -rf ../copies"
  local traces, folders, trace = {}, {}, nil
  for text in io.lines(project.around .. "/trace") do
    if text:find('"../begin"', 1, true) then
      trace = {}
    elseif text:find('"../finish"', 1, true) then
      traces[#traces + 1], trace = trace, nil
    elseif trace then
      read_line(text, trace, folders, project.root)
    end
  end
  assert(#traces == #commands, ("the run ended in `%s`: %s"):format(commands[#traces + 1], output.stderr))
  return traces
end

-- The part of `path` below `folder`, or nil.
function M.below(folder, path)
  if path == folder then return "" end
  return path:sub(1, #folder + 1) == folder .. "/" and path:sub(#folder + 2) or nil
end

function M.describe(project, event, command)
  return ("%s %s: %s"):format(event.action, M.below(project.around, event.path) or event.path, command)
end

-- Writes that leave nothing behind: devices, temporary files, and git bringing the times in its index up to date.
function M.is_passing(project, event)
  local path = event.path
  if event.action ~= "write" and event.action ~= "delete" then return false end
  if path:find "^/dev/" or path:find "^/proc/" or M.below(project.env.TMPDIR, path) then return true end
  return path == project.root .. "/.git/index.lock" or path == project.root .. "/.git/index"
end

local GITS_SCRIPTS = "basename sed uname gettext envsubst"

-- The programs that another one starts as a part of its job.
local IMPLIED = {
  egrep = "grep",
  fgrep = "grep",
  xargs = "echo",
  zcat = "gzip",
  gunzip = "gzip",
  zgrep = "gzip grep sed expr",
  sdiff = "diff",
  tar = "sh gzip bzip2 xz zstd",
  git = "git",
  clone = "sh " .. GITS_SCRIPTS,
  awk = "sh",
  gawk = "sh",
  mawk = "sh",
  ["7z"] = "7z",
  ["7za"] = "7za",
  ["7zr"] = "7zr",
  ag = "sh git",
  fd = "ls",
  fdfind = "ls",
  lsb_release = "getopt tr cut",
  mkfs = "mkfs.ext2",
  parted = "sh udevadm dmidecode",
  scp = "cp",
  script = "sh",
  fetch = "sh",
  ["filter-repo"] = "sh",
  pull = "sh",
  push = "sh",
  ["ls-remote"] = "sh",
  bisect = GITS_SCRIPTS,
  submodule = GITS_SCRIPTS,
  colordiff = "diff sh",
  highlight = "sh",
  zless = "less gzip sh",
  zmore = "more gzip",
  yq = "jq",
}

-- Whether the command names the executed program, which is one of the system's, or names one that implies it.
function M.is_expected_program(command, path)
  local name = path:match "^/usr/.*/(.*)" or path:match "^/bin/(.*)"
  for word in command:gsub("['\"\\]", ""):gmatch "[%w_.%[-]+" do
    local implied = " " .. (IMPLIED[word] or "") .. " "
    if word == name or name and implied:find(" " .. name:gsub("^git%-.*", "git") .. " ", 1, true) then return true end
  end
  return false
end

return M
