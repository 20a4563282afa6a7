return {
  options = "-f -s -d -i -I -A --fqdn --short",
  effects = "read system:state",
  operands = "change system:hostname",
}
