-- Shells whose language luahook cannot read.
return { names = "powershell pwsh cmd", syntax = "any-words single-dash", effects = "unknown:syntax" }
