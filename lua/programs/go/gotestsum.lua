return {
  options = "-f= --format= --format-hide-empty-pkg --hide-summary= --no-color --rerun-fails? --max-fails= --watch",
  when = { ["--junitfile= --jsonfile="] = "write:replace", ["--packages="] = "read" },
  inspect = function(_, call) call:run_words { "go", "test", table.unpack(call.arguments) } end,
}
