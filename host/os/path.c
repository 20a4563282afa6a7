#include "os/path.h"

#include "base/buffer.h"
#include "os/posix.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static const char *given_home;

void path_set_home(const char *home) { given_home = home; }

const char *path_home(void) {
  const char *home = given_home ? given_home : getenv("HOME");
  return home && home[0] == '/' ? home : NULL;
}

char *path_child(const char *folder, const char *name) {
  struct buffer path = {0};
  buffer_add_string(&path, folder);
  if (name[0] && (!path.size || path.data[path.size - 1] != '/')) buffer_add_byte(&path, '/');
  buffer_add_string(&path, name);
  return path.data;
}

char *path_absolute(const char *base, const char *path) {
  if (path[0] == '/') return text_copy(text_of(path));
  const char *home = path[0] == '~' && (!path[1] || path[1] == '/') ? path_home() : NULL;
  return home ? path_child(home, path + (path[1] ? 2 : 1)) : path_child(base, path);
}

static void drop_last_name(struct buffer *path) {
  size_t size = path->size;
  while (size && path->data[--size] != '/') continue;
  buffer_resize(path, size);
}

/* Appends `rest` to `done` name by name, following up to `*links` symbolic links on the way. */
static void walk(struct buffer *done, struct text rest, int *links) {
  for (struct text name; text_split(&rest, '/', &name);) {
    if (text_is(name, "..")) drop_last_name(done);
    if (!name.size || text_is(name, ".") || text_is(name, "..")) continue;
    buffer_add_byte(done, '/');
    buffer_add(done, name);
    char target[PATH_MAX];
    ssize_t size = *links > 0 && done->size < PATH_MAX ? readlink(done->data, target, sizeof target) : 0;
    if (size <= 0) continue;
    --*links;
    if (target[0] == '/')
      buffer_resize(done, 0);
    else
      drop_last_name(done);
    walk(done, (struct text){target, (size_t)size}, links);
  }
}

static char *folded(const char *path, int links) {
  struct buffer done = {0};
  walk(&done, text_of(path), &links);
  if (!done.size) buffer_add_byte(&done, '/');
  return done.data;
}

char *path_resolve(const char *base, const char *path) {
  char *absolute = path_absolute(base, path), *resolved = folded(absolute, 0);
  free(absolute);
  return resolved;
}

char *path_real(const char *path) {
  /* After a name that does not exist, `..` could lead back to a link. */
  bool is_plain = path[0] == '/' && !strstr(path, "/..") && platform_has_no_links(path);
  return folded(path, is_plain ? 0 : MOST_LINKS);
}

const char *path_inside(const char *folder, const char *path) {
  size_t size = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
  if (strncmp(folder, path, size) != 0) return NULL;
  return path[size] == '/' ? path + size + 1 : path[size] ? NULL : path + size;
}

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

char *path_parent(const char *path) {
  size_t size = (size_t)(path_name(path) - path);
  return text_copy(size ? (struct text){path, size > 1 ? size - 1 : 1} : TEXT("."));
}
