-- A command that fails, such as `sed -i ... && make`, may have changed files first.
return { matcher = "Bash", effect = { "write", "delete" }, path = "**", run = require("test-gate").note }
