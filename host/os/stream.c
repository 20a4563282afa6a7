#include "os/stream.h"

#include "base/memory.h"
#include "os/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static enum stream_status failure(void) { return errno == EINTR || errno == EAGAIN ? STREAM_RETRY : STREAM_FAILED; }

enum stream_status stream_read(int fd, char *room, size_t size, size_t *got) {
  ssize_t result = read(fd, room, size);
  *got = result > 0 ? (size_t)result : 0;
  if (result < 0) return failure();
  return result ? STREAM_OK : STREAM_ENDED;
}

enum stream_status stream_write(int fd, struct text *rest) {
  ssize_t written = write(fd, rest->data, rest->size);
  if (written < 0) return failure();
  *rest = text_after(*rest, (size_t)written);
  return STREAM_OK;
}

void stream_close(int fd) {
  if (fd >= 0) close(fd);
}

bool stream_is_terminal(int fd) { return isatty(fd); }

int64_t stream_position(int fd) { return lseek(fd, 0, SEEK_CUR); }

void stream_rewind(int fd) { lseek(fd, 0, SEEK_SET); }

void stream_reserve_standard(void) {
  for (int fd = STANDARD_INPUT; fd <= STANDARD_ERROR; fd++)
    if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDONLY);
}

/* It is rounded up, so that the wait ends no sooner than the deadline. */
static int milliseconds_until(microseconds deadline) {
  microseconds now = clock_now();
  if (deadline <= now) return 0;
  microseconds left = (deadline - now) / MILLISECOND + 1;
  return left < INT_MAX ? (int)left : INT_MAX;
}

enum { USUAL_STREAMS_AWAITED = 4 };

bool stream_wait(struct stream_wait *streams, size_t count, microseconds deadline) {
  static const short events[] = {[STREAM_READABLE] = POLLIN, [STREAM_WRITABLE] = POLLOUT, [STREAM_HUNG_UP] = 0};
  struct pollfd usual[USUAL_STREAMS_AWAITED];
  struct pollfd *polled = count <= USUAL_STREAMS_AWAITED ? usual : memory_zeroed(count, sizeof *polled);
  for (size_t i = 0; i < count; i++) polled[i] = (struct pollfd){streams[i].fd, events[streams[i].event], 0};
  bool any_ready = platform_poll(polled, count, milliseconds_until(deadline)) > 0;
  for (size_t i = 0; i < count; i++) {
    streams[i].is_ready = any_ready && polled[i].revents;
    streams[i].has_closed = any_ready && polled[i].revents & ~(POLLIN | POLLOUT);
  }
  if (polled != usual) free(polled);
  return any_ready;
}
