/* The effects of shell text, through the walker and the functions of the built-in descriptions. Nothing is run. */
#include "state.h"

static const char check[] = "local effects_of = require('luahook.native.descriptions').effects\n"
                            "return function(text)\n"
                            "  for _, effect in ipairs(effects_of(text, '/nowhere')) do\n"
                            "    assert(effect.kind ~= 'unknown' or effect.reason)\n"
                            "    assert(not effect.path or effect.path:find '^/[^%z]*$')\n"
                            "    assert(not effect.command or effect.command.words)\n"
                            "  end\n"
                            "end";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  check_in_lua(check, data, size);
  return 0;
}
