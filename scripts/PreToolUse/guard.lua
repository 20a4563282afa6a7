-- Stops commands and edits that do lasting damage. It never approves anything.
-- Each refusal names its rule. To change one, set it to "deny", "ask" or "off" here.
return require("luahook.guard").handler {
  -- ["git-push-force"] = "deny",
  -- ["git-abort"] = "off",
}
