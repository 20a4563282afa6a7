return {
  names = "bat batcat",
  options = [[-A -n -p -P -l= -r= -H= --plain --number --show-all --language= --line-range= --highlight-line=
    --style= --color= --theme= --wrap= --no-pager]],
  operands = "read",
  when = { ["--pager= --paging="] = "run system:pager" },
}
