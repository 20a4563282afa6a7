/* A file's extended attributes, which on Linux include its access list. They are packed into one text, in which each
 * is its name, a NUL, the size of its value in four bytes, and the value. No function here follows a link. */
#pragma once

#include "base/buffer.h"

/* It takes one system call, and allocates nothing. */
bool attributes_exist(const char *path);

/* Adds those that the user may read. */
void attributes_read(const char *path, struct buffer *packed);

/* Whether the file has each of them, with the same value. */
bool attributes_are_set(const char *path, struct text packed);

/* Sets those that the user may set, and the file system can hold. False leaves any other cause in errno. */
bool attributes_write(int fd, struct text packed);
