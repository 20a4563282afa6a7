#include "base/text.h"

#include "base/memory.h"

#include <string.h>

struct text text_of(const char *string) {
  return string ? (struct text){string, strlen(string)} : TEXT("");
}

struct text text_after(struct text text, size_t count) {
  if (count > text.size) count = text.size;

  return count ? (struct text){text.data + count, text.size - count} : text;
}

bool text_equal(struct text a, struct text b) { return a.size == b.size && text_compare(a, b) == 0; }

static int lower_case(char byte) { return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte; }

bool text_equal_ignoring_case(struct text a, struct text b) {
  if (a.size != b.size) return false;
  for (size_t i = 0; i < a.size; i++)
    if (lower_case(a.data[i]) != lower_case(b.data[i])) return false;
  return true;
}

bool text_is(struct text text, const char *string) { return text_equal(text, text_of(string)); }

bool text_starts_with(struct text text, const char *prefix) {
  size_t size = strlen(prefix);
  return text.size >= size && text_is((struct text){text.data, size}, prefix);
}

bool text_ends_with(struct text text, const char *suffix) {
  size_t size = strlen(suffix);
  return text.size >= size && text_is(text_after(text, text.size - size), suffix);
}

bool text_ends_with_ignoring_case(struct text text, const char *suffix) {
  size_t size = strlen(suffix);
  return text.size >= size && text_equal_ignoring_case(text_after(text, text.size - size), text_of(suffix));
}

bool text_includes(struct text text, struct text needle) {
  if (!needle.size) return text.size;
  while (text.size >= needle.size) {
    const char *start = memchr(text.data, needle.data[0], text.size - needle.size + 1);
    if (!start) return false;
    if (memcmp(start, needle.data, needle.size) == 0) return true;
    text = text_after(text, (size_t)(start - text.data) + 1);
  }
  return false;
}

bool text_contains(struct text text, const char *needle) { return text_includes(text, text_of(needle)); }

int text_compare(struct text a, struct text b) {
  size_t shared = a.size < b.size ? a.size : b.size;
  int order = shared ? memcmp(a.data, b.data, shared) : 0;
  return order ? order : (a.size > b.size) - (a.size < b.size);
}

