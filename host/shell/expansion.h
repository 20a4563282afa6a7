/* A word while it is expanded. expand.c puts it together, and parameters.c adds the values of parameters to it. */
#pragma once

#include "shell/walker.h"

struct expansion {
  struct walker *walker;
  struct shell_words *fields; /* NULL where the word is not split. */
  bool fields_are_assumed;
  struct shell_word word;
  struct shell_builder builder;
  size_t match_size;     /* Of the glob whose match a loop's variable has put into the word. */
  bool has_unknown_text; /* An unknown part may be something other than a number. */
  bool holds_list;       /* Such as "$@", which gives several words even in quotes. */
  bool started, bracket_open, quotes_wildcard, strips_tabs;
};

void expansion_add_unknown(struct expansion *expansion);

/* Adds a value, which is split into fields unless it is quoted. */
void expansion_add_value(struct expansion *expansion, const struct shell_word *value, bool quoted);

/* The same for the value of a parameter, which zsh does not split. */
void expansion_add_parameter(struct expansion *expansion, const struct shell_word *value, bool quoted);
void expansion_add_list(struct expansion *expansion, struct shell_words list, bool quoted, bool as_fields);

/* Expands parts into a `word` of their own. */
struct expansion expand_aside(struct walker *walker, const struct syntax_part *parts);

void expand_parameter(struct expansion *expansion, const struct syntax_part *part);
