-- Its replacement strings can hold Perl, and it reads files of options.
return {
  role = "parallel",
  syntax = "options-first",
  options = [[-0 -k -q -u -a= -C= -d= -I= -j= -L= -n= -N= -P= -S= --keep-order --null --bar --eta --tag --will-cite
    --arg-file= --colsep= --delay= --delimiter= --env= --halt= --jobs= --joblog= --max-args= --results= --retries=
    --sshlogin= --timeout= --block= --workdir=]],
  inert = "--dry-run --dryrun",
  effects = "run system:wrapper",
}
