#include "run/wait.h"

/* A signal that comes just before a wait does not interrupt it. */
#define LONGEST_WAIT (50 * MILLISECOND)

bool wait_for_streams(struct stream_wait *streams, size_t count, microseconds deadline) {
  return stream_wait(streams, count, clock_earlier(deadline, clock_now() + LONGEST_WAIT));
}

bool wait_for_stream(int fd, enum stream_event event, microseconds deadline) {
  return wait_for_streams(&(struct stream_wait){fd, event}, 1, deadline);
}
