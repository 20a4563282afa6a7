-- Stops commands and edits that do lasting damage. It never approves anything.
-- Each refusal names its rule. Here you can set one to "deny", "ask" or "off", or give it an exception.
return require("luahook.guard").handler {
  -- ["git-push-force"] = "deny",
  -- ["git-abort"] = "off",
  -- ["secret-read"] = { except = { path = ".env.test" } },
}
