---`tar czf a.tgz src` is `tar -c -z -f a.tgz src`: each letter that takes a value takes the next word.
---@param command luahook.Command
---@param call luahook.Inspection
local function run_in_modern_form(command, call)
  local words, next_word = { command.words[1] }, 3
  for letter in command.words[2]:gmatch "." do
    words[#words + 1] = "-" .. letter
    if letter:find "[bCfFgHIKLNTVX]" then
      words[#words + 1] = command.words[next_word]
      next_word = next_word + 1
    end
  end
  call:run_words(table.move(command.words, next_word, #command.words, #words + 1, words))
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  if (command.words[2] or ""):find "^%a+$" then return run_in_modern_form(command, call) end
  local archive, folder = command:value("-f", "--file") or "-", command:value("-C", "--directory") or "."
  if archive:find "^[^/]*:" then call:add("send network:{}", archive:match "^[^:]*") end
  if command:flag("-x", "--extract", "--get") then
    local prints = command:flag("-O", "--to-stdout")
    call:add(prints and "read" or "read:copy", archive)
    if not prints then
      call:add(command:flag("-k", "--keep-old-files") and "write:create partial" or "write partial", folder)
    end
  elseif command:flag("-t", "--list", "-d", "--diff") then
    call:add("read:names", archive)
    if command:flag("-d", "--diff") then call:add("read:names partial", folder) end
  else
    call:add(command:flag("-c", "--create") and "write:replace or-stdout" or "write", archive)
    local phrase = archive == "-" and "read recursive" or "read:copy recursive"
    if command:flag "--remove-files" then phrase = phrase .. ", delete:move recursive" end
    for _, member in ipairs(call.arguments) do
      call:add(phrase, (folder == "." or member:find "^[/%z]") and member or folder .. "/" .. member)
    end
  end
end

return {
  names = "tar gtar bsdtar",
  syntax = "abbreviates",
  options = [[-c -x -t -r -u -d -z -j -J -Z -a -v -p -k -m -o -O -S -f= -C= --create --extract --get --list --append
    --update --diff --gzip --gunzip --bzip2 --xz --zstd --lzma --auto-compress --verbose --preserve-permissions
    --same-owner --no-same-owner --no-same-permissions --numeric-owner --keep-old-files --overwrite --to-stdout
    --file= --directory= --exclude= --exclude-vcs --strip-components= --wildcards --owner= --group= --mode= --mtime=
    --sort= --format= --totals --checkpoint? --remove-files --no-xattrs]],
  when = {
    ["-X= --exclude-from="] = "read:use",
    ["-T= --files-from="] = "read:use, unknown:word",
    ["-I= --use-compress-program= --to-command= --checkpoint-action="] = "run:text system:program",
  },
  inspect = inspect,
}
