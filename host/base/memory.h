/* Allocation that does not fail: without memory the process ends, with a status that refuses where it must. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MEGABYTE ((size_t)1 << 20)

void *memory_zeroed(size_t count, size_t size);
void *memory_resize(void *block, size_t size);

/* Returns `items`, which holds `count` items and came from this function, with one more zeroed item at the end. */
void *memory_extend(void *items, size_t count, size_t item_size);

/* Sets the exit status for running out of memory. It starts as 2, which clients take as a refusal. */
void memory_exit_with(int status);
_Noreturn void memory_exhausted(void);

/* Overwrites a secret in a way that the compiler cannot leave out. */
void memory_erase(void *block, size_t size);
