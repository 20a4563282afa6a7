/* The memory and the work of one parse. Nothing is freed on its own, so passing a limit simply jumps out. */
#pragma once

#include <setjmp.h>
#include <stddef.h>

/* Returns memory aligned for pointers, or NULL. The caller frees all of it when done with the script. It may also leave
 * by longjmp. */
typedef void *shell_allocator(void *context, size_t size);

struct shell_arena {
  shell_allocator *allocate;
  void *context;
  char *unused;
  size_t unused_size;
  size_t block_size;
  size_t work_left;
  int depth;
  const char *problem;
  jmp_buf give_up;
};

_Noreturn void shell_give_up(struct shell_arena *arena, const char *problem);

/* Zeroed memory. */
void *shell_allocate(struct shell_arena *arena, size_t size);

/* Returns an array that holds the `count` items and has room for one more. `items` is NULL or came from here. */
void *shell_grow(struct shell_arena *arena, void *items, size_t count, size_t item_size);

/* Whatever reads or copies text a second time pays for it here, which keeps the whole parse linear. */
void shell_spend(struct shell_arena *arena, size_t work);
enum { SHELL_WORK_TO_PARSE_BYTE = 16, SHELL_WORK_FOR_WORD = 16 };

/* Every recursion passes through this pair. */
void shell_descend(struct shell_arena *arena);
void shell_ascend(struct shell_arena *arena);

#define SHELL_NEW(arena, type) ((type *)shell_allocate(arena, sizeof(type)))

/* Appends to a list, which is any struct with `items` and `count`. */
#define SHELL_PUSH(arena, list, item)                                                                                  \
  ((list).items = shell_grow(arena, (list).items, (list).count, sizeof(__typeof__(*(list).items))),                    \
   (list).items[(list).count++] = (item))
