#include "directory/storage.h"

#include "base/file.h"
#include "base/path.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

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
static bool add_plugin_folder(struct buffer *path, const char *root) {
  const char *data = getenv("CLAUDE_PLUGIN_DATA"), *plugin = getenv("CLAUDE_PLUGIN_ROOT");
  if (!data || data[0] != '/' || !plugin || plugin[0] != '/') return false;
  char *real_plugin = path_real(plugin);
  const char *inside = path_inside(real_plugin, root);
  if (inside) {
    buffer_format(path, "%s/state/", data);
    buffer_add_hash(path, text_hash(text_of(inside)));
  }
  free(real_plugin);
  return inside;
}

static bool add_directory_folder(struct buffer *path, const struct directory *directory) {
  char *root = path_real(directory->root), *state = NULL;
  if (!add_plugin_folder(path, root) && (state = storage_path("state/"))) {
    buffer_add_string(path, state);
    buffer_add_hash(path, text_hash(text_of(root)));
  }
  /* A pack that takes a removed one's name must not inherit what that one stored. */
  const struct json *source = json_get(directory->config, "source");
  if (path->size && source) {
    struct buffer scratch = {0};
    buffer_add_hash(path, text_hash(json_text(source, &scratch)));
    buffer_free(&scratch);
  }
  free(state);
  free(root);
  return path->size;
}

/* Names are hashed, so no session id or project is ever part of a path. */
static char *scoped_path(const struct directory *directory, const char *scope, struct text key, const char *name) {
  struct buffer path = {0};
  if (!add_directory_folder(&path, directory)) return NULL;
  buffer_add_string(&path, scope);
  buffer_add_hash(&path, text_hash(key));
  buffer_add_byte(&path, '/');
  buffer_add_string(&path, name);
  return path.data;
}

char *storage_session_path(const struct directory *directory, const struct call *call, const char *name) {
  return scoped_path(directory, "/sessions/", json_source(json_get(call->event, "session_id")), name);
}

char *storage_project_path(const struct directory *directory, struct call *call, const char *name) {
  char *project = path_real(call_main_project(call));
  char *path = scoped_path(directory, "/projects/", text_of(project), name);
  free(project);
  return path;
}

static bool is_older(int folder, const char *name, time_t age) {
  struct stat status;
  return fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0 && status.st_mtime < time(NULL) - age;
}

static void remove_if_idle(int sessions, const char *name) {
  int fd = openat(sessions, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  DIR *session = fd < 0 ? NULL : fdopendir(fd);
  if (!session) return;
  bool idle = true;
  for (const struct dirent *file; idle && (file = readdir(session));)
    idle = strcmp(file->d_name, "..") == 0 || is_older(fd, file->d_name, SESSION_LIFETIME);
  rewinddir(session);
  for (const struct dirent *file; idle && (file = readdir(session));) unlinkat(fd, file->d_name, 0);
  closedir(session);
  if (idle) unlinkat(sessions, name, AT_REMOVEDIR);
}

static void expire_sessions(const char *path) {
  DIR *sessions = opendir(path);
  if (!sessions) return;
  for (const struct dirent *entry; (entry = readdir(sessions));)
    if (entry->d_name[0] != '.' && is_older(dirfd(sessions), entry->d_name, SESSION_LIFETIME))
      remove_if_idle(dirfd(sessions), entry->d_name);
  closedir(sessions);
}

void storage_prepare_session(const char *path) {
  char *session = path_parent(path), *sessions = path_parent(session);
  if (access(session, F_OK) != 0 && !file_make_parents(path, STORAGE_MODE)) expire_sessions(sessions);
  free(sessions);
  free(session);
}
