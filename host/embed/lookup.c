#include "embed/embedded.h"

#include <stdlib.h>

static int compare_path(const void *path, const void *file) {
  return text_compare(*(const struct text *)path, text_of(((const struct embedded *)file)->path));
}

const struct embedded *embedded_find(const struct embedded_table *table, struct text path) {
  return bsearch(&path, table->files, table->count, sizeof *table->files, compare_path);
}

struct text embedded_text(const struct embedded *file) {
  return (struct text){(const char *)file->data, file->size};
}
