/* Open files, pipes and the three standard streams, each known by its descriptor. */
#pragma once

#include "base/text.h"
#include "os/clock.h"

enum { NO_STREAM = -1, STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };

enum stream_status {
  STREAM_OK,
  STREAM_RETRY,  /* it was interrupted, or would have had to wait */
  STREAM_ENDED,  /* nothing is left to read */
  STREAM_FAILED, /* errno has the cause */
};

/* Reads once, at most `size` bytes, and sets `got` to their number. */
enum stream_status stream_read(int fd, char *room, size_t size, size_t *got);

/* Writes once, and takes what was written off `rest`. */
enum stream_status stream_write(int fd, struct text *rest);

/* Does nothing for NO_STREAM. */
void stream_close(int fd);

bool stream_is_terminal(int fd);

/* How far into its file the next write goes, or -1. */
int64_t stream_position(int fd);
void stream_rewind(int fd);

/* Opens each standard stream that is closed, so that nothing else gets its number. Writing to such a stream fails. */
void stream_reserve_standard(void);

enum stream_event { STREAM_READABLE, STREAM_WRITABLE, STREAM_HUNG_UP };

struct stream_wait {
  int fd; /* NO_STREAM is passed over */
  enum stream_event event;
  bool is_ready;   /* the event has come, or never will */
  bool has_closed; /* its other end is gone */
};

/* Waits until one of the streams is ready. False at the deadline, and after a signal. */
bool stream_wait(struct stream_wait *streams, size_t count, microseconds deadline);
