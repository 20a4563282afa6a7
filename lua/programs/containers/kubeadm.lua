return require("luahook.describe.verbs").describe {
  names = "kubeadm talosctl",
  resource = "kubernetes:node",
  inert = "-h",
  commands = { reset = "destroy kubernetes:node/*" },
}
