return {
  wraps = "command",
  options = [[--clear-groups --init-groups --keep-groups --no-new-privs --nnp --reset-env --reuid= --regid= --ruid=
    --rgid= --euid= --egid= --groups= --inh-caps= --ambient-caps= --bounding-set= --securebits= --pdeathsig=]],
  effects = "change system:privileges",
}
