#include "base/sort.h"

#include "base/memory.h"

#include <stdlib.h>

typedef int comparison(const void *, const void *);

static void merge_sort(void **pointers, size_t count, comparison *compare, void **spare) {
  if (count < 2) return;
  size_t half = count / 2;
  merge_sort(pointers, half, compare, spare);
  merge_sort(pointers + half, count - half, compare, spare);
  if (compare(pointers[half - 1], pointers[half]) <= 0) return;
  for (size_t i = 0; i < half; i++) spare[i] = pointers[i];
  for (size_t left = 0, right = half, next = 0; left < half; next++) {
    if (right < count && compare(pointers[right], spare[left]) < 0)
      pointers[next] = pointers[right++];
    else
      pointers[next] = spare[left++];
  }
}

void sort_pointers(void **pointers, size_t count, comparison *compare) {
  void **spare = (void **)memory_zeroed(count / 2, sizeof(void *));
  merge_sort(pointers, count, compare, spare);
  free((void *)spare);
}
