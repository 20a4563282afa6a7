-- Options and operands that read, write or run more than their program usually does. These calls are never run.
local effects = require "spec.effects.support"

describe(
  "the system's tools:",
  function()
    effects.specify({
      { "dcfldd if=a of=b of=c", "write:raw b", "write:raw c", "read:copy a" },
      { "dcfldd if=a of=b hashlog=c", "write:raw b", "write:replace c", "read:copy a" },
      { "bunzip2 -kf a", "read:copy a", "write:replace a.out" },
      { "gzip -r a", "write a", "delete:move a", "write:create a.gz" },
      { "pigz -T a", "delete:move a", "write:create a.gz" },
      {
        "terraform apply -input -auto-approve",
        "run infrastructure:*",
        "change infrastructure:*",
        "destroy:unreviewed infrastructure:*",
      },
      { "unzip -x a", "write . recursive partial", "read:copy a" },
      { "zip -m -r out.zip dir", "write out.zip", "read:copy dir recursive", "delete:move dir recursive" },
      { "mv -n -f a b", "delete:move a", "write:replace b" },
      { "mv -b -T a b", "unknown:word mv", "delete:move a", "write:replace b" },
      { "rmdir -p x*", "unknown:word x*", "delete:empty x*" },
      { "sed -i'x y' p a", "unknown:operand x y", "write a", "write:replace axy" },
      { "chattr -c a", "write:permissions a" },
      { "zgrep --dereference-recursive word a", "unknown:option --dereference-recursive", "read a" },
      { "cdk destroy --force --dry-run", "destroy infrastructure:stack/*" },
      { "split a ~/part", "read:copy a", "write . recursive partial", "write ~ recursive partial" },
      { "tar df a", "read:names a", "read:names . recursive partial" },
      { "findmnt -F a", "read a", "read system:disks" },
      { "lspci -F a", "read a", "read system:disks" },
      { "who a", "read a", "read system:state" },
      { "sgdisk -p a", "read:names a" },
      { "sgdisk -p -Z a", "write:format a" },
      { "sgdisk -d 1 a", "write:format a" },
      { "sgdisk -l b a", "write:format a" },
      { "sgdisk -b b a", "write:replace b", "read:names a" },
      { "badblocks -n a", "write a" },
      { "wipe -r dir", "write:shred dir recursive", "delete dir recursive" },
      { "srm a", "write:shred a", "delete a" },
      { "gpg -e -r me a", "change system:keyring", "write a.gpg", "read a" },
      { "gpg a.gpg", "change system:keyring", "write a" },
      { "openssl req -new -out b", "write:replace b", "write:replace privkey.pem" },
      { "killall -g node", "destroy:by-name process:node" },
      { "curl --retry-all-errors https://example.com", "read network:example.com" },
      { "curl -w @a https://example.com", "read a", "read network:example.com" },
      { "curl -w '%output{b}' https://example.com", "write b", "read network:example.com" },
      { "socat - EXEC:'rm a'", "run:text", "delete a" },
      { "socat -u - CREATE:a", "read a", "write a" },
      { "dig -f a", "read:copy a", "send network:*", "read network:*" },
      { "ssh-agent rm a", "change system:ssh-agent", "delete a" },
      { "ssh-keygen -R host -f a", "write a", "write:replace a.old" },
      { "ltrace -S rm a", "run system:wrapper", "delete a" },
      { "at -f a now", "run a", "change system:scheduled-jobs" },
      { "xvfb-run -e b true", "write b", "run system:wrapper" },
      { "su -s ./a", "run:program a", "change system:privileges" },
      { "docker manifest push app", "send:publish docker:image/app" },
      { "docker commit --iidfile b web", "write:replace b", "change docker:containers" },
      { "gh repo create --add-readme app --private", "send forge:repositories", "change forge:repositories" },
      { "git filter-repo --analyze", "read git:history", "write .git/filter-repo recursive partial" },
    }, { a = "", b = "", ["dir/c"] = "" })
  end
)

describe(
  "an option that is no dry run:",
  function()
    effects.specify({
      { "ssh -N -L 80:localhost:80 host", "send network:host" },
      { "ssh -O exit host", "change process:ssh-connection", "send network:host" },
      { "taskset -p 1 1234", "change process:*", "unknown:program 1234" },
      { "ionice -c 3 -p 1234", "change process:*" },
      { "at -r 3", "destroy system:scheduled-jobs", "change system:scheduled-jobs" },
      { "screen -X quit", "run:text", "change process:background", "unknown:program quit" },
      { "brew install -s jq", "run:install", "change system:packages" },
      { "django-admin migrate shop zero --fake", "run database:migrations", "change database:schema" },
      { "pg_restore -l -f b a", "write:replace b", "read:use a" },
      { "rename -n s/a/b/ a", "run:text", "read:names a" },
      {
        "sam deploy --no-confirm-changeset --no-execute-changeset",
        "send infrastructure:*",
        "change infrastructure:*",
      },
      { "shutdown -c", "change system:session" },
      { "sudo -v", "change system:privileges" },
      { "zipinfo a", "read:names a" },
    }, { a = "", b = "" })
  end
)
