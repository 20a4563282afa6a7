# shellcheck shell=bash disable=SC2154 # common.sh is read first
# Runs a command for which ARM64 programs start under qemu-user, while all others run natively. luahook starts itself,
# so the kernel has to hand such files to qemu. That is set up in a user namespace, which leaves the machine's own table
# alone and needs Linux 6.7.

# An ELF header for 64 bits and little-endian, of an executable whose machine is AArch64.
ARM64_HEADER='\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00'

# The qemu of Debian 12 lacks openat2. That of Debian 13 has it, and is linked statically, so it runs on either.
qemu_user=$tools/qemu-user/usr/bin/qemu-aarch64

need_qemu_user() (
  [[ -x $qemu_user ]] && return
  echo "dev: fetching qemu-user" >&2
  private_apt "$tools/qemu-user/apt" deb "$(dpkg --print-architecture)" trixie
  cd "$tools/qemu-user" || exit
  (cd apt && apt-get -qq -c apt.conf download qemu-user)
  dpkg-deb --fsys-tarfile apt/qemu-user_*.deb | tar -x ./usr/bin/qemu-aarch64
  rm -rf apt
)

# with_qemu_user COMMAND...
with_qemu_user() {
  # shellcheck disable=SC2016 # the inner shell fills them in
  unshare --map-root-user --mount bash -ec '
    mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
    echo "$0" >/proc/sys/fs/binfmt_misc/register
    exec "$@"' ":aarch64:M::$ARM64_HEADER::$qemu_user:F" "$@"
}
