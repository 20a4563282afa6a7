#include "directory/directory.h"

#include "base/memory.h"
#include "base/spelling.h"
#include "directory/missing.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define ASYNC "async"

enum { DEFAULT_INSTRUCTIONS = 100 * 1000 * 1000, DEFAULT_MEGABYTES = 256, LARGEST_SCRIPT_MEGABYTES = 16 };

bool names_in_folder(const char *root, const char *below, struct names *names) {
  char *path = path_child(root, below);
  struct folder *folder = folder_open(path);
  free(path);
  if (!folder) return false;
  for (const char *name; (name = folder_next(folder));)
    if (name[0] != '.') names_add(names, text_copy(text_of(name)));
  names_sort(names);
  return folder_close(folder);
}

void directory_list(struct directory *directory) {
  if (names_in_folder(directory->root, directory->is_async ? ASYNC : "", &directory->entries)) return;
  int error = errno;
  /* Of a directory and its packs, only some may have background handlers. */
  if (directory->is_async && error == ENOENT && (directory->owner || directory_has(directory, "packs"))) return;
  buffer_format(&directory->problem, "the scripts directory cannot be read: %s", strerror(error));
}

bool directory_holds(const struct directory *directory, const char *name) {
  char *path = path_child(directory->root, name);
  bool found = file_exists(path);
  free(path);
  return found;
}

bool directory_has(const struct directory *directory, const char *name) {
  for (size_t i = 0; !directory->is_async && i < directory->entries.count; i++)
    if (text_equal_ignoring_case(text_of(directory->entries.items[i]), text_of(name))) return true;
  return directory->is_async && directory_holds(directory, name);
}

/* What stands before `.lua` in a handler's name. It is empty for any other file, such as a spec or a dot file. */
static struct text handler_stem(struct text name) {
  bool is_passed_over = text_starts_with(name, ".") || text_ends_with_ignoring_case(name, "_spec.lua");
  if (is_passed_over || !text_ends_with_ignoring_case(name, ".lua")) return TEXT("");
  return (struct text){name.data, name.size - strlen(".lua")};
}

static bool is_file_for(const char *entry, const char *event) {
  struct text stem = handler_stem(text_of(entry));
  return stem.size && spelling_same(stem, text_of(event));
}

const struct event_type *directory_event_of(struct text path, bool *is_async) {
  *is_async = text_starts_with(path, ASYNC "/");
  if (*is_async) path = text_after(path, strlen(ASYNC "/"));
  struct text entry, file;
  if (!text_split(&path, '/', &entry)) return NULL;
  if (!text_split(&path, '/', &file)) return event_type_named(handler_stem(entry));
  return !path.size && handler_stem(file).size ? event_type_named(entry) : NULL;
}

void directory_open(struct directory *directory, const char *path, enum trust trust) {
  char *cwd = path[0] == '/' ? NULL : environment_working_folder(), *root = path_resolve(cwd ? cwd : "/", path);
  free(cwd);
  bool is_async = strcmp(path_name(root), ASYNC) == 0;
  *directory = (struct directory){.root = is_async ? path_parent(root) : root, .is_async = is_async};
  directory->is_pack = trust != TRUST_FULLY;
  directory->trusts_manifest = trust == TRUST_DECLARED;
  directory_list(directory);
  if (!directory->is_pack && directory_has(directory, CONFIG_FILE))
    directory->config = config_read(directory->root, &directory->config_text, &directory->config_problem);
}

const char *directory_title(const struct directory *directory, const char *name) {
  return directory->owner ? path_child(path_inside(directory->owner->root, directory->root), name) : name;
}

void directory_add_origin(struct buffer *message, const struct directory *directory) {
  buffer_add_string(message, " (in ");
  buffer_add_printable(message, text_of(directory->root), SIZE_MAX);
  buffer_add_byte(message, ')');
}

struct limits directory_limits(const struct directory *directory, const struct event_type *type) {
  struct limits defaults = {(type->traits & SLOW_HANDLERS ? 10 : 5) * SECOND, DEFAULT_INSTRUCTIONS,
                            DEFAULT_MEGABYTES * MEGABYTE};
  return limits_with(defaults, json_get(directory->config, "limits"));
}

static void add_unless_disabled(const struct directory *directory, char *name, struct names *handlers) {
  /* In a pack only the whole path counts, as a stranger may use any file name. */
  if (directory->owner ? config_disables(directory->owner->config, directory_title(directory, name), false)
                       : config_disables(directory->config, name, true))
    free(name);
  else
    names_add(handlers, name);
}

static char *below_root(const struct directory *directory, const char *entry) {
  return directory->is_async ? path_child(ASYNC, entry) : text_copy(text_of(entry));
}

static void add_folder(const struct directory *directory, const char *entry, struct names *handlers) {
  char *folder = below_root(directory, entry);
  struct names files = {0};
  if (!names_in_folder(directory->root, folder, &files))
    add_unless_disabled(directory, text_copy(text_of(folder)), handlers);
  for (size_t i = 0; i < files.count; i++) {
    if (handler_stem(text_of(files.items[i])).size)
      add_unless_disabled(directory, path_child(folder, files.items[i]), handlers);
  }
  names_free(&files);
  free(folder);
}

void directory_handler_files(const struct directory *directory, const char *event, struct names *handlers) {
  const struct names *entries = &directory->entries;
  for (size_t i = 0; i < entries->count; i++) {
    const char *entry = entries->items[i];
    if (is_file_for(entry, event)) add_unless_disabled(directory, below_root(directory, entry), handlers);
  }
  for (size_t i = 0; i < entries->count; i++)
    if (spelling_same(text_of(entries->items[i]), text_of(event))) add_folder(directory, entries->items[i], handlers);
}

bool directory_handlers(const struct directory *directory, const char *event, struct names *handlers) {
  directory_handler_files(directory, event, handlers);
  size_t present = handlers->count;
  if (!directory->is_pack && !directory->is_async) missing_add_stand_ins(directory, event, handlers);
  return handlers->count > present;
}

static const char *read_within(const char *root, const char *path, struct buffer *content) {
  char *real_root = path_real(root), *real = path_real(path);
  const char *problem = "is a link that leads out of the pack";
  errno = EACCES;
  file_forbid_links(true);
  if (path_inside(real_root, real)) problem = file_read(real, LARGEST_SCRIPT_MEGABYTES * MEGABYTE, content);
  file_forbid_links(false);
  free(real);
  free(real_root);
  return problem;
}

const char *directory_read(const struct directory *directory, const char *name, struct buffer *content) {
  char *path = path_child(directory->root, name);
  const char *problem = directory->is_pack ? read_within(directory->root, path, content)
                                           : file_read(path, LARGEST_SCRIPT_MEGABYTES * MEGABYTE, content);
  free(path);
  bool has_stand_in = problem && !directory->is_pack && missing_read_stand_in(directory, name, content);
  return has_stand_in ? NULL : problem;
}
