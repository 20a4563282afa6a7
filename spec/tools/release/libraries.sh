# shellcheck shell=bash disable=SC2154 # common.sh is read first
# The libraries of a release: fetches their pinned sources, and compiles them with zig for one platform.
# Both are kept in the tools folder, under a name that changes whenever this file does.

# Debian's source packages hold upstream's own tarballs. The diff adds upstream's later security fixes to PCRE2.
PINNED_SOURCES='
lua5.4/forky     --tar-only  lua5.4_5.4.9.orig.tar.gz         2335b6c582a52654f94612bf10d2f4672805d05329aa6568b1d8cd9e5c6fb8e6
pcre2/trixie     --tar-only  pcre2_10.46.orig.tar.gz          8d28d7f2c3b970c3a4bf3776bcbb5adfc923183ce74bc8df1ebaad8c1985bd07
pcre2/trixie     --diff-only pcre2_10.46-1~deb13u3.diff.gz    28734c85365f431a4494c2efe2cdb42ed432673f962e421826f3c3b7aa76c4cf
xxhash/trixie    --tar-only  xxhash_0.8.3.orig.tar.gz         aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80
lua-cjson/trixie --tar-only  lua-cjson_2.1.0+dfsg.orig.tar.gz 94f1fce36742cf00e99c5071b309b9f71e6e7daf60a7151f7bf4ac0a97259ac4'

downloads=$tools/downloads
libraries=$tools/libraries-$(sha256sum <"${BASH_SOURCE[0]}" | cut -c 1-12)
zig_version=0.15.2
zig_folder=$tools/zig-$zig_version
zig=$zig_folder/bin/zig

download_sources() {
  local package part file hash
  mkdir -p "$downloads"
  while read -r package part file hash; do
    if [[ ! -e $downloads/$file ]]; then
      private_apt "$downloads/apt" deb-src all trixie forky
      (cd "$downloads" && apt-get -qq -c apt/apt.conf source --download-only "$part" "$package" >/dev/null)
    fi
    [[ -e $downloads/$file ]] ||
      fail "Debian no longer has $file. Pin its successor in ${BASH_SOURCE[0]}, or put a copy in $downloads."
    sha256sum --check --status <<<"$hash  $downloads/$file" ||
      fail "$downloads/$file does not have the pinned hash. Delete it, and try again."
  done <<<"${PINNED_SOURCES#$'\n'}"
}

pinned_file() { echo "$downloads/$(grep -o "$1" <<<"$PINNED_SOURCES")"; }

# unpack_sources FOLDER
unpack_sources() {
  local name
  for name in lua5.4 pcre2 lua-cjson xxhash; do
    mkdir -p "$1/$name"
    tar -xf "$(pinned_file "${name}_[^ ]*tar.gz")" -C "$1/$name" --strip-components=1 --no-same-owner
  done
  gzip -dc "$(pinned_file 'pcre2_[^ ]*diff.gz')" | patch --quiet -d "$1/pcre2" -p1
  cp "$1"/pcre2/src/config.h{.generic,}
  cp "$1"/pcre2/src/pcre2.h{.generic,}
  cp "$1"/pcre2/src/pcre2_chartables.c{.dist,}
}

