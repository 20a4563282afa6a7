#include "directory/storage.h"

#include "directory/renames.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/path.h"
#include "os/repository.h"
#include "os/stream.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { DAY = 24 * 3600, SESSION_LIFETIME = 30 * DAY };

char *storage_path(const char *name) {
  const char *state = getenv("XDG_STATE_HOME");
  bool named = state && state[0] == '/';
  if (!named && !path_home()) return NULL;
  char *root = named ? path_child(state, "luahook") : path_child(path_home(), ".local/state/luahook");
  char *path = path_child(root, name);
  free(root);
  return path;
}

/* A plugin moves with each version, so its state goes by the data folder and the place inside the plugin. */
static char *plugin_folder(const char *root, const char *suffix) {
  const char *data = getenv("CLAUDE_PLUGIN_DATA"), *plugin = getenv("CLAUDE_PLUGIN_ROOT");
  if (!data || data[0] != '/' || !plugin || plugin[0] != '/') return NULL;
  char *real_plugin = path_real(plugin), *real_root = path_real(root), *parent = path_child(data, "state");
  const char *inside = path_inside(real_plugin, real_root);
  char *folder = inside ? renames_storage_for(parent, inside, suffix) : NULL;
  free(parent);
  free(real_root);
  free(real_plugin);
  return folder;
}

/* A pack that takes a removed one's name must not inherit what that one stored. */
static char *source_suffix(const struct directory *directory) {
  const struct json *source = json_get(directory->config, "source");
  if (!source) return text_copy(TEXT(""));
  struct buffer suffix = {0}, scratch = {0};
  buffer_add_hash(&suffix, text_hash(json_text(source, &scratch)));
  buffer_free(&scratch);
  return suffix.data;
}

/* Names the storage for `folder` below `parent`. */
typedef char *naming(const char *parent, const char *folder, const char *suffix);

static char *by_main_checkout(const char *parent, const char *folder, const char *suffix) {
  char *in_main = repository_in_main(folder);
  char *storage = renames_follow(parent, in_main, suffix);
  free(in_main);
  return storage;
}

static char *by_own_path(const char *parent, const char *folder, const char *suffix) {
  char *real = path_real(folder);
  char *storage = renames_storage_for(parent, real, suffix);
  free(real);
  return storage;
}

static char *directory_folder(const struct directory *directory, const char *root, naming *name) {
  char *suffix = source_suffix(directory), *state = storage_path("state");
  char *folder = plugin_folder(root, suffix);
  if (!folder && state) folder = name(state, root, suffix);
  free(state);
  free(suffix);
  return folder;
}

static uint64_t hash_of_session(const struct call *call) {
  return text_hash(json_source(json_get(call->event, "session_id")));
}

/* Names are hashed, so no session id or project is ever part of a path. */
static char *session_path(const struct directory *directory, const char *root, const struct call *call, naming *name,
                          const char *file) {
  char *folder = directory_folder(directory, root, name);
  if (!folder) return NULL;
  char *path = string_format("%s/sessions/%016llx/%s", folder, (unsigned long long)hash_of_session(call), file);
  free(folder);
  return path;
}

char *storage_session_path(const struct directory *directory, const struct call *call, const char *name) {
  return session_path(directory, directory->root, call, by_main_checkout, name);
}

char *storage_shared_session_path(const char *kind, const struct call *call, struct text name) {
  struct buffer below = {0};
  buffer_add_string(&below, kind);
  buffer_add_byte(&below, '/');
  buffer_add_hash(&below, hash_of_session(call));
  buffer_add_byte(&below, '/');
  buffer_add(&below, name);
  char *path = storage_path(below.data);
  buffer_free(&below);
  return path;
}

static char *project_path(const struct directory *directory, const char *root, const char *project, naming *name,
                          const char *file) {
  char *folder = directory_folder(directory, root, name);
  if (!folder) return NULL;
  char *projects = path_child(folder, "projects");
  char *storage = name(projects, project, "");
  char *path = path_child(storage, file);
  free(storage);
  free(projects);
  free(folder);
  return path;
}

char *storage_project_path(const struct directory *directory, struct call *call, const char *name) {
  return project_path(directory, directory->root, call_main_project(call), by_main_checkout, name);
}

void storage_prepare_project(const struct directory *directory, struct call *call, const char *path) {
  if (file_exists(path) || file_make_parents(path, STORAGE_MODE)) return;
  free(storage_project_path(directory, call, "")); /* looking up a folder that exists notes it */
}

char *storage_worktree_path(const struct directory *directory, struct call *call, bool of_session, const char *name) {
  const char *project = call_main_project(call);
  char *root_in_worktree = repository_worktree(directory->root, project);
  const char *root = root_in_worktree ? root_in_worktree : directory->root;
  char *path = of_session ? session_path(directory, root, call, by_own_path, name)
                          : project_path(directory, root, project, by_own_path, name);
  free(root_in_worktree);
  return path;
}

void storage_renew(const char *path) { file_touch(path); }

void storage_remove_idle_sessions(const char *path) {
  char *session = path_parent(path), *sessions = path_parent(session);
  folder_remove_idle_children(sessions, time(NULL) - SESSION_LIFETIME);
  free(sessions);
  free(session);
}

void storage_prepare_session(const char *path) {
  char *session = path_parent(path);
  if (!file_exists(session) && !file_make_parents(path, STORAGE_MODE)) storage_remove_idle_sessions(path);
  free(session);
}

const char *storage_problem(void) {
  char *path = storage_path(".writable");
  if (!path) return "there is no home folder";
  int fd;
  struct file_info status;
  const char *problem = file_open_to_append(path, STORAGE_MODE, &fd, &status);
  if (!problem) stream_close(fd);
  free(path);
  return problem;
}
