#include "base/names.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void names_add(struct names *names, char *name) {
  names->items = memory_extend((void *)names->items, names->count, sizeof *names->items);
  names->items[names->count++] = name;
}

static int in_name_order(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

void names_sort(struct names *names) {
  if (names->count > 1) qsort((void *)names->items, names->count, sizeof *names->items, in_name_order);
}

bool names_include(const struct names *names, const char *name) {
  if (!names->count) return false;
  return bsearch((const void *)&name, (const void *)names->items, names->count, sizeof *names->items, in_name_order);
}

void names_free(struct names *names) {
  for (size_t i = 0; i < names->count; i++) free(names->items[i]);
  free((void *)names->items);
  *names = (struct names){0};
}
