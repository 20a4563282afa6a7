local effects = require "spec.effects.support"

local MAKEFILE = [[
include paths.mk
OUT := $(BASE)/out # a comment
FILES = a
FILES += b
.PHONY: all test clean deep stamp

all: test
test:
	@go test ./...
clean:
	-rm -rf $(OUT)
	cd sub; $(RM) ${FILES}
	rm c \
	  d
deep: clean ; rm $@
object: source.c
	rm $<
]]

describe("Makefiles", function()
  local read, included = "read:code Makefile", "read:code paths.mk"
  local cleaned =
    { "delete build/out recursive", "read:names sub", "delete sub/a", "delete sub/b", "delete c", "delete d" }
  effects.specify({
    { "make", read, included, "run:test", "read ...", "run:build Makefile" },
    { "make -j 4 test", read, included, "run:test", "read ...", "run:test Makefile" },
    { "make clean", read, included, table.unpack(cleaned) },
    { "make deep", read, included, "delete deep", table.unpack(cleaned) },
    { "make -n clean", read, included, "run Makefile" },
    { "make object", read, included, "delete source.c", "run Makefile" },
    { "make missing", read, included, "run Makefile" },
    { "make stamp CC=x", read, included, "unknown:variable CC" },
    { "make -f other.mk wipe", "run other.mk", "read:code other.mk", "delete x" },
    { "make -f other.mk wipe WHAT=y", "run other.mk", "read:code other.mk", "unknown:variable WHAT", "delete y" },
    { "make -C sub test", "read:names sub", "run:test" },
    { "make -C sub test deploy", "read:names sub", "run" },
    {
      "make -C shell",
      "read:names shell",
      "read:code shell/Makefile",
      "delete shell/early",
      "run:build shell/Makefile",
    },
    { "make -C remade", "read:names remade", "read:code remade/Makefile", "delete remade/first" },
    { "make -C pattern", "read:names pattern", "read:code pattern/Makefile", "run:build pattern/Makefile" },
  }, {
    Makefile = MAKEFILE,
    ["paths.mk"] = "BASE ?= build\n",
    ["other.mk"] = "\239\187\191WHAT = x\r\nwipe:\r\n\trm $(WHAT)\r\n",
    ["sub/file"] = "",
    ["shell/Makefile"] = "X := $(shell rm early)\nall:\n\techo done\n",
    ["remade/Makefile"] = "all:\n\techo done\nMakefile:\n\trm first\n",
    ["pattern/Makefile"] = "all:\n\techo done\n%:\n\trm $@\n",
  })
end)

local JUSTFILE = [[
out := "dist"
alias c := clean

# Removes what was built.
[private]
clean: prepare
    @rm -r {{ out }}

prepare:
    rm stamp

remove file other="b":
    rm {{file}} {{other}}

test *flags:
    go test {{flags}}

script:
    #!/usr/bin/env bash
    cd sub
    rm a

python:
    #!/usr/bin/env python3
    print(1)
]]

describe("justfiles", function()
  local read = "read:code justfile"
  effects.specify({
    { "just", read, "delete stamp", "delete dist recursive" },
    { "just c", read, "delete stamp", "delete dist recursive" },
    { "just remove a", read, "delete a", "delete b" },
    { "just remove a c prepare", read, "delete a", "delete c", "delete stamp" },
    { "just test -exec x", read, "run:test", "run x", "run:test justfile" },
    { "just script", read, "read:names sub", "delete sub/a" },
    { "just python", read, "run justfile" },
    { "just out=/ clean", "run" },
  }, { justfile = JUSTFILE, ["sub/file"] = "" })
end)

local MISE = [==[
[tools]
go = { version = "1.25", os = ["linux"] } # a comment

[tasks]
short = "rm a"

[tasks."test:ci"]
run = "go test"

[tasks.clean]
alias = "c"
depends = ["short"]
dir = "sub"
run = ['rm b', """
rm "c d"
"""]

[tasks.lint]
run = '''
#!/usr/bin/env python3
print(1)
'''
]==]

describe("mise's tasks", function()
  local read = "read:code mise.toml"
  effects.specify({
    { "mise run short", read, "delete a", "run mise.toml" },
    {
      "mise c",
      read,
      "delete a",
      "read:names sub",
      "read:names sub",
      "delete sub/b",
      "delete sub/c d",
      "run mise.toml",
    },
    { "mise run test:ci -- -exec x", read, "run:test", "run x", "run:test mise.toml" },
    { "mise run lint", read, "run:lint mise.toml" },
    { "mise run lint --config x", read, "run mise.toml" },
    { "mise run db:wipe", read, "read:code mise-tasks/db/wipe", "delete data", "run mise.toml" },
    { "mise -C broken run test", "read:names broken", "run:test broken/mise.toml" },
    { "mise exec -- go vet", "run:build", "run:lint" },
    { "mise exec go@1 -- go vet", "run:build", "run:install mise:tool/go@1", "run:lint" },
  }, {
    ["mise.toml"] = MISE,
    ["mise-tasks/db/wipe"] = "#!/bin/sh\nrm data\n",
    ["broken/mise.toml"] = "[tasks",
    ["sub/file"] = "",
  })
end)

describe("composer's scripts", function()
  local read = "read:code composer.json"
  effects.specify({
    { "composer clean", read, "delete a", "delete b" },
    { "composer run-script test", read, "run:test", "run:test composer.json" },
    { "composer hook", read, "run composer.json" },
  }, {
    ["composer.json"] = [[{ "scripts": {
      "clean": ["rm a", "@more"], "more": ["rm b", "@clean"], "test": "phpunit", "hook": "App\\Hooks::run" } }]],
  })
end)
