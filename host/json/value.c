#include "json/value.h"

#include <stdlib.h>
#include <string.h>

enum json_type json_type(const struct json *value) {
  if (!value) return JSON_ABSENT;
  switch (value->data[0]) {
  case '{': return JSON_OBJECT;
  case '[': return JSON_ARRAY;
  case '"': return JSON_STRING;
  case 'n': return JSON_NULL;
  case 't':
  case 'f': return JSON_BOOLEAN;
  default: return JSON_NUMBER;
  }
}

const char *json_type_name(enum json_type type) {
  static const char *const names[] = {"missing", "null", "a boolean", "a number", "a string", "a list", "an object"};
  return names[type];
}

const struct json *json_first(const struct json *container, enum json_type type) {
  return json_type(container) == type && container->extent > 1 ? container + 1 : NULL;
}

const struct json *json_next(const struct json *container, const struct json *value) {
  const struct json *next = value + value->extent;
  return next < container + container->extent ? next : NULL;
}

/* Most strings differ in their first byte. Only a backslash there, or the closing quote, stands for something else. */
static bool may_be(const struct json *value, const char *string) {
  char first = value->data[1];
  return first == string[0] || first == '\\' || first == '"';
}

const struct json *json_get(const struct json *object, const char *name) {
  const struct json *found = NULL;
  JSON_EACH_KEY(key, object) {
    if (may_be(key, name) && json_is_string(key, name)) found = key + 1;
  }
  return found;
}

struct text json_source(const struct json *value) {
  return value ? (struct text){value->data, value->size} : TEXT("");
}

bool json_is_true(const struct json *value) { return value && value->data[0] == 't'; }

bool json_is_false(const struct json *value) { return value && value->data[0] == 'f'; }

bool json_is_string(const struct json *value, const char *string) {
  if (json_type(value) != JSON_STRING) return false;
  struct buffer scratch = {0};
  bool equal = text_is(json_text(value, &scratch), string);
  buffer_free(&scratch);
  return equal;
}

double json_number(const struct json *value) {
  if (json_type(value) != JSON_NUMBER) return 0;
  char *digits = text_copy(json_source(value));
  double number = strtod(digits, NULL);
  free(digits);
  return number;
}

static uint32_t hex_unit(const char *digits) {
  uint32_t unit = 0;
  for (int i = 0; i < 4; i++) unit = unit << 4 | (uint32_t)(digits[i] <= '9' ? digits[i] - '0' : (digits[i] & 7) + 9);
  return unit;
}

/* Reads the \uXXXX at `*at`, and the one after it where the two are a pair. */
static uint32_t take_code_point(const char **at) {
  uint32_t unit = hex_unit(*at + 2);
  *at += 6;
  if ((unit & 0xF800) != 0xD800) return unit;
  uint32_t low = unit < 0xDC00 && (*at)[0] == '\\' && (*at)[1] == 'u' ? hex_unit(*at + 2) : 0;
  if ((low & 0xFC00) != 0xDC00) return 0xFFFD;
  *at += 6;
  return 0x10000 + ((unit & 0x3FF) << 10) + (low & 0x3FF);
}

static char *put_utf8(char *out, uint32_t code_point) {
  static const unsigned char lead[] = {0, 0xC0, 0xE0, 0xF0};
  int trailing = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
  *out++ = (char)(lead[trailing] | code_point >> 6 * trailing);
  while (trailing--) *out++ = (char)(0x80 | (code_point >> 6 * trailing & 0x3F));
  return out;
}

static char unescaped(char letter) {
  switch (letter) {
  case 'b': return '\b';
  case 'f': return '\f';
  case 'n': return '\n';
  case 'r': return '\r';
  case 't': return '\t';
  default: return letter;
  }
}

/* Copies up to the next backslash. Lines are too short for memchr and memcpy to pay, so it goes by words itself. */
static size_t copy_plain(char *out, const char *text, size_t size) {
  const uint64_t ones = 0x0101010101010101, tops = ones << 7;
  size_t done = 0;
  for (uint64_t word; done + sizeof word <= size; done += sizeof word) {
    memcpy(&word, text + done, sizeof word);
    uint64_t differences = word ^ ones * '\\';
    if ((differences - ones) & ~differences & tops) break;
    memcpy(out + done, &word, sizeof word);
  }
  for (; done < size && text[done] != '\\'; done++) out[done] = text[done];
  return done;
}

size_t json_unescape(const struct json *value, char *out) {
  const char *at = value->data + 1, *end = value->data + value->size - 1;
  char *next = out;
  while (at < end) {
    if (*at != '\\') {
      size_t plain = copy_plain(next, at, (size_t)(end - at));
      next += plain, at += plain;
    } else if (at[1] == 'u') {
      next = put_utf8(next, take_code_point(&at));
    } else {
      *next++ = unescaped(at[1]);
      at += 2;
    }
  }
  return (size_t)(next - out);
}

void json_add_text(struct buffer *out, const struct json *value) {
  if (json_type(value) != JSON_STRING) return;
  size_t size = json_unescape(value, buffer_reserve(out, value->size));
  buffer_resize(out, out->size + size);
}

struct text json_text(const struct json *value, struct buffer *scratch) {
  if (json_type(value) != JSON_STRING) return TEXT("");
  if (!memchr(value->data, '\\', value->size)) return (struct text){value->data + 1, value->size - 2};
  buffer_resize(scratch, 0);
  json_add_text(scratch, value);
  return buffer_text(scratch);
}

struct text json_plain_text(const struct json *value) {
  return json_type(value) == JSON_STRING ? (struct text){value->data + 1, value->size - 2} : TEXT("");
}

char *json_copy_string(const struct json *value) {
  struct buffer text = {0};
  json_add_text(&text, value);
  return text.data;
}
