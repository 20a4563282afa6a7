/* PCRE2 over UTF-8 text that may hold invalid bytes. */
#pragma once

#define PCRE2_CODE_UNIT_WIDTH 8

#include "base/buffer.h"

#include <pcre2.h>

struct regex {
  pcre2_code *code;
  pcre2_match_data *match;
  size_t work; /* done by the interpreter so far; SIZE_MAX once machine code was asked for */
};

enum regex_result { REGEX_FAILED = -1, REGEX_NO_MATCH, REGEX_MATCH };

/* `options` are PCRE2's. On failure the cause goes to `problem`, and `regex` holds nothing. */
bool regex_compile(struct regex *regex, struct text pattern, uint32_t options, struct buffer *problem);

/* Looks for a match from `start` on. One that hits a limit is REGEX_FAILED, with the cause in `problem`. */
enum regex_result regex_find(struct regex *regex, struct text subject, size_t start, uint32_t options,
                             struct buffer *problem);

/* Compiles and searches in one step. */
enum regex_result regex_test(struct text pattern, struct text subject, struct buffer *problem);

uint32_t regex_group_count(const struct regex *regex);

/* A group of the last match, where 0 is all of it. `data` is NULL if the group took no part. */
struct text regex_group(const struct regex *regex, struct text subject, uint32_t group);

/* The bytes that the compiled pattern takes. */
size_t regex_size(const struct regex *regex);

void regex_free(struct regex *regex);
