#include "os/clock.h"

#include <time.h>

microseconds clock_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * SECOND + now.tv_nsec / 1000;
}

microseconds clock_from_seconds(double seconds) {
  const double year = 365.0 * 24 * 3600;
  return seconds > 0 ? (microseconds)((seconds < year ? seconds : year) * (double)SECOND) : 0;
}

double clock_to_seconds(microseconds duration) { return (double)duration / (double)SECOND; }

void clock_sleep(microseconds duration) {
  nanosleep(&(struct timespec){duration / SECOND, duration % SECOND * 1000}, NULL);
}
