-- Notes where the agent has changed the project, with any tool or command.
return { effect = { "write", "delete" }, path = "**", run = require("test-gate").note }
