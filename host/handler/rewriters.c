#include "handler/rewriters.h"

#include "os/file.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>

/* Each rewriter is an empty file, so that no lock is needed. */
static char *file_name_for(const char *script) {
  struct buffer name = {0};
  buffer_add_string(&name, "rewriters/");
  buffer_add_hash(&name, text_hash(text_of(script)));
  return name.data;
}

/* This one is quick to find, and holds in every project that uses the directory. */
static char *path_by_script(const struct directory *directory, const char *name) {
  char *script = path_child(directory->root, name);
  char *file_name = file_name_for(script);
  char *path = storage_path(file_name);
  free(file_name);
  free(script);
  return path;
}

/* This one also holds in the project's other worktrees, and after it is renamed. */
static char *path_by_project(const struct directory *directory, struct call *call, const char *name) {
  char *file_name = file_name_for(name);
  char *path = storage_project_path(directory, call, file_name);
  free(file_name);
  return path;
}

static bool exists(const char *path) { return path && file_exists(path); }

void rewriters_remember(const struct directory *directory, struct call *call, const char *name) {
  char *by_script = path_by_script(directory, name);
  if (by_script && !exists(by_script)) {
    char *by_project = path_by_project(directory, call, name);
    storage_prepare_project(directory, call, by_project);
    file_replace(by_project, TEXT(""), STORAGE_MODE);
    free(by_project);
    file_make_parents(by_script, STORAGE_MODE);
    file_replace(by_script, TEXT(""), STORAGE_MODE);
  }
  free(by_script);
}

/* Those that luahook lays down are called so, and may be edited before they have ever run. */
static bool is_named_as_redactor(const char *name) {
  char *lower = text_copy_in_lower_case(text_of(name));
  bool is_named = strstr(lower, "redact") || strstr(lower, "secret");
  free(lower);
  return is_named;
}

bool rewriters_may_include(const struct directory *directory, struct call *call, const char *name) {
  if (is_named_as_redactor(name)) return true;
  char *by_script = path_by_script(directory, name);
  char *by_project = path_by_project(directory, call, name);
  bool may = exists(by_script) || exists(by_project) || storage_problem();
  free(by_project);
  free(by_script);
  return may;
}
