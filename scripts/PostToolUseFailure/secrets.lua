-- The output of a failed call cannot be changed, so this notes a secret in it, and tells you.
return require("luahook.redaction").failure()
