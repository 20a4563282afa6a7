-- Formats and lints the files that a call has written, with the project's own tools, and sends the findings back.
return { effect = "write", path = "**", limits = { seconds = 55 }, run = require "format-lint" }
