#include "protocol/clients/stray.h"

#include "base/spelling.h"
#include "json/write.h"

#include <stdlib.h>

#define NOTICE                                                                                                         \
  "luahook is not active in this agent, which started a hook that is registered for Claude Code: no handler runs, "    \
  "and nothing is guarded. luahook supports Claude Code, Hawa Code, Codex CLI and Gemini CLI (luahook init --client)."

enum { COPILOT_WARNING = 2 };

bool stray_is(const struct json *event) { return json_get(event, "cursor_version"); }

/* Each agent reads one of these, and passes over the others. */
static void write_greeting(struct buffer *out) {
  buffer_add_byte(out, '{');
  json_write_text_member(out, "systemMessage", TEXT(NOTICE));
  json_write_text_member(out, "additionalContext", TEXT(NOTICE " Tell the user."));
  json_write_text_member(out, "additional_context", TEXT(NOTICE " Tell the user."));
  buffer_add_byte(out, '}');
}

/* Before a tool, Copilot CLI takes any failure as a refusal. So only the start of a session gets more than stderr. */
void stray_answer(const struct json *event, struct output *output) {
  struct buffer scratch = {0};
  buffer_add_string(&output->errors, NOTICE);
  if (!spelling_same(json_text(json_get(event, "hook_event_name"), &scratch), TEXT("SessionStart"))) return;
  write_greeting(&output->out);
  /* That status stops nothing here, and is the one way to have Copilot CLI show a text to its user. */
  if (getenv("COPILOT_CLI") && !stray_is(event)) output->status = COPILOT_WARNING;
}
