return {
  options = "-F -s -f= -n= --fixed-strings --flags= --max-replacements=",
  inert = "-p --preview",
  operands = { first = "text", second = "text", rest = "read:use, write" },
}
