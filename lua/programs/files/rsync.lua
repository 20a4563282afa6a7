---@param word string
---@return string? host
local function host_of(word) return word:match "^rsync://([^/]*)" or word:match "^([^/:]+):" end

---@param command luahook.Command
---@param call luahook.Inspection
---@param source string
---@param target string
local function add_source(command, call, source, target)
  local is_recursive = command:flag("-a", "-r", "--archive", "--recursive")
  local extent = is_recursive and " recursive" or ""
  local is_filtered = command:flag("--exclude", "--include", "-f", "--filter", "--exclude-from", "--files-from")
  if host_of(source) then
    call:add("read network:{}", host_of(source))
  else
    call:add("read:copy" .. extent, source, { to = not host_of(target) and command:path(target) or nil })
    if command:flag "--remove-source-files" then call:add("delete:move" .. extent, source) end
  end
  -- Without a slash at its end, a folder is copied itself, and not only what it holds.
  local copies_content = source:find "/%.?$" or source == "."
  local is_folder = is_recursive or #call.arguments > 2 or target:find "/$"
  local place = is_folder and not copies_content and target .. "/" .. source:match "[^/:]*$" or target
  local deletes = command:flag("--del", "--delete*")
  if host_of(target) then
    call:add("send network:{}", host_of(target))
    if deletes then call:add("delete recursive host:{}", place:match ":(.*)") end
    return
  end
  -- A single file lands inside the target where that is a folder.
  call:add((is_recursive or not is_folder) and "write:replace partial" or "write:replace", place)
  if deletes then
    call:add(
      is_filtered and "delete:mirror partial" or "delete:mirror recursive",
      place,
      { from = command:path(source) }
    )
  end
end

return {
  options = [[-a -r -v -z -h -P -q -c -u -l -p -t -g -o -D -H -A -X -S -x -i -m -W -O -E -f= --archive --recursive
    --verbose --compress --human-readable --progress --partial --quiet --checksum --update --links --perms --times
    --group --owner --hard-links --sparse --one-file-system --itemize-changes --prune-empty-dirs --whole-file
    --inplace --existing --ignore-existing --size-only --stats --info= --exclude= --include= --filter= --chmod=
    --chown= --bwlimit= --timeout= --max-size= --min-size= --port= --mkpath --no-* --del --delete* --force
    --remove-source-files]],
  inert = "-n --dry-run --list-only",
  when = {
    ["-e= --rsh= --rsync-path="] = "run system:remote-shell",
    ["--exclude-from= --include-from= --files-from= --password-file="] = "read:use",
    ["--log-file="] = "write:append",
  },
  inspect = function(command, call)
    local arguments = call.arguments
    if #arguments == 1 then call:add(host_of(arguments[1]) and "read network:{}" or "read:names", arguments[1]) end
    for index = 1, #arguments - 1 do
      add_source(command, call, arguments[index], arguments[#arguments])
    end
  end,
}
