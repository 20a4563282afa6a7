#include "undo/checksum.h"

#include "base/memory.h"
#include "os/content.h"

#include <errno.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t checksum_add(uint64_t checksum, struct text bytes) {
  return XXH3_64bits_withSeed(bytes.data, bytes.size, checksum);
}

static size_t piece_size(int64_t left) { return (size_t)(left < CHECKSUM_PIECE ? left : CHECKSUM_PIECE); }

bool checksum_of_part(int fd, int64_t offset, int64_t size, microseconds deadline, uint64_t *checksum) {
  char *piece = memory_resize(NULL, piece_size(size));
  int64_t done = 0;
  for (*checksum = 0; done < size; done += CHECKSUM_PIECE) {
    errno = ETIMEDOUT;
    if (clock_now() >= deadline || !content_read_at(fd, offset + done, piece, piece_size(size - done))) break;
    *checksum = checksum_add(*checksum, (struct text){piece, piece_size(size - done)});
  }
  int cause = errno;
  free(piece);
  errno = cause;
  return done >= size;
}
