#include "os/platform.h"

#include "os/posix.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__

#include <dirent.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

/* The kernel's numbers, which musl's headers lack. */
#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23
#endif
#ifndef RENAME_EXCHANGE
#define RENAME_EXCHANGE 2
#endif

bool platform_pipe(int ends[2]) { return pipe2(ends, O_CLOEXEC) == 0; }

bool platform_socket_pair(int ends[2]) { return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0; }

int platform_scratch_file(size_t capacity) {
  int fd = memfd_create("luahook", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (fd < 0 || (ftruncate(fd, (off_t)capacity) == 0 && fcntl(fd, F_ADD_SEALS, F_SEAL_GROW | F_SEAL_SHRINK) == 0))
    return fd;
  close(fd);
  return -1;
}

bool platform_identify(const char *path, struct file_identity *identity) {
  struct statx status;
  if (statx(AT_FDCWD, path, 0, STATX_INO | STATX_BTIME, &status) != 0 || !(status.stx_mask & STATX_BTIME)) return false;
  *identity = (struct file_identity){(int64_t)status.stx_ino, status.stx_btime.tv_sec, status.stx_btime.tv_nsec};
  return true;
}

int platform_poll(struct pollfd *polled, size_t count, int timeout) { return poll(polled, count, timeout); }

void platform_execute(const char *program, char *const *argv, char *const *environment) {
  execve(program, argv, environment);
}

void platform_die_with_parent(void) { prctl(PR_SET_PDEATHSIG, SIGKILL); }

static cpu_set_t allowed;
static bool staying;

void platform_pin_to_processor(pid_t process) {
  int processor = sched_getcpu();
  staying = staying || sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  if (!staying || processor < 0) return;
  cpu_set_t here;
  CPU_ZERO(&here);
  CPU_SET((size_t)processor, &here);
  sched_setaffinity(process, sizeof here, &here);
}

void platform_unpin(void) {
  if (staying) sched_setaffinity(0, sizeof allowed, &allowed);
  staying = false;
}

void platform_prefault(void *pages, size_t size) { madvise(pages, size, MADV_POPULATE_WRITE); }

int platform_watch_child(pid_t child) { return (int)syscall(SYS_pidfd_open, child, 0); }

/* musl has no action that closes all the rest, so each open descriptor gets one. */
void platform_spawn_closing_others(posix_spawn_file_actions_t *actions, short *flags) {
  (void)flags;
  DIR *descriptors = opendir("/proc/self/fd");
  if (!descriptors) return;
  for (const struct dirent *entry; (entry = readdir(descriptors));) {
    int fd = (int)strtol(entry->d_name, NULL, 10);
    if (fd > STDERR_FILENO && fd != dirfd(descriptors)) posix_spawn_file_actions_addclose(actions, fd);
  }
  closedir(descriptors);
}

bool platform_exchange(const char *a, const char *b) {
  return syscall(SYS_renameat2, AT_FDCWD, a, AT_FDCWD, b, RENAME_EXCHANGE) == 0;
}

char *platform_executable(void) { return realpath("/proc/self/exe", NULL); }

#else

#include <mach-o/dyld.h>

static bool close_on_exec(const int ends[2]) {
  return fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

bool platform_pipe(int ends[2]) { return pipe(ends) == 0 && close_on_exec(ends); }

bool platform_socket_pair(int ends[2]) { return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && close_on_exec(ends); }

int platform_scratch_file(size_t capacity) {
  (void)capacity;
  FILE *file = tmpfile();
  if (!file) return -1;
  int fd = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
  fclose(file);
  return fd;
}

bool platform_identify(const char *path, struct file_identity *identity) {
  struct stat status;
  if (stat(path, &status) != 0) return false;
  struct timespec born = status.st_birthtimespec;
  *identity = (struct file_identity){(int64_t)status.st_ino, born.tv_sec, born.tv_nsec};
  return true;
}

void platform_die_with_parent(void) {}

void platform_pin_to_processor(pid_t process) { (void)process; }

void platform_unpin(void) {}

void platform_prefault(void *pages, size_t size) { (void)pages, (void)size; }

int platform_watch_child(pid_t child) {
  (void)child;
  return -1;
}

void platform_spawn_closing_others(posix_spawn_file_actions_t *actions, short *flags) {
  (void)actions;
  *flags |= POSIX_SPAWN_CLOEXEC_DEFAULT;
}

bool platform_exchange(const char *a, const char *b) { return renamex_np(a, b, RENAME_SWAP) == 0; }

char *platform_executable(void) {
  char path[PATH_MAX];
  uint32_t size = sizeof path;
  return _NSGetExecutablePath(path, &size) == 0 ? realpath(path, NULL) : NULL;
}

#endif
