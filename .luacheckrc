std = "lua54"
max_line_length = 120
max_comment_line_length = false
exclude_files = { "build", "build-*" }

files["**/*_spec.lua"] = { std = "+busted" }
-- Annotation stubs name their parameters and have no bodies.
files["lua/types"] = { unused_args = false }
-- These misbehave on purpose.
files["spec/fixtures/misbehaving"] = { ignore = { "122", "212", "542" } }
