/* The grammar of groups, conditions, loops, `case` and `[[ ]]`, with zsh's shorter forms of them. */
#include "shell/grammar.h"

#define EXPECT_KEYWORD(parser, keyword)                                                                                \
  (parser_accept_keyword(parser, keyword) ? (void)0 : parser_fail(parser, "`" keyword "` is missing"))

static struct syntax_node *parse_body(struct parser *parser) {
  struct syntax_node *list = parse_list(parser);
  if (!list->children && !parser_is_zsh(parser)) parser_fail(parser, "a command is missing");
  return list;
}

static struct syntax_node *parse_group(struct parser *parser) {
  struct syntax_node *body = parse_body(parser);
  EXPECT_KEYWORD(parser, "}");
  return body;
}

/* zsh's { ... } always { ... }. The first block may stop at any point, so the second is a branch of its own. */
static struct syntax_node *parse_group_and_always(struct parser *parser) {
  struct syntax_node *body = parse_group(parser);
  if (!accept_zsh_keyword(parser, "always")) return body;
  parser_skip_lines(parser);
  if (!accept_opening_brace(parser)) parser_fail(parser, "`{` is missing");
  body->next = parse_group(parser);
  return parser_new_node(parser, NODE_ALWAYS, body);
}

/* The body of one of zsh's short forms: a group, or the commands up to the next separator. */
static struct syntax_node *parse_short_body(struct parser *parser) {
  if (accept_opening_brace(parser)) return parse_group(parser);
  bool is_empty = parser_peek(parser) == END_OF_TEXT || parser_peek(parser) == ')' || at_closing_keyword(parser);
  return parser_new_node(parser, NODE_SEQUENCE, is_empty ? NULL : parse_and_or(parser));
}

static struct syntax_node *parse_if(struct parser *parser) {
  struct syntax_node *node = parser_new_node(parser, NODE_IF, NULL), **tail = &node->children;
  bool is_short;
  do {
    struct syntax_node *condition = *tail = parse_body(parser);
    is_short = parser_is_zsh(parser) && !parser_sees_keyword(parser, "then");
    if (!is_short) EXPECT_KEYWORD(parser, "then");
    condition->next = is_short ? parse_short_body(parser) : parse_body(parser);
    tail = &condition->next->next;
  } while (parser_accept_keyword(parser, "elif"));
  if (parser_accept_keyword(parser, "else")) {
    is_short = is_short && accept_opening_brace(parser);
    *tail = is_short ? parse_group(parser) : parse_body(parser);
  }
  if (!is_short) EXPECT_KEYWORD(parser, "fi");
  return node;
}

static struct syntax_node *parse_do(struct parser *parser) {
  if (parser_is_zsh(parser) && !parser_sees_keyword(parser, "do")) return parse_short_body(parser);
  EXPECT_KEYWORD(parser, "do");
  struct syntax_node *body = parse_body(parser);
  EXPECT_KEYWORD(parser, "done");
  return body;
}

static struct syntax_node *parse_while(struct parser *parser, bool until) {
  struct syntax_node *condition = parse_body(parser);
  condition->negated = until;
  condition->next = parse_do(parser);
  return parser_new_node(parser, NODE_WHILE, condition);
}

static struct syntax_node *parse_for_body(struct parser *parser) {
  parser_skip_blanks(parser);
  parser_accept(parser, ";");
  parser_skip_lines(parser);
  return parser_accept_keyword(parser, "{") ? parse_group(parser) : parse_do(parser);
}

static struct syntax_node *expression_of(struct parser *parser, struct syntax_word *words) {
  struct syntax_node *node = parser_new_node(parser, NODE_EXPRESSION, NULL);
  node->words = words;
  return node;
}

/* A loop that has just been read, and an expression that comes once before it. */
static struct syntax_node *loop_after(struct parser *parser, struct syntax_word *start, struct syntax_node *condition) {
  struct syntax_node *first = expression_of(parser, start);
  first->next = parser_new_node(parser, NODE_WHILE, condition);
  if (start->written.size) first->next->written = text_between(start->written.data, parser->at);
  return parser_new_node(parser, NODE_SEQUENCE, first);
}

