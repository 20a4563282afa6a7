/* A parsed JSON value. It points into its source text, so it can be copied out again byte for byte. */
#pragma once

#include "base/buffer.h"

enum json_type { JSON_ABSENT, JSON_NULL, JSON_BOOLEAN, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT };

/* Values lie in one array in source order: an array is followed by its items, an object by key, value, key, value.
 * Every function takes NULL as the absent value. */
struct json {
  union {
    const char *data;
    size_t offset; /* in place of `data` while the text is still arriving */
  };
  uint32_t size;   /* of the source text */
  uint32_t extent; /* this value and all inside it */
};

/* Visits each item of an array. Anything else has none. */
#define JSON_EACH_ITEM(item, array)                                                                                    \
  for (const struct json *item = json_first(array, JSON_ARRAY); (item); (item) = json_next(array, item))

/* Visits each key of an object; its value is `key + 1`. Anything else has none. */
#define JSON_EACH_KEY(key, object)                                                                                     \
  for (const struct json *key = json_first(object, JSON_OBJECT); (key); (key) = json_next(object, (key) + 1))

enum json_type json_type(const struct json *value);
const char *json_type_name(enum json_type type);
const struct json *json_first(const struct json *container, enum json_type type);
const struct json *json_next(const struct json *container, const struct json *value);

/* The member `name` of an object. Of two, the last counts, as in JavaScript. */
const struct json *json_get(const struct json *object, const char *name);

struct text json_source(const struct json *value);
bool json_is_true(const struct json *value);
bool json_is_false(const struct json *value);
bool json_is_string(const struct json *value, const char *string);
double json_number(const struct json *value);

/* Decodes a string into `out`, which needs `value->size` bytes, and returns its size. Lone surrogates become U+FFFD. */
size_t json_unescape(const struct json *value, char *out);

/* Appends a string's text. Anything else adds nothing. */
void json_add_text(struct buffer *out, const struct json *value);

/* A string's text, which points into the source unless it has escapes, and then into `scratch`. */
struct text json_text(const struct json *value, struct buffer *scratch);

/* The text of a string that is known to hold no escapes. Anything else gives the empty text. */
struct text json_plain_text(const struct json *value);

/* A string's text as a C string that the caller owns, or NULL for anything else. */
char *json_copy_string(const struct json *value);
