# shellcheck shell=bash disable=SC2154 # common.sh is read first
# Builds the release binary of a platform in build-release/PLATFORM. A platform is named as `uname -sm` prints it.
source spec/tools/release/libraries.sh

# shellcheck disable=SC2034 # for the scripts that read this file
PLATFORMS=(Linux-x86_64 Linux-aarch64 Darwin-x86_64 Darwin-arm64)
native_platform=$(uname -s)-$(uname -m)

# A release is built from a copy of the project's own files, so nothing that git ignores can get into it.
copy_source() {
  rm -rf build-release/source
  mkdir -p build-release/source
  copy_own_files build-release/source
}

build_binary() {
  local platform=$1 prefix=$libraries/$1 folder=build-release/$1
  # Every checkout shares the libraries, and two builds must not compile them into one folder at once.
  mkdir -p "$tools"
  (
    flock 9
    need_libraries "$platform"
  ) 9>"$libraries-$platform.lock"
  local notices=("$prefix"/notices/*)
  local options=(
    -DCMAKE_C_COMPILER="$prefix/bin/cc" -DCMAKE_AR="$prefix/bin/ar" -DCMAKE_RANLIB="$prefix/bin/ranlib"
    -DCMAKE_C_FLAGS="-ffunction-sections -fdata-sections" -DCMAKE_EXE_LINKER_FLAGS=-s -DCMAKE_PREFIX_PATH="$prefix"
    -DCMAKE_INSTALL_LIBDIR=lib -DLUAHOOK_MUSL=ON -DLUAHOOK_WERROR=ON
    -DLUAHOOK_NOTICES="$(IFS=';' && echo "${notices[*]}")"
  )
  if [[ $platform != "$native_platform" ]]; then
    options+=(-DCMAKE_SYSTEM_NAME="${platform%-*}" -DCMAKE_SYSTEM_PROCESSOR="${platform#*-}"
      -DCMAKE_INSTALL_NAME_TOOL=false -DLUAHOOK_NATIVE_BUILD="$PWD/build-release/$native_platform")
  fi
  # CMake would keep the libraries that it found before the pins changed.
  grep -qsF "$prefix" "$folder/CMakeCache.txt" || rm -rf "$folder"
  cmake -S build-release/source -B "$folder" --log-level=WARNING --no-warn-unused-cli "${options[@]}" >/dev/null
  cmake --build "$folder" --parallel "$jobs" -- --quiet >/dev/null
}

# build_binaries PLATFORM...: this machine's always comes first, as the other builds run its programs.
build_binaries() {
  [[ $native_platform == Linux-* ]] || fail "a release is built on Debian, for every platform"
  need make:make cmake:cmake git:git
  copy_source
  build_binary "$native_platform"
  local platform
  for platform in "$@"; do
    [[ $platform == "$native_platform" ]] || build_binary "$platform"
  done
}
