---With any of these it only lists, and its operands are patterns or revisions.
local LISTING <const> = {
  "-l",
  "--list",
  "-a",
  "--all",
  "-r",
  "--remotes",
  "--contains",
  "--no-contains",
  "--merged",
  "--no-merged",
  "--points-at",
}

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local names, forced = call.arguments, command:flag("-f", "--force")
  if names[1] and command:flag("-d", "-D", "--delete") then
    local loses_commits = (forced or command:flag "-D") and not command:flag("-r", "--remotes")
    for _, name in ipairs(names) do
      call:add(loses_commits and "destroy git:branch/{}" or "change git:branch/{}", name)
    end
  elseif command:flag("-m", "-M", "-c", "-C", "--move", "--copy") then
    local replaces = forced or command:flag("-M", "-C")
    call:add(
      replaces and "destroy:replace git:branch/{}" or "change git:branch/{}",
      names[#names],
      { start = names[2] and names[1] or "HEAD" }
    )
  elseif command:flag("-u", "--set-upstream-to", "--unset-upstream") then
    call:add "change git:config"
  elseif names[1] and not command:flag(table.unpack(LISTING)) then
    call:add(
      forced and "destroy:replace git:branch/{}" or "change git:branch/{}",
      names[1],
      { start = names[2] or "HEAD" }
    )
  else
    call:add "read git:refs"
  end
end

return {
  syntax = "abbreviates negates",
  inert = "-h --help",
  options = [[-a -r -l -v -q -i -d -D -m -M -c -C -f -t? -u= --all --remotes --list --verbose --quiet --ignore-case
    --delete --move --copy --force --track? --set-upstream-to= --unset-upstream --show-current --contains --merged
    --points-at= --sort= --format= --color? --column? --abbrev? --create-reflog]],
  inspect = inspect,
}
