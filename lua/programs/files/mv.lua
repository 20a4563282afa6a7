return {
  names = "mv gmv",
  syntax = "abbreviates",
  options = "-f -i -u -v -h -Z --force --interactive --update? --verbose --strip-trailing-slashes",
  operands = { sources = "delete:move recursive", last = "write:replace recursive into" },
  when = {
    ["-t= --target-directory="] = "write:replace recursive into",
    ["-T --no-target-directory"] = { last = "write:replace recursive" },
    ["-n --no-clobber"] = {
      last = "write:create recursive into",
      -- The last of these three wins.
      when = { ["-f -i --force --interactive"] = { last = "write:replace recursive into" } },
    },
    ["-b"] = {
      last = "write recursive into, write:replace {}~",
      -- These change which file is replaced, and so which one gets the backup.
      when = { ["-t= -T -n --target-directory= --no-target-directory --no-clobber"] = "unknown:word" },
    },
    ["--backup? -S= --suffix="] = "unknown:word", -- The backup gets another name.
  },
}
