/* What the rest of the host needs of the things that differ between systems. linux.c and darwin.c each have all of it.
 */
#pragma once

#include "os/process.h"

/* Keeps `process`, or with 0 this one and its later children, on the processor that this one is using. Processes that
 * take turns hand over much faster there than by waking an idle processor. Only a hint. */
void platform_pin_to_processor(process_id process);

/* Lets this process use every processor that it could before. */
void platform_unpin(void);

/* Asks for whole pages in one go, which is cheaper than a fault for each. Only a hint. */
void platform_prefault(void *pages, size_t size);

/* Swaps two paths in one step. False too where the system cannot. */
bool platform_exchange(const char *a, const char *b);

/* What a file keeps when it is renamed. Inodes are used again, so its time of birth is part of it. */
struct file_identity {
  int64_t inode, born_seconds, born_nanoseconds;
};

/* False where the file is missing, or its file system keeps no time of birth. */
bool platform_identify(const char *path, struct file_identity *identity);

/* Whether names that differ only in letter case are one file where the absolute `path` lies. It need not exist. */
bool platform_ignores_case(const char *path);

/* The name that people know a real path by where the system has put it behind a link, or NULL. On macOS,
 * /private/etc/hosts is /etc/hosts. */
const char *platform_public_name(const char *path);

/* The path of this program, which the caller owns, or NULL. */
char *platform_executable(void);

/* Shuts this process off from files, the network and other processes for good, and caps its memory. Returns why that
 * failed, or NULL. */
const char *platform_confine(size_t memory);
