-- It passes its options on to grep, which would search the current folder if it were told to recurse.
return {
  options = [[-NUM -a -c -E -F -h -H -i -l -L -n -o -P -q -s -v -w -x -A= -B= -C= -m= --color? --count --extended-regexp
    --fixed-strings --ignore-case --invert-match --line-number]],
  operands = { first = "text", rest = "read" },
  prints = "lines",
  when = { ["-e="] = { first = "" } },
}
