return {
  syntax = "single-dash options-first",
  options = "-cp= -classpath= --class-path= --module-path= -D* -Xm* -Xss* -ea -server -m. --module. --enable-preview",
  inert = "-version --version -help --help",
  effects = "run",
  operands = "text",
  when = { ["-jar."] = { effects = "run", instead = "text" } },
}
