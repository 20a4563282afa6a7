return {
  names = "lvremove vgremove pvremove",
  options = "-f -y --force --yes",
  inert = "-t --test",
  operands = "destroy disk:{}",
}
