return {
  names = [[git-repack git-pack-refs git-maintenance git-commit-graph git-rerere git-write-tree git-mktree
    git-commit-tree]],
  options = "-a -A -d -f -l -q -m -p= --all --auto --quiet --reachable --task= --depth= --window=",
  effects = "change git:objects",
  operands = "text",
}
