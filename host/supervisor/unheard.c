#include "supervisor/unheard.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "directory/layout.h"
#include "json/scan.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SETTINGS_MEGABYTES = 16, MOST_TOLD = 10, MOST_FILES = 4 };

/* The `hooks` of each of Claude Code's settings files. */
struct registrations {
  const struct json *hooks[MOST_FILES];
  size_t count;
  const char *project, *plugin;
};

static void add_file(struct registrations *registrations, const char *folder, const char *name) {
  if (!folder || !folder[0]) return;
  char *path = path_child(folder, name);
  struct buffer text = {0};
  if (!file_read(path, LARGEST_SETTINGS_MEGABYTES * MEGABYTE, &text))
    registrations->hooks[registrations->count++] = json_get(json_parse(buffer_text(&text), NULL), "hooks");
  free(path);
}

static void read_registrations(struct registrations *registrations, struct call *call) {
  const char *moved = getenv("CLAUDE_CONFIG_DIR");
  bool is_moved = moved && moved[0];
  registrations->project = call_main_project(call);
  registrations->plugin = getenv("CLAUDE_PLUGIN_ROOT");
  add_file(registrations, registrations->project, ".claude/settings.local.json");
  add_file(registrations, registrations->project, ".claude/settings.json");
  add_file(registrations, is_moved ? moved : path_home(), is_moved ? "settings.json" : ".claude/settings.json");
  add_file(registrations, registrations->plugin, "hooks/hooks.json");
}

static char *filled_in(struct text word, const char *variable, const char *value) {
  if (!value || !text_starts_with(word, variable)) return NULL;
  struct text rest = text_after(word, strlen(variable));
  return string_format("%s%.*s", value, (int)rest.size, rest.data);
}

static bool leads_to(const struct registrations *registrations, const struct json *argument, const char *folder) {
  struct buffer scratch = {0};
  struct text word = json_text(argument, &scratch);
  char *given = filled_in(word, "${CLAUDE_PROJECT_DIR}", registrations->project);
  if (!given) given = filled_in(word, "${CLAUDE_PLUGIN_ROOT}", registrations->plugin);
  if (!given) given = text_copy(word);
  char *path = path_resolve(registrations->project, given);
  bool same = strcmp(path, folder) == 0;
  if (!same && strchr(given, '/')) {
    char *real_path = path_real(path), *real_folder = path_real(folder);
    same = strcmp(real_path, real_folder) == 0;
    free(real_path);
    free(real_folder);
  }
  free(path);
  free(given);
  buffer_free(&scratch);
  return same;
}

/* A shell can spell a path in any way, so there the folder's name will do. A wrong guess only keeps us quiet. */
static bool runs(const struct registrations *registrations, const struct json *entry, const char *folder) {
  bool after_run = false;
  const struct json *arguments = json_get(entry, "args");
  JSON_EACH_ITEM(argument, arguments) {
    if (after_run && leads_to(registrations, argument, folder)) return true;
    after_run = after_run || json_is_string(argument, "run");
  }
  struct text source = json_source(entry);
  return !after_run && text_contains(source, " run ") && text_contains(source, path_name(folder));
}

static bool is_registered(const struct registrations *registrations, const char *event, const char *folder) {
  for (size_t i = 0; i < registrations->count; i++) {
    const struct json *groups = json_get(registrations->hooks[i], event);
    JSON_EACH_ITEM(group, groups) {
      const struct json *entries = json_get(group, "hooks");
      JSON_EACH_ITEM(entry, entries) {
        if (runs(registrations, entry, folder)) return true;
      }
    }
  }
  return false;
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
                 !is_registered(&inquiry->registrations, type ? type->name : name, folder) &&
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
  if (strcmp(merging->call->client, "claude") == 0) read_registrations(&inquiry.registrations, merging->call);
  inquiry.sees_registration = is_registered(&inquiry.registrations, event, directory->root);
  if (!inquiry.sees_registration && !event_given) return;
  examine(&inquiry, directory, directory->root);
  if (!directory_has(directory, "async")) return;
  struct directory background = {directory->root, .is_async = true, .config = directory->config};
  directory_list(&background);
  examine(&inquiry, &background, path_child(directory->root, "async"));
}
