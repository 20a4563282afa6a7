return {
  options = [[-b? -e -f -k -q -r -x -n? -u= -p= -o= -t= -g= -S= -U= --user --no-pager --follow --lines? --unit=
    --priority= --output= --since= --until= --grep=]],
  effects = "read system:logs",
  operands = "text",
  when = { ["--vacuum-size= --vacuum-time= --vacuum-files="] = "destroy system:logs" },
}
