/* Takes the place of malloc in a static build with musl, which lets a program do that. musl's own maps pages for each
 * new size of block, and unmaps them as they empty, which costs more than a handler does. Here small blocks come from
 * the pool, and musl serves the rest, under the names that it keeps for itself. */
#include "os/pool.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);
// NOLINTEND(bugprone-reserved-identifier)

/* It comes before each block from the pool, which keeps no sizes. */
struct header {
  alignas(max_align_t) size_t size;
};

static struct header *header_of(void *block) { return (struct header *)block - 1; }

static void *take_from_pool(size_t size) {
  size_t whole;
  if (__builtin_add_overflow(size, sizeof(struct header), &whole)) return NULL;
  struct header *header = pool_take(whole);
  if (!header) return NULL;
  header->size = size;
  return header + 1;
}

void *malloc(size_t size) {
  /* An empty block at the pool's end would lie outside it. */
  void *block = take_from_pool(size ? size : 1);
  return block ? block : __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
  size_t total;
  bool has_size = !__builtin_mul_overflow(count, size, &total) && total > 0;
  void *block = has_size ? take_from_pool(total) : NULL;
  return block ? memset(block, 0, total) : __libc_calloc(count, size);
}

void free(void *block) {
  if (pool_holds(block))
    pool_give_back(header_of(block), sizeof(struct header) + header_of(block)->size);
  else
    __libc_free(block);
}

void *realloc(void *block, size_t size) {
  if (!block) return malloc(size);
  if (!pool_holds(block)) return __libc_realloc(block, size);
  size_t old_size = header_of(block)->size;
  void *moved = malloc(size);
  if (!moved) return NULL;
  memcpy(moved, block, size < old_size ? size : old_size);
  free(block);
  return moved;
}
