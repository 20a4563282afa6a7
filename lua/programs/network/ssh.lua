return {
  wraps = "text",
  syntax = "runs-input",
  remote = "host",
  skips = 1,
  options = [[-4 -6 -A -a -C -f -n -q -T -t -v -x -X -Y -B= -b= -c= -D= -e= -J= -L= -l=
    -m= -p= -Q= -R= -S= -w= -N -W=]],
  inert = "-V",
  operands = { first = "send network:{}" },
  when = {
    ["-i="] = "read:use",
    ["-O="] = "change process:ssh-connection",
    ["-E="] = "write:append",
    -- These can name a program to run here.
    ["-G -o= -F= -I="] = "run system:ssh-configuration",
  },
}
