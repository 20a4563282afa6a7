name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  specs:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      # On Linux, ./dev installs what it needs.
      - if: runner.os == 'macOS'
        name: Install the libraries and busted
        run: |
          brew install lua@5.4 pcre2 xxhash luarocks shfmt coreutils findutils gnu-sed grep
          lua=$(brew --prefix lua@5.4)
          luarocks=(luarocks --lua-version=5.4 --lua-dir="$lua" --local)
          "${luarocks[@]}" install busted
          printf '%s\n' "$lua/bin" "$HOME/.luarocks/bin" >>"$GITHUB_PATH"
          echo "LUA_PATH=$("${luarocks[@]}" path --lr-path);;" >>"$GITHUB_ENV"
          echo "LUA_CPATH=$("${luarocks[@]}" path --lr-cpath);;" >>"$GITHUB_ENV"
      - run: ./dev test

  release:
    runs-on: ubuntu-24.04
    # The pinned sources come from Debian's archive.
    container: debian:12
    timeout-minutes: 30
    steps:
      - name: Install what the next two steps need
        run: |
          apt-get update
          apt-get install -y --no-install-recommends bzip2 ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: ./dev release
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  # The binaries are cross-compiled, so each must at least set up a project on a machine of its own kind.
  binaries:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
      - name: Install the tarball, and use it
        run: |
          mkdir prefix project
          tar -xf luahook-*-"$(uname -s)-$(uname -m)".tar.gz -C prefix --strip-components=1
          PATH=$PWD/prefix/bin:$PATH
          cd project
          git init --quiet
          luahook init
          luahook check --strict
          luahook try --bash 'git push --force origin main' | grep git-push-force
      # The kernel's wall and compiled regexes depend most on the system.
      - name: Run a pack that searches a long text
        run: |
          mkdir pack
          echo '{"name": "demo", "version": "1.0.0"}' >pack/pack.json
          cat >pack/UserPromptSubmit.lua <<'LUA'
          local hook = require "luahook"
          local text = ("word "):rep(1000000) .. "needle42"
          return { run = function() return "Found " .. hook.re([[needle\d+]]):match(text) end }
          LUA
          prefix/bin/luahook try --dir pack --prompt hello | grep -F 'Found needle42'
