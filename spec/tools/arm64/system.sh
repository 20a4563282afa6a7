# shellcheck shell=bash disable=SC2154 # common.sh is read first
# Runs specs on an ARM64 binary under qemu-system. The guest is Debian's kernel and a few of its packages, unpacked
# into an initramfs. It has no disk and no network.

GUEST_PACKAGES=(bash bsdutils coreutils curl dash diffutils findutils git grep gzip jq lsof lua-busted lua5.4 make mawk
  mount procps python3-minimal sed shfmt strace tar util-linux zsh)
guest=$tools/arm64-$(sha256sum <<<"${GUEST_PACKAGES[*]}" | cut -c 1-12)

# The last three only save time.
KERNEL_OPTIONS=(console=ttyAMA0 loglevel=0 panic=-1 cryptomgr.notests init_on_alloc=0 mitigations=off)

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
  rm -rf "$guest"/root/usr/share/{doc,info,locale,man,perl,zsh} "$guest"/root/usr/lib/*/{perl,libperl*,gconv}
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

# pack_for_guest BUILD: prints an initramfs with the project's files and that build's binaries.
pack_for_guest() (
  local root
  root=$(mktemp -d)
  trap 'rm -rf "$root"' EXIT
  mkdir "$root"/{source,build}
  copy_own_files "$root/source"
  cp "$1"/luahook{,-one-wall} "$root/build"
  cp spec/tools/arm64/init "$root"
  chmod 755 "$root"
  write_initramfs "$root"
)

# specs_under_qemu_system PACKED OUTCOMES BUSTED_ARGUMENT...
specs_under_qemu_system() (
  local work
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  mkdir -m 755 "$work/root"
  cp "$2" "$work/root/outcomes"
  printf '%s\n' "${@:3}" >"$work/root/arguments"
  write_initramfs "$work/root" | cat "$guest/programs.cpio" "$1" - >"$work/initramfs"
  # The guest's clock gains a nanosecond with each instruction, and jumps ahead when all is idle. So no time limit
  # depends on how slow the emulator is, or on what else this machine is doing.
  qemu-system-aarch64 -machine virt -cpu cortex-a72 -icount shift=0,sleep=off -m 4G -nic none -no-reboot -display none \
    -serial stdio -kernel "$guest/kernel" -initrd "$work/initramfs" -append "${KERNEL_OPTIONS[*]}" </dev/null |
    tr -d '\r' | tee "$work/output"
  grep -qx 'busted exited with status 0' "$work/output"
)
