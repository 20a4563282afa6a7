return {
  syntax = "abbreviates negates",
  options = [[-c -d -m -o -i -s -u -k -t -v -f -z -x= --cached --deleted --modified --others --ignored --stage
    --unmerged --killed --directory --empty-directory --exclude= --exclude-standard --error-unmatch
    --full-name --recurse-submodules --abbrev? --deduplicate --format= --with-tree=]],
  effects = "read git:status",
  operands = "read:names listing partial",
  default = ".",
  prints = "paths",
  when = { ["-X= --exclude-from="] = "read:use" },
}
