return {
  names = "md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum b3sum shasum cksum sum md5",
  syntax = "abbreviates",
  options = [[-b -t -z -q -r -w -a= --binary --text --tag --zero --algorithm= --quiet --status --strict --warn
    --ignore-missing]],
  operands = "read:names",
  -- It reads the files that a list names.
  when = { ["-c --check"] = { effects = "unknown:word", rest = "read" } },
}
