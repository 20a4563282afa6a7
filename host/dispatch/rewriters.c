#include "dispatch/rewriters.h"

#include "base/file.h"
#include "base/path.h"
#include "directory/storage.h"

#include <stdlib.h>

/* Each rewriter is an empty file, so that no lock is needed. */
static char *path_for(const struct directory *directory, const char *name) {
  char *script = path_child(directory->root, name);
  struct buffer entry = {0};
  buffer_add_string(&entry, "rewriters/");
  buffer_add_hash(&entry, text_hash(text_of(script)));
  char *path = storage_path(entry.data);
  buffer_free(&entry);
  free(script);
  return path;
}

static bool exists(const char *path) {
  struct stat status;
  return !file_status(path, &status);
}

void rewriters_remember(const struct directory *directory, const char *name) {
  char *path = path_for(directory, name);
  if (path && !exists(path) && !file_make_parents(path, STORAGE_MODE)) file_replace(path, TEXT(""), STORAGE_MODE);
  free(path);
}

bool rewriters_may_include(const struct directory *directory, const char *name) {
  char *path = path_for(directory, name);
  bool may = !path || exists(path) || storage_problem();
  free(path);
  return may;
}
