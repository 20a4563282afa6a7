/* The allocator for small blocks. A run makes thousands of them and is over before malloc would have warmed up, so the
 * first megabyte comes from a plain pool. It serves one thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* NULL where the block is too large for the pool, or the pool is used up. */
void *pool_take(size_t size);
bool pool_holds(const void *block);
void pool_give_back(void *block, size_t size);

/* As realloc, where a `size` of 0 frees. What the pool cannot give comes from malloc. */
void *pool_resize(void *block, size_t old_size, size_t size);

/* For a new child process. It goes on in fresh pages, since writing to its parent's would have them copied. */
void pool_start_afresh(void);

/* Says that a new block is about to be filled. For a large one, that saves a page fault for each page. */
void pool_expect_writing(char *block, size_t size);
