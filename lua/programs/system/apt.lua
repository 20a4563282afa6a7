return {
  names = "apt apt-get apt-cache dnf yum apk brew port pacman zypper",
  options = [[-s -y -q -qq -f -v --yes --quiet --no-install-recommends --no-cache --installed --cask --formula
    --versions --prefix]],
  inert = "--simulate --dry-run",
  subcommands = {
    ["list ls search show info policy depends outdated deps config"] = {
      effects = "read system:packages",
      operands = "text",
    },
    ["install add reinstall update upgrade dist-upgrade tap link services"] = {
      effects = "run:install, change system:packages",
      operands = "text",
    },
    ["remove uninstall purge del autoremove clean cleanup unlink"] = {
      effects = "change system:packages",
      operands = "text",
    },
  },
}
