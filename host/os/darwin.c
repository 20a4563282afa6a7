/* platform.h and posix.h for macOS, apart from the limits on a copy of this process, which darwin_limits.c has. */
#include "os/path.h"
#include "os/platform.h"
#include "os/posix.h"

#include <fcntl.h>
#include <limits.h>
#include <mach-o/dyld.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/event.h>
#include <sys/socket.h>
#include <unistd.h>

static bool close_on_exec(const int ends[2]) {
  return fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

bool platform_pipe(int ends[2]) { return pipe(ends) == 0 && close_on_exec(ends); }

bool platform_socket_pair(int ends[2]) { return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && close_on_exec(ends); }

/* No file can be given a capacity here, so darwin_limits.c watches the one that a worker prints to. */
int platform_scratch_file(size_t capacity) {
  (void)capacity;
  FILE *file = tmpfile();
  if (!file) return -1;
  int fd = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
  fclose(file);
  return fd;
}

/* A queue that becomes readable once the event has come, or -1. No child inherits it. */
static int queue_for(const struct kevent *event) {
  int queue = kqueue();
  if (queue < 0 || kevent(queue, event, 1, NULL, 0, NULL) == 0) return queue;
  close(queue);
  return -1;
}

int platform_watch_child(pid_t child) {
  return queue_for(&(struct kevent){(uintptr_t)child, EVFILT_PROC, EV_ADD, NOTE_EXIT});
}

/* With a low-water mark that high, only a closed or a full pipe counts as readable. */
static int watch_hang_up(int fd) {
  return queue_for(&(struct kevent){(uintptr_t)fd, EVFILT_READ, EV_ADD, NOTE_LOWAT, INT_MAX});
}

/* Here poll() passes over a descriptor with no events, so a queue takes its place. */
int platform_poll(struct pollfd *polled, size_t count, int timeout) {
  struct pollfd *awaited = NULL;
  for (size_t i = 0; i < count; i++)
    if (polled[i].fd >= 0 && !polled[i].events) awaited = &polled[i];
  int queue = awaited ? watch_hang_up(awaited->fd) : -1;
  if (queue < 0) return poll(polled, (nfds_t)count, timeout);
  int fd = awaited->fd;
  *awaited = (struct pollfd){queue, POLLIN};
  int ready = poll(polled, (nfds_t)count, timeout);
  *awaited = (struct pollfd){fd, 0, awaited->revents ? POLLHUP : 0};
  close(queue);
  return ready;
}

static void close_listed(int fd, void *first) {
  if (fd >= *(int *)first) close(fd);
}

void platform_close_from(int first) {
  if (!posix_visit_descriptors("/dev/fd", close_listed, &first)) posix_close_each_from(first);
}

void platform_spawn_closing_others(posix_spawn_file_actions_t *actions, short *flags) {
  (void)actions;
  *flags |= POSIX_SPAWN_CLOEXEC_DEFAULT;
}

void platform_pin_to_processor(process_id process) { (void)process; }

void platform_unpin(void) {}

void platform_prefault(void *pages, size_t size) { (void)pages, (void)size; }

bool platform_identify(const char *path, struct file_identity *identity) {
  struct stat status;
  if (stat(path, &status) != 0) return false;
  struct timespec born = status.st_birthtimespec;
  *identity = (struct file_identity){(int64_t)status.st_ino, born.tv_sec, born.tv_nsec};
  return true;
}

bool platform_exchange(const char *a, const char *b) { return renamex_np(a, b, RENAME_SWAP) == 0; }

char *platform_executable(void) {
  char path[PATH_MAX];
  uint32_t size = sizeof path;
  return _NSGetExecutablePath(path, &size) == 0 ? realpath(path, NULL) : NULL;
}

int platform_open_without_links(const char *path, int flags, mode_t mode) {
  return open(path, flags | O_NOFOLLOW_ANY, mode);
}

bool platform_has_no_links(const char *path) {
  (void)path;
  return false;
}

/* The longest start of the absolute `path` that exists, which the caller owns. */
static char *existing_start(const char *path) {
  struct text whole = text_of(path);
  char *start = text_copy(whole);
  for (size_t size = whole.size; size > 1 && (size >= PATH_MAX || !file_exists(start));) {
    while (size > 1 && start[--size] != '/') continue;
    start[size] = '\0';
  }
  return start;
}

/* Where the disk cannot be asked, it counts as the kind that a Mac comes with. */
bool platform_ignores_case(const char *path) {
  char *start = existing_start(path);
  bool ignores = pathconf(start, _PC_CASE_SENSITIVE) != 1;
  free(start);
  return ignores;
}

static bool is_same_file(const char *a, const char *b) {
  struct stat of_a, of_b;
  return stat(a, &of_a) == 0 && stat(b, &of_b) == 0 && of_a.st_dev == of_b.st_dev && of_a.st_ino == of_b.st_ino;
}

/* /Users and other folders are firmlinks into the data volume, and realpath() leaves both of their names as they are.
 * The shorter one is the usual one. */
static const char *without_data_volume(const char *path) {
  static const char volume[] = "/System/Volumes/Data";
  if (!path_inside(volume, path)) return path;
  const char *shorter = path + strlen(volume);
  return is_same_file(path, shorter) ? shorter : path;
}

char *platform_spell_as_stored(char *path) {
  char *start = existing_start(path), *stored = realpath(start, NULL);
  char *respelt = stored ? path_child(without_data_volume(stored), path_inside(start, path)) : text_copy(text_of(path));
  free(stored);
  free(start);
  free(path);
  return respelt;
}

const char *platform_public_name(const char *path) {
  static const char *const linked[] = {"/private/etc", "/private/tmp", "/private/var"};
  for (size_t i = 0; i < COUNT_OF(linked); i++)
    if (path_inside(linked[i], path)) return path + strlen("/private");
  return NULL;
}

/* macOS can clone only whole files. */
ssize_t platform_copy_range(int from, off_t from_offset, int to, off_t to_offset, size_t size) {
  (void)from, (void)from_offset, (void)to, (void)to_offset, (void)size;
  return 0;
}
