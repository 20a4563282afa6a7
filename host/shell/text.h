/* Slices of text. In an expanded word a NUL byte, which no real argument can hold, stands for a part that is known only
 * at run time. */
#pragma once

#include "base/text.h"
#include "shell/arena.h"

#define SHELL_UNKNOWN TEXT("\0")

struct text text_between(const char *start, const char *end);
struct text text_until(struct text text, size_t offset);

bool text_known(struct text text);
bool text_has_any(struct text text, const char *set);

/* The offset of the first `byte`, or the text's length. */
size_t text_find(struct text text, char byte);

/* Whether `text` is one of the space-separated `names`, which may be NULL. */
bool text_among(struct text text, const char *names);

/* The value of up to nine digits, or -1. */
long text_number(struct text text);

/* Whether every byte of `text` is in `set`. */
bool text_has_only(struct text text, const char *set);

/* What `basename` and `dirname` print. */
struct text shell_last_name(struct text path);
struct text shell_folder_name(struct text path);

/* The name of a variable that `text` starts with, which may be empty. */
struct text shell_leading_name(struct text text);

struct text text_lower(struct shell_arena *arena, struct text text);
struct text text_of_count(struct shell_arena *arena, size_t count);

bool shell_byte_in(int byte, const char *set);
bool shell_is_digit(int byte);
bool shell_is_name_byte(int byte);

/* Borrows the first text that it is given, and copies only when a second one comes. */
struct shell_builder {
  struct text text;
  char *storage;
  size_t capacity;
};

void shell_append(struct shell_arena *arena, struct shell_builder *builder, struct text text);
