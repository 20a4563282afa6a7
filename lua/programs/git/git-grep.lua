local QUIET <const> = "-l -L -c -q --files-with-matches --name-only --files-without-match --count --quiet"

---git expands a glob that is quoted or that the shell leaves, and its `*` also matches a slash and a leading dot.
---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  if not command:flag("--untracked", "--no-index") then return end
  for index = command:flag("-e", "-f") and 1 or 2, #call.arguments do
    local word = call.arguments[index]
    local fixed_start = word:match "^([^*?[]*)[*?[]"
    if word:find "^:" then call:unknown("is a pathspec that may name any file", word) end
    if fixed_start then call:add("read recursive", fixed_start:match "^.*/" or ".") end
  end
end

return {
  inspect = inspect,
  syntax = "abbreviates negates",
  options = [[-a -i -I -r -w -v -h -H -E -G -P -F -n -o -p -W -z -NUM -A= -B= -C= -m= --cached --text --ignore-case
    --recursive --word-regexp --invert-match --full-name --extended-regexp --basic-regexp --perl-regexp
    --fixed-strings --line-number --column --only-matching --color? --break --heading --show-function
    --function-context --context= --after-context= --before-context= --max-count= --max-depth= --threads= --and --or
    --not --all-match --null --recurse-submodules --exclude-standard]],
  effects = "read git:tracked-files",
  operands = { first = "text", rest = "read if-path" },
  when = {
    ["-e="] = { first = "read if-path" },
    ["-f="] = { effects = "read:use", first = "read if-path" },
    [QUIET] = { rest = "read:names if-path" },
    ["--untracked --no-index"] = {
      recursive = true,
      default = ".",
      rest = "read",
      when = { [QUIET] = { rest = "read:names" } },
    },
    ["-O? --open-files-in-pager? --textconv"] = "run git:configured-program",
  },
}
