-- What a jq program can do beside printing: it can read the environment, and load modules.

---@param call luahook.Inspection
---@param program string
return function(call, program)
  if program:find "%z" then return call:unknown("is a program that is known only at run time", program) end
  -- A word after a dot is a field. Anywhere else it may be the built-in function, even inside a string's \( ).
  local words = " " .. program .. " "
  if words:find "[^%w_.$]env[^%w_]" or words:find "%$%s*ENV[^%w_]" or words:find "[^%w_.]strenv[^%w_]" then
    call:add "read environment:*"
  end
  if words:find '[^%w_.]import%s*["#]' or words:find '[^%w_.]include%s*["#]' or words:find "[^%w_.]modulemeta" then
    call:unknown("loads a module", program)
  end
end
