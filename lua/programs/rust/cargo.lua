local BUILD_OPTIONS <const> = [[--workspace --all --exclude= --lib --bins --bin= --examples --example= --tests
  --test= --benches --bench= --all-targets -F= --features= --all-features --no-default-features -r --release
  --profile= -j= --jobs= --keep-going --target= --timings? --message-format= --ignore-rust-version
  --future-incompat-report ]]

local TEST_HARNESS_OPTIONS <const> = [[--nocapture --no-capture --show-output --exact --ignored --include-ignored
  --skip --list --test-threads -q --quiet --color --format]]

local function check_passed_options(call, harmless)
  require("luahook.describe.words").check_passed_options(call, call.arguments, harmless)
end

local tests = {
  options = BUILD_OPTIONS .. "--no-run --no-fail-fast --doc --no-capture",
  effects = "run:test",
  inspect = function(_, call) check_passed_options(call, TEST_HARNESS_OPTIONS) end,
}

local function check_lint_levels(_, call)
  local others = {}
  for _, word in ipairs(call.arguments) do
    if not word:find "^%-[ADWF][%w_:-]*$" then others[#others + 1] = word end
  end
  require("luahook.describe.words").check_passed_options(call, others, "--allow --deny --warn --forbid --no-deps")
end

local function format(command, call)
  local only_checks = command:flag "--check"
  for _, word in ipairs(call.arguments) do
    only_checks = only_checks or word == "--check"
  end
  for _, word in ipairs(call.arguments) do
    if not word:find "^%-" then call:add(only_checks and "read" or "write", word) end
  end
  check_passed_options(call, "--check -l -v -q")
  local manifest = command:value "--manifest-path"
  if not only_checks then call:add("write partial", manifest and manifest:match "^.*/" or ".") end
end

---`cargo +nightly test` is `cargo test` with another compiler.
local function run_with_toolchain(command, call)
  local toolchain = command.operands[1]
  if not toolchain:find "^%+[%w.-]+$" then call:unknown("names a toolchain by its path", toolchain) end
  call:run_words { "cargo", table.unpack(call.arguments) }
end

return {
  loads_project = true,
  options = "-h -V --version -q --quiet -v --verbose --color= --locked --offline --frozen --list",
  inert = "--help",
  scope = "-p= --package=",
  variables = "RUST_BACKTRACE RUST_LOG RUST_TEST_THREADS CARGO_TERM_COLOR CARGO_INCREMENTAL",
  when = {
    ["--manifest-path="] = "read",
    ["--target-dir="] = "write partial",
    ["--config= -Z="] = "run cargo:setting/{}",
  },
  subcommands = {
    ["+*"] = { syntax = "options-first", inspect = run_with_toolchain },
    ["build b check c"] = { options = BUILD_OPTIONS, effects = "run:build" },
    ["doc d"] = { options = BUILD_OPTIONS .. "--no-deps --document-private-items", effects = "run:build" },
    ["test t bench"] = tests,
    nextest = { subcommands = { ["run list"] = tests } },
    clippy = {
      options = BUILD_OPTIONS .. "--no-deps --allow-dirty --allow-staged",
      effects = "run:lint",
      when = { ["--fix"] = "write partial ./" },
      inspect = check_lint_levels,
    },
    fix = {
      options = BUILD_OPTIONS .. "--edition --allow-dirty --allow-staged",
      effects = "run:lint, write partial ./",
    },
    fmt = { options = "--all --check --message-format=", effects = "run:format", inspect = format },
    ["run r"] = { options = BUILD_OPTIONS, syntax = "options-first", effects = "run", operands = "text" },
    clean = {
      options = "--doc -r --release --profile= --target=",
      inert = "-n --dry-run",
      effects = "delete recursive ./target",
      when = { ["--target-dir="] = { effects = "delete recursive", instead = "text" } },
    },
    -- They start the compiler that the project's settings name.
    ["tree metadata"] = {
      options = [[-i= --invert= -e= --edges= -d --duplicates --depth= --prefix= --workspace --all-features -F=
        --features= --no-deps --format-version=]],
      effects = "run:build",
    },
    ["version locate-project"] = { options = "--workspace" },
    ["search info"] = { options = "--limit=", effects = "read registry:crates", operands = "text" },
    ["add remove rm"] = {
      options = "-F= --features= --no-default-features --optional --dev --build --path= --git= --branch= --rename=",
      effects = "run:install, write ./Cargo.toml, write ./Cargo.lock",
      operands = "text",
    },
    ["update fetch generate-lockfile"] = {
      options = "--precise= -w --workspace --dry-run",
      effects = "run:install, write ./Cargo.lock",
      operands = "text",
    },
    ["install uninstall"] = { syntax = "any-words", effects = "run:install" },
    ["new init"] = {
      options = "--bin --lib --name= --edition= --vcs=",
      operands = "write:create partial",
      default = ".",
    },
    package = { options = "-l --list --allow-dirty --no-verify", effects = "run:build" },
    publish = {
      options = BUILD_OPTIONS .. "--allow-dirty --no-verify --registry= --index= --token=",
      effects = "run:build, send:publish registry:crates",
      when = { ["-n --dry-run"] = { instead = "run:build, read registry:crates" } },
    },
    yank = {
      options = "--version= --vers= --registry= --token=",
      operands = "destroy registry:crates/{}",
      default = "*",
      when = { ["--undo"] = { rest = "change registry:crates/{}" } },
    },
  },
}
