return {
  names = "realpath grealpath readlink greadlink",
  syntax = "abbreviates",
  options = [[-e -f -m -n -L -P -q -s -v -z --canonicalize --canonicalize-existing --canonicalize-missing
    --no-newline --quiet --strip --no-symlinks --zero --relative-to= --relative-base=]],
  operands = "read:names listing",
  prints = "paths",
}
