return {
  options = [[-q --abbrev-ref? --short? --verify --quiet --symbolic --symbolic-full-name --show-toplevel
    --show-prefix --show-cdup --git-dir --git-common-dir --absolute-git-dir --git-path= --path-format=
    --is-inside-work-tree --is-inside-git-dir --is-bare-repository --is-shallow-repository
    --show-superproject-working-tree --show-object-format? --all --branches? --tags? --remotes? --end-of-options]],
  effects = "read git:refs",
  operands = "text",
}
