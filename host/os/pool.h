/* The allocator for Lua and for the effects. A run makes thousands of small blocks and is over before malloc would have
 * warmed up, so the first megabyte of them comes from a plain pool. */
#pragma once

#include <stddef.h>

/* As realloc, where a `size` of 0 frees. */
void *pool_resize(void *block, size_t old_size, size_t size);

/* Says that a new block is about to be filled. For a large one, that saves a page fault for each page. */
void pool_expect_writing(char *block, size_t size);
