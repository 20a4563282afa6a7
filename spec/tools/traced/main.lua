-- `./dev prove-approval [COUNT [SEED]]` and `./dev check-descriptions [COUNT [SEED]]`.
local count, seed, faults = tonumber(arg[2]), tonumber(arg[3]) or os.time(), 0

local function report(fault)
  faults = faults + 1
  print(fault)
  io.stdout:flush()
end

if arg[1] == "approval" then
  count = count or 100000
  local generated = require("spec.tools.traced.proof").run(count, seed, report)
  print(("seed %d: %d calls generated, %d approved and run, %d faults"):format(seed, generated, count, faults))
else
  local options, programs = require("spec.tools.traced.help").compare(report)
  print(("%d options of %d programs and subcommands compared with their help"):format(options, programs))
  local predictions = require "spec.tools.traced.predictions"
  local written = predictions.compare(predictions.written_calls(), report)
  local generated = predictions.compare(predictions.generated_calls(count or 5000, seed), report)
  print(("seed %d: %d written and %d generated calls compared, %d faults"):format(seed, written, generated, faults))
end
os.exit(faults == 0)