static struct syntax_node *parse_counting_loop(struct parser *parser, struct syntax_word *head) {
  struct syntax_word *thirds[3];
  if (!split_arithmetic(parser, head, thirds)) {
    parser_fail(parser, "a counting loop needs three parts");
    return expression_of(parser, head);
  }
  struct syntax_node *condition = expression_of(parser, thirds[1]);
  condition->next = parse_for_body(parser);
  condition->next->next = expression_of(parser, thirds[2]);
  return loop_after(parser, thirds[0], condition);
}

/* zsh's `repeat COUNT BODY`, where the count is arithmetic. */
static struct syntax_node *parse_repeat(struct parser *parser) {
  struct syntax_word *count = expect_word(parser);
  struct syntax_part *arithmetic = SHELL_NEW(parser->arena, struct syntax_part);
  *arithmetic = (struct syntax_part){.kind = PART_ARITHMETIC, .inner = count->parts};
  count->parts = arithmetic;
  struct syntax_node *condition = expression_of(parser, NULL);
  condition->next = parse_for_body(parser);
  return loop_after(parser, count, condition);
}

struct syntax_word *parse_words(struct parser *parser) {
  struct syntax_word *words = NULL;
  for (struct syntax_word **tail = &words; (*tail = parse_word(parser, WORD_ARGUMENT));) tail = &(*tail)->next;
  return words;
}

static struct syntax_word *parse_words_to_parenthesis(struct parser *parser) {
  struct syntax_word *words = NULL, **tail = &words;
  for (parser_skip_lines(parser); (*tail = parse_word(parser, WORD_ARGUMENT)); parser_skip_lines(parser))
    tail = &(*tail)->next;
  parser_expect(parser, ")", "a ( is not closed");
  return words;
}

static bool at_further_variable(struct parser *parser) {
  return parser_is_zsh(parser) && !parser_sees_keyword(parser, "in do") && shell_is_name_byte(parser_peek(parser));
}

/* Reads the variables and the list of a loop. */
static struct syntax_node *parse_for_head(struct parser *parser) {
  struct syntax_node *node = parser_new_node(parser, NODE_FOR, NULL);
  struct syntax_word *last = node->variables = expect_word(parser);
  while (at_further_variable(parser)) last = last->next = expect_word(parser);
  parser_skip_lines(parser);
  if (parser_accept_keyword(parser, "in"))
    node->words = parse_words(parser);
  else if (parser_is_zsh(parser) && parser_accept(parser, "("))
    node->words = parse_words_to_parenthesis(parser);
  else
    node->takes_arguments = true;
  return node;
}

static struct syntax_node *parse_for(struct parser *parser, bool selects) {
  parser_skip_blanks(parser);
  struct syntax_word *arithmetic = parse_arithmetic(parser);
  if (arithmetic) return parse_counting_loop(parser, arithmetic);
  struct syntax_node *node = parse_for_head(parser);
  node->selects = selects;
  node->children = parse_for_body(parser);
  return node;
}

static struct syntax_node *parse_foreach(struct parser *parser) {
  struct syntax_node *node = parse_for_head(parser);
  parser_skip_blanks(parser);
  parser_accept(parser, ";");
  parser_skip_lines(parser);
  if (parser_sees_keyword(parser, "do {")) {
    node->children = parse_for_body(parser);
    return node;
  }
  node->children = parse_body(parser);
  EXPECT_KEYWORD(parser, "end");
  return node;
}

/* In zsh the `(` before a pattern may also open a group in it, as in (a|b)*). */
static bool at_pattern_with_group(struct parser *parser) {
  if (!parser_is_zsh(parser) || parser_peek(parser) != '(') return false;
  struct parser ahead = *parser;
  parse_word(&ahead, WORD_ARGUMENT);
  shell_spend(parser->arena, SHELL_WORK_TO_PARSE_BYTE * (size_t)(ahead.at - parser->at));
  parser_skip_blanks(&ahead);
  return shell_byte_in(parser_peek(&ahead), "|)");
}

