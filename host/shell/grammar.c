/* The grammar of lists, pipelines, simple commands and functions, by recursive descent. It is Bash's, with zsh's forms
 * added where the dialect is zsh. */
#include "shell/grammar.h"

static struct syntax_node *parse_command(struct parser *parser);

bool parser_is_zsh(const struct parser *parser) { return parser->dialect == SHELL_ZSH; }

bool accept_zsh_keyword(struct parser *parser, const char *keyword) {
  return parser_is_zsh(parser) && parser_accept_keyword(parser, keyword);
}

/* zsh needs no blank after the brace. */
bool accept_opening_brace(struct parser *parser) {
  return parser_accept_keyword(parser, "{") || (parser_is_zsh(parser) && parser_accept(parser, "{"));
}

bool at_closing_keyword(struct parser *parser) {
  return parser_sees_keyword(parser, CLOSING_KEYWORDS) || (parser_is_zsh(parser) && parser_sees_keyword(parser, "end"));
}

struct syntax_node *parser_new_node(struct parser *parser, enum node_kind kind, struct syntax_node *children) {
  struct syntax_node *node = SHELL_NEW(parser->arena, struct syntax_node);
  node->kind = kind;
  node->children = children;
  return node;
}

void parser_expect(struct parser *parser, const char *symbol, const char *problem) {
  parser_skip_blanks(parser);
  if (!parser_accept(parser, symbol)) parser_fail(parser, problem);
}

struct syntax_word *expect_word(struct parser *parser) {
  struct syntax_word *word = parse_word(parser, WORD_ARGUMENT);
  if (word) return word;
  parser_fail(parser, "a word is missing");
  return SHELL_NEW(parser->arena, struct syntax_word);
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
  if (!parser_is_zsh(parser) && !at_compound(parser)) parser_fail(parser, "a function has no body");
  struct syntax_node *body = parser_is_zsh(parser) ? parse_command(parser) : parse_redirected_compound(parser);
  struct syntax_node *node = parser_new_node(parser, NODE_FUNCTION, body);
  node->variables = names;
  if (!names) node->words = parse_words(parser);
  return node;
}

static struct syntax_node *parse_function(struct parser *parser) {
  struct syntax_word *names = parser_is_zsh(parser) ? NULL : expect_word(parser), **tail = &names;
  while (parser_is_zsh(parser) && !parser_sees_keyword(parser, "{") && (*tail = parse_word(parser, WORD_IN_TEST)))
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
  struct syntax_node *node = parser_new_node(parser, NODE_SUBSHELL, parse_command(parser));
  node->children->background = true;
  node->name = name;
  return node;
}

static struct syntax_node *parse_simple(struct parser *parser) {
  struct syntax_node *node = parser_new_node(parser, NODE_SIMPLE, NULL);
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
  bool may_be_names =
      node->words && (!node->words->next || parser_is_zsh(parser)) && !node->assignments && !node->redirects;
  return may_be_names && accept_empty_parentheses(parser) ? parse_function_body(parser, node->words) : node;
}

static struct syntax_node *parse_any_command(struct parser *parser) {
  if (parser_is_zsh(parser) && accept_empty_parentheses(parser)) return parse_function_body(parser, NULL);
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
    return parser_new_node(parser, NODE_SEQUENCE, NULL);
  struct syntax_node *first = parse_command(parser);
  for (struct syntax_node *last = first; accept_pipe(parser); last = last->next) {
    parser_skip_lines(parser);
    last->next = parse_command(parser);
  }
  struct syntax_node *node = first->next ? parser_new_node(parser, NODE_PIPELINE, first) : first;
  node->negated = negated;
  return node;
}

struct syntax_node *parse_and_or(struct parser *parser) {
  struct syntax_node *first = parse_pipeline(parser);
  for (struct syntax_node *last = first;; last = last->next) {
    parser_skip_blanks(parser);
    bool after_or = parser_accept(parser, "||");
    if (!after_or && !parser_accept(parser, "&&")) break;
    parser_skip_lines(parser);
    last->next = parse_pipeline(parser);
    last->next->after_or = after_or;
  }
  return first->next ? parser_new_node(parser, NODE_AND_OR, first) : first;
}

static bool at_list_end(struct parser *parser) {
  parser_skip_lines(parser);
  return parser_peek(parser) == END_OF_TEXT || shell_byte_in(parser_peek(parser), ");") || at_closing_keyword(parser);
}

static bool accept_separator(struct parser *parser, struct syntax_node *after) {
  parser_skip_blanks(parser);
  if (parser_sees(parser, ";;") || parser_sees(parser, ";&")) return false;
  if (parser_is_zsh(parser) && parser_sees(parser, ";|")) return false;
  after->background = parser_accept(parser, "&");
  if (after->background && parser_is_zsh(parser) && shell_byte_in(parser_peek(parser), "!|")) parser->at++;
  return after->background || parser_accept(parser, ";") || parser_peek(parser) == '\n';
}

struct syntax_node *parse_list(struct parser *parser) {
  struct syntax_node *list = parser_new_node(parser, NODE_SEQUENCE, NULL), **tail = &list->children;
  while (!at_list_end(parser)) {
    struct syntax_node *node = parse_and_or(parser);
    if (parser->problem) break;
    *tail = node;
    tail = &node->next;
    if (!accept_separator(parser, node)) break;
    while (parser_is_zsh(parser) && accept_separator(parser, &(struct syntax_node){0}) && parser_peek(parser) != '\n')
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
  parser_expect(parser, ")", "a $( is not closed");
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
  if (!parser->problem || parser_is_zsh(parser)) return tree;
  struct parser zsh = parser_open(parser->arena, text, SHELL_ZSH);
  struct syntax_node *zsh_tree = parse_script(&zsh);
  if (zsh.problem) return tree;
  zsh.foreign = text_until(text, 80);
  *parser = zsh;
  return zsh_tree;
}
