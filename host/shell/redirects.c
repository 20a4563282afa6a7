/* Reads redirections, and the bodies of heredocs, which begin on the line after theirs. */
#include "shell/parser.h"

#include <string.h>

/* `2` in 2>file, `{name}` in {name}>file. */
static struct text read_descriptor(struct parser *parser) {
  const char *start = parser->at;
  bool named = parser_accept(parser, "{");
  while (named ? shell_is_name_byte(parser_peek(parser)) : shell_is_digit(parser_peek(parser))) parser->at++;
  if ((named && !parser_accept(parser, "}")) || !shell_byte_in(parser_peek(parser), "<>")) parser->at = start;
  return text_between(start, parser->at);
}

/* Bash would take the `!` for the name of a file, which nobody means. */
static bool accept_bang_before_word(struct parser *parser) {
  const char *start = parser->at;
  if (!parser_accept(parser, "! ")) return false;
  parser_skip_blanks(parser);
  if (!parser_at_word_end(parser)) return true;
  parser->at = start;
  return false;
}

/* zsh has more spellings for output, which mean no more to us than the plain ones. */
static const char *read_rest_of_symbol(struct parser *parser, const char *symbol) {
  if (!text_among(text_of(symbol), "> >> >& &> &>>")) return symbol;
  if (symbol[0] == '&') parser_note_bash_syntax(parser, symbol);
  if (parser->dialect != SHELL_ZSH) {
    if (accept_bang_before_word(parser)) parser->foreign = TEXT(">!");
    return symbol;
  }
  if (strcmp(symbol, ">>") == 0 && parser_accept(parser, "&")) symbol = "&>>";
  bool forces = parser_accept(parser, "!") || parser_accept(parser, "|");
  return forces && strcmp(symbol, ">&") == 0 ? "&>" : symbol;
}

static const char *read_symbol(struct parser *parser) {
  static const char symbols[][4] = {"<<<", "<<-", "<<", "<&", "<>", "<", ">>", ">&", ">|", ">", "&>>", "&>"};
  if (!shell_byte_in(parser_peek(parser), "<>&") || !parser_at_word_end(parser)) return NULL;
  for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++)
    if (parser_accept(parser, symbols[i])) return read_rest_of_symbol(parser, symbols[i]);
  return NULL;
}

struct syntax_redirect *parse_redirect(struct parser *parser) {
  parser_skip_blanks(parser);
  if (parser_number_range_size(parser)) return NULL;
  const char *start = parser->at;
  struct text descriptor = read_descriptor(parser);
  const char *symbol = read_symbol(parser);
  if (!symbol) {
    parser->at = start;
    return NULL;
  }
  struct syntax_word *target = parse_word(parser, WORD_ARGUMENT);
  if (!target) {
    parser_fail(parser, "a redirection has no target");
    return NULL;
  }
  struct syntax_redirect *redirect = SHELL_NEW(parser->arena, struct syntax_redirect);
  *redirect = (struct syntax_redirect){.symbol = symbol, .descriptor = descriptor, .target = target};
  if (strcmp(symbol, "<<") == 0 || strcmp(symbol, "<<-") == 0) {
    redirect->heredoc = SHELL_NEW(parser->arena, struct syntax_word);
    *(parser->pending_heredocs ? &parser->last_pending_heredoc->next_pending : &parser->pending_heredocs) = redirect;
    parser->last_pending_heredoc = redirect;
  }
  return redirect;
}

struct heredoc {
  struct text delimiter;
  bool quoted, strips_tabs;
};

/* A delimiter loses its quotes, but nothing in it is expanded. */
static struct heredoc describe_heredoc(struct parser *parser, const struct syntax_redirect *redirect) {
  struct heredoc heredoc = {.strips_tabs = strcmp(redirect->symbol, "<<-") == 0};
  struct shell_builder delimiter = {0};
  bool all_text = true;
  for (const struct syntax_part *part = redirect->target->parts; part; part = part->next) {
    heredoc.quoted |= part->quoting != SHELL_BARE;
    all_text &= part->kind == PART_TEXT;
    shell_append(parser->arena, &delimiter, part->text);
  }
  if (!all_text) {
    struct text written = redirect->target->written;
    delimiter = (struct shell_builder){0};
    for (size_t i = 0; i < written.size; i++)
      if (!heredoc.quoted || !shell_byte_in(written.data[i], "\"'\\"))
        shell_append(parser->arena, &delimiter, (struct text){written.data + i, 1});
  }
  heredoc.delimiter = delimiter.text;
  return heredoc;
}

static bool ends_in_continuation(struct text line) {
  size_t backslashes = 0;
  while (backslashes < line.size && line.data[line.size - 1 - backslashes] == '\\') backslashes++;
  return backslashes % 2 == 1;
}

static struct text read_line(struct parser *parser, bool joins_continuations) {
  struct shell_builder joined = {0};
  for (bool continues = true; continues;) {
    struct text rest = text_between(parser->at, parser->end);
    struct text line = text_until(rest, text_find(rest, '\n'));
    bool has_newline = line.size < rest.size;
    parser->at += line.size + has_newline;
    continues = joins_continuations && has_newline && ends_in_continuation(line);
    shell_append(parser->arena, &joined, text_until(line, line.size - continues));
  }
  return joined.text;
}

/* Inside $( ) Bash also takes a line that starts with the delimiter and has a `)` as the end, and reads on from
 * there. */
static bool closes_substitution(const struct parser *parser, struct text line, struct text delimiter) {
  return parser->open_substitutions && text_equal(text_until(line, delimiter.size), delimiter) &&
         text_has_any(text_after(line, delimiter.size), ")");
}

/* Moves past the line that ends the heredoc, and returns where the body ends. The end of the text will do too. */
static const char *find_body_end(struct parser *parser, const struct heredoc *heredoc) {
  while (parser->at < parser->end) {
    const char *line_start = parser->at;
    while (heredoc->strips_tabs && parser->at < parser->end && *parser->at == '\t') parser->at++;
    const char *text_start = parser->at;
    struct text line = read_line(parser, !heredoc->quoted);
    if (text_equal(line, heredoc->delimiter)) return line_start;
    if (closes_substitution(parser, line, heredoc->delimiter)) {
      parser->at = text_start + heredoc->delimiter.size;
      return line_start;
    }
  }
  return parser->end;
}

static void read_heredoc(struct parser *parser, struct syntax_redirect *redirect) {
  struct heredoc heredoc = describe_heredoc(parser, redirect);
  const char *start = parser->at;
  struct syntax_part *body = SHELL_NEW(parser->arena, struct syntax_part);
  body->kind = heredoc.quoted ? PART_TEXT : PART_TEMPLATE;
  body->quoting = heredoc.quoted ? SHELL_VERBATIM : SHELL_IN_HEREDOC;
  body->text = text_between(start, find_body_end(parser, &heredoc));
  *redirect->heredoc = (struct syntax_word){.written = body->text, .parts = body};
}

void parser_skip_lines(struct parser *parser) {
  for (parser_skip_blanks(parser); parser_accept(parser, "\n"); parser_skip_blanks(parser)) {
    for (struct syntax_redirect *pending = parser->pending_heredocs; pending; pending = pending->next_pending)
      read_heredoc(parser, pending);
    parser->pending_heredocs = parser->last_pending_heredoc = NULL;
  }
}
