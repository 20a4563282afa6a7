/* Bash's grammar of lists, pipelines and commands, by recursive descent. */
#include "shell/parser.h"

static struct syntax_node *parse_list(struct parser *parser);
static struct syntax_node *parse_command(struct parser *parser);

static struct syntax_node *new_node(struct parser *parser, enum node_kind kind, struct syntax_node *children) {
  struct syntax_node *node = SHELL_NEW(parser->arena, struct syntax_node);
  node->kind = kind;
  node->children = children;
  return node;
}

static void expect(struct parser *parser, const char *symbol, const char *problem) {
  parser_skip_blanks(parser);
  if (!parser_accept(parser, symbol)) parser_fail(parser, problem);
}

static struct syntax_word *expect_word(struct parser *parser) {
  struct syntax_word *word = parse_word(parser, WORD_ARGUMENT);
  if (word) return word;
  parser_fail(parser, "a word is missing");
  return SHELL_NEW(parser->arena, struct syntax_word);
}

#define EXPECT_KEYWORD(parser, keyword)                                                                                \
  (parser_accept_keyword(parser, keyword) ? (void)0 : parser_fail(parser, "`" keyword "` is missing"))

static struct syntax_node *parse_body(struct parser *parser) {
  struct syntax_node *list = parse_list(parser);
  if (!list->children) parser_fail(parser, "a command is missing");
  return list;
}

static struct syntax_node *parse_group(struct parser *parser) {
  struct syntax_node *body = parse_body(parser);
  EXPECT_KEYWORD(parser, "}");
  return body;
}

static struct syntax_node *parse_if(struct parser *parser) {
  struct syntax_node *node = new_node(parser, NODE_IF, NULL), **tail = &node->children;
  do {
    struct syntax_node *condition = *tail = parse_body(parser);
    EXPECT_KEYWORD(parser, "then");
    condition->next = parse_body(parser);
    tail = &condition->next->next;
  } while (parser_accept_keyword(parser, "elif"));
  if (parser_accept_keyword(parser, "else")) *tail = parse_body(parser);
  EXPECT_KEYWORD(parser, "fi");
  return node;
}

static struct syntax_node *parse_do(struct parser *parser) {
  EXPECT_KEYWORD(parser, "do");
  struct syntax_node *body = parse_body(parser);
  EXPECT_KEYWORD(parser, "done");
  return body;
}

static struct syntax_node *parse_while(struct parser *parser, bool until) {
  struct syntax_node *condition = parse_body(parser);
  condition->negated = until;
  condition->next = parse_do(parser);
  return new_node(parser, NODE_WHILE, condition);
}

static struct syntax_node *parse_for_body(struct parser *parser) {
  parser_skip_blanks(parser);
  parser_accept(parser, ";");
  parser_skip_lines(parser);
  return parser_accept_keyword(parser, "{") ? parse_group(parser) : parse_do(parser);
}

static struct syntax_node *expression_of(struct parser *parser, struct syntax_word *words) {
  struct syntax_node *node = new_node(parser, NODE_EXPRESSION, NULL);
  node->words = words;
  return node;
}

static struct syntax_node *parse_for(struct parser *parser) {
  parser_skip_blanks(parser);
  struct syntax_word *arithmetic = parse_arithmetic(parser);
  if (arithmetic) {
    struct syntax_node *condition = expression_of(parser, arithmetic);
    condition->next = parse_for_body(parser);
    return new_node(parser, NODE_WHILE, condition);
  }
  struct syntax_node *node = new_node(parser, NODE_FOR, NULL);
  node->name = expect_word(parser)->written;
  parser_skip_lines(parser);
  if (parser_accept_keyword(parser, "in"))
    for (struct syntax_word **tail = &node->words; (*tail = parse_word(parser, WORD_ARGUMENT));) tail = &(*tail)->next;
  node->children = parse_for_body(parser);
  return node;
}

/* Appends the patterns of one arm after `last`, and returns the new last word. */
static struct syntax_word *parse_patterns(struct parser *parser, struct syntax_word *last) {
  parser_accept(parser, "(");
  do {
    last = last->next = expect_word(parser);
    parser_skip_blanks(parser);
  } while (parser_accept(parser, "|"));
  expect(parser, ")", "a pattern has no `)`");
  return last;
}

static struct syntax_node *parse_case(struct parser *parser) {
  struct syntax_node *node = new_node(parser, NODE_CASE, NULL), **tail = &node->children;
  struct syntax_word *last_word = node->words = expect_word(parser);
  parser_skip_lines(parser);
  EXPECT_KEYWORD(parser, "in");
  for (parser_skip_lines(parser); !parser_sees_keyword(parser, "esac"); parser_skip_lines(parser)) {
    last_word = parse_patterns(parser, last_word);
    *tail = parse_list(parser);
    tail = &(*tail)->next;
    if (!parser_accept(parser, ";;&") && !parser_accept(parser, ";;") && !parser_accept(parser, ";&")) break;
  }
  EXPECT_KEYWORD(parser, "esac");
  return node;
}

