#include "os/pool.h"

#include "base/memory.h"
#include "os/platform.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { GRAIN = alignof(max_align_t), PAGE = 4096, PREFAULT_STEP = 8 * PAGE };

#ifdef LUAHOOK_SANITIZED
enum { LARGEST_POOLED = 0 }; /* so that it sees every block */
#else
enum { LARGEST_POOLED = 8192 };
#endif

struct free_block {
  struct free_block *next;
};

static alignas(PAGE) char pool[MEGABYTE];
static size_t taken, prefaulted;
static struct free_block *free_lists[LARGEST_POOLED / GRAIN + 1];

static size_t grains(size_t size) { return (size + GRAIN - 1) / GRAIN; }

bool pool_holds(const void *block) { return (uintptr_t)block - (uintptr_t)pool < sizeof pool; }

void *pool_take(size_t size) {
  if (size > LARGEST_POOLED) return NULL;
  struct free_block **list = &free_lists[grains(size)], *block = *list;
  if (block) {
    *list = block->next;
    return block;
  }
  size = grains(size) * GRAIN;
  if (taken + size > sizeof pool) return NULL;
  if (taken + size > prefaulted) {
    platform_prefault(pool + prefaulted, PREFAULT_STEP);
    prefaulted += PREFAULT_STEP;
  }
  taken += size;
  return pool + taken - size;
}

void pool_give_back(void *block, size_t size) {
  struct free_block *freed = block;
  freed->next = free_lists[grains(size)];
  free_lists[grains(size)] = freed;
}

void pool_start_afresh(void) {
  taken = prefaulted;
  memset((void *)free_lists, 0, sizeof free_lists);
}

void pool_expect_writing(char *block, size_t size) {
  size_t before_first_page = -(uintptr_t)block % PAGE;
  if (block && size >= MEGABYTE) platform_prefault(block + before_first_page, (size - before_first_page) / PAGE * PAGE);
}

static void *allocate(size_t size) {
  void *block = pool_take(size);
  if (block) return block;
  block = malloc(size);
  pool_expect_writing(block, size);
  return block;
}

void *pool_resize(void *block, size_t old_size, size_t size) {
  if (!block) return size ? allocate(size) : NULL;
  if (!pool_holds(block)) {
    if (size) return realloc(block, size);
    free(block);
    return NULL;
  }
  if (grains(size) == grains(old_size)) return block;
  void *moved = size ? allocate(size) : NULL;
  if (moved) memcpy(moved, block, size < old_size ? size : old_size);
  if (moved || !size) pool_give_back(block, old_size);
  return moved;
}
