local function add_output(command, call)
  require("luahook.describe.words").check_option_files(command, call)
  local links = not command:flag("-o", "-c", "-S", "-E", "-M", "-MM", "-fsyntax-only")
  if links and call.arguments[1] then call:add "write:replace ./a.out" end
end

return {
  names = "cc c++ gcc g++ clang clang++",
  syntax = "single-dash attaches",
  options = [[--version -dumpversion -dumpmachine -c -S -E -M -MM -MD -MMD -MP -MT= -P -dM -v -w -O* -g -g0 -g1 -g2
    -g3 -ggdb -gdwarf* -W* -D= -U= -l= -x= -std? -stdlib? -ansi -pedantic -pedantic-errors -pipe -pthread -shared
    -static -rdynamic -s -pie -no-pie -nostdlib -m32 -m64 -march? -mtune? -arch= -target= --target? -framework=
    --coverage -fPIC -fpic -fPIE -fno-* -fsanitize? -fsyntax-only -fvisibility? -flto? -fopenmp -fexceptions
    -ffreestanding -ffast-math -ffunction-sections -fdata-sections -fstack-protector* -fdiagnostics-color?
    -fanalyzer -fwrapv]],
  effects = "run:build",
  operands = "read",
  when = {
    ["-o= -MF="] = "write:replace or-stdout",
    ["-I= -L= -isystem= -iquote= -isysroot="] = "read:names",
    ["-include= -imacros="] = "read",
    ["-B= -fplugin? -specs? -wrapper="] = "run",
    ["-Wl,* -Wa,* -Wp,* -Xlinker= -Xclang= -Xassembler= -Xpreprocessor="] = "run compiler:passed-options",
  },
  inspect = add_output,
}
