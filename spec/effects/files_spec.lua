local effects = require "spec.effects.support"

local FILES = {
  a = "",
  b = "",
  ["dir/c"] = "",
  [".gitignore"] = "",
  ["fix.diff"] = "--- a/dir/c\n+++ b/dir/c\n@@ -1 +1 @@\n-x\n+y\n--- a/b\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n",
}

describe(
  "programs that handle files:",
  function()
    effects.specify({
      { "cp a b", "read:copy a", "write:replace b" },
      { "cp a dir", "read:copy a", "write:replace dir/a" },
      { "cp -t dir a b", "read:copy a", "read:copy b", "write:replace dir/a", "write:replace dir/b" },
      { "cp -r dir new", "read:copy dir recursive", "write:replace new recursive partial" },
      { "cp -n a b", "read:copy a", "write:create b" },
      { "mv a dir/", "delete:move a", "write:replace dir/a" },
      { "mv ~ /tmp/x", "delete:move ~ recursive", "write:replace /tmp/x recursive partial" },
      { "rm -rf ~/Downloads/junk ~/Documents", "delete ~/Downloads/junk recursive", "delete ~/Documents recursive" },
      { "rm -rf a", "delete a" },
      { "trash ~", "delete ~ recursive" },
      { "ln -sfn a b/", "read:link a", "write:replace b/a", "write:replace b" },
      { "ln -sf a b", "read:link a", "write:replace b" },
      { "chmod -x a", "write:permissions a" },
      { "chmod -R 700 dir", "write:permissions dir recursive" },
      { "echo x | tee -a a", "write:append a" },
      { "dd if=a of=/dev/sda", "read:copy a", "write:raw /dev/sda" },
      { "ls", "read:names ." },
      { "find . -name '*.o' -delete", "read:names . recursive partial", "delete . recursive partial" },
      { "find dir -type f -delete", "read:names dir recursive", "delete dir recursive" },
      { "find . -fprint out", "read:names . recursive partial", "write:replace out" },
      {
        "rsync -a --delete-delay dir/ ~/",
        "read:copy dir recursive",
        "write:replace ~ recursive partial",
        "delete:mirror ~ recursive",
      },
      { "rsync -an --delete dir/ ~/", "read:names dry-run:rsync", "read:copy dir recursive" },
      { "rsync -a dir host:/srv", "read:copy dir recursive", "send network:host" },
      { "tar czf out.tgz dir", "write:replace out.tgz", "read:copy dir recursive" },
      { "tar -xf in.tar -C dir", "read:copy in.tar", "write dir recursive partial" },
      { "tar tf in.tar", "read:names in.tar" },
      { "gzip a", "delete:move a", "write:create a.gz" },
      { "gunzip -c a.gz", "read a.gz" },
      {
        "patch -p1 < fix.diff",
        "read fix.diff",
        "write dir/c",
        "delete b",
        "write:create dir/c.orig",
        "write:create dir/c.rej",
      },
    }, FILES)
  end
)

describe(
  "programs that handle text:",
  function()
    effects.specify({
      { "grep -n x a b", "read a", "read b" },
      { "grep -e x a", "read a" },
      { "grep -r x", "read . recursive" },
      { "grep -rl x dir --include='*.c'", "read:names dir recursive partial" },
      { "cat a | rg x", "read a" },
      { "rg --pre ./x.sh y", "run x.sh", "read . recursive" },
      { "head -20 a", "read a" },
      { "wc --files0-from=a", "read a", "unknown:word a" },
      { "sort -o b a", "write:replace b", "read a" },
      { "sort --compress-program=gzip a", "run gzip", "read a" },
      { "uniq a b", "read a", "write:replace b" },
      { "sed -n '1,20p;/x/{s/a/b/g;p}' a", "read a" },
      { "sed 's/[^/]*\\///' a", "read a" },
      { "sed -ni s/a/b/ a", "write a" },
      { "sed -i.bak -e s/a/b/ a", "write a", "write:replace a.bak" },
      { "sed -i '' '/.git/d' .gitignore", "write .gitignore" },
      { "sed 's/a/b/w out' a", "write:replace out", "read a" },
      { "sed 's/a/b/e' a", "run:text", "read a" },
      { "sed '1e rm b' a", "run:text", "delete b", "read a" },
      { "sed '$r /etc/passwd' a", "read /etc/passwd", "read a" },
      { "awk -F: '$3 > 100 { print $1 }' a", "read a" },
      { "awk '{ print > \"out\" }' a", "write:replace out", "read a" },
      { "awk '{ print $1 | cmd }' a", "unknown:text { print $1 | cmd }", "read a" },
      { "awk 'BEGIN { system(\"rm b\") }'", "run:text", "delete b" },
      { "awk -i inplace 1 a", "write a" },
      { "jq -r '.env | keys' a", "read a" },
      { "jq -n env", "read environment:*" },
      { "jq --arg k v --rawfile r b . a", "read a", "read b" },
    }, FILES)
  end
)

describe(
  "programs that reach the system or the network:",
  function()
    effects.specify({
      { "env", "read environment:*" },
      { "env LANG=C ls", "read:names ." },
      { "printenv HOME", "read environment:HOME" },
      { "sudo -u x timeout 5 rm a", "change system:privileges", "delete a" },
      { "rtk proxy rm -rf ~", "run system:wrapper", "delete ~ recursive" },
      { "script -q /dev/null rm a", "delete a" },
      { "arch -arm64 rm a", "delete a" },
      { "noglob rm -rf ~", "delete ~ recursive" },
      { '[ -f a ] && [ "$(pwd)" = x ]', "read:names a" },
      { "[ -v 'x[0]' ]", "unknown:operand -v" },
      { "pkill -f node", "destroy:by-name process:node" },
      { "kill -9 123", "destroy process:123" },
      { "kill -0 123", "read system:processes" },
      { "crontab -r", "destroy system:crontab" },
      { "mkfs.ext4 /dev/sda1", "write:format /dev/sda1" },
      { "curl -s https://example.com/x", "read network:example.com" },
      { "curl --data-ascii @a https://example.com", "read:copy a", "send network:example.com" },
      { "curl -O https://example.com/x.sh", "read network:example.com", "write:download x.sh" },
      { "scp a host:", "read:copy a", "send network:host" },
      { "ssh host 'rm -rf /var/www'", "send network:host", "delete host:/var/www recursive" },
    }, FILES)
  end
)
