#include "run/signals.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>

/* A signal that comes just before poll() does not interrupt it. */
#define LONGEST_WAIT (50 * MILLISECOND)

static volatile sig_atomic_t told_to_stop;

static void note_signal(int signal_number) {
  if (signal_number != SIGPIPE && signal_number != SIGXFSZ) told_to_stop = true;
}

void signals_prepare(void) {
  /* Unlike an ignored signal, a caught one is back to its default in the programs that handlers start. */
  static const int caught[] = {SIGTERM, SIGINT, SIGHUP, SIGPIPE, SIGXFSZ};
  struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
  for (size_t i = 0; i < sizeof caught / sizeof *caught; i++) sigaction(caught[i], &action, NULL);
  signal(SIGCHLD, SIG_DFL);
  for (int fd = 0; fd < 3; fd++)
    if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDONLY); /* so that a lost answer is noticed */
}

bool signals_told_to_stop(void) { return told_to_stop; }

bool signals_poll(struct pollfd *watched, size_t count, microseconds deadline) {
  return poll(watched, (nfds_t)count, clock_poll_timeout(clock_earlier(deadline, clock_now() + LONGEST_WAIT))) > 0;
}

bool signals_wait(int fd, short events, microseconds deadline) {
  return signals_poll(&(struct pollfd){fd, events, 0}, 1, deadline);
}
