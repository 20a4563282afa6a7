/* Everything that differs between Linux and other systems. */
#pragma once

#include <spawn.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>
#include <unistd.h>

#ifndef __linux__
extern char **environ;
#endif

/* The ends close on exec. */
bool platform_pipe(int ends[2]);
bool platform_socket_pair(int ends[2]);

/* A nameless file that closes on exec, or -1. On Linux it cannot grow past `capacity`. */
int platform_scratch_file(size_t capacity);

/* Has the kernel kill this process when its parent dies. Linux only. */
void platform_die_with_parent(void);

/* Keeps `process`, or with 0 this one and its later children, on the processor that this one is using. Processes that
 * take turns hand over much faster there than by waking an idle processor. Only a hint. */
void platform_stay_here(pid_t process);

/* Lets this process use every processor that it could before. */
void platform_roam(void);

/* Asks for whole pages in one go, which is cheaper than a fault for each. Only a hint. */
void platform_prefault(void *pages, size_t size);

/* A descriptor that becomes readable when the child ends, or -1 where there is no such thing. */
int platform_watch_child(pid_t child);

/* Keeps descriptors other than the three standard ones from a spawned program. */
void platform_spawn_closing_others(posix_spawn_file_actions_t *actions, short *flags);

/* Swaps two paths in one step. False too where the system cannot. */
bool platform_exchange(const char *a, const char *b);

/* What a file keeps when it is renamed. Inodes are used again, so its time of birth is part of it. */
struct file_identity {
  int64_t inode, born_seconds, born_nanoseconds;
};

/* False where the file is missing, or its file system keeps no time of birth. */
bool platform_identify(const char *path, struct file_identity *identity);

/* The path of this program, which the caller owns, or NULL. */
char *platform_executable(void);

/* Shuts this process off from files, the network and other processes for good, and caps its memory. Returns why that
 * failed, or NULL. Only Linux has such a wall. */
const char *platform_confine(size_t memory);

/* As open(), but fails if any part of the path is a symbolic link. */
int platform_open_without_links(const char *path, int flags, mode_t mode);

/* True only where one system call shows that no part of the path which exists is a symbolic link. */
bool platform_has_no_links(const char *path);

void platform_close_from(int first);
