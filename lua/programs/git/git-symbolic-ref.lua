return {
  options = "-q -m= --quiet --short",
  operands = { first = "read git:refs", second = "change git:refs" },
  when = { ["-d --delete"] = "change git:refs" },
}
