/* The one table of what is known about programs. programs.h explains the fields. */
#include "shell/programs.h"

#include "shell/text.h"

#define GNU ABBREVIATES
#define GIT (ABBREVIATES | NEGATES)
#define WRAPS .role = ROLE_WRAPPER, .traits = OPTIONS_FIRST
#define SUBCOMMANDS(...)                                                                                               \
  .subcommands = (const struct shell_program[]) {                                                                      \
    __VA_ARGS__, { .names = NULL }                                                                                     \
  }

#define GIT_PATHS " --pathspec-from-file= --conflict= -U= --unified= --inter-hunk-context="
#define GIT_MERGING " -X= -S? --strategy= --strategy-option= --cleanup= --ff --verify --no-verify"
#define CONTAINER_OPTIONS                                                                                              \
  "-e= -u= -w= -v= -p= -l= -m= -h= --env= --env-file= --user= --workdir= --volume= --publish= --name= --network= "     \
  "--net= --mount= --platform= --label= --memory= --cpus= --gpus= --entrypoint= --hostname= --add-host= --index= "     \
  "--restart= --pull= --cap-add= --device= --link= --volumes-from="
#define RUNS_IN_CONTAINER                                                                                              \
  { "exec run", WRAPS | REMOTE, .options = CONTAINER_OPTIONS, .skips = 1 }
#define COMPOSE                                                                                                        \
  .options = "-f= -p= --file= --project-name= --profile= --env-file= --project-directory=",                            \
  SUBCOMMANDS(RUNS_IN_CONTAINER)

static const struct shell_program git_subcommands[] = {
    {"commit", .traits = GIT,
     .options = "-F= -m= -c= -C= -t= -S? -u? --file= --author= --date= --message= --reedit-message= --reuse-message= "
                "--fixup= --squash= --trailer= --template= --cleanup= --all --allow-empty" GIT_PATHS},
    {"push", .traits = GIT,
     .options = "-o= --force --repo= --recurse-submodules= --receive-pack= --exec= --push-option="},
    {"checkout", .traits = GIT, .options = "-b= -B= --orphan=" GIT_PATHS},
    {"switch", .traits = GIT, .options = "-c= -C= --force --create= --force-create= --conflict= --orphan="},
    {"restore", .traits = GIT, .options = "-s= --source=" GIT_PATHS},
    {"add rm reset", .traits = GIT, .options = "--chmod=" GIT_PATHS},
    {"clean", .traits = GIT, .options = "-e= --exclude="},
    {"branch", .traits = GIT, .options = "-t? -u= --set-upstream-to= --sort= --points-at= --format="},
    {"tag", .traits = GIT, .options = "-n? -m= -F= -u= --message= --file= --cleanup= --local-user= --sort= --format="},
    {"stash", .traits = GIT, .options = "-m= --message=" GIT_PATHS},
    {"notes", .traits = GIT, .options = "-m= -F= -c= -C= --message= --file= --ref="},
    {"merge", .traits = GIT, .options = "-s= -m= -F= --message= --file= --into-name=" GIT_MERGING},
    {"cherry-pick revert", .traits = GIT, .options = "-m= --mainline= --allow-empty" GIT_MERGING},
    {"rebase", .traits = GIT, .options = "-s= -C= -x= -r? --onto= --whitespace= --empty= --exec=" GIT_MERGING,
     .text = "-x --exec"},
    {"pull", .traits = GIT, .options = "-s= -r? -j? -o= --all --depth= --upload-pack=" GIT_MERGING},
    {"fetch", .traits = GIT,
     .options = "-j= -o= --prune --recurse-submodules --jobs= --depth= --upload-pack= --filter="},
    {"clone", .traits = GIT,
     .options = "-j= -o= -b= -u= -c= --jobs= --template= --reference= --origin= --branch= --upload-pack= --depth= "
                "--separate-git-dir= --config= --filter="},
    {"config", .traits = GIT, .options = "-f= -t= --file= --blob= --get --unset --type= --bool --default="},
    {"worktree", .traits = GIT, .options = "-b= -B= --reason= --expire="},
    {"update-ref", .traits = GIT, .options = "-m="},
    {"grep", .traits = GIT, .options = "-e= -f= -A= -B= -C= -m= -O? --threads= --max-depth= --max-count="},
    {"log show diff", .options = "-n= -S= -G= -L= -U? -M? -C? --grep= --author= --since= --until= --max-count="},
    {"difftool", .traits = GIT, .options = "-t= -x= --tool= --extcmd=", .text = "-x --extcmd"},
    {"status gc prune reflog remote", .traits = GIT},
    {"bisect", .traits = OPTIONS_FIRST, SUBCOMMANDS({"run", WRAPS})},
    {"submodule", .traits = GIT, SUBCOMMANDS({"foreach", ROLE_JOINER, .traits = OPTIONS_FIRST | ELSEWHERE})},
    {"*", .traits = GIT},
    {.names = NULL},
};

