return {
  syntax = "single-dash",
  options = "-g -nowarn -verbose -deprecation -Werror -Xlint* -encoding= -source= -target= --release= --enable-preview",
  inert = "-version --version -help --help",
  effects = "run:build",
  operands = "read",
  -- Annotation processors on the class path run inside the compiler.
  when = {
    ["-d="] = "write partial",
    ["-cp= -classpath= --class-path= -processorpath="] = "run",
    ["-sourcepath="] = "read",
  },
  inspect = require("luahook.describe.words").check_option_files,
}
