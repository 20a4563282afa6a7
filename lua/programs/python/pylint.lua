return {
  loads_project = true,
  options = [[-E --errors-only -d= --disable= -e= --enable= -j= --jobs= -r= --reports= -s= --score= --recursive=
    --fail-under= --exit-zero --ignore= --max-line-length=]],
  effects = "run:lint",
  operands = "read",
  when = { ["--rcfile="] = "run", ["--load-plugins="] = "run module:{}", ["--output="] = "write:replace" },
}
