#include "worker/nesting.h"

#include <stdlib.h>
#include <sys/stat.h>

#define VARIABLE "LUAHOOK_RUNNING"

/* The same for every path that leads to the directory. */
static uint64_t identity_of(const struct directory *directory) {
  static const struct directory *known;
  static uint64_t identity;
  struct stat status = {0};
  if (directory == known) return identity;
  known = directory;
  stat(directory->root, &status);
  return identity = (uint64_t)status.st_dev << 48 ^ status.st_ino;
}

bool nesting_enter(const struct handler *handler) {
  static struct buffer entry;
  static size_t inherited_size;
  bool first = !entry.size;
  if (first) {
    buffer_add_string(&entry, VARIABLE "=");
    buffer_add_string(&entry, getenv(VARIABLE));
    buffer_add_byte(&entry, ':');
    inherited_size = entry.size;
  }
  /* Each mark has the same size, so the string that the environment holds is changed in place. */
  buffer_resize(&entry, inherited_size);
  buffer_add_hash(&entry, identity_of(handler->directory) ^ text_hash(text_of(handler->name)));
  if (first) putenv(entry.data);
  return !text_contains((struct text){entry.data, inherited_size}, entry.data + inherited_size);
}
