/* The syntax tree. Lists are linked through `next`, and all text is a slice of what was parsed. */
#pragma once

#include "shell/text.h"

enum shell_dialect {
  SHELL_BASH,
  SHELL_ZSH,
  SHELL_POSIX, /* `sh`, which may be Bash or may lack its additions. */
};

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
  PART_QUALIFIER,  /* Follows a group in a glob, `text`, with which zsh may run code or change the matches. */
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
  NODE_SUBSHELL,   /* One child. A coprocess has the `name` of its variable. */
  NODE_IF,         /* Conditions and bodies in turn, then perhaps the `else` body. */
  NODE_WHILE,      /* A condition, a body, and perhaps the step of a counting loop. */
  NODE_FOR,        /* `variables`, `words` and a body. */
  NODE_CASE,       /* `words` holds the subject. Each child is an arm, whose `words` are its patterns. */
  NODE_EXPRESSION, /* `words` that are only expanded, as in (( )). */
  NODE_TEST,       /* The `words` of [[ ]]. */
  NODE_ALWAYS,     /* A block, and one that runs however the first one ends. */
  NODE_FUNCTION,   /* Its names in `variables`, and a body. Without any it is called at once, with `words`. */
};

struct syntax_node {
  enum node_kind kind;
  bool negated, background, after_or;
  bool falls_through;   /* An arm that does not end the `case`. */
  bool has_operators;   /* A test with more than its words. */
  bool takes_arguments; /* A `for` without a list. */
  bool selects;
  struct text written, name;
  struct syntax_word *assignments, *variables, *words;
  struct syntax_redirect *redirects;
  struct syntax_node *children, *next;
};
