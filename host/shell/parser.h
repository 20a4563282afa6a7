/* The parser's parts. Words hold commands and commands hold words, so there is no separate stream of tokens. */
#pragma once

#include "shell/syntax.h"

#define OPENING_KEYWORDS "{ if while until for select case [["
#define CLOSING_KEYWORDS "then elif else fi do done esac }"

enum { END_OF_TEXT = -1 };

struct parser {
  struct shell_arena *arena;
  enum shell_dialect dialect;
  const char *at, *end;
  struct text foreign; /* The latest symbol that was read as another dialect reads it. */
  struct syntax_redirect *pending_heredocs, *last_pending_heredoc;
  int open_substitutions;
  const char *problem, *problem_at;
};

/* cursor.c. Line continuations are invisible through these. */

struct parser parser_open(struct shell_arena *arena, struct text text, enum shell_dialect dialect);
int parser_peek(struct parser *parser);
bool parser_accept(struct parser *parser, const char *symbol);
bool parser_sees(struct parser *parser, const char *symbol);
bool parser_at_word_end(struct parser *parser);

/* Skips blanks and a comment, but no newline. */
void parser_skip_blanks(struct parser *parser);

/* These skip blanks first, and match only a whole unquoted word. */
bool parser_accept_keyword(struct parser *parser, const char *keyword);
bool parser_sees_keyword(struct parser *parser, const char *keywords);

/* The size of the glob for numbers that lies ahead, such as zsh's <1-20>, or 0. */
size_t parser_number_range_size(struct parser *parser);

/* Notes that a plain `sh` may read `symbol` in another way. */
void parser_note_bash_syntax(struct parser *parser, const char *symbol);

/* Records the first problem and moves to the end of the text, where every loop stops by itself. */
void parser_fail(struct parser *parser, const char *problem);

/* words.c */

enum word_position { WORD_ARGUMENT, WORD_BEFORE_PROGRAM, WORD_REGEX, WORD_IN_TEST };

/* Skips blanks first. NULL where no word starts. */
struct syntax_word *parse_word(struct parser *parser, enum word_position position);

/* At `((`. NULL, with nothing consumed, where the parentheses turn out to open two subshells. */
struct syntax_word *parse_arithmetic(struct parser *parser);

/* Cuts the `((a; b; c))` of a counting loop into three such words. False where it has another number of parts. */
bool split_arithmetic(struct parser *parser, const struct syntax_word *whole, struct syntax_word *thirds[3]);

/* The rest of the text, as the body of an unquoted heredoc. */
struct syntax_part *parse_template(struct parser *parser);

/* redirects.c */

/* NULL where no redirection starts. */
struct syntax_redirect *parse_redirect(struct parser *parser);

/* Skips blanks and newlines, and reads the heredocs that start after them. */
void parser_skip_lines(struct parser *parser);

/* grammar.c */

/* The commands of a substitution, and its closing parenthesis. */
struct syntax_node *parse_substitution(struct parser *parser);

/* After a problem, the result holds the commands that came before it. */
struct syntax_node *parse_script(struct parser *parser);

/* Text that only zsh can read cannot mean anything else, so this reads it as zsh, and marks it as `foreign`. */
struct syntax_node *parse_script_or_zsh(struct parser *parser);
