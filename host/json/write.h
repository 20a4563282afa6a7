/* Writes JSON text. Bytes that are not UTF-8 pass through; `buffer_add_valid` mends them where text leaves the host. */
#pragma once

#include "json/value.h"

void json_write_string(struct buffer *out, struct text text);

/* A finite number, with the fewest digits that read back the same. */
void json_write_number(struct buffer *out, double number);

/* A comma, unless a container has just been opened. */
void json_write_separator(struct buffer *out);

/* Start a member of the open object; its value comes next. */
void json_write_key(struct buffer *out, const char *name);
void json_copy_key(struct buffer *out, const struct json *key);

/* Whole members. Those with an empty value are left out. */
void json_write_text_member(struct buffer *out, const char *name, struct text text);
void json_write_integer_member(struct buffer *out, const char *name, int64_t value);
void json_write_source_member(struct buffer *out, const char *name, struct text source);

/* Lays out valid JSON with one member on each line. False, with only a part written, once `out` is past `limit`. */
bool json_write_indented(struct buffer *out, struct text json, size_t indent, size_t limit);
