local git = require "luahook.describe.git"

return {
  options = "-h -t -q --heads --branches --tags --refs --quiet --exit-code --get-url --symref --sort=",
  effects = "read network:git",
  when = { ["--upload-pack="] = "run" },
  inspect = git.note_transport,
}
