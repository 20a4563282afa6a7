/* What a parse gives: each command that Bash would run. In all of its text a NUL stands for an unknown part. */
#pragma once

#include "shell/programs.h"
#include "shell/syntax.h"

/* The bytes of a word from `offset` on are a copy of `origin`, which lies in the text of `source`. */
struct shell_piece {
  size_t offset;
  struct text origin;
  const struct shell_word *source;
  enum shell_quoting quoting;
};

/* What may be known of a word whose text is not. */
enum shell_shape {
  SHAPE_NUMBER = 1 << 0,    /* It is an integer, or empty. */
  SHAPE_NO_DASH = 1 << 1,   /* It does not start with a dash. */
  SHAPE_ONE_FIELD = 1 << 2, /* It is not empty, and stays one word without quotes. */
  SHAPE_COUNT = SHAPE_NUMBER | SHAPE_NO_DASH | SHAPE_ONE_FIELD,
};

struct shell_word {
  struct text text;
  bool computed; /* It depends on run time, even if its text could be worked out. */
  bool glob;
  bool splits;  /* An unknown part of it is not quoted, so it may be any number of words. */
  bool assumed; /* Its text is the likely one, but not certain. */
  unsigned shape;
  struct text matched_in; /* For one match of a glob, as in a loop's variable: the folder in which it was matched. */
  bool injected;          /* An unknown part of it was put there by an outer command. */
  struct text written;    /* A slice of the text of `source`. Empty where no one word was written for it. */
  const struct shell_word *source;
  const struct shell_command *feeder; /* The command whose output went into it. */
  const struct shell_word *content;   /* For <( ): what reading it gives, where that is known. */
  struct {
    struct shell_piece *items;
    size_t count;
  } pieces;
};

struct shell_words {
  struct shell_word *items;
  size_t count;
};

struct shell_pair {
  struct text name, value;
};

struct shell_pairs {
  struct shell_pair *items;
  size_t count;
};

struct shell_redirect {
  const char *symbol;
  struct text descriptor;
  struct shell_word target;
  bool reads_file, writes_file;
};

struct shell_redirects {
  struct shell_redirect *items;
  size_t count;
};

struct shell_option {
  char letter; /* Or 0, and then it has a `name`, dashes included. */
  struct text name;
  const struct shell_word *value; /* Of two, the first. */
  size_t word, word_after;
  const struct shell_program *owner; /* The program or subcommand that it was given to. */
};

/* A variable of the shell's environment that a word holds. */
struct shell_environment_use {
  struct text name;
  bool whole;    /* Its value goes into the word, and not only its length or whether it is set. */
  bool as_input; /* The word is what the command reads. */
};

struct shell_environment_uses {
  struct shell_environment_use *items;
  size_t count;
};

/* Something in the text that may run code or change what commands do, and that the walk cannot follow. */
struct shell_doubt {
  struct text written;
  const char *reason; /* It follows the written text in a sentence. */
};

struct shell_command {
  size_t index;
  struct text program; /* Empty where there is none, or it is unknown. */
  struct shell_words words;
  struct shell_pairs assignments, settings;
  struct shell_redirects redirects;
  struct {
    struct shell_option *items;
    size_t count;
  } options;
  struct {
    size_t *items;
    size_t count;
  } operands;
  size_t subcommand_words;                        /* How many of the first operands are listed subcommands. */
  const struct shell_program *known, *subcommand; /* Never NULL; the same where there is no subcommand. */
  struct text folder, fallback_folder; /* The second is where it runs if a `cd` that nothing checked has failed. */
  struct text shell_folder; /* Where its redirections and globs start, which options such as `git -C` do not move. */
  struct text script_file;  /* The file in which it stands, where a file was followed. */
  struct shell_environment_uses environment_uses;
  struct {
    struct shell_doubt *items;
    size_t count;
  } doubts;
  struct shell_words files_tested; /* By [[ ]], or by matching the globs in a list. */
  enum shell_dialect dialect;
  bool folder_is_assumed;
  bool may_not_start;              /* One of its redirections may fail. */
  bool cannot_fail;                /* The request's `examine` may set this, from what it finds on the disk. */
  const struct shell_word *output; /* It may set this too. */
  struct shell_findings *findings; /* For the request's `examine` to fill in. */
  const struct shell_variables *variables;
  struct text written;
  const struct shell_word *source;
  const struct shell_command *parent; /* The wrapper or shell that runs it. */
  const struct shell_command *feeder; /* The command whose output it reads. */
  const struct shell_word *input;     /* What it reads, where that is known. */
  size_t stage, stages;
  bool wrapped; /* Its parent runs it directly, not through a shell. */
  bool calls_function, guessed;
  bool captured; /* Its output becomes a word, as in $( ). */
  bool unseen, remote, background, recursive;
};

struct shell_script {
  struct shell_word source;
  struct {
    struct shell_command **items;
    size_t count;
  } commands;
  struct {
    struct text *items;
    size_t count;
  } variable_names;
  struct text final_folder; /* Where the shell is afterwards. */
  bool only_commands;       /* It has no assignment, no computed word and no redirection into a file. */
};
