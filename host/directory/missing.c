#include "directory/missing.h"

#include "base/memory.h"
#include "embed/embedded.h"
#include "os/folder.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>

#define STARTERS "scripts/"
#define TYPES ".types"
#define LIST TYPES "/.handlers"

enum { LARGEST_LIST_MEGABYTES = 16, MOST_NAMED = 5, LONGEST_NAME = 200 };

static const struct embedded *starter_named(const char *name) {
  char *path = string_format(STARTERS "%s", name);
  const struct embedded *starter = embedded_find(&embedded_files, text_of(path));
  free(path);
  return starter;
}

/* Each line is a path below the root, with its event spelt in the usual way. */
static void read_list(const struct directory *directory, struct buffer *list) {
  char *path = path_child(directory->root, LIST);
  bool is_missing = file_read(path, LARGEST_LIST_MEGABYTES * MEGABYTE, list);
  free(path);
  /* Release 0.1.0 kept no list, but always wrote a guard and both of these. */
  if (is_missing && !directory->entries.count && directory_holds(directory, TYPES) &&
      !directory_holds(directory, ".luarc.json"))
    buffer_add_string(list, "PreToolUse/guard.lua\n");
}

static bool has_line(struct text list, const char *wanted) {
  for (struct text line; text_split(&list, '\n', &line);)
    if (text_is(line, wanted)) return true;
  return false;
}

static bool has_file_in_folder(const struct names *handlers, const char *file) {
  for (size_t i = 0; i < handlers->count; i++)
    if (strcmp(path_name(handlers->items[i]), file) == 0) return true;
  return false;
}

void missing_add_stand_ins(const struct directory *directory, const char *event, struct names *handlers) {
  char *folder = string_format(STARTERS "%s/", event);
  struct embedded_table starters = embedded_below(&embedded_files, folder);
  free(folder);
  struct buffer list = {0};
  bool has_read_list = false;
  for (size_t i = 0; i < starters.count; i++) {
    const char *name = starters.files[i].path + strlen(STARTERS);
    if (has_file_in_folder(handlers, path_name(name)) || config_disables(directory->config, name, true)) continue;
    if (!has_read_list) read_list(directory, &list);
    has_read_list = true;
    if (has_line(buffer_text(&list), name)) names_add(handlers, text_copy(text_of(name)));
  }
  buffer_free(&list);
}

bool missing_has_stand_in(const char *name) { return starter_named(name) != NULL; }

bool missing_read_stand_in(const struct directory *directory, const char *name, struct buffer *content) {
  const struct embedded *starter = starter_named(name);
  char *path = path_child(directory->root, name);
  bool stands_in = starter && entry_type_of(path) == ENTRY_MISSING;
  free(path);
  if (stands_in) buffer_add(content, embedded_text(starter));
  return stands_in;
}

static char *name_in_list(const char *event, const char *handler) {
  return strchr(handler, '/') ? path_child(event, path_name(handler)) : string_format("%s.lua", event);
}

/* What the list would hold if it were made now, sorted. */
static struct names find_present(const struct directory *directory) {
  struct names present = {0};
  if (directory_has(directory, CONFIG_FILE)) names_add(&present, text_copy(TEXT(CONFIG_FILE)));
  for (const struct event_type *type = event_types; type->name; type++) {
    struct names handlers = {0};
    directory_handler_files(directory, type->name, &handlers);
    for (size_t i = 0; i < handlers.count; i++)
      if (!strchr(handlers.items[i], '\n')) names_add(&present, name_in_list(type->name, handlers.items[i]));
    names_free(&handlers);
  }
  names_sort(&present);
  return present;
}

static struct names find_missing(const struct directory *directory, struct text list, const struct names *present) {
  struct names missing = {0};
  for (struct text line; text_split(&list, '\n', &line);) {
    char *name = text_copy(line);
    if (name[0] && !names_include(present, name) && !config_disables(directory->config, name, true))
      names_add(&missing, name);
    else
      free(name);
  }
  return missing;
}

/* Without its listing and its settings, nobody can tell what a directory lacks. */
static bool can_tell(const struct directory *directory) {
  return !directory->is_pack && !directory->is_async && !directory->problem.size && directory_may_run(directory);
}

static bool describe(const struct names *missing, struct buffer *out) {
  bool has_starter = false;
  buffer_add_string(out, "files are gone, perhaps through `git stash -u` or a checkout: ");
  for (size_t i = 0; i < missing->count; i++) {
    if (starter_named(missing->items[i])) has_starter = true;
    if (i >= MOST_NAMED) continue;
    if (i) buffer_add_string(out, ", ");
    buffer_add_printable(out, text_of(missing->items[i]), LONGEST_NAME);
  }
  if (missing->count > MOST_NAMED) buffer_format(out, " and %zu more", missing->count - MOST_NAMED);
  if (has_starter) buffer_add_string(out, ". The built-in starter scripts stand in, with their default settings");
  buffer_format(out, "; bring the files back, or run `luahook init%s` if you removed them on purpose",
                has_starter ? " --no-starters" : "");
  return has_starter;
}

bool missing_describe(const struct directory *directory, struct buffer *out) {
  struct buffer list = {0};
  if (can_tell(directory)) read_list(directory, &list);
  struct names present = list.size ? find_present(directory) : (struct names){0};
  struct names missing = find_missing(directory, buffer_text(&list), &present);
  bool has_starter = missing.count && describe(&missing, out);
  names_free(&missing);
  names_free(&present);
  buffer_free(&list);
  return has_starter;
}

static void write_new_list(const struct directory *directory, struct text old, enum missing_kept kept,
                           struct buffer *list) {
  struct names names = find_present(directory);
  struct names missing = find_missing(directory, old, &names);
  for (size_t i = 0; i < missing.count; i++) {
    bool stays = kept == KEEP_ALL_MISSING || (kept == KEEP_MISSING_STARTERS && starter_named(missing.items[i]));
    if (stays) names_add(&names, text_copy(text_of(missing.items[i])));
  }
  names_sort(&names);
  for (size_t i = 0; i < names.count; i++) buffer_format(list, "%s\n", names.items[i]);
  names_free(&missing);
  names_free(&names);
}

const char *missing_update_list(const struct directory *directory, enum missing_kept kept) {
  if (!can_tell(directory) || !directory_holds(directory, TYPES)) return NULL;
  struct buffer old = {0}, list = {0};
  read_list(directory, &old);
  write_new_list(directory, buffer_text(&old), kept, &list);
  char *path = path_child(directory->root, LIST);
  bool is_same = text_equal(buffer_text(&old), buffer_text(&list));
  const char *problem = is_same ? NULL : file_replace(path, buffer_text(&list), 0666);
  free(path);
  buffer_free(&list);
  buffer_free(&old);
  return problem;
}
