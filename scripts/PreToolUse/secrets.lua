-- Refuses a write or a command that would put a [redacted NAME] mark in place of the real value.
return require("luahook.redaction").input()
