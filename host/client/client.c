#include "client/client.h"

#include "base/memory.h"
#include "base/spelling.h"

static const struct client *const clients[] = {&claude_client};

const struct client *client_named(const char *name, struct buffer *problem) {
  const char *names[COUNT_OF(clients) + 1] = {0};
  for (size_t i = 0; i < COUNT_OF(clients); i++) names[i] = clients[i]->name;
  int found = spelling_find(text_of(name), names);
  if (found >= 0) return clients[found];
  spelling_explain(problem, text_of(name), "value", "--client", names);
  return NULL;
}
