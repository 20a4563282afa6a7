return {
  options = [[-a -h -H -i -k -l -m -P -T -B= -t= -x= --all --human-readable --inodes --local --total --print-type
    --output?]],
  effects = "read system:disks",
  operands = "text",
}