/* Only the words of [[ ]] can run anything, so its operators are skipped, not checked. */
static struct syntax_node *parse_test(struct parser *parser) {
  struct syntax_word *words = NULL, **tail = &words;
  enum word_place place = WORD_ARGUMENT;
  for (parser_skip_lines(parser); !parser_accept_keyword(parser, "]]"); parser_skip_lines(parser)) {
    if (parser_accept_keyword(parser, "!")) continue;
    if ((*tail = parse_word(parser, place))) {
      place = text_is((*tail)->written, "=~") ? WORD_REGEX : WORD_ARGUMENT;
      tail = &(*tail)->next;
    } else if (shell_byte_in(parser_peek(parser), "()<>")) {
      parser->at++;
    } else if (!parser_accept(parser, "&&") && !parser_accept(parser, "||")) {
      parser_fail(parser, "`]]` is missing");
      break;
    }
  }
  return expression_of(parser, words);
}

static struct syntax_node *parse_parenthesis(struct parser *parser) {
  struct syntax_word *arithmetic = parse_arithmetic(parser);
  if (arithmetic) return expression_of(parser, arithmetic);
  parser_accept(parser, "(");
  struct syntax_node *body = parse_body(parser);
  expect(parser, ")", "a ( is not closed");
  return new_node(parser, NODE_SUBSHELL, body);
}

static bool at_compound(struct parser *parser) {
  return parser_sees_keyword(parser, OPENING_KEYWORDS) || parser_peek(parser) == '(';
}

static struct syntax_node *parse_compound(struct parser *parser) {
  if (parser_accept_keyword(parser, "{")) return parse_group(parser);
  if (parser_accept_keyword(parser, "if")) return parse_if(parser);
  if (parser_accept_keyword(parser, "while")) return parse_while(parser, false);
  if (parser_accept_keyword(parser, "until")) return parse_while(parser, true);
  if (parser_accept_keyword(parser, "for") || parser_accept_keyword(parser, "select")) return parse_for(parser);
  if (parser_accept_keyword(parser, "case")) return parse_case(parser);
  if (parser_accept_keyword(parser, "[[")) return parse_test(parser);
  return parse_parenthesis(parser);
}

static struct syntax_node *parse_redirected_compound(struct parser *parser) {
  const char *start = parser->at;
  struct syntax_node *node = parse_compound(parser);
  node->written = text_between(start, parser->at);
  for (struct syntax_redirect **tail = &node->redirects; (*tail = parse_redirect(parser)); tail = &(*tail)->next)
    node->written = text_between(start, parser->at);
  return node;
}

static bool accept_empty_parentheses(struct parser *parser) {
  parser_skip_blanks(parser);
  const char *start = parser->at;
  if (!parser_accept(parser, "(")) return false;
  parser_skip_blanks(parser);
  if (parser_accept(parser, ")")) return true;
  parser->at = start;
  return false;
}

static struct syntax_node *parse_function_body(struct parser *parser, struct text name) {
  parser_skip_lines(parser);
  if (!at_compound(parser)) parser_fail(parser, "a function has no body");
  struct syntax_node *node = new_node(parser, NODE_FUNCTION, parse_redirected_compound(parser));
  node->name = name;
  return node;
}

static struct syntax_node *parse_function(struct parser *parser) {
  struct text name = expect_word(parser)->written;
  accept_empty_parentheses(parser);
  return parse_function_body(parser, name);
}

static struct syntax_node *parse_coprocess(struct parser *parser) {
  if (!at_compound(parser)) {
    const char *start = parser->at;
    while (shell_is_name_byte(parser_peek(parser))) parser->at++;
    if (!at_compound(parser)) parser->at = start; /* That was the program, not the coprocess's name. */
  }
  struct syntax_node *node = new_node(parser, NODE_SUBSHELL, parse_command(parser));
  node->children->background = true;
  node->name = TEXT("coproc");
  return node;
}

static struct syntax_node *parse_simple(struct parser *parser) {
  struct syntax_node *node = new_node(parser, NODE_SIMPLE, NULL);
  struct syntax_word **assignments = &node->assignments, **words = &node->words;
  struct syntax_redirect **redirects = &node->redirects;
  for (const char *start = parser->at;; node->written = text_between(start, parser->at)) {
    if ((*redirects = parse_redirect(parser))) {
      redirects = &(*redirects)->next;
      continue;
    }
    struct syntax_word *word = parse_word(parser, node->words ? WORD_ARGUMENT : WORD_BEFORE_PROGRAM);
    if (!word) break;
    struct syntax_word ***tail = word->equals && !node->words ? &assignments : &words;
    **tail = word;
    *tail = &word->next;
  }
  if (node->written.size == 0) parser_fail(parser, "a command is missing");
  bool lone_word = node->words && !node->words->next && !node->assignments && !node->redirects;
  return lone_word && accept_empty_parentheses(parser) ? parse_function_body(parser, node->words->written) : node;
}

