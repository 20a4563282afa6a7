#include "shell/parser.h"

enum { LONGEST_KEYWORD = 8 };

struct parser parser_open(struct shell_arena *arena, struct text text, enum shell_dialect dialect) {
  if (text.size == 0) text = TEXT("");
  return (struct parser){.arena = arena, .dialect = dialect, .at = text.data, .end = text.data + text.size};
}

int parser_peek(struct parser *parser) {
  while (parser->end - parser->at >= 2 && parser->at[0] == '\\' && parser->at[1] == '\n') parser->at += 2;
  return parser->at < parser->end ? (unsigned char)*parser->at : END_OF_TEXT;
}

bool parser_accept(struct parser *parser, const char *symbol) {
  if (parser_peek(parser) != *symbol) return false;
  const char *start = parser->at;
  for (; *symbol; symbol++, parser->at++) {
    if (parser_peek(parser) == *symbol) continue;
    parser->at = start;
    return false;
  }
  return true;
}

bool parser_sees(struct parser *parser, const char *symbol) {
  if (parser_peek(parser) != *symbol) return false;
  const char *start = parser->at;
  bool seen = parser_accept(parser, symbol);
  parser->at = start;
  return seen;
}

bool parser_at_word_end(struct parser *parser) {
  int byte = parser_peek(parser);
  if (byte == '<' || byte == '>') return !parser_sees(parser, byte == '<' ? "<(" : ">(");
  return byte == END_OF_TEXT || shell_byte_in(byte, " \t\n;&|()");
}

void parser_skip_blanks(struct parser *parser) {
  int byte;
  while ((byte = parser_peek(parser)) == ' ' || byte == '\t') parser->at++;
  if (byte == '#') parser->at += text_find(text_between(parser->at, parser->end), '\n');
}

bool parser_accept_keyword(struct parser *parser, const char *keyword) {
  parser_skip_blanks(parser);
  const char *start = parser->at;
  if (parser_accept(parser, keyword) && parser_at_word_end(parser)) return true;
  parser->at = start;
  return false;
}

bool parser_sees_keyword(struct parser *parser, const char *keywords) {
  parser_skip_blanks(parser);
  const char *start = parser->at;
  char word[LONGEST_KEYWORD + 1];
  size_t length = 0;
  while (length < sizeof word && !parser_at_word_end(parser)) word[length++] = *parser->at++;
  parser->at = start;
  return text_among((struct text){word, length}, keywords);
}

size_t parser_number_range_size(struct parser *parser) {
  if (parser->dialect != SHELL_ZSH || parser_peek(parser) != '<') return 0;
  const char *at = parser->at + 1;
  for (const char *separator = "->"; *separator; separator++, at++) {
    while (at < parser->end && shell_is_digit(*at)) at++;
    if (at == parser->end || *at != *separator) return 0;
  }
  return (size_t)(at - parser->at);
}

void parser_note_bash_syntax(struct parser *parser, const char *symbol) {
  if (parser->dialect == SHELL_POSIX) parser->foreign = text_of(symbol);
}

void parser_fail(struct parser *parser, const char *problem) {
  if (!parser->problem) {
    parser->problem = problem;
    parser->problem_at = parser->at;
  }
  parser->at = parser->end;
}
