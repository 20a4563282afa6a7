-- Their text is read as if it were Bash, which finds the plain commands in it and proves nothing.
return {
  names = "fish csh tcsh",
  role = "shell",
  syntax = "options-first",
  options = "-c -e -f -l -v -x",
  inert = "-n --version --help",
  effects = "unknown:text",
}
