#include "shell/text.h"

#include <stdio.h>
#include <string.h>

struct text text_between(const char *start, const char *end) {
  return (struct text){start, (size_t)(end - start)};
}

struct text text_until(struct text text, size_t offset) {
  return offset < text.size ? (struct text){text.data, offset} : text;
}

bool text_known(struct text text) { return text_find(text, '\0') == text.size; }

bool text_has_any(struct text text, const char *set) {
  for (; *set; set++)
    if (text_find(text, *set) < text.size) return true;
  return false;
}

size_t text_find(struct text text, char byte) {
  const char *found = text.size ? memchr(text.data, byte, text.size) : NULL;
  return found ? (size_t)(found - text.data) : text.size;
}

bool text_among(struct text text, const char *names) {
  if (!names || !text.size || !text.data[0]) return false;
  for (const char *at = strchr(names, text.data[0]); at; at = strchr(at + 1, text.data[0]))
    if ((at == names || at[-1] == ' ') && text_equal(text, (struct text){at, strcspn(at, " ")})) return true;
  return false;
}

long text_number(struct text text) {
  if (text.size == 0 || text.size > 9) return -1;
  long number = 0;
  for (size_t i = 0; i < text.size; i++) {
    if (!shell_is_digit(text.data[i])) return -1;
    number = number * 10 + (text.data[i] - '0');
  }
  return number;
}

bool text_has_only(struct text text, const char *set) {
  for (size_t i = 0; i < text.size; i++)
    if (!shell_byte_in(text.data[i], set)) return false;
  return true;
}

static struct text without_final_slashes(struct text path) {
  while (path.size > 1 && path.data[path.size - 1] == '/') path.size--;
  return path;
}

struct text shell_last_name(struct text path) {
  path = without_final_slashes(path);
  size_t start = path.size;
  while (start > 0 && path.data[start - 1] != '/') start--;
  return path.size > 1 ? text_after(path, start) : path;
}

struct text shell_folder_name(struct text path) {
  path = without_final_slashes(path);
  while (path.size > 0 && path.data[path.size - 1] != '/') path.size--;
  return path.size ? without_final_slashes(path) : TEXT(".");
}

struct text shell_leading_name(struct text text) {
  size_t size = 0;
  while (size < text.size && shell_is_name_byte(text.data[size])) size++;
  return text_until(text, size && shell_is_digit(text.data[0]) ? 0 : size);
}

struct text text_of_count(struct shell_arena *arena, size_t count) {
  enum { LONGEST = 24 };
  char *digits = shell_allocate(arena, LONGEST);
  return (struct text){digits, (size_t)snprintf(digits, LONGEST, "%zu", count)};
}

struct text text_lower(struct shell_arena *arena, struct text text) {
  char *lower = shell_allocate(arena, text.size);
  for (size_t i = 0; i < text.size; i++) {
    char byte = text.data[i];
    lower[i] = (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
  }
  return (struct text){lower, text.size};
}

bool shell_byte_in(int byte, const char *set) { return byte > 0 && strchr(set, byte); }

bool shell_is_digit(int byte) { return byte >= '0' && byte <= '9'; }

bool shell_is_name_byte(int byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_' || shell_is_digit(byte);
}

void shell_append(struct shell_arena *arena, struct shell_builder *builder, struct text text) {
  if (text.size == 0) return;
  shell_spend(arena, text.size);
  if (builder->text.size == 0 && !builder->storage) {
    builder->text = text;
    return;
  }
  size_t length = builder->text.size + text.size;
  if (!builder->storage || length > builder->capacity) {
    builder->capacity = length + length / 2;
    builder->storage = memcpy(shell_allocate(arena, builder->capacity), builder->text.data, builder->text.size);
  }
  memcpy(builder->storage + builder->text.size, text.data, text.size);
  builder->text = (struct text){builder->storage, length};
}
