#include "directory/registered.h"

#include "base/memory.h"
#include "directory/entry.h"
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

static bool is_same_folder(const char *a, const char *b) {
  if (strcmp(a, b) == 0) return true;
  char *real_a = path_real(a), *real_b = path_real(b);
  bool same = strcmp(real_a, real_b) == 0;
  free(real_a);
  free(real_b);
  return same;
}

/* Whatever is given a scripts directory to `run` is luahook, under any name. */
static bool runs(const struct registrations *registrations, const struct json *source, const char *folder) {
  struct shell_pair variables[] = {{TEXT(PROJECT_VARIABLE), text_of(registrations->project)},
                                   {TEXT("CLAUDE_PLUGIN_ROOT"), text_of(registrations->plugin)}};
  struct entry_context context = {registrations->project, {variables, registrations->plugin ? 2 : 1}};
  struct entry entry;
  return entry_recognise(source, &context, &entry) && is_same_folder(entry.directory, folder);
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
