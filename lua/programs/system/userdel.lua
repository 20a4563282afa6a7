return {
  names = "userdel deluser",
  options = "-f --force --quiet --system",
  operands = "change system:users/{}",
  when = { ["-r --remove --remove-home --remove-all-files"] = "destroy system:users/home" },
}