static bool is_blank(char byte) { return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n'; }

struct text text_trim(struct text text) {
  while (text.size && is_blank(text.data[0])) text = text_after(text, 1);
  while (text.size && is_blank(text.data[text.size - 1])) text.size--;
  return text;
}

struct text text_without_bom(struct text text) {
  return text_after(text, text_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
}

bool text_is_utf16(struct text text) {
  return text_starts_with(text, "\xFF\xFE") || text_starts_with(text, "\xFE\xFF");
}

const char *text_explain_stray(struct text text) {
  static const char curly[] = "a curly quote; type a straight one";
  static const char invisible[] = "an invisible character; delete it";
  static const char *const strays[][2] = {
      {"\u00A0", "a no-break space; type a plain one"},
      {"\u3000", "a wide space; type a plain one"},
      {"\u2018", curly},
      {"\u2019", curly},
      {"\u201C", curly},
      {"\u201D", curly},
      {"\u201E", curly},
      {"\u200B", invisible},
      {"\uFEFF", invisible},
  };
  if (text.size && !text.data[0]) return "a NUL byte, as in UTF-16; save the file as UTF-8";
  for (size_t i = 0; i < sizeof strays / sizeof *strays; i++)
    if (text_starts_with(text, strays[i][0])) return strays[i][1];
  return NULL;
}

bool text_split(struct text *rest, char separator, struct text *piece) {
  if (!rest->size) return false;
  const char *end = memchr(rest->data, separator, rest->size);
  *piece = (struct text){rest->data, end ? (size_t)(end - rest->data) : rest->size};
  *rest = text_after(*rest, piece->size + (end != NULL));
  return true;
}

char *text_copy(struct text text) {
  char *copy = memory_resize(NULL, text.size + 1);
  if (text.size) memcpy(copy, text.data, text.size);
  copy[text.size] = '\0';
  return copy;
}

char *text_copy_in_lower_case(struct text text) {
  char *copy = text_copy(text);
  for (size_t i = 0; i < text.size; i++) copy[i] = (char)lower_case(copy[i]);
  return copy;
}

uint64_t text_hash(struct text text) {
  uint64_t hash = 0xcbf29ce484222325;
  for (size_t i = 0; i < text.size; i++) hash = (hash ^ (unsigned char)text.data[i]) * 0x100000001b3;
  return hash;
}

/* The size of the character that `text` starts with, or 0 where the bytes are not UTF-8. */
static size_t character_size(struct text text) {
  const unsigned char *bytes = (const unsigned char *)text.data;
  if (bytes[0] < 0x80) return 1;
  size_t size = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
  if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || size > text.size) return 0;
  /* The second byte's range rules out overlong forms, surrogates and values past U+10FFFF. */
  unsigned low = bytes[0] == 0xE0 ? 0xA0 : bytes[0] == 0xF0 ? 0x90 : 0x80;
  unsigned high = bytes[0] == 0xED ? 0x9F : bytes[0] == 0xF4 ? 0x8F : 0xBF;
  if (bytes[1] < low || bytes[1] > high) return 0;
  for (size_t i = 2; i < size; i++)
    if ((bytes[i] & 0xC0) != 0x80) return 0;
  return size;
}

uint32_t text_first_character(struct text text, size_t *size) {
  const unsigned char *bytes = (const unsigned char *)text.data;
  *size = character_size(text);
  if (*size == 1) return bytes[0];
  if (*size == 0) {
    *size = 1;
    return 0xFFFD;
  }
  uint32_t character = bytes[0] & (0x7FU >> *size);
  for (size_t i = 1; i < *size; i++) character = character << 6 | (bytes[i] & 0x3FU);
  return character;
}

bool text_is_control(uint32_t character) {
  static const struct {
    uint32_t first, last;
  } ranges[] = {
      {0x0000, 0x001F}, /* C0 */
      {0x007F, 0x009F}, /* DEL and C1 */
      {0x061C, 0x061C}, /* the Arabic letter mark */
      {0x200E, 0x200F}, /* the left-to-right and right-to-left marks */
      {0x2028, 0x202E}, /* line and paragraph separators, embeddings and overrides */
      {0x2066, 0x2069}, /* isolates */
  };
  for (size_t i = 0; i < COUNT_OF(ranges) && character >= ranges[i].first; i++)
    if (character <= ranges[i].last) return true;
  return false;
}

size_t text_valid_size(struct text text) {
  size_t at = 0;
  for (size_t size = 1; size; at += size) {
    while (at < text.size && (unsigned char)text.data[at] < 0x80) at++;
    size = at < text.size ? character_size(text_after(text, at)) : 0;
  }
  return at;
}

/* Counts whole characters up to `limit` units, and leaves their size in bytes in `end`. */
static size_t count_units(struct text text, size_t limit, size_t *end) {
  size_t units = 0, at = 0;
  while (at < text.size) {
    size_t size = character_size(text_after(text, at)), width = size == 4 ? 2 : 1;
    if (units + width > limit) break;
    units += width;
    at += size ? size : 1;
  }
  *end = at;
  return units;
}

size_t text_units(struct text text) { return count_units(text, SIZE_MAX, &text.size); }

struct text text_cut(struct text text, size_t units) {
  count_units(text, units, &text.size);
  return text;
}

static bool is_space(struct text character) {
  static const char *const wide = "\xC2\x85\u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009"
                                  "\u200A\u2028\u2029\u202F\u205F\u3000";
  if (character.size == 1) return character.data[0] == ' ' || (character.data[0] >= '\t' && character.data[0] <= '\r');
  return text_valid_size(character) == character.size && text_units(character) == 1 &&
         text_includes(text_of(wide), character);
}

static size_t space_at_edge(struct text text, bool at_end) {
  for (size_t size = 1; size <= 3 && size <= text.size; size++)
    if (is_space((struct text){text.data + (at_end ? text.size - size : 0), size})) return size;
  return 0;
}

struct text text_trim_unicode(struct text text) {
  for (size_t size; (size = space_at_edge(text, false));) text = text_after(text, size);
  for (size_t size; (size = space_at_edge(text, true));) text.size -= size;
  return text;
}

int text_index_in(struct text word, const char *const *names) {
  for (int i = 0; names[i]; i++)
    if (text_is(word, names[i])) return i;
  return -1;
}
