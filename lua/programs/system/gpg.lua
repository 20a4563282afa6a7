return {
  names = "gpg gpg2",
  options = [[-a -d -e -c -s -q -r= -u= --armor --decrypt --encrypt --symmetric --sign --verify --import --export
    --batch --yes --quiet --recipient= --dearmor]],
  effects = "change system:keyring",
  operands = "read if-path",
  when = {
    ["-k -K --list-keys --list-secret-keys --fingerprint"] = { instead = "read system:keyring" },
    ["-o= --output="] = "write:replace or-stdout",
    ["--export-secret-keys --export-secret-subkeys"] = "read secret:gpg-keys",
    ["--delete-secret-keys --delete-secret-and-public-key"] = "destroy system:gpg-keys",
  },
}
