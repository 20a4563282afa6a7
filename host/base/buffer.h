/* A growing byte string. All zeros is an empty buffer; `data` is NUL-terminated once anything was added. */
#pragma once

#include "base/text.h"

#include <stdarg.h>

#define PRINTF_LIKE(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))

struct buffer {
  char *data;
  size_t size, capacity;
};

/* Makes room for `count` more bytes. False where memory is short, for callers that can refuse the input instead. */
bool buffer_try_reserve(struct buffer *buffer, size_t count);

/* Makes room for `count` more bytes and returns it. `buffer_resize` then counts what was written there. */
char *buffer_reserve(struct buffer *buffer, size_t count);
void buffer_resize(struct buffer *buffer, size_t size);

void buffer_add(struct buffer *buffer, struct text text);
void buffer_add_string(struct buffer *buffer, const char *string);
void buffer_add_byte(struct buffer *buffer, char byte);
void buffer_add_integer(struct buffer *buffer, int64_t value);
void buffer_add_hash(struct buffer *buffer, uint64_t hash);
void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vformat(struct buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Adds `text` on a line of its own. */
void buffer_add_line(struct buffer *buffer, struct text text);

/* Adds `text` with U+FFFD in place of each byte that is not UTF-8. */
void buffer_add_valid(struct buffer *buffer, struct text text);

/* Adds at most `units` of `text`, with control characters spelt out so that a terminal shows them. */
void buffer_add_printable(struct buffer *buffer, struct text text, size_t units);

struct text buffer_text(const struct buffer *buffer);
void buffer_free(struct buffer *buffer);

/* A formatted string, which the caller owns. */
char *string_format(const char *format, ...) PRINTF_LIKE(1, 2);
