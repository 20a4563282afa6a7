/* The other agents' events, and the patches in them, on their way to Claude Code's form. */
#include "protocol/clients/client.h"
#include "json/scan.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  struct json *sent = json_parse((struct text){(const char *)data, size}, NULL);
  for (size_t i = 0; clients[i] && json_type(sent) == JSON_OBJECT; i++) {
    struct translation translation = {0};
    client_read(clients[i], sent, &translation);
    if (!translation.count) abort();
    for (size_t part = 0; part < translation.count; part++)
      if (json_type(translation.events[part]) != JSON_OBJECT) abort();
  }
  free(sent);
  return 0;
}
