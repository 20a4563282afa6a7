#include "handler/printed.h"

#include "os/file.h"
#include "os/stream.h"

enum { KEPT = 8192 };

void printed_take(int fd, struct buffer *out) {
  int64_t written = stream_position(fd);
  if (written <= 0) return;
  file_read_part(fd, 0, written < KEPT ? (size_t)written : KEPT, out);
  stream_rewind(fd);
}