static const struct shell_program programs[] = {
    /* Bash's own. */
    {"cd", ROLE_CD, .traits = OPTIONS_FIRST | SUCCEEDS},
    {"echo", ROLE_ECHO, .traits = OPTIONS_FIRST | SUCCEEDS},
    {"pushd", ROLE_PUSHD, .traits = SUCCEEDS},
    {"popd", ROLE_POPD, .traits = SUCCEEDS},
    {"printf", ROLE_PRINTF, .traits = OPTIONS_FIRST | SUCCEEDS, .options = "-v="},
    {"pwd", ROLE_PWD, .traits = SUCCEEDS},
    {"true :", .traits = SUCCEEDS},
    {"export", ROLE_DECLARE, .traits = EXPORTS | SUCCEEDS},
    {"declare typeset local readonly", ROLE_DECLARE, .traits = SUCCEEDS},
    {"read", ROLE_READ, .options = "-a= -d= -i= -n= -N= -p= -t= -u="},
    {"unset mapfile readarray getopts let", .role = ROLE_ASSIGN},
    {"set shift", ROLE_SET, .traits = SUCCEEDS},
    {"exit", .role = ROLE_EXIT},
    {"eval", ROLE_JOINER, .traits = OPTIONS_FIRST | SAME_SHELL},
    {"source .", ROLE_SOURCE, .traits = OPTIONS_FIRST | SAME_SHELL},
    {"trap", ROLE_TRAP, .traits = OPTIONS_FIRST, .inert = "-l -p"},
    {"command builtin", WRAPS | SAME_SHELL, .inert = "-v -V"},
    {"exec", WRAPS, .options = "-a="},

    {"git hub", ROLE_GIT,
     .options =
         "-C= -c= --git-dir= --work-tree= --namespace= --config-env= --attr-source= --no-pager --no-optional-locks",
     .folder = "-C", .subcommands = git_subcommands,
     .command_settings = "core.sshcommand core.pager core.editor core.fsmonitor sequence.editor diff.external "
                         "credential.helper",
     .command_variables = "GIT_SSH_COMMAND GIT_PAGER GIT_EDITOR GIT_SEQUENCE_EDITOR GIT_EXTERNAL_DIFF"},

    /* Shells. */
    {"sh bash dash zsh ksh mksh ash rbash fish csh tcsh", ROLE_SHELL, .traits = OPTIONS_FIRST,
     .options = "-o= +o= -O= +O= --rcfile= --init-file=", .inert = "-n --version --help"},
    {"su", .traits = GNU | RUNS_INPUT,
     .options = "-c= -s= -g= -G= --command= --shell= --group=", .text = "-c --command"},
    {"script", .traits = GNU, .options = "-c= --command=", .text = "-c --command"},
    {"nix-shell", .options = "--run= --command=", .text = "--run --command"},
    {"at batch", .traits = RUNS_INPUT, .options = "-f= -q= -t=", .inert = "-f -l -c -r -d"},
    {"watch", ROLE_REPEATER, .traits = OPTIONS_FIRST | GNU, .options = "-n= -d? -q= --interval= --equexit="},
    {"ssh", ROLE_JOINER, .traits = OPTIONS_FIRST | REMOTE | RUNS_INPUT, .skips = 1, .inert = "-N -G -O -W",
     .options = "-B= -b= -c= -D= -E= -e= -F= -I= -i= -J= -L= -l= -m= -O= -o= -p= -Q= -R= -S= -W= -w="},

    /* Wrappers. */
    {"sudo", WRAPS | GNU | TAKES_ASSIGNMENTS | RUNS_INPUT, .folder = "-D --chdir",
     .options = "-u= -g= -h= -p= -r= -t= -C= -D= -R= -T= -U= --user= --group= --host= --prompt= --role= --type= "
                "--close-from= --chdir= --chroot= --command-timeout= --other-user=",
     .inert = "-l -v -e -V -K --list --validate --edit --version"},
    {"doas pkexec run0", WRAPS, .options = "-u= -C= --user="},
    {"runuser", WRAPS, .options = "-u= -g= -c= --user= --command=", .text = "-c --command"},
    {"env genv", WRAPS | GNU | TAKES_ASSIGNMENTS | TEXT_LEADS, .folder = "-C --chdir", .text = "-S --split-string",
     .options = "-u= -C= -P= -a= -S. --unset= --chdir= --argv0= --split-string."},
    {"cross-env", WRAPS | TAKES_ASSIGNMENTS},
    {"timeout gtimeout", WRAPS | GNU, .options = "-s= -k= --signal= --kill-after=", .skips = 1},
    {"nice", WRAPS | GNU, .options = "-n= --adjustment="},
    {"ionice", WRAPS | GNU, .options = "-c= -n= --class= --classdata=", .inert = "-p -P -u"},
    {"time gtime", WRAPS | GNU, .options = "-f= -o= --format= --output="},
    {"stdbuf", WRAPS | GNU, .options = "-i= -o= -e= --input= --output= --error="},
    {"strace ltrace", WRAPS, .options = "-a= -b= -e= -E= -I= -o= -O= -p= -P= -s= -S= -u= -X="},
    {"caffeinate", WRAPS, .options = "-t= -w="},
    {"xvfb-run", WRAPS, .options = "-e= -f= -n= -p= -s= -w="},
    {"sshpass", WRAPS, .options = "-p= -f= -d= -P="},
    {"proxychains proxychains4", WRAPS, .options = "-f="},
    {"nohup setsid busybox toybox unbuffer chronic fakeroot eatmydata torsocks unshare valgrind", WRAPS},
    {"prlimit setpriv numactl firejail systemd-run shx entr", WRAPS},
    {"nsenter", WRAPS | ELSEWHERE, .options = "-t= -S= -G= --target="},
    {"hyperfine concurrently", ROLE_EACH,
     .options = "-w= -r= -m= -M= -n= -p= -c= -s= -S= --warmup= --runs= --prepare= --cleanup= --setup= --names="},
    {"dotenv", WRAPS, .options = "-e= -f= -v="},
    {"screen", WRAPS, .options = "-S= -c= -p= -t=", .inert = "-r -x -X -ls"},
    {"taskset chrt gosu su-exec", WRAPS, .skips = 1, .inert = "-p"},
    {"chroot", WRAPS | GNU | ELSEWHERE | RUNS_INPUT, .options = "--userspec= --groups=", .skips = 1},
    {"flock", WRAPS | GNU, .options = "-c= -w= -E= --command= --timeout= --wait= --conflict-exit-code=", .skips = 1,
     .text = "-c --command"},
    {"xargs gxargs", ROLE_XARGS, .traits = OPTIONS_FIRST | GNU,
     .options = "-a= -d= -E= -e? -I= -i? -J= -L= -l? -n= -P= -R= -S= -s= --arg-file= --delimiter= --max-args= "
                "--max-procs= --max-chars= --process-slot-var="},
    {"parallel", ROLE_PARALLEL, .traits = OPTIONS_FIRST, .inert = "--dry-run --dryrun",
     .options = "-a= -C= -d= -I= -j= -L= -n= -N= -P= -S= --arg-file= --colsep= --delay= --delimiter= --env= --halt= "
                "--jobs= --joblog= --max-args= --results= --retries= --sshlogin= --timeout= --block= --workdir="},
    {"find gfind", ROLE_FIND, .traits = NO_BUNDLES,
     .options = "-exec; -execdir; -ok; -okdir; -name= -iname= -path= -ipath= -wholename= -iwholename= -regex= -iregex= "
                "-lname= -ilname= -type= -xtype= -maxdepth= -mindepth= -size= -perm= -user= -group= -uid= -gid= -inum= "
                "-links= -samefile= -newer= -anewer= -cnewer= -newermt= -newerat= -newerct= -mtime= -atime= -ctime= "
                "-mmin= -amin= -cmin= -used= -fstype= -regextype= -printf= -fprint= -fprint0= -fprintf= -fls= -D= "
                "-context= -files0-from="},

    {"fd fdfind", ROLE_FIND, .options = "-x; -X; --exec; --exec-batch; -e= -t= -E= -d= -S= -j= -c= -o="},

    /* Tools with subcommands, some of which are wrappers. */
    {"docker podman nerdctl", .options = "-H= -c= -l= --host= --context= --config= --log-level=",
     SUBCOMMANDS(RUNS_IN_CONTAINER, {"compose", COMPOSE}, {"container", SUBCOMMANDS(RUNS_IN_CONTAINER)})},
    {"docker-compose podman-compose", COMPOSE},
    {"kubectl oc", .options = "-n= -s= -f= -o= -l= -c= --namespace= --context= --kubeconfig= --server= --cluster=",
     .scope = "-n --namespace",
     SUBCOMMANDS({"exec", WRAPS | REMOTE, .options = "-c= -n= --container= --namespace= --context=", .skips = 1})},
    {"npm",
     .options = "-w= -C= --prefix= --workspace= --registry= --loglevel= --tag=", .scope = "-w --workspace --loglevel",
     SUBCOMMANDS({"exec x", WRAPS, .options = "-c= -w= --call= --package= --workspace=", .text = "-c --call"})},
    {"pnpm yarn", .options = "-C= -F= --dir= --filter= --cwd=", .folder = "-C --dir --cwd", .scope = "-F --filter",
     SUBCOMMANDS({"exec dlx", WRAPS})},
    {"npx pnpx bunx", WRAPS, .options = "-p= -c= --package= --call=", .text = "-c --call"},
    {"uv poetry pipenv pdm hatch conda mamba micromamba pixi rye op doppler", .options = "--directory= --project=",
     SUBCOMMANDS({"run", WRAPS,
                  .options = "-n= -p= --name= --with= --python= --project= --directory= --extra= --group= "
                             "--package= --env-file=",
                  .folder = "--directory"})},
    {"mise", SUBCOMMANDS({"exec x", ROLE_AFTER_DASHES, .options = "-c= --command=", .text = "-c --command"})},
    {"aws-vault", SUBCOMMANDS({"exec", .role = ROLE_AFTER_DASHES})},
    {"nix", SUBCOMMANDS({"develop shell", ROLE_AFTER_DASHES, .traits = NO_BUNDLES})},
    {"direnv", SUBCOMMANDS({"exec", WRAPS, .skips = 1})},
    {"tmux", .options = "-L= -S= -f=",
     SUBCOMMANDS({"new new-session new-window split-window", ROLE_REPEATER, .traits = OPTIONS_FIRST, .folder = "-c",
                  .options = "-s= -n= -t= -c= -e= -l= -x= -y= -F="})},
    {"bundle", SUBCOMMANDS({"exec", WRAPS})},
    {"make gmake", .traits = GNU,
     .options = "-C= -f= -I= -j? -o= -W= --directory= --file=", .folder = "-C --directory"},
    {"cargo", .options = "-p= -j= -Z= -F= --package= --manifest-path= --config= --color= --features= --target="},
    {"gh", .options = "-R= -b= -t= -F= -f= -X= -H= -q= --repo= --body= --title= --body-file= --method= --jq="},
    {"go terraform java", .traits = NO_BUNDLES},

    /* Programs whose options the guard needs to tell from their operands. */
    {"cat", ROLE_CAT, .traits = GNU},
    {"which", .role = ROLE_WHICH},
    {"mktemp", ROLE_MKTEMP, .traits = GNU | SUCCEEDS, .options = "-p= --suffix="},
    {"mkdir", ROLE_MKDIR, .traits = GNU | SUCCEEDS, .options = "-m= --mode="},
    {"rm grm rmdir unlink chmod chown chgrp tee", .traits = GNU},
    {"shred", .traits = GNU, .options = "-n= -s= --iterations= --size= --random-source="},
    {"cp mv ln", .traits = GNU, .options = "-t= -S= --target-directory= --suffix="},
    {"install", .traits = GNU, .options = "-t= -S= -m= -o= -g= --target-directory= --mode= --owner= --group="},
    {"truncate touch", .traits = GNU, .options = "-s= -r= -d= -t= --size= --reference= --date="},
    {"cut paste", .traits = GNU, .options = "-d= -f= -b= -c="},
    {"sort", .traits = GNU, .options = "-t= -k= -o= -S= -T= --output="},
    {"unzip", .options = "-d= -x= -P="},
    {"openssl", .traits = NO_BUNDLES, .options = "-in= -out="},
    {"head tail", .traits = GNU, .options = "-n= -c= --lines= --bytes="},
    {"grep egrep fgrep zgrep", .traits = GNU,
     .options = "-e= -f= -m= -A= -B= -C= -d= -D= --regexp= --file= --max-count= --include= --exclude= --exclude-dir= "
                "--exclude-from= --context= --after-context= --before-context="},
    {"rg ag ack",
     .options = "-e= -f= -g= -t= -T= -m= -A= -B= -C= -r= -j= -M= -E= -d= --regexp= --file= --glob= --iglob= "
                "--type= --type-not= --max-count= --max-depth= --context= --replace= --ignore= --color= "
                "--max-columns= --max-filesize= --sort= --sortr= --after-context= --before-context= --ignore-dir="},
    {"diff", .traits = GNU, .options = "-x= -X= -I= -U= -C= -W= --exclude= --exclude-from= --label="},
    {"aws rclone", .options = "--exclude= --query= --profile= --region="},
    {"sed gsed", .traits = GNU, .options = "-e= -f= -i? -l= --expression= --file="},
    {"awk gawk mawk nawk", .traits = OPTIONS_FIRST, .options = "-F= -v= -f= -e= -i= --file= --source= --include="},
    {"jq yq", .options = "-f= --from-file= --indent= --arg= --argjson="},
    {"rsync",
     .options = "-e= -f= --rsh= --exclude= --include= --filter= --exclude-from= --include-from= --files-from="},
    {"scp", .options = "-i= -P= -o= -F= -J= -c= -l= -S="},
    {"tar", .traits = GNU, .options = "-f= -C= -T= -X= --file= --directory= --exclude= --files-from= --exclude-from="},
    {"zip", .options = "-x= -i= -P="},
    {"curl", .options =
                 "-o= -d= -F= -T= -H= -X= -u= -A= -e= -b= -c= -K= -m= -w= -x= -E= --output= --data= --data-binary= "
                 "--data-urlencode= --data-raw= --json= --form= --upload-file= --header= --request= --user="},
    {"wget", .traits = GNU,
     .options = "-O= -o= -P= -i= --output-document= --directory-prefix= --post-file= --body-file="},
    {"python pypy", .traits = OPTIONS_FIRST, .options = "-c. -m. -W= -X="},
    {"node nodejs bun tsx ts-node", .traits = OPTIONS_FIRST,
     .options = "-e= -r= --eval= --require= --import= --loader= --input-type= --env-file="},
    {"perl", .traits = OPTIONS_FIRST, .options = "-e= -E= -I= -i? -M? -m? -F? -x? -C? -d? -D?"},
    {"ruby", .traits = OPTIONS_FIRST, .options = "-e= -I= -r= -C= -E= -i? -F? -x?"},
    {"php", .traits = OPTIONS_FIRST, .options = "-r= -d= -f= -c= -S= -t="},
    {"lua luajit rscript osascript", .traits = OPTIONS_FIRST, .options = "-e= -l="},
    {"psql", .traits = GNU, .options = "-c= -d= -f= -h= -p= -U= -v= -o= -F= --command= --dbname= --file= --host="},
    {"mysql mariadb", .traits = GNU,
     .options = "-e= -D= -h= -P= -u= -p? --execute= --init-command= --database= --host= --user="},
    {"redis-cli valkey-cli", .traits = OPTIONS_FIRST, .options = "-h= -p= -s= -a= -u= -n= -r= -i= --user= --pass="},
    {"sqlite3 duckdb", .traits = NO_BUNDLES, .options = "-cmd= -c= -init= -separator="},
    {.names = NULL},
};

static const struct shell_program *find(const struct shell_program *list, struct text name) {
  for (; list && list->names; list++)
    if (text_among(name, list->names)) return list;
  return NULL;
}

const struct shell_program *shell_program_named(struct text name) {
  static const struct shell_program unlisted = {0};
  const struct shell_program *program = find(programs, name);
  struct text unversioned = name; /* python3.11 is python. */
  while (unversioned.size && shell_byte_in(name.data[unversioned.size - 1], "0123456789.")) unversioned.size--;
  if (!program && unversioned.size < name.size) program = find(programs, unversioned);
  return program ? program : &unlisted;
}

const struct shell_program *shell_subcommand_named(const struct shell_program *program, struct text name) {
  const struct shell_program *subcommand = find(program->subcommands, name);
  return subcommand ? subcommand : find(program->subcommands, TEXT("*"));
}
