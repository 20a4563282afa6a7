return {
  names = "cp gcp",
  syntax = "abbreviates",
  options = [[-c -d -f -H -i -P -p -u -v -x -X -Z --attributes-only --copy-contents --force
    --interactive --no-dereference --no-preserve= --one-file-system --preserve? --reflink? --remove-destination
    --sparse= --strip-trailing-slashes --update? --verbose --context?]],
  operands = { sources = "read:copy", last = "write:replace into" },
  when = {
    ["-a -r -R --archive --recursive"] = { recursive = true },
    ["-t= --target-directory="] = "write:replace into",
    ["-T --no-target-directory"] = { last = "write:replace" },
    ["-n --no-clobber"] = { last = "write:create into" },
    ["--parents"] = { last = "write partial" },
    ["-l -s --link --symbolic-link"] = { sources = "read:link" },
    ["-b"] = {
      last = "write into, write:replace into {}~",
      -- These change which file is replaced, and so which one gets the backup.
      when = { ["-t= -T -n --target-directory= --no-target-directory --no-clobber"] = "unknown:word" },
    },
    ["--backup? -S= --suffix="] = "unknown:word", -- The backup gets another name.
    ["-L --dereference"] = { follows_links = true },
  },
}
