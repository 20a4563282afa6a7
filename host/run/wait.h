/* The supervisor's waiting. It answers the client's request to stop by hurrying rather than by dying, so no wait is
 * long enough to overlook one. */
#pragma once

#include "os/stream.h"

/* As `stream_wait`. False at the deadline, and now and then before it, so that callers can look around. */
bool wait_for_streams(struct stream_wait *streams, size_t count, microseconds deadline);
bool wait_for_stream(int fd, enum stream_event event, microseconds deadline);
