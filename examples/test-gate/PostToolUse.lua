return { matcher = "Write|Edit|NotebookEdit", path = "**", run = function() require("edits").note() end }
