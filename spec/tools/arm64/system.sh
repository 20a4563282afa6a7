# shellcheck shell=bash disable=SC2154 # common.sh is read first
# Runs specs on an ARM64 binary under qemu-system. The guest is Debian's kernel and a few of its packages, unpacked
# into an initramfs. It has no disk and no network.

GUEST_PACKAGES=(bash bsdutils coreutils dash diffutils findutils git grep gzip jq lsof lua-busted lua5.4 mount procps sed
  mawk strace tar util-linux)
guest=$tools/arm64-$(sha256sum <"${BASH_SOURCE[0]}" | cut -c 1-12)

# write_initramfs FOLDER
write_initramfs() (cd "$1" && find . | cpio --quiet --create --format=newc --owner=0:0)

fetch_kernel() {
  local package
  package=$(apt-cache -c "$guest/apt/apt.conf" depends linux-image-cloud-arm64 | sed -n 's/^ *Depends: //p')
  (cd "$guest/apt" && apt-get -qq -c apt.conf download "$package")
  dpkg-deb --fsys-tarfile "$guest"/apt/linux-image-*.deb | tar -xO --wildcards './boot/vmlinuz-*' >"$guest/kernel"
}

fetch_programs() {
  local package
  apt-get -qq -c "$guest/apt/apt.conf" install --download-only --no-install-recommends "${GUEST_PACKAGES[@]}"
  for package in "$guest"/apt/archives/*.deb; do
    dpkg-deb --extract "$package" "$guest/root"
  done
  rm -rf "$guest"/root/usr/share/{doc,info,locale,man,perl} "$guest"/root/usr/lib/*/{perl,libperl*,gconv}
  write_initramfs "$guest/root" >"$guest/programs.cpio"
}

need_guest() {
  [[ -e $guest/complete ]] && return
  echo "dev: fetching an ARM64 system" >&2
  rm -rf "$guest"
  private_apt "$guest/apt" deb arm64 bookworm
  fetch_kernel
  fetch_programs
  rm -rf "$guest/apt" "$guest/root"
  touch "$guest/complete"
}

# specs_under_qemu_system BUILD BUSTED_ARGUMENT...
specs_under_qemu_system() (
  need_guest
  local work
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  mkdir -p "$work"/root/{source,build}
  copy_own_files "$work/root/source"
  cp "$1"/luahook{,-one-wall} "$work/root/build"
  cp spec/tools/arm64/init "$work/root"
  printf '%s\n' "${@:2}" >"$work/root/arguments"
  write_initramfs "$work/root" | cat "$guest/programs.cpio" - >"$work/initramfs"
  qemu-system-aarch64 -machine virt -cpu cortex-a72 -m 4G -nic none -no-reboot -display none -serial stdio \
    -kernel "$guest/kernel" -initrd "$work/initramfs" -append 'console=ttyAMA0 loglevel=0 panic=-1' </dev/null |
    stdbuf -o0 tr -d '\r' | tee "$work/output"
  grep -qx 'busted exited with status 0' "$work/output"
)
