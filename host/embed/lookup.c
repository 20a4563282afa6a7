#include "embed/embedded.h"

#include <stdlib.h>

static int compare_path(const void *path, const void *file) {
  return text_compare(*(const struct text *)path, text_of(((const struct embedded *)file)->path));
}

const struct embedded *embedded_find(const struct embedded_table *table, struct text path) {
  return bsearch(&path, table->files, table->count, sizeof *table->files, compare_path);
}

struct embedded_table embedded_below(const struct embedded_table *table, const char *prefix) {
  size_t first = 0;
  for (size_t last = table->count; first < last;) {
    size_t middle = first + (last - first) / 2;
    if (text_compare(text_of(table->files[middle].path), text_of(prefix)) < 0)
      first = middle + 1;
    else
      last = middle;
  }
  size_t end = first;
  while (end < table->count && text_starts_with(text_of(table->files[end].path), prefix)) end++;
  return (struct embedded_table){table->files + first, end - first};
}

struct text embedded_text(const struct embedded *file) {
  return (struct text){(const char *)file->data, file->size};
}
