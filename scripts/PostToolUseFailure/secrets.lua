-- The output of a failed call cannot be changed, so this tells you when it has shown the model a secret.
return require("luahook.redaction").failure()
