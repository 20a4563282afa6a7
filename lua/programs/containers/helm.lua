local verbs = require "luahook.describe.verbs"

return verbs.describe {
  names = "helm helmfile",
  resource = "kubernetes:helm",
  options = "-e= -l= --environment= --kube-context= --selector= --set*= --timeout= --version=",
  scope = "-n= --namespace=",
  inert = "-h",
  when = { ["-f= --values="] = "read:use", ["--post-renderer="] = "run" },
  commands = {
    ["uninstall, un, delete, del"] = "destroy kubernetes:release/{}",
    ["install, upgrade, rollback"] = "change kubernetes:release/{}",
    ["template, lint"] = "read kubernetes:chart",
    ["repo remove, repo rm"] = "change kubernetes:helm/repo",
  },
}
