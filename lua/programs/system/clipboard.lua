return {
  names = "pbcopy xclip xsel wl-copy",
  syntax = "single-dash",
  options = "-i -b -o -selection= -sel= --clipboard --input",
  effects = "change system:clipboard",
  operands = "read",
}
