#include "directory/layout.h"

#include "base/memory.h"
#include "base/spelling.h"
#include "os/file.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>

static struct text stem_of(const char *entry) {
  struct text stem = text_of(entry);
  if (text_ends_with_ignoring_case(stem, ".lua")) stem.size -= strlen(".lua");
  return stem;
}

static const char *const other_folders[] = {"async", "lib", "packs", "programs", "spec", "test", "tests", NULL};

static bool has_other_use(struct text stem) {
  return text_index_in(stem, other_folders) >= 0 || text_ends_with_ignoring_case(stem, "_spec");
}

/* What cannot be listed is given as a handler so that it fails, but a README is no folder gone wrong. */
bool layout_has_handlers(const struct directory *directory, const char *event) {
  struct names handlers = {0};
  directory_handlers(directory, event, &handlers);
  bool holds = handlers.count && event_type_named(text_of(event));
  for (size_t i = 0; i < handlers.count; i++) {
    holds = holds || stem_of(handlers.items[i]).size < strlen(handlers.items[i]);
  }
  names_free(&handlers);
  return holds;
}

char *layout_name_in(const char *entry) { return has_other_use(stem_of(entry)) ? NULL : text_copy(stem_of(entry)); }

static const char *nearest_event(struct text name) {
  size_t count = 0;
  while (event_types[count].name) count++;
  const char **names = (const char **)memory_zeroed(count + 1, sizeof *names);
  for (size_t i = 0; i < count; i++) names[i] = event_types[i].name;
  const char *nearest = spelling_nearest(name, names);
  free((void *)names);
  return nearest;
}

void layout_explain_stray(struct buffer *out, const struct directory *directory, const char *entry) {
  const char *nearest = nearest_event(stem_of(entry));
  for (const char *const *folder = other_folders; *folder; folder++) {
    if (text_equal_ignoring_case(text_of(entry), text_of(*folder))) nearest = *folder;
  }
  buffer_add_string(out, directory->is_async ? "async/" : "");
  buffer_add_printable(out, text_of(entry), SIZE_MAX);
  buffer_add_string(out, " never runs, as it names no event; ");
  if (nearest)
    buffer_format(out, "rename it to %s%s", nearest, entry + stem_of(entry).size);
  else
    buffer_add_string(out, "handlers go in an event's folder, such as PreToolUse/, and modules in lib/");
}

/* Beside the file that it is named after, it is a copy that somebody has put aside. */
static void explain_if_text_file(struct buffer *out, const char *root, const char *name) {
  struct text text = text_of(name);
  if (!text_ends_with_ignoring_case(text, ".lua.txt") && !text_ends_with_ignoring_case(text, ".json.txt")) return;
  char *meant = path_child(root, name);
  meant[strlen(meant) - strlen(".txt")] = '\0';
  if (!file_exists(meant)) {
    buffer_add_printable(out, text, SIZE_MAX);
    buffer_add_string(out, " is passed over, as its name ends in .txt; rename it to ");
    buffer_add_printable(out, text_of(path_name(meant)), SIZE_MAX);
    buffer_add_byte(out, '\n');
  }
  free(meant);
}

static void explain_text_files_in(struct buffer *out, const char *root, const char *folder) {
  struct names entries = {0};
  names_in_folder(root, folder, &entries);
  bool is_top = !folder[0] || strcmp(folder, "async") == 0;
  for (size_t i = 0; i < entries.count; i++) {
    struct text entry = text_of(entries.items[i]);
    char *name = folder[0] ? path_child(folder, entry.data) : text_copy(entry);
    explain_if_text_file(out, root, name);
    bool may_hold_scripts = event_type_named(entry) || text_index_in(entry, other_folders) >= 0;
    if (is_top && may_hold_scripts) explain_text_files_in(out, root, name);
    free(name);
    free(entries.items[i]);
  }
  free((void *)entries.items);
}

void layout_explain_text_files(struct buffer *out, const struct directory *directory) {
  explain_text_files_in(out, directory->root, "");
}