# write_compiler FOLDER PLATFORM: CMake wants a program each for cc, ar and ranlib.
write_compiler() {
  local target optimizing=
  case $2 in
    # zig's linker for macOS cannot optimize across files.
    Linux-*) target=${2#*-}-linux-musl optimizing=-flto ;;
    Darwin-x86_64) target=x86_64-macos.11.0 ;;
    Darwin-arm64) target=aarch64-macos.11.0 ;;
  esac
  mkdir -p "$1"
  printf '#!/usr/bin/env bash\nexec %q cc -target %s -mcpu=baseline -g0 %s "$@"\n' "$zig" "$target" "$optimizing" >"$1/cc"
  printf '#!/usr/bin/env bash\nexec %q ar "$@"\n' "$zig" >"$1/ar"
  printf '#!/usr/bin/env bash\nexec %q ranlib "$@"\n' "$zig" >"$1/ranlib"
  chmod +x "$1"/*
}

# compile_library PREFIX NAME FOLDER LEFT_OUT OPTION...: all C files of FOLDER but those that match the regex LEFT_OUT.
compile_library() (
  local prefix=$1 name=$2 left_out=$4
  cd "$3" || exit
  printf '%s\n' *.c | grep -Ev "$left_out" |
    xargs -P "$jobs" -I FILE "$prefix/bin/cc" -O2 -DNDEBUG -ffunction-sections -fdata-sections "${@:5}" -c FILE -o FILE.o
  "$prefix/bin/ar" rcs "$prefix/lib/lib$name.a" ./*.o
)

# compile_libraries PREFIX SOURCES
compile_libraries() {
  local prefix=$1 sources=$2
  mkdir -p "$prefix"/{lib,include}
  cp "$sources"/lua5.4/src/{lua,luaconf,lualib,lauxlib}.h "$sources/pcre2/src/pcre2.h" "$sources/xxhash/xxhash.h" \
    "$prefix/include"
  # Debian's Lua has the functions of 5.3 as well, so scripts may be using them.
  compile_library "$prefix" lua5.4 "$sources/lua5.4/src" '^luac?\.c' -DLUA_USE_POSIX -DLUA_COMPAT_5_3
  compile_library "$prefix" lua5.4-cjson "$sources/lua-cjson" 'dtoa|g_fmt' -I "$prefix/include" -std=gnu99 -fgnu89-inline
  compile_library "$prefix" pcre2-8 "$sources/pcre2/src" '^pcre2[a-z]|dftables|fuzz|_jit_(match|misc|test)|printint|ucptables' \
    -DHAVE_CONFIG_H -DHAVE_MEMMOVE -DHAVE_BUILTIN_MUL_OVERFLOW -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_UNICODE -DSUPPORT_JIT
}

# collect_notices FOLDER PLATFORM SOURCES: one file for each library that the platform's binary holds.
collect_notices() {
  local notices=$1 sources=$3 zig_package
  mkdir -p "$notices"
  sed -n '/^\* Copyright (C)/,/^\*\*\*/p' "$sources/lua5.4/src/lua.h" >"$notices/lua"
  cp "$sources/lua-cjson/LICENSE" "$notices/lua-cjson"
  cp "$sources/xxhash/LICENSE" "$notices/xxhash"
  cp "$sources/pcre2/LICENCE.md" "$notices/pcre2"
  sed '/\*\//q' "$sources/pcre2/deps/sljit/sljit_src/sljitLir.c" >"$notices/sljit"
  zig_package=$(jq -r .extracted_package_dir "$zig_folder"/conda-meta/zig-[0-9]*.json)
  cp "$zig_package/info/licenses/zig-source/LICENSE" "$notices/zig-compiler-rt"
  [[ $2 != Linux-* ]] || cp "$zig_folder/lib/zig/libc/musl/COPYRIGHT" "$notices/musl"
}

# Makes $libraries/PLATFORM, with bin/ for the compiler, include/, lib/ and notices/.
need_libraries() {
  local platform=$1 prefix=$libraries/$1
  need_conda "zig-$zig_version" "zig=$zig_version"
  [[ -e $prefix/complete ]] && return
  need jq:jq patch:patch
  echo "dev: compiling the libraries for $platform" >&2
  download_sources
  rm -rf "$prefix"
  unpack_sources "$prefix/sources"
  write_compiler "$prefix/bin" "$platform"
  compile_libraries "$prefix" "$prefix/sources"
  collect_notices "$prefix/notices" "$platform" "$prefix/sources"
  rm -rf "$prefix/sources"
  touch "$prefix/complete"
}
