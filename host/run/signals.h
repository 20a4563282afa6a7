/* The client's request to stop, which the supervisor answers by hurrying rather than by dying. */
#pragma once

#include "os/clock.h"

#include <poll.h>
#include <stdbool.h>
#include <stddef.h>

/* Also makes sure that the three standard descriptors are open, so that nothing else gets their numbers. */
void signals_prepare(void);

bool signals_told_to_stop(void);

/* As poll(). False at the deadline, and now and then before it, so that callers can look around. */
bool signals_poll(struct pollfd *watched, size_t count, microseconds deadline);
bool signals_wait(int fd, short events, microseconds deadline);
