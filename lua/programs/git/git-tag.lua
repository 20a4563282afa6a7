---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local names = call.arguments
  if names[1] and command:flag("-d", "--delete") then
    for _, name in ipairs(names) do
      call:add("destroy git:tag/{}", name)
    end
  elseif
    names[1] and not command:flag("-l", "--list", "-n", "--contains", "--merged", "--no-merged", "--points-at")
  then
    call:add(
      command:flag("-f", "--force") and "destroy:replace git:tag/{}" or "change git:tag/{}",
      names[1],
      { start = names[2] or "HEAD" }
    )
  else
    call:add "read git:refs"
  end
end

return {
  syntax = "abbreviates negates",
  options = [[-a -s -f -d -l -i -n? -m= -u= --annotate --sign --force --delete --list --ignore-case --message=
    --cleanup= --local-user= --sort= --format= --contains --merged --points-at= --color? --column?]],
  when = { ["-F= --file="] = "read:copy", ["-v -e --verify --edit"] = "run git:configured-program" },
  inspect = inspect,
}
