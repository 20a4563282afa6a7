/* The grammar of lists, pipelines and commands, by recursive descent. It is Bash's, with zsh's shorter forms added
 * where the dialect is zsh. */
#include "shell/parser.h"

static struct syntax_node *parse_list(struct parser *parser);
static struct syntax_node *parse_command(struct parser *parser);
static struct syntax_node *parse_and_or(struct parser *parser);

static bool is_zsh(const struct parser *parser) { return parser->dialect == SHELL_ZSH; }

static bool accept_zsh_keyword(struct parser *parser, const char *keyword) {
  return is_zsh(parser) && parser_accept_keyword(parser, keyword);
}

/* zsh needs no blank after the brace. */
static bool accept_opening_brace(struct parser *parser) {
  return parser_accept_keyword(parser, "{") || (is_zsh(parser) && parser_accept(parser, "{"));
}

static bool at_closing_keyword(struct parser *parser) {
  return parser_sees_keyword(parser, CLOSING_KEYWORDS) || (is_zsh(parser) && parser_sees_keyword(parser, "end"));
}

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
  if (!list->children && !is_zsh(parser)) parser_fail(parser, "a command is missing");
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
  return new_node(parser, NODE_ALWAYS, body);
}

/* The body of one of zsh's short forms: a group, or the commands up to the next separator. */
static struct syntax_node *parse_short_body(struct parser *parser) {
  if (accept_opening_brace(parser)) return parse_group(parser);
  bool is_empty = parser_peek(parser) == END_OF_TEXT || parser_peek(parser) == ')' || at_closing_keyword(parser);
  return new_node(parser, NODE_SEQUENCE, is_empty ? NULL : parse_and_or(parser));
}

