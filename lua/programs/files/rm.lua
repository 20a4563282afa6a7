return {
  names = "rm grm",
  syntax = "abbreviates",
  options = [[-f -i -I -d -v -x -W --force --interactive? --one-file-system --no-preserve-root --preserve-root?
    --dir --verbose]],
  operands = "delete",
  when = {
    ["-r -R --recursive"] = { recursive = true },
    ["-P"] = { rest = "write:shred, delete" },
  },
}
