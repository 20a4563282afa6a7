#include "base/buffer.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 120 };

bool buffer_try_reserve(struct buffer *buffer, size_t count) {
  if (buffer->data && count < buffer->capacity - buffer->size) return true;
  size_t needed = buffer->size + count + 1, grown = buffer->capacity + buffer->capacity / 2 + FIRST_CAPACITY;
  size_t capacity = needed > grown ? needed : grown;
  char *data = realloc(buffer->data, capacity);
  if (!data) return false;
  data[buffer->size] = '\0';
  buffer->data = data;
  buffer->capacity = capacity;
  return true;
}

char *buffer_reserve(struct buffer *buffer, size_t count) {
  if (!buffer_try_reserve(buffer, count)) memory_exhausted();
  return buffer->data + buffer->size;
}

void buffer_resize(struct buffer *buffer, size_t size) {
  buffer->size = size;
  if (buffer->data) buffer->data[size] = '\0';
}

void buffer_add(struct buffer *buffer, struct text text) {
  char *room = buffer_reserve(buffer, text.size);
  if (text.size) memcpy(room, text.data, text.size);
  buffer_resize(buffer, buffer->size + text.size);
}

void buffer_add_string(struct buffer *buffer, const char *string) { buffer_add(buffer, text_of(string)); }

void buffer_add_byte(struct buffer *buffer, char byte) { buffer_add(buffer, (struct text){&byte, 1}); }

/* Numbers are written by hand because every run needs them, and the first printf costs several page faults. */
void buffer_add_integer(struct buffer *buffer, int64_t value) {
  char digits[20], *first = digits + sizeof digits;
  uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
  do *--first = (char)('0' + rest % 10);
  while (rest /= 10);
  if (value < 0) *--first = '-';
  buffer_add(buffer, (struct text){first, (size_t)(digits + sizeof digits - first)});
}

void buffer_add_hash(struct buffer *buffer, uint64_t hash) {
  for (int shift = 60; shift >= 0; shift -= 4) buffer_add_byte(buffer, "0123456789abcdef"[hash >> shift & 15]);
}

void buffer_vformat(struct buffer *buffer, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  int size = vsnprintf(NULL, 0, format, arguments);
  if (size < 0) memory_exhausted();
  /* An argument may point into the buffer, which moves as it grows. */
  char *text = memory_resize(NULL, (size_t)size + 1);
  vsnprintf(text, (size_t)size + 1, format, again);
  va_end(again);
  buffer_add(buffer, (struct text){text, (size_t)size});
  free(text);
}

void buffer_format(struct buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(buffer, format, arguments);
  va_end(arguments);
}

char *string_format(const char *format, ...) {
  struct buffer buffer = {0};
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(&buffer, format, arguments);
  va_end(arguments);
  return buffer.data;
}

void buffer_add_line(struct buffer *buffer, struct text text) {
  if (buffer->size && text.size) buffer_add_byte(buffer, '\n');
  buffer_add(buffer, text);
}

void buffer_add_valid(struct buffer *buffer, struct text text) {
  for (;;) {
    size_t valid = text_valid_size(text);
    buffer_add(buffer, (struct text){text.data, valid});
    if (valid == text.size) return;
    buffer_add(buffer, TEXT(REPLACEMENT_CHARACTER));
    text = text_after(text, valid + 1);
  }
}

void buffer_add_printable(struct buffer *buffer, struct text text, size_t units) {
  struct text kept = text_cut(text, units);
  for (struct text rest = kept; rest.size;) {
    size_t size;
    uint32_t character = text_first_character(rest, &size);
    if (character == '\n' || character == '\t')
      buffer_add_byte(buffer, ' ');
    else if (text_is_control(character))
      buffer_format(buffer, character < 0x80 ? "\\x%02x" : "\\u%04x", (unsigned)character);
    else
      buffer_add(buffer, (struct text){rest.data, size});
    rest = text_after(rest, size);
  }
  buffer_add_string(buffer, kept.size < text.size ? "..." : "");
}

struct text buffer_text(const struct buffer *buffer) {
  return buffer->data ? (struct text){buffer->data, buffer->size} : TEXT("");
}

void buffer_free(struct buffer *buffer) {
  free(buffer->data);
  *buffer = (struct buffer){0};
}
