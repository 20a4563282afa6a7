#define STAND_IN_ITSELF
#include "stand_in.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/openat2.h>
#include <linux/seccomp.h>
#include <mach-o/dyld.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/event.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

int stand_in_open(const char *path, int flags, ...) {
  va_list arguments;
  va_start(arguments, flags);
  mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
  va_end(arguments);
  if (!(flags & O_NOFOLLOW_ANY)) return open(path, flags, mode);
  struct open_how how = {(unsigned)(flags & ~O_NOFOLLOW_ANY), mode, RESOLVE_NO_SYMLINKS};
  return (int)syscall(SYS_openat2, AT_FDCWD, path, &how, sizeof how);
}

/* A descriptor with no events is passed over, and so its hang-up is never seen. */
int stand_in_poll(struct pollfd *polled, nfds_t count, int timeout) {
  for (nfds_t i = 0; i < count; i++)
    if (!polled[i].events) polled[i].fd = -1;
  return poll(polled, count, timeout);
}

int stand_in_stat(const char *path, struct stat *status) {
  struct statx extended;
  if (stat(path, status) || statx(AT_FDCWD, path, 0, STATX_BTIME, &extended)) return -1;
  status->st_birthtimespec = (struct timespec){extended.stx_btime.tv_sec, extended.stx_btime.tv_nsec};
  return 0;
}

int stand_in_getrusage(int who, struct rusage *usage) {
  if (getrusage(who, usage)) return -1;
  usage->ru_maxrss *= 1024; /* Linux counts kilobytes */
  return 0;
}

int stand_in_spawn(pid_t *child, const char *program, posix_spawn_file_actions_t *actions,
                   const posix_spawnattr_t *attributes, char *const *argv, char *const *environment) {
  short flags = 0;
  posix_spawnattr_getflags(attributes, &flags);
  if (flags & POSIX_SPAWN_CLOEXEC_DEFAULT) posix_spawn_file_actions_addclosefrom_np(actions, STDERR_FILENO + 1);
  return posix_spawn(child, program, actions, attributes, argv, environment);
}

int stand_in_executable_path(char *path, const uint32_t *size) {
  snprintf(path, *size, "/proc/self/exe");
  return 0;
}

int kqueue(void) { return epoll_create1(EPOLL_CLOEXEC); }

int kevent(int queue, const struct kevent *changes, int change_count, struct kevent *events, int event_count,
           const struct timespec *timeout) {
  (void)events, (void)timeout;
  if (change_count != 1 || event_count || changes->flags != EV_ADD) abort();
  if (changes->filter == EVFILT_READ && changes->fflags == NOTE_LOWAT)
    return epoll_ctl(queue, EPOLL_CTL_ADD, (int)changes->ident, &(struct epoll_event){EPOLLHUP});
  if (changes->filter != EVFILT_PROC || changes->fflags != NOTE_EXIT) abort();
  /* The process's descriptor has to stay open for as long as the queue does, so it goes with the queue's number. */
  static int processes[FD_SETSIZE];
  if (queue >= FD_SETSIZE) return -1;
  if (processes[queue]) close(processes[queue]);
  int process = (int)syscall(SYS_pidfd_open, changes->ident, 0);
  processes[queue] = process < 0 ? 0 : process;
  return epoll_ctl(queue, EPOLL_CTL_ADD, process, &(struct epoll_event){EPOLLIN});
}

#define DENY(call)                                                                                                     \
  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##call, 0, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM)

/* It does not read the profile. It takes away enough to show that a pack and its timer work without these calls. */
int sandbox_init(const char *profile, uint64_t flags, char **error) {
  (void)profile, (void)flags, (void)error;
  struct sock_filter filter[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      DENY(openat),
      DENY(newfstatat),
      DENY(socket),
      DENY(clone),
      DENY(clone3),
      DENY(execve),
      DENY(kill),
      DENY(unlinkat),
      DENY(renameat),
#ifdef SYS_unlink
      DENY(unlink),
      DENY(rename),
#endif
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog program = {sizeof filter / sizeof *filter, filter};
  bool failed = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program, 0, 0);
  return failed ? -1 : 0;
}
