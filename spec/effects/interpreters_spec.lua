local effects = require "spec.effects.support"
local support = require "spec.support"

describe("code for an interpreter", function()
  local text = "run:text"
  effects.specify({
    { "python3 -c 'print(1)'", text },
    { [[python3 -c "print('rm -rf /')"]], text },
    { [[node -e "rm -rf /"]], text },
    { [[python3 -c "import shutil; shutil.rmtree(Path.home())"]], text, "delete ~ recursive" },
    { [[python3 -c "p = 'a'; open(p, 'w').write(open('b').read())"]], text, "write:replace a", "read b" },
    { [[python3 -c "open('log', mode='a')"]], text, "write:append log" },
    { [[python3 -c "import subprocess; subprocess.run(['rm', 'a b'])"]], text, "delete a b" },
    { [[python3 -c "os.rename('a', 'b')"]], text, "delete:move a recursive", "write:replace b" },
    { [[python3 -c "x = ['a']; x.remove('a')"]], text },
    { "python3 - <<E\n# os.remove('a')\nfor d in ['b', 'c']:\n  os.remove(d)\nE", text, "delete b", "delete c" },
    { [[echo 'os.system("rm a")' | python3]], text, "delete a" },
    { [[node -e "fs.rmSync(path.join('a', 'b'), { recursive: true })"]], text, "delete a/b recursive" },
    { [[node -p "require('fs').readFileSync('.env')"]], text, "read .env" },
    { [[bun -e "Bun.write('a', '')"]], text, "write:replace a" },
    { [[deno eval "Deno.removeSync('a')"]], text, "delete a recursive" },
    { "ruby -e '`rm a`'", text, "delete a" },
    { [[perl -e 'open(F, ">", "a"); open(G, "<b")']], text, "write:replace a", "read b" },
    { "perl -pi.bak -e s/a/b/ c", text, "write c", "write:replace c.bak" },
    { "perl -ne print .env", text, "read .env" },
    { [[php -r 'unlink("a");']], text, "delete a" },
    { [[lua -e 'os.execute("rm a")']], text, "delete a" },
    { [[osascript -e 'do shell script "rm a"']], text, "delete a" },
    { "python3 tool.py --all", "run tool.py", "delete data recursive" },
    { "node tools/wipe.js", "run tools/wipe.js", "delete tools/cache" },
    { "python3 ''", "run ." },
    { "python3 missing.py", "run missing.py" },
    { "php vendor/bin/phpunit", "run:program vendor/bin/phpunit", "run:test" },
  }, {
    ["tool.py"] = "import shutil\r\nshutil.rmtree('data')\r\n",
    ["tools/wipe.js"] = "fs.unlinkSync(path.join(__dirname, 'cache'))",
  })

  it("says where another command makes the code", function()
    local commands = {
      "cat a | python3",
      "python3 <(cat a)",
      'node -e "$(cat a)"',
      "cat a | python3 -c 'exec(sys.stdin.read())'",
      "cat a | python3 -c 'print(1)'",
      "python3 - <<< 'print(1)'",
    }
    local unseen = {}
    for index, list in ipairs(effects.of_commands(support.hooks(), commands)) do
      for _, effect in ipairs(list) do
        if effect.how == "text" and effect.kind == "run" then unseen[index] = effect.unseen or false end
      end
    end
    assert.same({ true, true, true, true, false, false }, unseen)
  end)
end)
