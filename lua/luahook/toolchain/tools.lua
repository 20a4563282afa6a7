-- The formatters and linters that can be given a single file. Of those that a folder has chosen for a file, the first
-- in this list is taken.

---@class luahook.toolchain.Known
---@field format string? Its command. `FILE`, `FOLDER` and `EDITION` (Rust's) are filled in.
---@field lint string?
---@field endings string Of the files that it takes.
---@field configs string? A glob for the files whose presence chooses it.
---@field ecosystem string? Whose manifests may name it, and whose package manager starts it.
---@field filter true? It formats stdin.
---@field needs_no_choice true? It changes nothing and has no rival, so it is used wherever it is installed.

local SCRIPTS <const> = "js jsx mjs cjs ts tsx mts cts"

---@type luahook.toolchain.Known[]
return {
  {
    format = "biome format --write --no-errors-on-unmatched FILE",
    lint = "biome lint --no-errors-on-unmatched FILE",
    endings = SCRIPTS .. " json jsonc css",
    configs = "biome.{json,jsonc}",
    ecosystem = "node",
  },
  {
    format = "prettier --write FILE",
    endings = SCRIPTS .. " vue json jsonc css scss less html md mdx yaml yml graphql",
    configs = "{.prettierrc*,prettier.config.*}",
    ecosystem = "node",
  },
  {
    lint = "eslint FILE",
    endings = SCRIPTS .. " vue",
    configs = "{.eslintrc*,eslint.config.*}",
    ecosystem = "node",
  },
  { lint = "oxlint FILE", endings = SCRIPTS, configs = ".oxlintrc.json", ecosystem = "node" },
  { lint = "stylelint FILE", endings = "css scss", configs = "{.stylelintrc*,stylelint.config.*}", ecosystem = "node" },
  { format = "deno fmt FILE", lint = "deno lint FILE", endings = SCRIPTS, configs = "deno.{json,jsonc}" },

  { format = "black --quiet FILE", endings = "py pyi", ecosystem = "python" },
  { format = "yapf --in-place FILE", endings = "py", configs = ".style.yapf", ecosystem = "python" },
  {
    format = "ruff format --quiet --force-exclude FILE",
    lint = "ruff check --quiet --force-exclude --output-format=concise FILE",
    endings = "py pyi",
    configs = "{ruff,.ruff}.toml",
    ecosystem = "python",
  },
  { lint = "flake8 FILE", endings = "py", configs = ".flake8", ecosystem = "python" },
  { lint = "pylint FILE", endings = "py", configs = "{pylintrc,.pylintrc}", ecosystem = "python" },

  -- Given a file's name, rustfmt would format the modules below it too.
  { format = "rustfmt --edition EDITION", filter = true, endings = "rs", configs = "Cargo.toml" },
  { lint = "cargo clippy --quiet --message-format=short", endings = "rs", configs = "Cargo.toml" },

  { format = "gofumpt -w FILE", endings = "go" },
  { lint = "golangci-lint run FOLDER", endings = "go", configs = ".golangci.*" },
  { format = "gofmt -w FILE", lint = "go vet FOLDER", endings = "go", configs = "go.mod" },

  { format = "clang-format -i FILE", endings = "c h cc cpp cxx hh hpp m mm", configs = "{.,_}clang-format" },
  { format = "stylua FILE", endings = "lua", configs = "{stylua,.stylua}.toml" },
  { lint = "luacheck --no-color --formatter=plain FILE", endings = "lua", configs = ".luacheckrc" },
  { format = "shfmt -w FILE", endings = "sh bash" },
  { lint = "shellcheck --format=gcc FILE", endings = "sh bash", configs = ".shellcheckrc", needs_no_choice = true },

  {
    format = "rubocop --fix-layout --fail-level=fatal --force-exclusion FILE",
    lint = "rubocop --format=emacs --force-exclusion FILE",
    endings = "rb rake",
    configs = ".rubocop.yml",
    ecosystem = "ruby",
  },
  { format = "pint FILE", endings = "php", configs = "pint.json", ecosystem = "php" },
  { format = "php-cs-fixer fix FILE", endings = "php", configs = ".php-cs-fixer*.php", ecosystem = "php" },
  { lint = "phpstan analyse --no-progress FILE", endings = "php", configs = "phpstan*.neon*", ecosystem = "php" },
  { format = "mix format FILE", endings = "ex exs", configs = ".formatter.exs" },
  { format = "zig fmt FILE", endings = "zig", configs = "build.zig" },
  { format = "dart format FILE", lint = "dart analyze FILE", endings = "dart", configs = "pubspec.yaml" },
}
