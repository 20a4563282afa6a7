-- Writes docs/reference/.
for path, text in pairs(require "spec.tools.docs.pages") do
  local file <close> = assert(io.open(path, "w"))
  assert(file:write(text))
end
