return {
  names = [[git-show-ref git-for-each-ref git-merge-base git-name-rev git-describe git-show-branch
    git-check-ref-format git-count-objects git-var]],
  options = [[-a -d -q -r -s? -v -H -l --all --heads --branches --tags --head --verify --quiet --hash? --dereference
    --abbrev? --exists --format= --sort= --count= --points-at= --merged? --no-merged? --contains? --no-contains?
    --is-ancestor --fork-point --octopus --independent --name-only --refs= --always --long --dirty? --exact-match
    --match= --exclude= --first-parent --candidates= --branch --normalize --allow-onelevel --refspec-pattern
    --verbose --human-readable --list --remotes --current]],
  effects = "read git:refs",
  operands = "text",
}
