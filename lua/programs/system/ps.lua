return {
  options = [[-a -A -c -d -e -f -F -H -j -l -L -m -r -T -w -x -ww -o= -O= -p= -u= -U= -g= -G= -C= -t= --pid= --ppid=
    --sort= --format= --forest --no-headers]],
  effects = "read system:processes",
  when = { ["-E"] = "read environment:*" },
  -- Without a dash, `e` prints each process's environment.
  inspect = function(command, call)
    local shows_environment = (command:value("-o", "-O", "--format") or ""):find "env" ~= nil
    for _, argument in ipairs(call.arguments) do
      if argument:find "^%a*e%a*$" or argument:find "%z" then shows_environment = true end
    end
    if shows_environment then call:add "read environment:*" end
  end,
}
