/* What the POSIX files of this folder share, and what they need from linux.c or darwin.c. It shows the system's own
 * types, so no file outside the folder may include it. */
#pragma once

#include "base/memory.h"
#include "os/file.h"

#include <poll.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/types.h>

#define FORK_OUTPUT_CAPACITY (64 * MEGABYTE)

struct file_info posix_file_info(const struct stat *status);

bool posix_links_are_forbidden(void);

/* As open(), but it never blocks, closes on exec, and obeys `file_forbid_links`. */
int posix_open(const char *path, int flags, mode_t mode);

/* Calls `visit` with each open descriptor past the standard ones, from the folder that lists them. False where that
 * cannot be opened. */
bool posix_visit_descriptors(const char *folder, void (*visit)(int fd, void *context), void *context);

/* The last resort, as it takes a system call for each descriptor that could be open. */
void posix_close_each_from(int first);

/* The ends close on exec. */
bool platform_pipe(int ends[2]);
bool platform_socket_pair(int ends[2]);

/* A nameless file for up to `capacity` bytes that closes on exec, or -1. */
int platform_scratch_file(size_t capacity);

/* As poll(). One descriptor may have no events, and is then awaited until its other end is closed. */
int platform_poll(struct pollfd *polled, size_t count, int timeout);

/* A descriptor that becomes readable when the child ends, or -1 where none can be had. */
int platform_watch_child(pid_t child);

/* Has this process end when its parent does. */
void platform_die_with_parent(void);

/* As execve(), in a process that has called `platform_die_with_parent`. */
void platform_execute(const char *program, char *const *argv, char *const *environment);

void platform_close_from(int first);

/* Has the kernel copy up to `size` bytes, sharing blocks where it can. Returns how many, and 0 or less if it declines.
 */
ssize_t platform_copy_range(int from, off_t from_offset, int to, off_t to_offset, size_t size);

/* Keeps descriptors other than the three standard ones from a spawned program. */
void platform_spawn_closing_others(posix_spawn_file_actions_t *actions, short *flags);

/* As open(), but fails if any part of the path is a symbolic link. */
int platform_open_without_links(const char *path, int flags, mode_t mode);

/* True only where one system call shows that no part of the path which exists is a symbolic link. */
bool platform_has_no_links(const char *path);

/* Takes a path with no links, and gives it back with each name that exists spelt as the disk has it. */
char *platform_spell_as_stored(char *path);
