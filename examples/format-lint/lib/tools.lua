-- For each kind of file: a formatter, then a linter. Each is given the file's path, and is skipped if it is missing.
return {
  ["*.py"] = { { "ruff", "format", "--quiet" }, { "ruff", "check", "--quiet", "--output-format=concise" } },
  ["*.lua"] = { { "stylua" }, { "luacheck", "--no-color", "--formatter=plain" } },
  ["*.sh"] = { { "shfmt", "--write" }, { "shellcheck", "--format=gcc" } },
  ["*.go"] = { { "gofmt", "-w" } },
  ["*.{js,jsx,mjs,ts,tsx}"] = { { "node_modules/.bin/prettier", "--write" }, { "node_modules/.bin/eslint" } },
}
