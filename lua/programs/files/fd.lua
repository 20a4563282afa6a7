-- fd lists what lies below its starting points, and may give it to a command.

---@param command luahook.Command
---@param call luahook.Inspection
local function follow_links(command, call)
  for index = 2, math.max(2, #command.operands) do
    call:add(
      "read:names listing partial",
      command.operands[index] or ".",
      { follows_links = true, enters_links = "all" }
    )
  end
  call:add("unknown:word", "-L")
end

return {
  names = "fd fdfind",
  role = "find",
  prints = "paths",
  options = [[-H -I -u -s -i -g -F -a -l -p -0 -1 -q -x; -X; -e= -t= -E= -d= -S= -j= -c= -o= --exec; --exec-batch;
    --hidden --no-ignore --no-ignore-vcs --unrestricted --case-sensitive --ignore-case --glob --regex
    --fixed-strings --absolute-path --full-path --print0 --extension= --type= --exclude= --max-depth= --min-depth=
    --exact-depth= --size= --threads= --color= --owner= --changed-within= --changed-before= --max-results=
    --strip-cwd-prefix?]],
  operands = { first = "text", rest = "read:names listing partial" },
  when = { ["-L --follow"] = { inspect = follow_links } },
  default = ".",
  follows_links = true, -- A program that is given a link opens what it leads to.
}
