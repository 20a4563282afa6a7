#include "os/process.h"

#include "os/file.h"
#include "os/platform.h"
#include "os/posix.h"
#include "os/process_steps.h"
#include "os/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHUNK = 65536, SIGNAL_BASE = 128 };
enum { OUTPUT, ERRORS, EXIT, WATCHED };

bool process_is_executable(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

char *process_find(const char *name, const char *search_path) {
  struct text rest = text_of(search_path ? search_path : "/usr/local/bin:/usr/bin:/bin"), folder;
  while (text_split(&rest, ':', &folder)) {
    if (!text_starts_with(folder, "/")) continue;
    char *path = string_format("%.*s/%s", (int)folder.size, folder.data, name);
    if (process_is_executable(path)) return path;
    free(path);
  }
  return NULL;
}

/* A stream of -1 is /dev/null. */
static const char *start(const struct process_request *request, const int streams[3], pid_t *child) {
  platform_unpin(); /* a pack's broker stays on one processor, but its programs must not */
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int fd = 0; fd < 3; fd++) {
    if (streams[fd] < 0)
      posix_spawn_file_actions_addopen(&actions, fd, "/dev/null", O_RDWR, 0);
    else
      posix_spawn_file_actions_adddup2(&actions, streams[fd], fd);
  }
  if (request->folder) posix_spawn_file_actions_addchdir_np(&actions, request->folder);
  short flags = POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK;
  platform_spawn_closing_others(&actions, &flags);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, flags);
  int error = posix_spawn(child, request->program, &actions, &attributes, request->argv, request->environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error ? strerror(error) : NULL;
}

static void close_if_open(int *fd) {
  stream_close(*fd);
  *fd = NO_STREAM;
}

/* The input waits in a file, so neither side can block on it and a detached program can read it at leisure. */
static const char *start_with_input(const struct process_request *request, int output, int errors, pid_t *child) {
  int input = -1;
  const char *problem = NULL;
  if (request->input.size) {
    input = platform_scratch_file(request->input.size);
    problem = input < 0 ? strerror(errno) : file_write_all(input, request->input);
    if (!problem) stream_rewind(input);
  }
  if (!problem) problem = start(request, (int[]){input, output, errors}, child);
  close_if_open(&input);
  return problem;
}

const char *process_detach(const struct process_request *request, pid_t *child) {
  return start_with_input(request, -1, -1, child);
}

void process_discard(int fd) {
  char *const argv[] = {"cat", NULL}, *const no_variables[] = {NULL};
  pid_t child;
  start(&(struct process_request){"/bin/cat", argv, no_variables, "/"}, (int[]){fd, -1, -1}, &child);
}

void process_read(int *fd, struct buffer *into, size_t limit, bool *truncated) {
  size_t got;
  enum stream_status status = stream_read(*fd, buffer_reserve(into, CHUNK), CHUNK, &got);
  if (status == STREAM_ENDED || status == STREAM_FAILED) close_if_open(fd);
  size_t size = into->size + got;
  if (size > limit) *truncated = true;
  buffer_resize(into, size > limit ? limit : size);
}

/* The child stays a zombie, so that its number still names its group. */
bool process_has_ended(pid_t child) {
  siginfo_t info = {0};
  return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == child;
}

static void collect(const struct process_request *request, pid_t child, struct stream_wait *watched,
                    struct process_result *result) {
  for (bool ended = false;;) {
    microseconds deadline = ended ? 0 : request->deadline;
    if (watched[EXIT].fd == NO_STREAM) deadline = clock_earlier(deadline, clock_now() + LOOK_AGAIN_AFTER);
    errno = 0;
    if (!stream_wait(watched, WATCHED, deadline) && errno == EINTR) continue;
    bool idle = !watched[OUTPUT].is_ready && !watched[ERRORS].is_ready;
    if (watched[OUTPUT].is_ready)
      process_read(&watched[OUTPUT].fd, &result->output, request->output_limit, &result->truncated);
    if (watched[ERRORS].is_ready)
      process_read(&watched[ERRORS].fd, &result->errors, request->output_limit, &result->truncated);
    if (ended && idle) return;
    if (!ended && (ended = process_has_ended(child))) kill(-child, SIGKILL);
    if (clock_now() >= request->deadline) {
      result->timed_out = !ended;
      return;
    }
  }
}

struct process_exit process_wait(process_id child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (WIFSIGNALED(status)) return (struct process_exit){.signal = WTERMSIG(status)};
  return (struct process_exit){.code = WEXITSTATUS(status)};
}

const char *process_signal_name(int signal) { return strsignal(signal); }

int process_wait_for_code(pid_t child) {
  struct process_exit end = process_wait(child);
  return end.signal ? SIGNAL_BASE + end.signal : end.code;
}

/* A signal that ended this process between the two steps would leave a program that nobody knows of. */
const char *process_start(const struct process_request *request, int output, int errors, pid_t *child) {
  sigset_t all, before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  const char *problem = start_with_input(request, output, errors, child);
  if (!problem) request->started(*child);
  sigprocmask(SIG_SETMASK, &before, NULL);
  return problem;
}

const char *process_run(const struct process_request *request, struct process_result *result) {
  int output[2] = {-1, -1}, errors[2] = {-1, -1};
  pid_t child = 0;
  const char *problem = platform_pipe(output) && platform_pipe(errors)
                            ? process_start(request, output[1], errors[1], &child)
                            : strerror(errno);
  close_if_open(&output[1]);
  close_if_open(&errors[1]);
  struct stream_wait watched[WATCHED] = {
      {output[0], STREAM_READABLE}, {errors[0], STREAM_READABLE}, {NO_STREAM, STREAM_READABLE}};
  if (!problem && child > 0) {
    watched[EXIT].fd = platform_watch_child(child);
    collect(request, child, watched, result);
    kill(-child, SIGKILL);
    result->code = process_wait_for_code(child);
    request->started(0);
  }
  for (int i = 0; i < WATCHED; i++) close_if_open(&watched[i].fd);
  return problem;
}
