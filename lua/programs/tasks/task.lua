return {
  loads_project = true,
  options = [[-s --silent -v --verbose -f --force -p --parallel -y --yes -l --list -a --list-all --summary --dry -o=
    --output=]],
  folder = "-d= --dir=",
  when = { ["-t= --taskfile="] = "run" },
  inspect = function(command, call) require("luahook.describe.tasks").add_named(command, call) end,
}
