/* Monotonic time in microseconds. A deadline is a reading of this clock, valid in every process. */
#pragma once

#include <stdint.h>

typedef int64_t microseconds;

#define MILLISECOND ((microseconds)1000)
#define SECOND (1000 * MILLISECOND)
#define NEVER INT64_MAX

microseconds clock_now(void);

/* Durations past a year count as a year, so that adding one to the clock cannot overflow. */
microseconds clock_from_seconds(double seconds);
double clock_to_seconds(microseconds duration);

void clock_sleep(microseconds duration);

static inline microseconds clock_earlier(microseconds a, microseconds b) { return a < b ? a : b; }
