return {
  loads_project = true,
  options = [[-q --quiet -v --verbose --count --statistics --show-source --select= --ignore= --extend-select=
    --extend-ignore= --exclude= --extend-exclude= --max-line-length= --max-complexity= --exit-zero -j= --jobs=]],
  effects = "run:lint",
  operands = "read",
  when = { ["--config= --append-config="] = "run", ["--output-file="] = "write" },
}
