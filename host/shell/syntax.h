/* The syntax tree. Lists are linked through `next`, and all text is a slice of what was parsed. */
#pragma once

#include "shell/text.h"

enum shell_quoting {
  SHELL_BARE,
  SHELL_SINGLE_QUOTED,
  SHELL_DOUBLE_QUOTED,
  SHELL_IN_HEREDOC,
  SHELL_VERBATIM, /* As in a quoted heredoc, where nothing is special. */
  SHELL_IN_BACKTICKS,
  SHELL_DECODED, /* Escaped, or made up: not a copy of the source. */
};

enum part_kind {
  PART_TEXT,
  PART_HOLE,       /* An unknown part of the word from which this script came. */
  PART_PARAMETER,  /* `text` is the name; `inner` is what follows it inside braces. */
  PART_ARITHMETIC, /* `inner` */
  PART_COMMAND,    /* $(`body`) */
  PART_PROCESS,    /* <(`body`) or >(`body`) */
  PART_BACKTICKS,  /* `text`, which Bash parses only when it runs it. */
  PART_SCRIPT,     /* `text` from a $((...) ) that is no arithmetic; Bash parses that too only when it runs it. */
  PART_TEMPLATE,   /* `text`, in which Bash looks for expansions only when it runs it. */
  PART_ARRAY,      /* (`elements`) */
};

struct syntax_part {
  enum part_kind kind;
  enum shell_quoting quoting;
  bool is_equals;
  struct text text;
  union {
    struct syntax_part *inner;
    struct syntax_node *body;
    struct syntax_word *elements;
  };
  struct syntax_part *next;
};

struct syntax_word {
  struct text written;
  struct syntax_part *parts;
  struct syntax_part *equals; /* In a word shaped like an assignment: the part that is its `=` or `+=`. */
  struct syntax_word *next;
};

struct syntax_redirect {
  const char *symbol;
  struct text descriptor;
  struct syntax_word *target;
  struct syntax_word *heredoc;
  struct syntax_redirect *next, *next_pending;
};

enum node_kind {
  NODE_SIMPLE,     /* `assignments` and `words` */
  NODE_SEQUENCE,   /* `children` */
  NODE_AND_OR,     /* `children`, each marked by `after_or` */
  NODE_PIPELINE,   /* `children` */
  NODE_SUBSHELL,   /* One child. A coprocess has a `name`. */
  NODE_IF,         /* Conditions and bodies in turn, then perhaps the `else` body. */
  NODE_WHILE,      /* A condition and a body. */
  NODE_FOR,        /* `name`, `words` and a body. */
  NODE_CASE,       /* `words` holds the subject and all patterns; the children are the bodies. */
  NODE_EXPRESSION, /* The `words` of [[ ]] or (( )). */
  NODE_FUNCTION,   /* `name` and a body. */
};

struct syntax_node {
  enum node_kind kind;
  bool negated, background, after_or;
  struct text written, name;
  struct syntax_word *assignments, *words;
  struct syntax_redirect *redirects;
  struct syntax_node *children, *next;
};
