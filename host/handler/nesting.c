#include "handler/nesting.h"

#include "os/environment.h"
#include "os/file.h"

#include <stdlib.h>

#define VARIABLE "LUAHOOK_RUNNING"

/* The same for every path that leads to the directory. */
static void add_mark(struct buffer *out, const struct handler *handler) {
  static const struct directory *known;
  static struct file_info folder;
  if (handler->directory != known) file_status(handler->directory->root, &folder);
  known = handler->directory;
  buffer_add_hash(out, folder.device << 48 ^ folder.inode ^ text_hash(text_of(handler->name)));
}

void nesting_mark(const struct handler *handler) {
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
  add_mark(&entry, handler);
  if (first) environment_share(entry.data);
}

bool nesting_is_marked(const struct handler *handler) {
  const char *marks = getenv(VARIABLE);
  if (!marks) return false;
  struct buffer mark = {0};
  add_mark(&mark, handler);
  bool marked = text_contains(text_of(marks), mark.data);
  buffer_free(&mark);
  return marked;
}
