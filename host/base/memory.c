#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int exhausted_status = 2;

void memory_exit_with(int status) { exhausted_status = status; }

void memory_exhausted(void) {
  fputs("luahook: out of memory\n", stderr);
  _Exit(exhausted_status);
}

void *memory_zeroed(size_t count, size_t size) {
  void *block = calloc(count ? count : 1, size);
  if (!block) memory_exhausted();
  return block;
}

void *memory_resize(void *block, size_t size) {
  block = realloc(block, size ? size : 1);
  if (!block) memory_exhausted();
  return block;
}

void *memory_extend(void *items, size_t count, size_t item_size) {
  /* The capacity is the next power of two, so it need not be stored. */
  if ((count & (count - 1)) == 0) items = memory_resize(items, (count ? 2 * count : 1) * item_size);
  memset((char *)items + count * item_size, 0, item_size);
  return items;
}

void memory_erase(void *block, size_t size) {
  for (volatile char *byte = block; size; size--) *byte++ = '\0';
}
