/* platform.h and posix.h for Linux, apart from the wall around a pack, which linux_sandbox.c has. */
#include "os/platform.h"

#include "os/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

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
static bool is_pinned;

void platform_pin_to_processor(process_id process) {
  int processor = sched_getcpu();
  is_pinned = is_pinned || sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  if (!is_pinned || processor < 0) return;
  cpu_set_t here;
  CPU_ZERO(&here);
  CPU_SET((size_t)processor, &here);
  sched_setaffinity(process, sizeof here, &here);
}

void platform_unpin(void) {
  if (is_pinned) sched_setaffinity(0, sizeof allowed, &allowed);
  is_pinned = false;
}

void platform_prefault(void *pages, size_t size) {
  enum { HUGE_PAGE = 2 << 20 };
  if (size >= HUGE_PAGE) madvise(pages, size, MADV_HUGEPAGE);
  madvise(pages, size, MADV_POPULATE_WRITE);
}

int platform_watch_child(pid_t child) { return (int)syscall(SYS_pidfd_open, child, 0); }

void platform_close_from(int first) {
  if (syscall(SYS_close_range, first, ~0U, 0) != 0) posix_close_each_from(first);
}

static void add_close_action(int fd, void *actions) { posix_spawn_file_actions_addclose(actions, fd); }

/* musl has no action that closes all the rest, so each open descriptor gets one. */
void platform_spawn_closing_others(posix_spawn_file_actions_t *actions, short *flags) {
  (void)flags;
  posix_visit_descriptors("/proc/self/fd", add_close_action, actions);
}

bool platform_exchange(const char *a, const char *b) {
  return syscall(SYS_renameat2, AT_FDCWD, a, AT_FDCWD, b, RENAME_EXCHANGE) == 0;
}

char *platform_executable(void) { return realpath("/proc/self/exe", NULL); }

int platform_open_without_links(const char *path, int flags, mode_t mode) {
  struct open_how how = {(unsigned)flags, flags & O_CREAT ? mode : 0, RESOLVE_NO_SYMLINKS};
  return (int)syscall(SYS_openat2, AT_FDCWD, path, &how, sizeof how);
}

bool platform_has_no_links(const char *path) {
  int fd = platform_open_without_links(path, O_PATH | O_DIRECTORY | O_CLOEXEC, 0);
  if (fd < 0) return errno == ENOENT || errno == ENOTDIR;
  close(fd);
  return true;
}

bool platform_ignores_case(const char *path) {
  (void)path;
  return false;
}

char *platform_spell_as_stored(char *path) { return path; }

const char *platform_public_name(const char *path) {
  (void)path;
  return NULL;
}

ssize_t platform_copy_range(int from, off_t from_offset, int to, off_t to_offset, size_t size) {
  return copy_file_range(from, &from_offset, to, &to_offset, size, 0);
}