static struct syntax_node *parse_if(struct parser *parser) {
  struct syntax_node *node = new_node(parser, NODE_IF, NULL), **tail = &node->children;
  bool is_short;
  do {
    struct syntax_node *condition = *tail = parse_body(parser);
    is_short = is_zsh(parser) && !parser_sees_keyword(parser, "then");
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
  if (is_zsh(parser) && !parser_sees_keyword(parser, "do")) return parse_short_body(parser);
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

/* A loop that has just been read, and an expression that comes once before it. */
static struct syntax_node *loop_after(struct parser *parser, struct syntax_word *start, struct syntax_node *condition) {
  struct syntax_node *first = expression_of(parser, start);
  first->next = new_node(parser, NODE_WHILE, condition);
  if (start->written.size) first->next->written = text_between(start->written.data, parser->at);
  return new_node(parser, NODE_SEQUENCE, first);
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

static struct syntax_word *parse_words(struct parser *parser) {
  struct syntax_word *words = NULL;
  for (struct syntax_word **tail = &words; (*tail = parse_word(parser, WORD_ARGUMENT));) tail = &(*tail)->next;
  return words;
}

static struct syntax_word *parse_words_to_parenthesis(struct parser *parser) {
  struct syntax_word *words = NULL, **tail = &words;
  for (parser_skip_lines(parser); (*tail = parse_word(parser, WORD_ARGUMENT)); parser_skip_lines(parser))
    tail = &(*tail)->next;
  expect(parser, ")", "a ( is not closed");
  return words;
}

static bool at_further_variable(struct parser *parser) {
  return is_zsh(parser) && !parser_sees_keyword(parser, "in do") && shell_is_name_byte(parser_peek(parser));
}

/* Reads the variables and the list of a loop. */
static struct syntax_node *parse_for_head(struct parser *parser) {
  struct syntax_node *node = new_node(parser, NODE_FOR, NULL);
  struct syntax_word *last = node->variables = expect_word(parser);
  while (at_further_variable(parser)) last = last->next = expect_word(parser);
  parser_skip_lines(parser);
  if (parser_accept_keyword(parser, "in"))
    node->words = parse_words(parser);
  else if (is_zsh(parser) && parser_accept(parser, "("))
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
  if (!is_zsh(parser) || parser_peek(parser) != '(') return false;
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
  expect(parser, ")", "a pattern has no `)`");
  return patterns;
}

static struct syntax_node *parse_case(struct parser *parser) {
  struct syntax_node *node = new_node(parser, NODE_CASE, NULL), **tail = &node->children;
  node->words = expect_word(parser);
  parser_skip_lines(parser);
  const char *closer = accept_zsh_keyword(parser, "{") ? "}" : "esac";
  if (closer[0] != '}') EXPECT_KEYWORD(parser, "in");
  for (parser_skip_lines(parser); !parser_sees_keyword(parser, closer); parser_skip_lines(parser)) {
    struct syntax_word *patterns = parse_patterns(parser);
    struct syntax_node *arm = *tail = parse_list(parser);
    tail = &arm->next;
    arm->words = patterns;
    arm->falls_through =
        parser_accept(parser, ";;&") || parser_accept(parser, ";&") || (is_zsh(parser) && parser_accept(parser, ";|"));
    if (!arm->falls_through && !parser_accept(parser, ";;")) break;
  }
  if (!parser_accept_keyword(parser, closer)) parser_fail(parser, "`esac` is missing");
  return node;
}

/* Only the words of [[ ]] can run anything, so the operators between tests are skipped, not checked. */
static struct syntax_node *parse_test(struct parser *parser) {
  struct syntax_node *node = new_node(parser, NODE_TEST, NULL);
  struct syntax_word **tail = &node->words;
  enum word_place place = WORD_IN_TEST;
  parser_note_bash_syntax(parser, "[[");
  for (parser_skip_lines(parser); !parser_accept_keyword(parser, "]]"); parser_skip_lines(parser)) {
    if (!parser_sees_keyword(parser, "!") && (*tail = parse_word(parser, place))) {
      place = text_among((*tail)->written, "= == !=") ? WORD_ARGUMENT : WORD_IN_TEST;
      if (text_is((*tail)->written, "=~")) place = WORD_REGEX;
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
  expect(parser, ")", "a ( is not closed");
  return new_node(parser, NODE_SUBSHELL, body);
}

static bool at_compound(struct parser *parser) {
  if (parser_sees_keyword(parser, OPENING_KEYWORDS) || parser_peek(parser) == '(') return true;
  return is_zsh(parser) && (parser_peek(parser) == '{' || parser_sees_keyword(parser, "repeat foreach"));
}

static struct syntax_node *parse_compound(struct parser *parser) {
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

/* Only zsh lets one body have several names, or none. */
static struct syntax_node *parse_function_body(struct parser *parser, struct syntax_word *names) {
  parser_skip_lines(parser);
  if (!is_zsh(parser) && !at_compound(parser)) parser_fail(parser, "a function has no body");
  struct syntax_node *body = is_zsh(parser) ? parse_command(parser) : parse_redirected_compound(parser);
  struct syntax_node *node = new_node(parser, NODE_FUNCTION, body);
  node->variables = names;
  if (!names) node->words = parse_words(parser);
  return node;
}

static struct syntax_node *parse_function(struct parser *parser) {
  struct syntax_word *names = is_zsh(parser) ? NULL : expect_word(parser), **tail = &names;
  while (is_zsh(parser) && !parser_sees_keyword(parser, "{") && (*tail = parse_word(parser, WORD_IN_TEST)))
    tail = &(*tail)->next;
  accept_empty_parentheses(parser);
  return parse_function_body(parser, names);
}

static struct syntax_node *parse_coprocess(struct parser *parser) {
  struct text name = TEXT("COPROC");
  if (!at_compound(parser)) {
    const char *start = parser->at;
    while (shell_is_name_byte(parser_peek(parser))) parser->at++;
    struct text first = text_between(start, parser->at);
    if (first.size && at_compound(parser))
      name = first;
    else
      parser->at = start; /* That was the program, not the coprocess's name. */
  }
  struct syntax_node *node = new_node(parser, NODE_SUBSHELL, parse_command(parser));
  node->children->background = true;
  node->name = name;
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
  bool may_be_names = node->words && (!node->words->next || is_zsh(parser)) && !node->assignments && !node->redirects;
  return may_be_names && accept_empty_parentheses(parser) ? parse_function_body(parser, node->words) : node;
}

static struct syntax_node *parse_any_command(struct parser *parser) {
  if (is_zsh(parser) && accept_empty_parentheses(parser)) return parse_function_body(parser, NULL);
  if (at_compound(parser)) return parse_redirected_compound(parser);
  if (parser_accept_keyword(parser, "function")) return parse_function(parser);
  if (parser_accept_keyword(parser, "coproc")) return parse_coprocess(parser);
  if (at_closing_keyword(parser)) parser_fail(parser, "a command is missing");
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
  return parser_peek(parser) == END_OF_TEXT || shell_byte_in(parser_peek(parser), ");") || at_closing_keyword(parser);
}

static bool accept_separator(struct parser *parser, struct syntax_node *after) {
  parser_skip_blanks(parser);
  if (parser_sees(parser, ";;") || parser_sees(parser, ";&")) return false;
  if (is_zsh(parser) && parser_sees(parser, ";|")) return false;
  after->background = parser_accept(parser, "&");
  if (after->background && is_zsh(parser) && shell_byte_in(parser_peek(parser), "!|")) parser->at++;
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
    while (is_zsh(parser) && accept_separator(parser, &(struct syntax_node){0}) && parser_peek(parser) != '\n')
      continue;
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

struct syntax_node *parse_script_or_zsh(struct parser *parser) {
  struct text text = text_between(parser->at, parser->end);
  struct syntax_node *tree = parse_script(parser);
  if (!parser->problem || is_zsh(parser)) return tree;
  struct parser zsh = parser_open(parser->arena, text, SHELL_ZSH);
  struct syntax_node *zsh_tree = parse_script(&zsh);
  if (zsh.problem) return tree;
  zsh.foreign = text_until(text, 80);
  *parser = zsh;
  return zsh_tree;
}
