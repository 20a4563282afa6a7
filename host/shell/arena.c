#include "shell/arena.h"

#include <string.h>

enum { FIRST_BLOCK = 2048, LARGEST_BLOCK = 1 << 20, MAX_DEPTH = 200 };

_Noreturn void shell_give_up(struct shell_arena *arena, const char *problem) {
  arena->problem = problem;
  longjmp(arena->give_up, 1);
}

static void add_block(struct shell_arena *arena, size_t at_least) {
  if (arena->block_size < LARGEST_BLOCK) arena->block_size += FIRST_BLOCK + arena->block_size / 4;
  arena->unused_size = at_least > arena->block_size ? at_least : arena->block_size;
  arena->unused = arena->allocate(arena->context, arena->unused_size);
  if (!arena->unused) shell_give_up(arena, "not enough memory");
}

void *shell_allocate(struct shell_arena *arena, size_t size) {
  size = (size + sizeof(void *) - 1) & ~(sizeof(void *) - 1);
  if (size > arena->unused_size || !arena->unused) add_block(arena, size);
  void *memory = arena->unused;
  arena->unused += size;
  arena->unused_size -= size;
  return memset(memory, 0, size);
}

/* The capacity is never stored: it is the power of two that `count` has reached. */
void *shell_grow(struct shell_arena *arena, void *items, size_t count, size_t item_size) {
  if (count & (count - 1)) return items;
  void *grown = shell_allocate(arena, (count ? 2 * count : 1) * item_size);
  return count ? memcpy(grown, items, count * item_size) : grown;
}

void shell_spend(struct shell_arena *arena, size_t work) {
  if (work > arena->work_left) shell_give_up(arena, "the text expands to too much");
  arena->work_left -= work;
}

void shell_descend(struct shell_arena *arena) {
  if (++arena->depth > MAX_DEPTH) shell_give_up(arena, "the text is nested too deeply");
}

void shell_ascend(struct shell_arena *arena) { arena->depth--; }