static struct syntax_word *parse_patterns(struct parser *parser) {
  struct syntax_word *patterns = NULL, **tail = &patterns;
  if (!at_pattern_with_group(parser)) parser_accept(parser, "(");
  do {
    *tail = expect_word(parser);
    tail = &(*tail)->next;
    parser_skip_blanks(parser);
  } while (parser_accept(parser, "|"));
  parser_expect(parser, ")", "a pattern has no `)`");
  return patterns;
}

static struct syntax_node *parse_case(struct parser *parser) {
  struct syntax_node *node = parser_new_node(parser, NODE_CASE, NULL), **tail = &node->children;
  node->words = expect_word(parser);
  parser_skip_lines(parser);
  const char *closer = accept_zsh_keyword(parser, "{") ? "}" : "esac";
  if (closer[0] != '}') EXPECT_KEYWORD(parser, "in");
  for (parser_skip_lines(parser); !parser_sees_keyword(parser, closer); parser_skip_lines(parser)) {
    struct syntax_word *patterns = parse_patterns(parser);
    struct syntax_node *arm = *tail = parse_list(parser);
    tail = &arm->next;
    arm->words = patterns;
    arm->falls_through = parser_accept(parser, ";;&") || parser_accept(parser, ";&") ||
                         (parser_is_zsh(parser) && parser_accept(parser, ";|"));
    if (!arm->falls_through && !parser_accept(parser, ";;")) break;
  }
  if (!parser_accept_keyword(parser, closer)) parser_fail(parser, "`esac` is missing");
  return node;
}

/* Only the words of [[ ]] can run anything, so the operators between tests are skipped, not checked. */
static struct syntax_node *parse_test(struct parser *parser) {
  struct syntax_node *node = parser_new_node(parser, NODE_TEST, NULL);
  struct syntax_word **tail = &node->words;
  enum word_position position = WORD_IN_TEST;
  parser_note_bash_syntax(parser, "[[");
  for (parser_skip_lines(parser); !parser_accept_keyword(parser, "]]"); parser_skip_lines(parser)) {
    if (!parser_sees_keyword(parser, "!") && (*tail = parse_word(parser, position))) {
      position = text_among((*tail)->written, "= == !=") ? WORD_ARGUMENT : WORD_IN_TEST;
      if (text_is((*tail)->written, "=~")) position = WORD_REGEX;
      tail = &(*tail)->next;
      continue;
    }
    node->has_operators = true;
    if (shell_byte_in(parser_peek(parser), "!()<>")) {
      parser->at++;
    } else if (!parser_accept(parser, "&&") && !parser_accept(parser, "||")) {
      parser_fail(parser, "`]]` is missing");
      break;
    }
  }
  return node;
}

static struct syntax_node *parse_parenthesis(struct parser *parser) {
  struct syntax_word *arithmetic = parse_arithmetic(parser);
  if (arithmetic) parser_note_bash_syntax(parser, "((");
  if (arithmetic) return expression_of(parser, arithmetic);
  parser_accept(parser, "(");
  struct syntax_node *body = parse_body(parser);
  parser_expect(parser, ")", "a ( is not closed");
  return parser_new_node(parser, NODE_SUBSHELL, body);
}

bool at_compound(struct parser *parser) {
  if (parser_sees_keyword(parser, OPENING_KEYWORDS) || parser_peek(parser) == '(') return true;
  return parser_is_zsh(parser) && (parser_peek(parser) == '{' || parser_sees_keyword(parser, "repeat foreach"));
}

struct syntax_node *parse_compound(struct parser *parser) {
  if (accept_opening_brace(parser)) return parse_group_and_always(parser);
  if (parser_accept_keyword(parser, "if")) return parse_if(parser);
  if (parser_accept_keyword(parser, "while")) return parse_while(parser, false);
  if (parser_accept_keyword(parser, "until")) return parse_while(parser, true);
  if (parser_accept_keyword(parser, "for")) return parse_for(parser, false);
  if (parser_accept_keyword(parser, "select")) return parse_for(parser, true);
  if (accept_zsh_keyword(parser, "foreach")) return parse_foreach(parser);
  if (accept_zsh_keyword(parser, "repeat")) return parse_repeat(parser);
  if (parser_accept_keyword(parser, "case")) return parse_case(parser);
  if (parser_accept_keyword(parser, "[[")) return parse_test(parser);
  return parse_parenthesis(parser);
}
