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

/* An unknown part may be any number of names, so nothing is known of what lies above it. */
static size_t drop_last_name(char *path, size_t size) {
  while (size > 0 && path[--size] != '/') {
    if (path[size] != '\0') continue;
    path[0] = '\0';
    return 1;
  }
  return size;
}

/* Takes one step from the folded `path`, which has room for it, and returns the new size. */
static size_t add_name(char *path, size_t size, struct text name, bool with_slash) {
  if (text_is(name, "..")) return drop_last_name(path, size);
  if (!name.size || text_is(name, ".")) return size;
  if (with_slash) path[size++] = '/';
  memcpy(path + size, name.data, name.size);
  return size + name.size;
}

static size_t add_names(char *path, size_t size, struct text names) {
  bool with_slash = !names.size || names.data[0] != '\0';
  for (struct text name; text_split(&names, '/', &name); with_slash = true)
    size = add_name(path, size, name, with_slash);
  return size;
}

size_t path_fold(char *result, struct text folder, struct text path) {
  bool is_relative = !path.size || (path.data[0] != '/' && path.data[0] != '\0');
  size_t size = is_relative ? add_names(result, 0, folder) : 0;
  size = add_names(result, size, path);
  if (size == 0) result[size++] = '/';
  return size;
}

/* Appends `rest` to `done` name by name, following up to `*links` symbolic links on the way. */
static void walk(struct buffer *done, struct text rest, int *links) {
  for (struct text name; text_split(&rest, '/', &name);) {
    size_t before = done->size;
    buffer_reserve(done, name.size + 1);
    buffer_resize(done, add_name(done->data, before, name, true));
    if (done->size <= before) continue;
    char target[PATH_MAX];
    ssize_t size = *links > 0 && done->size < PATH_MAX ? readlink(done->data, target, sizeof target) : 0;
    if (size <= 0) continue;
    --*links;
    buffer_resize(done, target[0] == '/' ? 0 : before);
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
  return platform_spell_as_stored(folded(path, is_plain ? 0 : MOST_LINKS));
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
