#include "shell/folder.h"

#include <string.h>

/* An unknown part may be any number of names, so nothing is known of what lies above it. */
static size_t drop_last_name(char *path, size_t size) {
  while (size > 0 && path[--size] != '/') {
    if (path[size] != '\0') continue;
    path[0] = '\0';
    return 1;
  }
  return size;
}

static size_t add_names(char *result, size_t size, struct text path) {
  bool rooted = !path.size || path.data[0] != '\0';
  for (struct text name; text_split(&path, '/', &name); rooted = true) {
    if (text_is(name, "..")) {
      size = drop_last_name(result, size);
    } else if (name.size && !text_is(name, ".")) {
      if (rooted) result[size++] = '/';
      memcpy(result + size, name.data, name.size);
      size += name.size;
    }
  }
  return size;
}

size_t shell_resolve(char *result, struct text folder, struct text path) {
  bool relative = !path.size || (path.data[0] != '/' && path.data[0] != '\0');
  size_t size = add_names(result, relative ? add_names(result, 0, folder) : 0, path);
  if (size == 0) result[size++] = '/';
  return size;
}
