#include "os/attributes.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <sys/types.h>

#ifdef __APPLE__
/* From <sys/xattr.h>, which the compiler for the release lacks. */
enum { XATTR_NOFOLLOW = 1 };
ssize_t listxattr(const char *path, char *names, size_t size, int options);
ssize_t getxattr(const char *path, const char *name, void *value, size_t size, uint32_t position, int options);
int fsetxattr(int fd, const char *name, const void *value, size_t size, uint32_t position, int options);

#define llistxattr(path, names, size) listxattr(path, names, size, XATTR_NOFOLLOW)
#define lgetxattr(path, name, value, size) getxattr(path, name, value, size, 0, XATTR_NOFOLLOW)
#define fsetxattr(fd, name, value, size, flags) fsetxattr(fd, name, value, size, 0, flags)
#else
#include <sys/xattr.h>
#endif

/* Replaces what `value` holds. */
static bool read_value(const char *path, const char *name, struct buffer *value) {
  buffer_resize(value, 0);
  ssize_t size = lgetxattr(path, name, NULL, 0);
  if (size > 0) size = lgetxattr(path, name, buffer_reserve(value, (size_t)size), (size_t)size);
  if (size > 0) buffer_resize(value, (size_t)size);
  return size >= 0;
}

bool attributes_exist(const char *path) { return llistxattr(path, NULL, 0) > 0; }

void attributes_read(const char *path, struct buffer *packed) {
  ssize_t size = llistxattr(path, NULL, 0);
  if (size <= 0) return;
  struct buffer names = {0}, value = {0};
  size = llistxattr(path, buffer_reserve(&names, (size_t)size), (size_t)size);
  struct text rest = {names.data, size > 0 ? (size_t)size : 0};
  for (struct text name; text_split(&rest, '\0', &name);) {
    if (!read_value(path, name.data, &value)) continue;
    uint32_t value_size = (uint32_t)value.size;
    buffer_add(packed, (struct text){name.data, name.size + 1});
    buffer_add(packed, (struct text){(const char *)&value_size, sizeof value_size});
    buffer_add(packed, buffer_text(&value));
  }
  buffer_free(&names);
  buffer_free(&value);
}

/* Takes the first attribute off `rest`. A NUL follows its name. */
static bool unpack(struct text *rest, struct text *name, struct text *value) {
  uint32_t size;
  if (!text_split(rest, '\0', name) || rest->size < sizeof size) return false;
  memcpy(&size, rest->data, sizeof size);
  *rest = text_after(*rest, sizeof size);
  if (size > rest->size) return false;
  *value = (struct text){rest->data, size};
  *rest = text_after(*rest, size);
  return true;
}

bool attributes_are_set(const char *path, struct text packed) {
  struct buffer found = {0};
  bool are_set = true;
  for (struct text name, value; are_set && unpack(&packed, &name, &value);)
    are_set = read_value(path, name.data, &found) && text_equal(buffer_text(&found), value);
  buffer_free(&found);
  return are_set;
}

static bool was_not_allowed(void) { return errno == EPERM || errno == EACCES || errno == ENOTSUP || errno == EINVAL; }

bool attributes_write(int fd, struct text packed) {
  for (struct text name, value; unpack(&packed, &name, &value);)
    if (fsetxattr(fd, name.data, value.data, value.size, 0) != 0 && !was_not_allowed()) return false;
  return true;
}
