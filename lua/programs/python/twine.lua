return {
  subcommands = {
    check = { options = "--strict", operands = "read" },
    upload = {
      options = [[-r= --repository= --repository-url= -u= --username= -p= --password= --skip-existing --verbose
        --non-interactive]],
      effects = "send:publish registry:pypi",
      operands = "read:copy",
    },
  },
}
