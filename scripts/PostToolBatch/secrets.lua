-- Ends the turn before the model is sent the output of a failed call that holds a secret.
return require("luahook.redaction").batch()
