return {
  names = "git-fsck git-verify-pack",
  syntax = "negates",
  options = [[-v -s --verbose --unreachable --dangling --root --tags --cache --reflogs --full --connectivity-only
    --strict --name-objects --progress --stat-only]],
  effects = "read git:history",
  operands = "read:names if-path",
  when = { ["--lost-found"] = "change git:lost-found" },
}
