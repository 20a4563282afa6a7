#include "handler/printed.h"

#include "base/memory.h"
#include "os/file.h"
#include "os/platform.h"

#include <unistd.h>

/* Writes past the capacity fail, so that a flood cannot fill the memory. */
enum { CAPACITY_MEGABYTES = 64, KEPT = 8192 };

int printed_open(void) { return platform_scratch_file(CAPACITY_MEGABYTES * MEGABYTE); }

void printed_take(int fd, struct buffer *out) {
  off_t written = lseek(fd, 0, SEEK_CUR);
  if (written <= 0) return;
  file_read_part(fd, 0, written < KEPT ? (size_t)written : KEPT, out);
  lseek(fd, 0, SEEK_SET);
}
