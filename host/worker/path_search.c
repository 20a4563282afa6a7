#include "worker/path_search.h"

#include "base/glob.h"
#include "os/folder.h"
#include "os/path.h"

#include <stdlib.h>

enum { MOST_NAMES_LOOKED_AT = 100000 };

struct search {
  const struct json *globs, *names;
  struct glob_subject subject; /* the folder that is being listed */
  int *names_left;
  bool found;
};

static bool has_wanted_name(const struct json *names, const char *name) {
  struct buffer scratch = {0};
  bool wanted = !names;
  JSON_EACH_ITEM(glob, names) wanted = wanted || glob_match(json_text(glob, &scratch), text_of(name));
  buffer_free(&scratch);
  return wanted;
}

static bool may_hold_match(const struct search *search) {
  return path_globs_select(search->globs, &search->subject, path_glob_takes_any_below, path_glob_takes_all_below);
}

static bool look_at(const char *name, void *context) {
  struct search *search = context;
  struct search below = *search;
  char *path = path_child(search->subject.file, name);
  below.subject.file = path;
  if (has_wanted_name(search->names, name)) {
    below.found = path_globs_select(search->globs, &below.subject, path_glob_takes_file, path_glob_takes_file);
    below.names = NULL; /* A folder that is picked goes with all that it holds. */
  }
  if (--*search->names_left < 0) below.found = true;
  if (!below.found && may_hold_match(&below) && entry_type_of(path) == ENTRY_FOLDER)
    folder_visit(path, look_at, &below);
  free(path);
  search->found = below.found;
  return !search->found;
}

bool path_search_finds(const struct json *globs, const struct glob_subject *folder, const struct json *names) {
  int names_left = MOST_NAMES_LOOKED_AT;
  struct search search = {globs, names, *folder, &names_left};
  folder_visit(folder->file, look_at, &search);
  return search.found;
}
