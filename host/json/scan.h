/* Checks JSON text in one pass, as it arrives, and notes where each value lies. */
#pragma once

#include "json/value.h"

enum { JSON_MAX_DEPTH = 1000 };

enum json_status { JSON_INCOMPLETE, JSON_COMPLETE, JSON_INVALID };

/* All zeros is a fresh scanner. */
struct json_scanner {
  struct json *values; /* the first is the whole text's value; the caller frees them */
  size_t count, capacity;
  size_t at;
  size_t open; /* one more than the place of the innermost open container, or 0 */
  int depth;
  int expected;
  bool in_string, in_word, wrapping;
  const char *problem;
};

/* Goes on over `text`, which may have grown or moved since the last call. `final` says that no more will come. */
enum json_status json_scan(struct json_scanner *scanner, struct text text, bool final);

/* Adds why the text is invalid, and where. It never quotes the text, which may hold secrets. */
void json_explain(const struct json_scanner *scanner, struct text text, struct buffer *problem);

/* Parses a whole text. The result points into it and is freed with free(). NULL adds the cause to `problem`, if any. */
struct json *json_parse(struct text text, struct buffer *problem);

/* The same, with a few more levels allowed, for a text that may wrap a value of the greatest depth. */
struct json *json_parse_wrapping(struct text text, struct buffer *problem);

/* As `json_parse_wrapping`, on a copy of the text that is never freed. An empty text is the absent value. */
const struct json *json_parse_copy(struct text text, struct buffer *problem);
