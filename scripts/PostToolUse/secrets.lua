-- Takes the values of this project's secrets out of every tool's output, before the model sees it.
-- It learns them from .env files and their kin, and from secret variables. It stores none of them.
return require("luahook.redaction").output()
