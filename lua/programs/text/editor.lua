-- What an editor does is decided by commands that are not read here.
return {
  names = "vi vim nvim view nano emacs ed ex",
  options = "-e -s -E -n -R -c= -u= --batch --headless",
  effects = "run:text",
  operands = "read, write",
}
