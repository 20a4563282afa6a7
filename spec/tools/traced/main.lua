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
  local options, helped, unseen = require("spec.tools.traced.help").compare(report)
  local predictions = require "spec.tools.traced.predictions"
  local calls, traced = predictions.written_calls(), {}
  local written = predictions.compare(calls, report, traced)
  local varied = predictions.compare(predictions.varied_calls(calls), report)
  local generated = predictions.compare(predictions.generated_calls(count or 5000, seed), report)
  require "spec.tools.traced.coverage"({ helped = helped, traced = traced, unseen = unseen }, report)
  print(("%d options compared with the help"):format(options))
  local summary = "seed %d: %d written, %d varied and %d generated calls compared, %d faults"
  print(summary:format(seed, written, varied, generated, faults))
end
os.exit(faults == 0)
