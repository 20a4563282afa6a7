return {
  wraps = "command",
  syntax = "abbreviates",
  skips = 1,
  options = [[-n -s -x -u -o -w= -E= --nonblock --shared --exclusive --unlock --timeout= --wait=
    --conflict-exit-code=]],
  shell_text = "-c= --command=",
  operands = { first = "write:create" },
}
