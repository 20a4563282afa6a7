/* Lets host/os/darwin*.c run on Linux, for `./dev portable`. The build puts this before each file of host/os/. It has
 * the calls that Linux lacks, and the habits of macOS that the host must allow for, as its manuals describe them. So it
 * tests our side of each call, and shows nothing of what a Mac really does. */
#pragma once

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define O_NOFOLLOW_ANY 0x20000000
#define POSIX_SPAWN_CLOEXEC_DEFAULT POSIX_SPAWN_USEVFORK /* a flag that glibc takes and ignores */
#define RENAME_SWAP RENAME_EXCHANGE
#define renamex_np(from, to, flags) renameat2(AT_FDCWD, from, AT_FDCWD, to, flags)
#define st_birthtimespec st_ctim

/* Every disk claims to ignore letter case. */
#define pathconf(path, name) ((void)(path), 0)

int stand_in_open(const char *path, int flags, ...);
int stand_in_poll(struct pollfd *polled, nfds_t count, int timeout);
int stand_in_stat(const char *path, struct stat *status);
int stand_in_getrusage(int who, struct rusage *usage);
int stand_in_spawn(pid_t *child, const char *program, posix_spawn_file_actions_t *actions,
                   const posix_spawnattr_t *attributes, char *const *argv, char *const *environment);

#ifndef STAND_IN_ITSELF
#define open(...) stand_in_open(__VA_ARGS__)
#define poll(...) stand_in_poll(__VA_ARGS__)
#define stat(...) stand_in_stat(__VA_ARGS__)
#define getrusage(...) stand_in_getrusage(__VA_ARGS__)
#define posix_spawn(...) stand_in_spawn(__VA_ARGS__)
#endif
