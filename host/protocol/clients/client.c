#include "protocol/clients/client.h"

#include "base/memory.h"
#include "base/spelling.h"

#include <string.h>

const struct client *const clients[] = {&claude_client, &hawa_client,    &codex_client,
                                        &gemini_client, &copilot_client, NULL};

/* Whichever agent was meant may not know `ask`, but all take this status as a refusal. */
static void write_for_any(struct answer *answer, struct call *call, struct output *output) {
  if (call->type->traits & GUARDS_CALL && answer->decision > DECISION_ALLOW)
    *output = (struct output){.errors = answer->reason, .status = EXIT_REFUSAL};
  else
    claude_client.write(answer, call, output);
}

static const struct client unknown_client = {"", "", .write = write_for_any};

const struct client *client_named(const char *name, struct buffer *problem) {
  const char *names[COUNT_OF(clients)] = {0};
  for (size_t i = 0; clients[i]; i++) names[i] = clients[i]->name;
  int found = text_index_in(text_of(name), names);
  if (found >= 0) return clients[found];
  spelling_explain(problem, text_of(name), "value", "--client", names);
  return &unknown_client;
}

const struct client_event *client_event(const struct client *client, const char *name) {
  const struct client_event *row = client->events;
  while (row->name && strcmp(row->name, name) != 0) row++;
  return row;
}

const char *client_event_name(const struct client *client, const char *own_name) {
  for (const struct client_event *row = client->events; own_name && row && row->name; row++)
    if (row->own_name && strcmp(row->own_name, own_name) == 0) return row->name;
  return own_name;
}

void client_refuse_by_status(const struct answer *answer, const struct call *call, struct output *output) {
  if (answer->decision != DECISION_DENY) return;
  /* The status can only block, which would keep an agent going that must halt. */
  if (answer_halts(answer) && !(call->type->traits & GUARDS_CALL)) return;
  output->status = EXIT_REFUSAL;
  buffer_add_line(&output->errors, buffer_text(&answer->reason));
  buffer_add_line(&output->errors, buffer_text(&answer->context));
}

void client_write_without_stdout(const struct answer *answer, struct output *output) {
  if (output->status) return;
  /* Without its rewrite, the call would be one that no guard has judged. */
  bool rewrites = answer->values[FIELD_UPDATED_INPUT].size || answer->values[FIELD_UPDATED_TOOL_OUTPUT].size;
  output->status = answer->decision > DECISION_ALLOW || rewrites ? EXIT_REFUSAL : 1;
  buffer_add_line(&output->errors, buffer_text(&answer->reason));
  buffer_add_line(&output->errors, TEXT("luahook: the answer could not be written to stdout"));
}

void client_read(const struct client *client, const struct json *sent, struct translation *translation) {
  *translation = (struct translation){sent, tool_named(client->tools, json_get(sent, "tool_name"))};
  if (sent && client->read) client->read(translation);
  if (!translation->count) translation_keep(translation);
}
