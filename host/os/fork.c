#include "os/fork.h"

#include "os/pool.h"
#include "os/posix.h"
#include "os/stream.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

bool fork_open_pipe(int ends[2]) { return platform_pipe(ends); }

bool fork_open_socket_pair(int ends[2]) { return platform_socket_pair(ends); }

int fork_open_output(void) { return platform_scratch_file(FORK_OUTPUT_CAPACITY); }

process_id fork_process(void) { return fork(); }

static void duplicate(int from, int to) {
  if (dup2(from, to) < 0) _Exit(1);
}

void fork_set_up(int output) {
  pool_start_afresh();
  setpgid(0, 0);
  platform_die_with_parent();
  signal(SIGTERM, SIG_DFL);
  close(STANDARD_INPUT); /* which also frees a descriptor for the next line */
  int nothing = open("/dev/null", O_RDWR);
  duplicate(output >= 0 ? output : nothing, STANDARD_OUTPUT);
  duplicate(output >= 0 ? output : nothing, STANDARD_ERROR);
}

void fork_keep_only(int first, int second) {
  enum { FIRST_KEPT = STANDARD_ERROR + 1, SECOND_KEPT, UNUSED };
  /* Either may be in the other's place, so both move out of the way first. */
  first = fcntl(first, F_DUPFD, UNUSED);
  second = fcntl(second, F_DUPFD, UNUSED);
  duplicate(first, FIRST_KEPT);
  duplicate(second, SECOND_KEPT);
  platform_close_from(UNUSED);
}

void fork_execute(const char *program, const char *argument) {
  platform_execute(program, (char *[]){(char *)program, (char *)argument, NULL}, (char *[]){NULL});
  _Exit(1);
}
