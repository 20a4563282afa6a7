/* Byte strings that may hold NUL, and what the host needs to know about UTF-8. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct text {
  const char *data;
  size_t size;
};

#define TEXT(literal) ((struct text){"" literal, sizeof(literal) - 1})
#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

/* NULL gives the empty text. */
struct text text_of(const char *string);

/* Empty where `count` is past the end. */
struct text text_after(struct text text, size_t count);
bool text_equal(struct text a, struct text b);
bool text_equal_ignoring_case(struct text a, struct text b);
bool text_is(struct text text, const char *string);
bool text_starts_with(struct text text, const char *prefix);
bool text_ends_with(struct text text, const char *suffix);
bool text_ends_with_ignoring_case(struct text text, const char *suffix);
bool text_contains(struct text text, const char *needle);
bool text_includes(struct text text, struct text needle);
int text_compare(struct text a, struct text b);
struct text text_trim(struct text text);
struct text text_without_bom(struct text text);
bool text_is_utf16(struct text text);

/* If the text starts with a character that gets into code unseen, through pasting or an editor: what that is, a
 * semicolon, and the remedy. Otherwise NULL. */
const char *text_explain_stray(struct text text);

/* The index of `word` in `names`, which ends with NULL, or -1. */
int text_index_in(struct text word, const char *const *names);

/* Takes off all that Unicode counts as white space, as the clients do. */
struct text text_trim_unicode(struct text text);

/* Takes the text up to the next `separator` off `rest`. False once nothing is left. */
bool text_split(struct text *rest, char separator, struct text *piece);

/* A NUL-terminated copy, which the caller owns. */
char *text_copy(struct text text);

/* The same, with the letters of ASCII in lower case. */
char *text_copy_in_lower_case(struct text text);

/* FNV-1a. It names files that outlive a release, so it must not change. */
uint64_t text_hash(struct text text);

/* The code point that a non-empty text starts with, and its size in bytes. An invalid byte counts as U+FFFD. */
uint32_t text_first_character(struct text text, size_t *size);

/* Whether the character steers a terminal, or changes the order in which the text around it is shown. */
bool text_is_control(uint32_t character);

/* The size of the longest prefix that is valid UTF-8. */
size_t text_valid_size(struct text text);

/* The length as JavaScript counts it, in UTF-16 units. An invalid byte counts as the U+FFFD that replaces it. */
size_t text_units(struct text text);

/* The longest prefix of whole characters within `units`. */
struct text text_cut(struct text text, size_t units);
