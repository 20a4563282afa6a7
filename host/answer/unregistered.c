#include "answer/unregistered.h"

#include "base/version.h"
#include "directory/layout.h"
#include "directory/registered.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TOLD = 10 };

/* The project's variable is filled in with the folder that owns the scripts, which a worktree may not be. */
static void read_registrations(struct registrations *registrations, const struct directory *directory,
                               struct call *call) {
  registrations->project = directory->registered_in ? directory->registered_in : call_main_project(call);
  registrations->plugin = getenv("CLAUDE_PLUGIN_ROOT");
  registrations_add_usual(registrations);
}

struct inquiry {
  struct registrations registrations;
  bool sees_registration; /* without it, the events may be registered in a place that is not read here */
  struct budget *messages;
  int told;
};

/* The version of the Claude Code that started us, or NULL. It calls itself `claude-code_2-1-358_harness`. */
static const char *client_version(void) {
  const char *agent = getenv("AI_AGENT"), *prefix = "claude-code_";
  return agent && text_starts_with(text_of(agent), prefix) ? agent + strlen(prefix) : NULL;
}

/* `init` leaves out an event that the client does not know. */
static bool is_too_new(const struct event_type *type) {
  return type && type->since && client_version() && version_is_older(client_version(), type->since);
}

/* After the client is upgraded, the guards are missing from an event that was left out. A plugin does without it. */
static void examine_borrowed_guards(struct inquiry *inquiry, const struct directory *directory) {
  if (!inquiry->sees_registration || inquiry->registrations.plugin || !client_version()) return;
  for (const struct event_type *type = event_types; type->name; type++) {
    if (!(type->traits & BORROWS_GUARDS) || is_too_new(type)) continue;
    if (registrations_run(&inquiry->registrations, type->name, directory->root)) continue;
    if (!layout_has_handlers(directory, "PreToolUse")) continue;
    struct buffer *message = budget_add(inquiry->messages);
    buffer_format(message, "luahook: this Claude Code has %s, and your guards are not registered for it", type->name);
    buffer_add_string(message, "; run `luahook init` (in ");
    buffer_add_printable(message, text_of(directory->root), SIZE_MAX);
    buffer_add_byte(message, ')');
  }
}

static void examine_entry(struct inquiry *inquiry, const struct directory *directory, const char *folder,
                          const char *entry) {
  char *name = layout_name_in(entry);
  const struct event_type *type = name ? event_type_named(text_of(name)) : NULL;
  bool unheard = name && (!type || inquiry->sees_registration) && !is_too_new(type) &&
                 !registrations_run(&inquiry->registrations, type ? type->name : name, folder) &&
                 layout_has_handlers(directory, name);
  free(name);
  if (!unheard) return;
  struct buffer *message = budget_add(inquiry->messages);
  buffer_add_string(message, "luahook: ");
  if (type)
    buffer_format(message, "%s%s has handlers, but is not registered; run `luahook %s`",
                  directory->is_async ? "async/" : "", type->name, inquiry->registrations.plugin ? "plugin" : "init");
  else
    layout_explain_stray(message, directory, entry);
  directory_add_origin(message, directory);
  inquiry->told++;
}

static void examine(struct inquiry *inquiry, const struct directory *directory, const char *folder) {
  for (size_t i = 0; i < directory->entries.count && inquiry->told < MOST_TOLD; i++)
    examine_entry(inquiry, directory, folder, directory->entries.items[i]);
}

static void tell_of_text_files(struct inquiry *inquiry, const struct directory *directory) {
  struct buffer lines = {0};
  layout_explain_text_files(&lines, directory);
  struct text rest = buffer_text(&lines), line;
  for (; inquiry->told < MOST_TOLD && text_split(&rest, '\n', &line); inquiry->told++) {
    struct buffer *message = budget_add(inquiry->messages);
    buffer_add_string(message, "luahook: ");
    buffer_add(message, line);
    directory_add_origin(message, directory);
  }
  buffer_free(&lines);
}

void unregistered_tell(struct merging *merging, bool event_given) {
  const struct directory *directory = merging->directory;
  const char *event = merging->call->type->name;
  if (strcmp(event, "SessionStart") != 0 || directory->is_async) return;
  struct inquiry inquiry = {.messages = &merging->messages};
  if (strcmp(merging->call->client, "claude") == 0)
    read_registrations(&inquiry.registrations, directory, merging->call);
  inquiry.sees_registration = registrations_run(&inquiry.registrations, event, directory->root);
  if (!inquiry.sees_registration && !event_given) return;
  examine(&inquiry, directory, directory->root);
  examine_borrowed_guards(&inquiry, directory);
  tell_of_text_files(&inquiry, directory);
  if (!directory_has(directory, "async")) return;
  struct directory background = {directory->root, .is_async = true, .config = directory->config};
  directory_list(&background);
  examine(&inquiry, &background, path_child(directory->root, "async"));
}
