-- Saves what a call is about to overwrite or delete, so that `luahook undo` can bring it back.
-- Where the only copy of something cannot be saved, it asks. The other scripts named undo.lua work with this one.
return {
  effect = { "write", "delete" },
  limits = { seconds = 30 },
  run = function(event, effect) return require("luahook").undo.before_call(event, effect) end,
}
