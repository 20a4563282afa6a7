/* What git prints, and the bytes of a pack's helper requests. */
#include "state.h"

static const char check[] = "local output, wire = require 'luahook.git.output', require 'luahook.pack.wire'\n"
                            "return function(bytes)\n"
                            "  local status, problem = output.status(bytes)\n"
                            "  assert(status or problem)\n"
                            "  for _, file in ipairs(status and status.files or {}) do\n"
                            "    assert(#file.status == 2 and #file.path > 0)\n"
                            "  end\n"
                            "  assert(not status or math.type(status.ahead) == 'integer')\n"
                            "  for _, commit in ipairs(output.log(bytes)) do assert(commit.subject) end\n"
                            "  pcall(wire.decode, bytes)\n"
                            "  assert(wire.decode(wire.encode { bytes })[1] == bytes)\n"
                            "end";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  check_in_lua(check, data, size);
  return 0;
}
