# shellcheck shell=bash disable=SC2154 # packages.sh is read first
# Packs the npm packages: one with the binary of each platform, and `luahook`, which depends on whichever fits.

# Each platform as Node names it.
declare -A NODE_PLATFORMS=(
  [Linux-x86_64]=linux-x64 [Linux-aarch64]=linux-arm64 [Darwin-x86_64]=darwin-x64 [Darwin-arm64]=darwin-arm64
)

# pack_npm_platform BUILD PLATFORM OUT
pack_npm_platform() {
  local platform=${NODE_PLATFORMS[$2]}
  local package=$staging/npm-$platform/package
  mkdir -p "$package/bin"
  cp "$1/luahook" "$package/bin"
  cp -r LICENSE "$1/notices" "$package"
  jq -n --arg version "$version" --arg os "${platform%-*}" --arg cpu "${platform#*-}" '{
    name: "luahook-\($os)-\($cpu)", version: $version, description: "The luahook binary for \($os) on \($cpu)",
    license: "MIT AND BSD-2-Clause AND BSD-3-Clause", os: [$os], cpu: [$cpu], preferUnplugged: true
  }' >"$package/package.json"
  write_tarball "$package" "$3/luahook-$platform-$version.tgz"
}

# pack_npm_main OUT
pack_npm_main() {
  local package=$staging/npm/package
  mkdir "$staging/npm"
  cp -r build-release/source/spec/tools/release/npm "$package"
  cp -r build-release/source/{LICENSE,README.md,CHANGELOG.md,docs} "$package"
  jq --arg version "$version" --arg summary "$SUMMARY" \
    '.version = $version | .description = $summary | .optionalDependencies[] = $version' \
    spec/tools/release/npm/package.json >"$package/package.json"
  write_tarball "$package" "$1/luahook-$version.tgz"
}
