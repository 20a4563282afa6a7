-- At each prompt, saves the project's files that git cannot bring back, for `luahook undo --turn`.
-- This also covers programs whose effects luahook cannot know.
return function(event) return require("luahook").undo.checkpoint(event) end
