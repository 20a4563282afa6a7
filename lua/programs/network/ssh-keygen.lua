return {
  options = "-q -l -y -t= -b= -C= -N= -E= -f= -F=",
  when = { ["-R="] = "write ~/.ssh/known_hosts" },
  inspect = function(command, call)
    if command:flag "-R" then return end
    local file = command:value "-f"
    if command:flag("-l", "-y", "-F") then return call:add("read:use", file) end
    call:add(file and "write:replace, write:replace {}.pub" or "write partial ~/.ssh", file)
  end,
}
