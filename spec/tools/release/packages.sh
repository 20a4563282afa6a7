# shellcheck shell=bash
# Packs a finished build as a tarball or a .deb. Owners, modes, times and order are fixed, so that the same files
# always give the same bytes.

SUMMARY='Lua scripts as the hooks of Claude Code and similar agents'
version=$(sed -nE 's/^project\(luahook VERSION ([0-9.]+).*/\1/p' CMakeLists.txt)
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct)}
export SOURCE_DATE_EPOCH

staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT

normalise() {
  chmod -R u=rwX,go=rX,a-s "$1"
  find "$1" -exec touch --no-dereference --date="@$SOURCE_DATE_EPOCH" {} +
}

# write_tarball FOLDER FILE
write_tarball() {
  normalise "$1"
  tar -c --format=ustar --sort=name --owner=0 --group=0 --numeric-owner -C "${1%/*}" "${1##*/}" | gzip -9 -n >"$2"
}

# pack_tarball BUILD PLATFORM OUT [INSTALL_OPTION...]
pack_tarball() {
  local name=luahook-$version-$2
  cmake --install "$1" --prefix "$staging/$name" "${@:4}" >/dev/null
  write_tarball "$staging/$name" "$3/$name.tar.gz"
}

# pack_deb BUILD PLATFORM OUT [INSTALL_OPTION...]
pack_deb() {
  local -A architectures=([Linux-x86_64]=amd64 [Linux-aarch64]=arm64)
  local architecture=${architectures[$2]} root=$staging/deb-$2
  cmake --install "$1" --prefix "$root/usr" "${@:4}" >/dev/null
  gzip -9 -n "$root/usr/share/man/man1/luahook.1"
  cp LICENSE "$root/usr/share/doc/luahook/copyright"
  mkdir "$root/DEBIAN"
  cat >"$root/DEBIAN/control" <<CONTROL
Package: luahook
Version: $version
Architecture: $architecture
Maintainer: The luahook project
Installed-Size: $(($(find "$root/usr" -type f -exec cat {} + | wc -c) / 1024))
Suggests: git, lua5.4, lua-busted
Section: devel
Priority: optional
Description: $SUMMARY
 Runs each hook event's Lua handlers under limits, and prints one valid answer.
CONTROL
  normalise "$root"
  dpkg-deb --root-owner-group -Zxz --threads-max=1 --build "$root" "$3/luahook_${version}_$architecture.deb" >/dev/null
}
