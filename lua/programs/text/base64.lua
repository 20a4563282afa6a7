return {
  names = "base64 base32 basenc gbase64 uuencode",
  syntax = "abbreviates",
  options = "-d -D -i -w= -b= --decode --ignore-garbage --wrap= --base64 --base64url --base32 --base16",
  operands = "read",
  when = { ["-o= --output="] = "write:replace or-stdout" },
}
