#include "directory/registered.h"

#include "base/memory.h"
#include "os/file.h"
#include "os/path.h"
#include "json/scan.h"

#include <stdlib.h>
#include <string.h>

#define PROJECT_VARIABLE "CLAUDE_PROJECT_DIR"

enum { LARGEST_SETTINGS_MEGABYTES = 16 };

struct settings_files settings_files_for(const char *project) {
  struct settings_files files = {path_child(project, LOCAL_SETTINGS), path_child(project, ".claude/settings.json")};
  const char *moved = getenv("CLAUDE_CONFIG_DIR");
  if (moved && moved[0])
    files.user = path_child(moved, "settings.json");
  else if (path_home())
    files.user = path_child(path_home(), ".claude/settings.json");
  return files;
}

/* It frees `path`, which may be NULL. */
static void add_file(struct registrations *registrations, char *path) {
  struct buffer text = {0};
  if (path && !file_read(path, LARGEST_SETTINGS_MEGABYTES * MEGABYTE, &text))
    registrations->hooks[registrations->count++] = json_get(json_parse(buffer_text(&text), NULL), "hooks");
  free(path);
}

void registrations_add(struct registrations *registrations, const char *folder, const char *name) {
  if (folder && folder[0]) add_file(registrations, path_child(folder, name));
}

void registrations_add_usual(struct registrations *registrations) {
  struct settings_files files = settings_files_for(registrations->project);
  add_file(registrations, files.local);
  add_file(registrations, files.shared);
  add_file(registrations, files.user);
  registrations_add(registrations, registrations->plugin, "hooks/hooks.json");
  registrations_add(registrations, registrations->plugin, "hooks/newer-events.json");
}

static char *filled_in(struct text word, const char *variable, const char *value) {
  if (!value || !text_starts_with(word, variable)) return NULL;
  struct text rest = text_after(word, strlen(variable));
  return string_format("%s%.*s", value, (int)rest.size, rest.data);
}

static bool leads_to(const struct registrations *registrations, const struct json *argument, const char *folder) {
  struct buffer scratch = {0};
  struct text word = json_text(argument, &scratch);
  char *given = filled_in(word, "${" PROJECT_VARIABLE "}", registrations->project);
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

static bool has_entry(const struct registrations *registrations, const char *event, const char *folder,
                      bool from_project) {
  for (size_t i = 0; i < registrations->count; i++) {
    const struct json *groups = json_get(registrations->hooks[i], event);
    JSON_EACH_ITEM(group, groups) {
      const struct json *entries = json_get(group, "hooks");
      JSON_EACH_ITEM(entry, entries) {
        if (from_project && !text_contains(json_source(entry), PROJECT_VARIABLE)) continue;
        if (runs(registrations, entry, folder)) return true;
      }
    }
  }
  return false;
}

bool registrations_run(const struct registrations *registrations, const char *event, const char *folder) {
  return has_entry(registrations, event, folder, false);
}

bool registrations_run_from_project(const struct registrations *registrations, const char *event, const char *folder) {
  return has_entry(registrations, event, folder, true);
}
