# shellcheck shell=bash disable=SC2154 # common.sh is read first
# Compiles the libraries of a release with zig, for one platform. They are kept in the tools folder, under a name that
# changes whenever this file or the pins do.
source spec/tools/release/sources.sh

libraries=$tools/libraries-$(cat "${BASH_SOURCE[0]}" - <<<"${PINNED_SOURCES[*]}" | sha256sum | cut -c 1-12)
zig_version=0.15.2
zig_folder=$tools/zig-$zig_version
zig=$zig_folder/bin/zig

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
  cp "$sources"/pcre2/src/config.h{.generic,}
  cp "$sources"/pcre2/src/pcre2.h{.generic,}
  cp "$sources"/pcre2/src/pcre2_chartables.c{.dist,}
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
  rm -rf "$prefix"
  unpack_sources "$prefix/sources"
  write_compiler "$prefix/bin" "$platform"
  compile_libraries "$prefix" "$prefix/sources"
  collect_notices "$prefix/notices" "$platform" "$prefix/sources"
  rm -rf "$prefix/sources"
  touch "$prefix/complete"
}
