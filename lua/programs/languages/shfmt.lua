return {
  syntax = "single-dash",
  options = [[-l --list -d --diff -s --simplify -mn --minify -ln= -p --posix -i= --indent= -bn -ci -sr -kp -fn -f
    --find]],
  effects = "run:format",
  operands = "read",
  when = { ["-w --write"] = { rest = "write partial" } },
}
