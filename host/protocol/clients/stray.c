#include "protocol/clients/stray.h"

#include "base/spelling.h"
#include "os/file.h"
#include "os/path.h"
#include "json/write.h"

#include <stdlib.h>

#define NOTICE                                                                                                         \
  "luahook is not active in this agent, which started a hook that is registered for Claude Code: no handler runs, "    \
  "and nothing is guarded. For Copilot CLI, run `luahook init --client copilot`."

enum { COPILOT_WARNING = 2, LARGEST_HOOKS_FILE = 1 << 20 };

bool stray_is(const struct json *event) { return json_get(event, "cursor_version"); }

/* Each agent reads one of these, and passes over the others. */
static void write_greeting(struct buffer *out) {
  buffer_add_byte(out, '{');
  json_write_text_member(out, "systemMessage", TEXT(NOTICE));
  json_write_text_member(out, "additionalContext", TEXT(NOTICE " Tell the user."));
  json_write_text_member(out, "additional_context", TEXT(NOTICE " Tell the user."));
  buffer_add_byte(out, '}');
}

static bool registers_for_copilot(const char *folder, const char *name) {
  if (!folder) return false;
  char *path = path_child(folder, name);
  struct buffer text = {0};
  file_read(path, LARGEST_HOOKS_FILE, &text);
  bool registers = text_contains(buffer_text(&text), "--client copilot");
  buffer_free(&text);
  free(path);
  return registers;
}

/* Copilot CLI runs Claude Code's entries beside its own, and then there is nothing to warn of. */
static bool copilot_has_own_registration(void) {
  const char *project = getenv("COPILOT_PROJECT_DIR"), *home = getenv("COPILOT_HOME");
  if (!project) return false;
  if (registers_for_copilot(project, ".github/hooks/luahook.local.json")) return true;
  if (registers_for_copilot(project, ".github/hooks/luahook.json")) return true;
  if (home) return registers_for_copilot(home, "hooks/luahook.json");
  return registers_for_copilot(path_home(), ".copilot/hooks/luahook.json");
}

/* Before a tool, Copilot CLI takes any failure as a refusal. So only the start of a session gets more than stderr. */
void stray_answer(const struct json *event, struct output *output) {
  if (copilot_has_own_registration()) return;
  struct buffer scratch = {0};
  buffer_add_string(&output->errors, NOTICE);
  if (!spelling_same(json_text(json_get(event, "hook_event_name"), &scratch), TEXT("SessionStart"))) return;
  write_greeting(&output->out);
  /* That status stops nothing here, and is the one way to have Copilot CLI show a text to its user. */
  if (getenv("COPILOT_CLI") && !stray_is(event)) output->status = COPILOT_WARNING;
}
