/* A merge sort for long lists. musl's qsort takes several times as long on them. */
#pragma once

#include <stddef.h>

/* `compare` gets two of the pointers themselves. Those that it finds equal keep their order. */
void sort_pointers(void **pointers, size_t count, int (*compare)(const void *, const void *));
