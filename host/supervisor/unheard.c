#include "supervisor/unheard.h"

#include "base/path.h"
#include "directory/layout.h"
#include "directory/registered.h"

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

static void examine_entry(struct inquiry *inquiry, const struct directory *directory, const char *folder,
                          const char *entry) {
  char *name = layout_name_in(entry);
  const struct event_type *type = name ? event_type_named(text_of(name)) : NULL;
  bool unheard = name && (!type || inquiry->sees_registration) &&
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
  buffer_add_string(message, " (in ");
  buffer_add_printable(message, text_of(directory->root), SIZE_MAX);
  buffer_add_byte(message, ')');
  inquiry->told++;
}

static void examine(struct inquiry *inquiry, const struct directory *directory, const char *folder) {
  for (size_t i = 0; i < directory->entries.count && inquiry->told < MOST_TOLD; i++)
    examine_entry(inquiry, directory, folder, directory->entries.items[i]);
}

void unheard_tell(struct merging *merging, bool event_given) {
  const struct directory *directory = merging->directory;
  const char *event = merging->call->type->name;
  if (strcmp(event, "SessionStart") != 0 || directory->is_async) return;
  struct inquiry inquiry = {.messages = &merging->messages};
  if (strcmp(merging->call->client, "claude") == 0)
    read_registrations(&inquiry.registrations, directory, merging->call);
  inquiry.sees_registration = registrations_run(&inquiry.registrations, event, directory->root);
  if (!inquiry.sees_registration && !event_given) return;
  examine(&inquiry, directory, directory->root);
  if (!directory_has(directory, "async")) return;
  struct directory background = {directory->root, .is_async = true, .config = directory->config};
  directory_list(&background);
  examine(&inquiry, &background, path_child(directory->root, "async"));
}
