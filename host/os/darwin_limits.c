/* The limits on a copy of this process, on macOS. The kernel there neither ends a child with its parent nor caps a
 * file or the memory in use, so the copy checks all three itself, from a timer. */
#include "os/platform.h"
#include "os/posix.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#define CHECK_EVERY (50 * MILLISECOND)

enum { LAUNCHD = 1 }; /* which adopts every orphan */

/* <sandbox.h> marks this as deprecated, and nothing has taken its place. */
int sandbox_init(const char *profile, uint64_t flags, char **error);

/* Streams that are open already stay usable. Three kinds of question are not covered by the default, and the first
 * would give away the environment of other processes. The C library asks about its own process and the hardware. */
static const char profile[] = "(version 1)"
                              "(deny default)"
                              "(deny process-info* nvram* iokit-get-properties)"
                              "(allow process-info-pidinfo (target self))"
                              "(allow sysctl-read (sysctl-name-prefix \"hw.\"))";

static pid_t parent;
static volatile size_t memory_cap;

static bool is_over_memory_cap(void) {
  struct rusage usage;
  return memory_cap && getrusage(RUSAGE_SELF, &usage) == 0 && (size_t)usage.ru_maxrss > memory_cap; /* in bytes */
}

static void check_limits(int signal_number) {
  (void)signal_number;
  int error = errno;
  if (getppid() != parent || parent == LAUNCHD || is_over_memory_cap()) _Exit(1);
  /* What is printed next overwrites the excess, so the file stops growing. Programs share this position. */
  const off_t capacity = FORK_OUTPUT_CAPACITY;
  if (lseek(STDOUT_FILENO, 0, SEEK_CUR) > capacity) lseek(STDOUT_FILENO, capacity, SEEK_SET);
  errno = error;
}

static void set_timer(microseconds interval) {
  struct timeval every = {0, (suseconds_t)interval};
  setitimer(ITIMER_REAL, &(struct itimerval){every, every}, NULL);
}

void platform_die_with_parent(void) {
  parent = getppid();
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = check_limits, .sa_flags = SA_RESTART}, NULL);
  sigset_t alarm;
  sigemptyset(&alarm);
  sigaddset(&alarm, SIGALRM);
  sigprocmask(SIG_UNBLOCK, &alarm, NULL);
  set_timer(CHECK_EVERY);
}

/* The timer would outlast its handler, and kill the new program. */
void platform_execute(const char *program, char *const *argv, char *const *environment) {
  set_timer(0);
  execve(program, argv, environment);
}

const char *platform_confine(size_t memory) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  memory_cap = memory;
  if (!parent) platform_die_with_parent(); /* this process was executed afresh */
  char *error = NULL;
  if (sandbox_init(profile, 0, &error) == 0) return NULL;
  return error ? error : "sandbox_init failed";
}
