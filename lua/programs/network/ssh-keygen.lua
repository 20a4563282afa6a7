return {
  options = "-q -l -y -t= -b= -C= -N= -E= -f= -F= -R=",
  inspect = function(command, call)
    local file = command:value "-f"
    if command:flag "-R" and not file then return call:add "write ~/.ssh/known_hosts" end
    if command:flag "-R" then return call:add("write, write:replace {}.old", file) end
    if command:flag("-l", "-y", "-F") then return call:add("read:use", file) end
    call:add(file and "write:replace, write:replace {}.pub" or "write partial ~/.ssh", file)
  end,
}
