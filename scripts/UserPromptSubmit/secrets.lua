-- Holds back a prompt that attaches a file with a secret, and a background task's report that has one.
return require("luahook.redaction").prompt()