static struct syntax_node *parse_any_command(struct parser *parser) {
  if (at_compound(parser)) return parse_redirected_compound(parser);
  if (parser_accept_keyword(parser, "function")) return parse_function(parser);
  if (parser_accept_keyword(parser, "coproc")) return parse_coprocess(parser);
  if (parser_sees_keyword(parser, CLOSING_KEYWORDS)) parser_fail(parser, "a command is missing");
  return parse_simple(parser);
}

static struct syntax_node *parse_command(struct parser *parser) {
  shell_descend(parser->arena);
  struct syntax_node *node = parse_any_command(parser);
  shell_ascend(parser->arena);
  return node;
}

static bool accept_pipe(struct parser *parser) {
  parser_skip_blanks(parser);
  return !parser_sees(parser, "||") && (parser_accept(parser, "|&") || parser_accept(parser, "|"));
}

/* Reads `!` and `time`, and says whether there were any. */
static bool parse_pipeline_prefix(struct parser *parser, bool *negated) {
  for (bool found = false;; found = true) {
    if (parser_accept_keyword(parser, "!")) {
      *negated = !*negated;
    } else if (parser_accept_keyword(parser, "time")) {
      parser_accept_keyword(parser, "-p");
      parser_accept_keyword(parser, "--");
    } else {
      return found;
    }
  }
}

static struct syntax_node *parse_pipeline(struct parser *parser) {
  bool negated = false;
  if (parse_pipeline_prefix(parser, &negated) && (parser->at == parser->end || shell_byte_in(*parser->at, ";\n)")))
    return new_node(parser, NODE_SEQUENCE, NULL);
  struct syntax_node *first = parse_command(parser);
  for (struct syntax_node *last = first; accept_pipe(parser); last = last->next) {
    parser_skip_lines(parser);
    last->next = parse_command(parser);
  }
  struct syntax_node *node = first->next ? new_node(parser, NODE_PIPELINE, first) : first;
  node->negated = negated;
  return node;
}

static struct syntax_node *parse_and_or(struct parser *parser) {
  struct syntax_node *first = parse_pipeline(parser);
  for (struct syntax_node *last = first;; last = last->next) {
    parser_skip_blanks(parser);
    bool after_or = parser_accept(parser, "||");
    if (!after_or && !parser_accept(parser, "&&")) break;
    parser_skip_lines(parser);
    last->next = parse_pipeline(parser);
    last->next->after_or = after_or;
  }
  return first->next ? new_node(parser, NODE_AND_OR, first) : first;
}

static bool at_list_end(struct parser *parser) {
  parser_skip_lines(parser);
  return parser_peek(parser) == END_OF_TEXT || shell_byte_in(parser_peek(parser), ");") ||
         parser_sees_keyword(parser, CLOSING_KEYWORDS);
}

static bool accept_separator(struct parser *parser, struct syntax_node *after) {
  parser_skip_blanks(parser);
  if (parser_sees(parser, ";;") || parser_sees(parser, ";&")) return false;
  after->background = parser_accept(parser, "&");
  return after->background || parser_accept(parser, ";") || parser_peek(parser) == '\n';
}

static struct syntax_node *parse_list(struct parser *parser) {
  struct syntax_node *list = new_node(parser, NODE_SEQUENCE, NULL), **tail = &list->children;
  while (!at_list_end(parser)) {
    struct syntax_node *node = parse_and_or(parser);
    if (parser->problem) break;
    *tail = node;
    tail = &node->next;
    if (!accept_separator(parser, node)) break;
  }
  return list;
}

/* A newline inside the substitution starts none of the heredocs that were opened before it. */
struct syntax_node *parse_substitution(struct parser *parser) {
  struct syntax_redirect *outer = parser->pending_heredocs, *last_outer = parser->last_pending_heredoc;
  parser->pending_heredocs = parser->last_pending_heredoc = NULL;
  parser->open_substitutions++;
  struct syntax_node *body = parse_list(parser);
  parser->open_substitutions--;
  expect(parser, ")", "a $( is not closed");
  if (outer) {
    last_outer->next_pending = parser->pending_heredocs;
    if (!parser->pending_heredocs) parser->last_pending_heredoc = last_outer;
    parser->pending_heredocs = outer;
  }
  return body;
}

struct syntax_node *parse_script(struct parser *parser) {
  struct syntax_node *list = parse_list(parser);
  if (parser_peek(parser) != END_OF_TEXT) parser_fail(parser, "unexpected text");
  return list;
}
