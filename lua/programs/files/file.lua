return {
  options = [[-b -h -i -I -k -L -N -n -s -0 -F= --brief --mime --mime-type --mime-encoding --dereference
    --keep-going --extension]],
  operands = "read:names",
  when = { ["-f= --files-from="] = "read, unknown:word" },
}
