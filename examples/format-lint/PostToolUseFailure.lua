-- A command that fails, such as `sed -i ... && make`, may have written files first.
return { matcher = "Bash", effect = "write", path = "**", limits = { seconds = 55 }, run = require "format-lint" }
