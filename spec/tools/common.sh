# shellcheck shell=bash
# What `dev` and the scripts in this folder share: installing tools, building, and running the specs.
# They all work from the top of the source tree.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/luahook/tools
jobs=${LUAHOOK_JOBS:-$(getconf _NPROCESSORS_ONLN)}

fail() {
  echo "dev: $*" >&2
  exit 1
}

# Each argument is a Debian package, or PROGRAM:PACKAGE where any copy of that program will do.
need() {
  local missing=() item
  for item in "$@"; do
    if [[ $item == *:* ]]; then
      command -v "${item%%:*}" >/dev/null || missing+=("${item#*:}")
    elif command -v dpkg-query >/dev/null; then
      [[ $(dpkg-query -W -f '${db:Status-Status}' "$item" 2>/dev/null) == installed ]] || missing+=("$item")
    fi
  done
  ((${#missing[@]})) || return 0
  command -v apt-get >/dev/null || fail "install your system's equivalents of these Debian packages: ${missing[*]}"
  echo "dev: installing ${missing[*]}" >&2
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# need_conda NAME PACKAGE...: an environment from conda-forge, for what Debian does not have.
need_conda() {
  local prefix=$tools/$1
  shift
  [[ -d $prefix/conda-meta ]] && return
  command -v micromamba >/dev/null || fail "install micromamba, to get from conda-forge: $*"
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@"
}

need_stylua() {
  PATH=$tools/stylua/node_modules/.bin:$PATH
  [[ -x $tools/stylua/node_modules/.bin/stylua ]] && return
  need npm:npm
  npm install --silent --prefix "$tools/stylua" --no-audit --no-fund @johnnymorganz/stylua-bin@2.5.2
}

# private_apt FOLDER TYPE ARCHITECTURE SUITE...: writes FOLDER/apt.conf, with which apt reads these suites from the
# machine's Debian mirror. The machine's own lists and packages are left alone.
private_apt() {
  local folder=$1 type=$2 architecture=$3 mirror suite
  # The machine's settings may ask for more indexes, which are large and can fail by themselves.
  local -A index=([deb]=Packages [deb-src]=Sources)
  local options="target=${index[$type]} signed-by=/usr/share/keyrings/debian-archive-keyring.gpg"
  # shellcheck disable=SC2016 # apt fills it in
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Component: main' | grep '/debian/$' | sed -n 1p) ||
    fail "apt has no Debian mirror on this machine; run this command on Debian"
  mkdir -p "$folder"/{lists,archives}/partial
  touch "$folder/status"
  for suite in "${@:4}"; do
    echo "$type [$options] $mirror $suite main"
  done >"$folder/sources.list"
  cat >"$folder/apt.conf" <<CONF
APT::Architecture "$architecture";
#clear APT::Architectures;
APT::Sandbox::User "$(id -un)";
Dir::Cache "$folder";
Dir::Etc::SourceList "$folder/sources.list";
Dir::Etc::SourceParts "-";
Dir::State "$folder";
Dir::State::Status "$folder/status";
CONF
  apt-get -qq -c "$folder/apt.conf" update
}

own_files() { git ls-files --cached --others --exclude-standard -- "$@"; }

# copy_own_files FOLDER TAR_OPTION...
copy_own_files() { own_files . | tar -c --files-from=- --ignore-failed-read | tar -x --no-same-owner -C "$@"; }

# build_in FOLDER CMAKE_OPTION...
build_in() {
  need cc:gcc make:make cmake:cmake libc6-dev liblua5.4-dev lua-cjson-dev libpcre2-dev libxxhash-dev
  local folder=$1
  shift
  cmake -S . -B "$folder" --log-level=WARNING -DLUAHOOK_WERROR="${CI:-OFF}" "$@" >/dev/null
  cmake --build "$folder" --parallel "$jobs" -- --quiet >/dev/null
}

# Installs what the specs use, and builds the second binary that they expect in FOLDER.
prepare_specs() {
  cmake --build "$1" --target luahook-one-wall -- --quiet >/dev/null
  need lua5.4:lua5.4 busted:lua-busted git:git curl:curl jq:jq ps:procps lsof:lsof python3:python3 shfmt:shfmt zsh:zsh
  [[ $OSTYPE != linux* ]] || need strace:strace setfattr:attr
}

# The specs use options that the tools of macOS lack.
use_gnu_tools() {
  local formula folder
  for formula in coreutils findutils gnu-sed grep; do
    folder=$(brew --prefix)/opt/$formula/libexec/gnubin
    [[ -d $folder ]] || fail "the specs need GNU's tools: brew install coreutils findutils gnu-sed grep"
    PATH=$folder:$PATH
  done
}

# All but those that need a real client.
offline_specs() { find spec examples -name '*_spec.lua' ! -name '*_e2e_*' | sort; }

# specs_on FOLDER BUSTED_ARGUMENT...
specs_on() {
  prepare_specs "$1"
  # The spec of the editor's help runs once `./dev lint` has fetched the language server.
  [[ -d $tools/luals ]] && export LUAHOOK_LANGUAGE_SERVER=$tools/luals/bin/lua-language-server
  local folder=$1
  shift
  [[ $OSTYPE != darwin* ]] || use_gnu_tools
  export LUAHOOK=$PWD/$folder/luahook
  if (($#)); then
    lua5.4 spec/tools/busted.lua "$@"
  else
    offline_specs | xargs spec/tools/side_by_side
  fi
}

# with_support BUILD SCRIPT ARGUMENT...: runs a Lua script that uses the specs' support, on that build's binary.
with_support() { LUAHOOK=$PWD/$1/luahook LUA_PATH='lua/test/?.lua;?.lua;?/init.lua;;' lua5.4 "${@:2}"; }
