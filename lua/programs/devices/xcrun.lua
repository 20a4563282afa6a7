return {
  wraps = "command",
  syntax = "single-dash",
  options = "-l -n -r -v -sdk= --sdk= --toolchain= --log --no-cache --run --verbose --show-sdk-*",
  inert = "-f --find",
}
