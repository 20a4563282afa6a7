local git = require "luahook.describe.git"

local SAVING <const> = git.PATHS
  .. " -a -k -p -S -u -m= --all --keep-index --patch --staged --include-untracked --message="

---@param command luahook.Command
---@param call luahook.Inspection
---@param effect string
---@param fields table?
local function add_untracked(command, call, effect, fields)
  if command:flag("-u", "--include-untracked", "-a", "--all") then
    call:add(effect .. " git:untracked-files", nil, fields)
  end
  if command:flag("-a", "--all") then call:add(effect .. " git:ignored-files", nil, fields) end
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_save(command, call)
  if command:flag("-S", "--staged", "-p", "--patch", "--pathspec-from-file") then
    return call:add "change git:work-tree"
  end
  call:add "change:stash git:work-tree"
  add_untracked(command, call, "change:stash")
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_push(command, call)
  if not call.arguments[1] then return inspect_save(command, call) end
  call:add "change git:work-tree"
  for _, word in ipairs(call.arguments) do
    -- A word that is no plain path may take any file.
    local path = command:path(word)
    local is_plain = not word:find "^:" and not word:find "[*?[]" and not path:find "\0"
    add_untracked(command, call, "change", is_plain and { pathspec = path } or nil)
  end
end

return {
  syntax = git.SYNTAX,
  inert = "-h --help",
  options = SAVING,
  when = { ["--pathspec-from-file="] = "read:use" },
  inspect = inspect_push,
  subcommands = {
    push = { inspect = inspect_push },
    save = { inspect = inspect_save },
    list = { options = table.concat({ git.REVISIONS, git.FORMATS, git.SUMMARIES }, " "), effects = "read git:stash" },
    show = {
      options = table.concat({ git.DIFFS, git.SUMMARIES, git.PATCHES, "--include-untracked --only-untracked" }, " "),
      effects = "read git:stash",
      operands = "text",
    },
    ["pop apply branch"] = { options = "--index", effects = "change:unstash git:work-tree", operands = "text" },
    ["create store"] = { effects = "change git:stash", operands = "text" },
    drop = { effects = "destroy git:stash", operands = "text" },
    clear = { effects = "destroy git:stash" },
  },
}
