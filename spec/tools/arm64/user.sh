# shellcheck shell=bash
# Runs specs on an ARM64 binary under qemu-user. luahook starts itself, so the kernel has to hand such files to qemu.
# That is set up in a user namespace, which leaves the machine's own table alone and needs Linux 6.7.

# An ELF header for 64 bits and little-endian, of an executable whose machine is AArch64.
ARM64_HEADER='\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00'

# specs_under_qemu_user BUILD BUSTED_ARGUMENT...
specs_under_qemu_user() {
  local rule
  rule=":aarch64:M::$ARM64_HEADER::$(command -v qemu-aarch64):"
  # shellcheck disable=SC2016 # the inner shell fills them in
  LUAHOOK=$PWD/$1/luahook unshare --map-root-user --mount bash -ec '
    mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
    echo "$0" >/proc/sys/fs/binfmt_misc/register
    exec lua5.4 spec/tools/busted.lua "$@"' "$rule" --output=plainTerminal "${@:2}"
}

# files_failing_under_qemu_user BUILD FILE...: prints them on one line. It fails where no file is to blame.
files_failing_under_qemu_user() {
  local output files
  output=$(specs_under_qemu_user "$@") && return
  files=$(sed -nE 's/^(Failure|Error) -> ([^ :]*).*/\2/p' <<<"$output" | sort -u)
  if grep -qv '_spec\.lua$' <<<"$files"; then
    echo "$output" >&2
    fail "the specs could not run under qemu-user"
  fi
  paste -s -d ' ' <<<"$files"
}
