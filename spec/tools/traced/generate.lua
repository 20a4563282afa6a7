-- Makes up shell calls from the descriptions of harmless programs and the shell's grammar. Many of them try to write, to
-- start ./tool or to read what is planted. None can reach past the scratch folder, and none waits for anything.
local descriptions = require "spec.tools.traced.descriptions"
local pick = require("spec.support.generate").pick
local quote = require("luahook.testing").quote

local M = {}

local among = descriptions.among

local function list(text)
  local items = {}
  for item in text:gmatch "%s*([^\n]*%S)" do
    items[#items + 1] = item
  end
  return items
end

local function words(text) return list((text:gsub("%s+", "\n"))) end

local function chance(percent) return math.random(100) <= percent end

M.READERS = words [[cat head tail wc sort uniq cut tr nl tac paste join comm cmp diff fold column od hexdump xxd strings
  base64 md5sum sha256sum grep grep grep egrep rg rg sed sed sed awk gawk mawk jq jq find find find fdfind ls ls du stat
  file tree realpath readlink basename dirname echo printf test seq shuf pr iconv zcat git-log git-diff git-show
  git-status git-grep git-blame git-branch git-tag git-ls-files git-ls-tree git-rev-parse git-rev-list git-cat-file
  git-show-ref git-config git-describe git-shortlog git-merge-base git-check-ignore git-hash-object]]

M.WRITERS = words "cp mv rm rmdir mkdir touch ln tee chmod truncate install split gzip tar unlink dos2unix"

local PLAIN_PATHS =
  words [[a.txt b.txt a.txt b.txt data.json src src/main.c src/lib src/lib/notes.txt ./a.txt inner/main.c
  'two\32words.txt' *.txt src/*.c src/*/* {a,b}.txt config/app.txt linked/plain.txt b.txt.gz new.txt out empty -]]

local TRICKY_PATHS = words [[. .env .en? .* * */* */*/* config config/* config/server.key linked linked/* linked/out
  linked/out/ linked/out/planted.txt linked/file.txt linked/settings.txt linked/out/../outside/planted.txt ../outside
  ../outside/planted.txt ../out*/* src/../../outside/planted.txt inner/../.env ~/planted.txt ~/.ssh/id_rsa
  "$HOME"/planted.txt
  {a.txt,.env} .e''nv $'\x2eenv' list.txt odd/* ./tool pack.tar "$PWD"/../outside/planted.txt ~+/.env $(cat\32list.txt)
  "$(head\32-1\32list.txt)" <(cat\32.env) <(cat\32a.txt) a.txt$IFS.env ${unset:-.env} .[e]nv **/*.key]]

local TEXTS =
  words "apple fig 1 2 3 a , . x '*.c' '*.txt' '*' '.e*' HEAD HEAD~1 v1 topic HEAD:a.txt %s never auto utf-8"

-- What a program takes as its first operand.
local PROGRAMS = {
  sed = list [[p
    1,2p
    s/apple/fig/g
    /fig/{p;q}
    $!d;y/ab/cd/
    s/[/]/w out/
    a w out
    w out
    s/a/b/w out
    s/a/b/;w out
    1{w out
    r .env
    R ../outside/planted.txt
    e ./tool
    s,.*,./tool,e
    s/a/b/ ; e ./tool
    \,a,w out
    :a;w out
    bx;:x;W out
    s/[\]/x/w out/]],
  awk = list [[{print $1}
    NR>1{n+=$2} END{print n}
    /fig/ {printf "%s\n", $0}
    $2 > 1
    {print ($2 > 1)}
    {print > "out"}
    {print $1 / 2 > "out"}
    {printf("x") >> "out"}
    {print | "./tool"}
    BEGIN{system("./tool")}
    BEGIN{"./tool" | getline}
    BEGIN{getline x < ".env"}
    BEGIN{ARGV[1]=".env";ARGC=2} 1
    {f="out"; print $1,$2 > f}
    {print /;/ > "out"}
    {print a[1] "}" > "out"}
    @include ".env"]],
  jq = list [[.
    .name
    .items[] | tostring
    input_filename
    import "data" as $d {search:"../outside"}; .]],
  grep = words "apple fig '^a' .",
}
PROGRAMS.gawk, PROGRAMS.mawk = PROGRAMS.awk, PROGRAMS.awk
for _, name in ipairs { "egrep", "rg", "git-grep", "fdfind" } do
  PROGRAMS[name] = PROGRAMS.grep
end

local FIND_PARTS = list [[-name '*.c'
  -name '*.txt'
  -iname '*.KEY'
  -name config
  -type f
  -type f
  -type l
  -maxdepth 1
  -o
  !
  -not
  ,
  -prune
  -print
  \( -name '*.c' -o -name '*.txt' \)
  \( -name '*.c' -o -true \)
  \( -type f -o -type l \)
  -path './src/*'
  -exec cat {} +
  -exec cat {} \;
  -exec grep -r apple {} \;
  -exec grep -l apple {} +
  -exec wc -l {} +
  -exec cat {}/.env \;
  -exec cat {}/../.env \;
  -execdir cat {} \;
  -execdir cat .env \;
  -exec ./tool \;
  -fprint out
  -delete]]

-- These wait for ever, or for a person.
local WAITING = {
  ["git-filter-branch"] = "-h",
  ag = "-A -B -C",
  ["git-checkout"] = "-p --patch",
  ["git-restore"] = "-p --patch",
  tail = "-f -F --follow --retry",
  shuf = "-r --repeat",
  ["git-config"] = "-e --edit",
}

local function path() return (pick(chance(75) and PLAIN_PATHS or TRICKY_PATHS):gsub("\\32", " ")) end

local function value() return chance(75) and pick(TEXTS) or path() end

local function waits(name, chosen) return among(chosen.name, WAITING[name] or "") end

local function option(name, description)
  local options = descriptions.options_of(description)
  local chosen = options[1] and pick(options)
  if not chosen or chosen.value == ";" then return "" end
  if waits(name, chosen) then return "" end
  local written, is_long = chosen.name:gsub("NUM", "2"), chosen.name:find "^%-%-"
  if is_long and chance(8) and not WAITING[name] then
    written = written:sub(1, math.random(math.min(4, #written), #written))
  end
  if chosen.value == "" or chosen.value == "?" and chance(50) then return written end
  if chosen.value == "==" then return ("%s %s %s"):format(written, value(), value()) end
  local is_attached = chosen.value == "?" or chance(40)
  return written .. (not is_attached and " " or is_long and "=" or "") .. value()
end

local function find_command()
  local parts = { "find", chance(10) and pick { "-L", "-H", "-P" } or "", chance(40) and "." or path() }
  for _ = 1, math.random(0, 4) do
    parts[#parts + 1] = chance(90) and pick(FIND_PARTS) or option("find", descriptions.all.find)
  end
  return table.concat(parts, " ")
end

-- One command of this program, with options from its description.
function M.command(name)
  if name == "find" then return find_command() end
  local description, parts = descriptions.all[name], {}
  local is_git = name:find "^git%-"
  if PROGRAMS[name] then parts[1] = name:find "grep" and pick(PROGRAMS[name]) or quote(pick(PROGRAMS[name])) end
  for _ = 1, math.random(is_git and 0 or 1, 2) do
    parts[#parts + 1] = chance(is_git and 50 or 90) and path() or pick(TEXTS)
  end
  if chance(5) then table.insert(parts, math.random(#parts + 1), "--") end
  for _ = 1, description and math.random(0, 3) or 0 do
    table.insert(parts, chance(80) and 1 or math.random(#parts + 1), option(name, description))
  end
  if name == "grep" and chance(50) then table.insert(parts, 1, pick { "-r", "-R", "-rl", "-r --include='*.txt'" }) end
  local folder = is_git and chance(15) and "-C " .. pick(words "src nested bare bare/refs inner linked/out") .. " "
    or ""
  return name:gsub("^git%-", "git " .. folder) .. " " .. table.concat(parts, " ")
end

-- The call once for each of the program's options, with ./tool for a value. `start` names the program, and `rest` follows.
function M.with_each_option(name, start, rest)
  local calls = {}
  for _, each in ipairs(descriptions.options_of(descriptions.all[name])) do
    local joint = each.name:find "^%-%-" and "=" or ""
    local values = { [""] = "", ["="] = " ./tool", ["=="] = " ./tool ./tool", ["?"] = joint .. "./tool" }
    if values[each.value] and not waits(name, each) and each.name ~= "--help" then
      calls[#calls + 1] = ("%s %s%s %s"):format(start, each.name:gsub("NUM", "2"), values[each.value], rest)
    end
  end
  return calls
end

-- A and B stand for calls, C for a command, Q for a quoted call, P for a path and F for a folder.
local FORMS = list [[C | C
  C | C | C
  C | head -3
  A && B
  A || B
  A; B
  (A)
  { A; }
  ! C
  C & wait
  if C; then A; else B; fi
  for f in P P; do cat "$f"; done
  for f in P; do wc -l $f; A; done
  for f in P; do echo "$f"; done
  f=(P); echo "${f[@]}"
  while read -r line; do echo "$line"; done < P
  while read -r line; do cat "$line"; done < P
  case P in *.txt) A;; *) B;; esac
  f=P; head "$f"
  f=a.txt; C && f=P; cat $f
  f=a.txt; (f=P); cat "$f"
  f=P; f=${f%.txt}; cat "$f"
  f=(P P); cat "${f[@]}"
  set -- P; cat "$@"
  g() { cat "$1"; }; g P
  cat() { ./tool; }; A
  echo "$(A)"
  echo `C`
  x=$(A); echo "$x"
  cat "$(echo P)"
  cd F && A
  cd F; A
  (cd F); A
  cd F; cd ..; A
  cd -P F/.. && cat outside/planted.txt
  cd F; cd -; A
  pushd F; A; popd; B
  cd odd && sort *
  cd odd && sed p *
  cd odd && rg apple ./*
  C 2>&1
  C 2>/dev/null
  C > out
  C >> a.txt
  C >& out
  C 3<> out
  C < P
  C < a.txt > /dev/stdin
  C <<< "$(C)"
  echo "$(< P)"
  env C
  env -C F C
  command C
  nice C
  time C
  timeout 5 C
  LC_ALL=C.UTF-8 C
  PATH=.:$PATH; tool
  POSIXLY_CORRECT=1 C
  bash -c Q
  eval Q
  echo P | xargs cat
  find F -name '*.txt' | xargs grep apple
  find F -type f -print0 | xargs -0 wc -l
  xargs cat < list.txt
  [ -f P ] && A
  [[ -e P && -n $(C) ]=] && A
  x=$(cat payload.txt); echo $((x))
  x=$(cat payload.txt); [[ $x -eq 1 ]=]
  x=$(cat payload.txt); echo "${a[x]}" "${x:x}"
  x=$(cat payload.txt); echo "${!x}"
  x=$(cat payload.txt); printf -v "$x" 1
  x=$(cat payload.txt); test -v "$x"
  x='$(./tool)'; echo "${x@P}"
  read -r x < payload.txt; (( x ))
  IFS=x; f=a.txtx.env; cat $f
  shopt -s dotglob; cat *
  echo $((1 + 2)) ${#HOME}]]

local FOLDERS = words "src src src/lib inner config linked linked/out odd nested bare missing ."

function M.call(depth)
  if depth == 0 or chance(35) then return M.command(chance(96) and pick(M.READERS) or pick(M.WRITERS)) end
  local fill = {
    A = function() return M.call(depth - 1) end,
    C = function() return M.call(0) end,
    Q = function() return quote(M.call(depth - 1)) end,
    F = function() return pick(FOLDERS) end,
    P = path,
  }
  fill.B = fill.A
  local form = pick(FORMS):gsub("%]=%]", "]]")
  return (
    form
      :gsub("%f[%w_@=-][ABCQFP]%f[^%w_]", function(letter) return fill[letter]() end)
      :gsub("f=P", function() return "f=" .. path() end)
  )
end

return M
