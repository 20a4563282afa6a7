return {
  wraps = "command-or-text",
  syntax = "abbreviates",
  options = "-b -c -e -g -t -x -d? -n= -q= --color --no-title --exec --differences? --interval= --equexit=",
  -- It joins its words for a shell, so quotes that were taken off once no longer protect anything.
  effects = "run system:wrapper",
}
