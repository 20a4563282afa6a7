/* Reads one word into its parts: text under each kind of quoting, and each kind of substitution. */
#include "shell/escapes.h"
#include "shell/parser.h"

struct parts {
  struct syntax_part *first, *last;
};

static struct syntax_part *add(struct parser *parser, struct parts *parts, enum part_kind kind,
                               enum shell_quoting quoting, struct text text) {
  struct syntax_part *part = SHELL_NEW(parser->arena, struct syntax_part);
  *part = (struct syntax_part){.kind = kind, .quoting = quoting, .text = text};
  *(parts->last ? &parts->last->next : &parts->first) = part;
  return parts->last = part;
}

/* Moves the next `length` bytes into the word. */
static void take(struct parser *parser, struct parts *parts, enum shell_quoting quoting, size_t length) {
  struct syntax_part *last = parts->last;
  if (last && last->kind == PART_TEXT && last->quoting == quoting && last->text.data + last->text.size == parser->at)
    last->text.size += length;
  else
    add(parser, parts, PART_TEXT, quoting, (struct text){parser->at, length});
  parser->at += length;
}

/* Reads up to `closer`, where a backslash hides the next byte if `escapes` says so. */
static struct text read_raw(struct parser *parser, char closer, bool escapes) {
  const char *start = parser->at;
  for (const char *at = start; at < parser->end; at++) {
    if (*at == closer) {
      parser->at = at + 1;
      return text_between(start, at);
    }
    if (escapes && *at == '\\' && at + 1 < parser->end) at++;
  }
  parser_fail(parser, closer == '`' ? "a ` is not closed" : "a ' is not closed");
  return TEXT("");
}

static struct text read_name(struct parser *parser, bool (*belongs)(int)) {
  struct shell_builder name = {0};
  while (belongs(parser_peek(parser))) {
    const char *start = parser->at;
    while (parser->at < parser->end && belongs(*parser->at)) parser->at++;
    shell_append(parser->arena, &name, text_between(start, parser->at));
  }
  return name.text;
}

static void read_unit(struct parser *parser, struct parts *parts, enum shell_quoting quoting);
static void read_double_quoted(struct parser *parser, struct parts *parts);

/* Inside ${ } and $(( )) quotes pair up even in quoted text, but there single quotes stop no expansion. */
static void read_nested_unit(struct parser *parser, struct parts *parts, enum shell_quoting quoting) {
  bool quoted = quoting != SHELL_BARE;
  if (parser_accept(parser, "\""))
    read_double_quoted(parser, parts);
  else if (quoted && parser_accept(parser, "$'"))
    add(parser, parts, PART_TEMPLATE, quoting, read_raw(parser, '\'', true));
  else if (quoted && parser_accept(parser, "'"))
    add(parser, parts, PART_TEMPLATE, quoting, read_raw(parser, '\'', false));
  else if (quoted && parser_peek(parser) == '\\' && parser->end - parser->at >= 2)
    take(parser, parts, SHELL_DECODED, 2);
  else
    read_unit(parser, parts, quoting);
}

/* Reads up to the closing one of `brackets`, and stops before it. */
static bool read_balanced(struct parser *parser, struct parts *parts, const char *brackets,
                          enum shell_quoting quoting) {
  size_t open = 0;
  for (int byte; (byte = parser_peek(parser)) != END_OF_TEXT;) {
    if (byte == brackets[0]) open++;
    if (byte == brackets[1] && open-- == 0) return true;
    read_nested_unit(parser, parts, quoting);
  }
  parser_fail(parser, brackets[0] == '(' ? "a ( is not closed" : "a [ is not closed");
  return false;
}

/* Brackets that belong to the word, blanks and all: a subscript, or a group in a pattern. */
static void read_group(struct parser *parser, struct parts *parts, const char *brackets) {
  take(parser, parts, SHELL_BARE, 1);
  if (read_balanced(parser, parts, brackets, SHELL_BARE)) take(parser, parts, SHELL_BARE, 1);
}

/* Reads on from `((`. Where the first `)` is not followed by the second, this stops after it and returns false. */
static bool read_arithmetic(struct parser *parser, struct parts *parts, enum shell_quoting quoting) {
  struct parts inner = {0};
  if (read_balanced(parser, &inner, "()", SHELL_DOUBLE_QUOTED) && !parser_accept(parser, "))")) {
    parser->at++;
    return false;
  }
  add(parser, parts, PART_ARITHMETIC, quoting, TEXT(""))->inner = inner.first;
  return true;
}

static void read_parenthesized(struct parser *parser, struct parts *parts, enum shell_quoting quoting) {
  const char *start = parser->at;
  if (!parser_accept(parser, "("))
    add(parser, parts, PART_COMMAND, quoting, TEXT(""))->body = parse_substitution(parser);
  else if (!read_arithmetic(parser, parts, quoting) && read_balanced(parser, &(struct parts){0}, "()", SHELL_BARE))
    add(parser, parts, PART_SCRIPT, quoting, text_between(start, parser->at++));
}

static struct text read_parameter_name(struct parser *parser, bool braced) {
  int byte = parser_peek(parser);
  if (shell_is_digit(byte) && braced) return read_name(parser, shell_is_digit);
  if (braced && byte == '$' && (parser_sees(parser, "$(") || parser_sees(parser, "${"))) return TEXT("");
  if (shell_byte_in(byte, "0123456789@*#?-$!")) return (struct text){parser->at++, 1};
  return read_name(parser, shell_is_name_byte);
}

static void read_braced_parameter(struct parser *parser, struct parts *parts, enum shell_quoting quoting) {
  struct syntax_part *parameter = add(parser, parts, PART_PARAMETER, quoting, read_parameter_name(parser, true));
  struct parts inner = {0};
  bool counts_braces = parser->dialect == SHELL_ZSH && quoting == SHELL_BARE;
  for (size_t open = 0; !parser->problem && (open || !parser_accept(parser, "}"));) {
    int byte = parser_peek(parser);
    if (counts_braces && byte == '{') open++;
    if (byte == '}') open--;
    if (byte == END_OF_TEXT)
      parser_fail(parser, "a ${ is not closed");
    else
      read_nested_unit(parser, &inner, quoting);
  }
  parameter->inner = inner.first;
}

static bool at_modifier(const struct parser *parser) {
  return parser->end - parser->at >= 2 && parser->at[0] == ':' && shell_byte_in(parser->at[1], "aAcefFghlPqQrstuwW&");
}

/* zsh needs no braces for $#name, $name[1] or $name:h. Each is stored as if it had them. */
static bool read_zsh_parameter(struct parser *parser, struct parts *parts, enum shell_quoting quoting) {
  struct parts inner = {0};
  struct text name = TEXT("");
  bool has_prefix = shell_byte_in(parser_peek(parser), "#+=~^") && parser->end - parser->at >= 2 &&
                    (shell_is_name_byte(parser->at[1]) || shell_byte_in(parser->at[1], "=~^"));
  if (has_prefix) {
    if (parser_accept(parser, "#")) name = TEXT("#");
    while (shell_byte_in(parser_peek(parser), "+=~^")) take(parser, &inner, quoting, 1);
    while (shell_is_name_byte(parser_peek(parser))) take(parser, &inner, quoting, 1);
  } else {
    name = read_parameter_name(parser, shell_is_digit(parser_peek(parser)));
    if (!name.size) return false;
  }
  if (parser_peek(parser) == '[') read_group(parser, &inner, "[]");
  while (at_modifier(parser)) take(parser, &inner, quoting, 2);
  add(parser, parts, PART_PARAMETER, quoting, name)->inner = inner.first;
  return true;
}

static void read_dollar(struct parser *parser, struct parts *parts, enum shell_quoting quoting) {
  struct text dollar = {parser->at++, 1};
  if (parser_accept(parser, "(")) {
    read_parenthesized(parser, parts, quoting);
  } else if (parser_accept(parser, "{")) {
    read_braced_parameter(parser, parts, quoting);
  } else if (parser_accept(parser, "[")) {
    struct parts inner = {0};
    parser_note_bash_syntax(parser, "$[");
    if (read_balanced(parser, &inner, "[]", SHELL_DOUBLE_QUOTED)) parser->at++;
    add(parser, parts, PART_ARITHMETIC, quoting, dollar)->inner = inner.first;
  } else if (quoting == SHELL_BARE && parser_accept(parser, "'")) {
    parser_note_bash_syntax(parser, "$'");
    struct text escaped = read_raw(parser, '\'', true);
    add(parser, parts, PART_TEXT, SHELL_DECODED, shell_unescape(parser->arena, escaped, SHELL_ESCAPES_OF_C));
  } else if (quoting == SHELL_BARE && parser->dialect != SHELL_ZSH && parser_accept(parser, "\"")) {
    parser_note_bash_syntax(parser, "$\"");
    read_double_quoted(parser, parts);
  } else if (parser->dialect != SHELL_ZSH || !read_zsh_parameter(parser, parts, quoting)) {
    struct text name = read_parameter_name(parser, false);
    add(parser, parts, name.size ? PART_PARAMETER : PART_TEXT, quoting, name.size ? name : dollar);
  }
}

static void read_backslash(struct parser *parser, struct parts *parts, enum shell_quoting quoting) {
  int next = parser->end - parser->at >= 2 ? (unsigned char)parser->at[1] : END_OF_TEXT;
  bool escapes =
      quoting == SHELL_BARE ? next > 0 : shell_byte_in(next, quoting == SHELL_IN_HEREDOC ? "$`\\" : "$`\\\"");
  parser->at += escapes;
  take(parser, parts, escapes ? SHELL_DECODED : quoting, 1);
}

static void read_unit(struct parser *parser, struct parts *parts, enum shell_quoting quoting) {
  int byte = parser_peek(parser);
  bool bare = quoting == SHELL_BARE;
  if (byte == '$') {
    shell_descend(parser->arena);
    read_dollar(parser, parts, quoting);
    shell_ascend(parser->arena);
  } else if (byte == '\\') {
    read_backslash(parser, parts, quoting);
  } else if (byte == '\0') {
    add(parser, parts, PART_HOLE, quoting, (struct text){parser->at++, 1});
  } else if (byte == '`' && parser_accept(parser, "`")) {
    add(parser, parts, PART_BACKTICKS, quoting, read_raw(parser, '`', true));
  } else if (bare && byte == '\'' && parser_accept(parser, "'")) {
    add(parser, parts, PART_TEXT, SHELL_SINGLE_QUOTED, read_raw(parser, '\'', false));
  } else if (bare && byte == '"' && parser_accept(parser, "\"")) {
    read_double_quoted(parser, parts);
  } else if (bare && (byte == '<' || byte == '>') && (parser_accept(parser, "<(") || parser_accept(parser, ">("))) {
    struct text direction = text_of(byte == '<' ? "<" : ">");
    add(parser, parts, PART_PROCESS, quoting, direction)->body = parse_substitution(parser);
  } else {
    take(parser, parts, quoting, 1);
  }
}

static void read_double_quoted(struct parser *parser, struct parts *parts) {
  const char *start = parser->at;
  if (parser_peek(parser) == '"') take(parser, parts, SHELL_DOUBLE_QUOTED, 0); /* "" is a word too. */
  for (int byte; (byte = parser_peek(parser)) != '"'; read_unit(parser, parts, SHELL_DOUBLE_QUOTED)) {
    if (byte != END_OF_TEXT) continue;
    parser->at = start;
    parser_fail(parser, "a \" is not closed");
    return;
  }
  parser->at++;
}

static void read_array(struct parser *parser, struct parts *parts) {
  struct syntax_word **tail = &add(parser, parts, PART_ARRAY, SHELL_BARE, TEXT(""))->elements;
  shell_descend(parser->arena);
  for (parser_skip_lines(parser); (*tail = parse_word(parser, WORD_ARGUMENT)); parser_skip_lines(parser))
    tail = &(*tail)->next;
  shell_ascend(parser->arena);
  if (!parser_accept(parser, ")")) parser_fail(parser, "an array is not closed");
}

/* Reads as much of NAME[SUBSCRIPT]= as there is, and returns the part that is the `=`. */
static struct syntax_part *read_assignment_head(struct parser *parser, struct parts *parts,
                                                enum word_position position) {
  if (shell_is_digit(parser_peek(parser))) return NULL;
  struct text name = read_name(parser, shell_is_name_byte);
  if (name.size == 0) return NULL;
  add(parser, parts, PART_TEXT, SHELL_BARE, name);
  if (position == WORD_BEFORE_PROGRAM && parser_peek(parser) == '[') {
    add(parser, parts, PART_TEXT, SHELL_BARE, (struct text){parser->at, 0}); /* The name stays a part of its own. */
    read_group(parser, parts, "[]");
  }
  bool appends = parser_accept(parser, "+=");
  if (!appends && !parser_accept(parser, "=")) return NULL;
  struct syntax_part *equals = add(parser, parts, PART_TEXT, SHELL_BARE, appends ? TEXT("+=") : TEXT("="));
  equals->is_equals = true;
  if (parser_accept(parser, "(")) read_array(parser, parts);
  return equals;
}

/* Whether the `(` ahead opens a pattern such as @(a|b). `name+()` defines a function. */
static bool at_pattern_group(struct parser *parser, const struct syntax_part *last) {
  return last && last->kind == PART_TEXT && last->quoting == SHELL_BARE && last->text.size &&
         shell_byte_in(last->text.data[last->text.size - 1], "?*+@!") && !parser_sees(parser, "()");
}

/* Whether the inside of a group may be more than alternatives, or than a choice among the matches by their type. */
static bool may_be_active_qualifier(const struct parser *parser, struct text inside) {
  if (text_has_any(inside, "|") && !text_has_any(inside, "'\"\\$`#:+{[<")) return false;
  if (parser->dialect == SHELL_ZSH) return !text_has_only(inside, "./@*^-,NDFomnLrwx0123456789[]");
  return text_has_any(inside, "'\":+") && text_has_any(inside, "e+");
}

static void read_pattern_group(struct parser *parser, struct parts *parts, enum word_position position) {
  const char *start = parser->at;
  read_group(parser, parts, "()");
  if (parser->problem || position == WORD_REGEX) return;
  if (may_be_active_qualifier(parser, text_between(start + 1, parser->at - 1)))
    add(parser, parts, PART_QUALIFIER, SHELL_BARE, text_between(start, parser->at));
}

static bool at_group(struct parser *parser, const struct parts *parts, enum word_position position) {
  if (parser_peek(parser) != '(') return false;
  if (position == WORD_REGEX || at_pattern_group(parser, parts->last)) return true;
  if (parser->dialect != SHELL_ZSH || parser_sees(parser, "()") || parser_sees(parser, "( )")) return false;
  return parts->first || position == WORD_ARGUMENT;
}

/* In zsh a `}` that ends a word and closes nothing in it closes a group of commands, as in { echo hi }. */
static bool at_closing_brace(struct parser *parser, size_t *open_braces) {
  int byte = parser_peek(parser);
  if (byte == '{') ++*open_braces;
  if (byte != '}') return false;
  if (*open_braces) {
    --*open_braces;
    return false;
  }
  const char *start = parser->at++;
  bool ends_word = parser_at_word_end(parser);
  parser->at = start;
  return ends_word;
}

static struct syntax_word *new_word(struct parser *parser, const char *start, const struct parts *parts) {
  struct syntax_word *word = SHELL_NEW(parser->arena, struct syntax_word);
  word->written = text_between(start, parser->at);
  word->parts = parts->first;
  return word;
}

struct syntax_word *parse_word(struct parser *parser, enum word_position position) {
  parser_skip_blanks(parser);
  const char *start = parser->at;
  struct parts parts = {0};
  struct syntax_part *equals = position == WORD_REGEX ? NULL : read_assignment_head(parser, &parts, position);
  bool is_zsh = parser->dialect == SHELL_ZSH, is_assignment = equals && position == WORD_BEFORE_PROGRAM;
  if (is_zsh && !parts.first && parser_accept(parser, "=("))
    add(parser, &parts, PART_PROCESS, SHELL_BARE, TEXT("<"))->body = parse_substitution(parser);
  for (size_t open_braces = 0; !(is_zsh && !is_assignment && at_closing_brace(parser, &open_braces));) {
    size_t range_size = parser_number_range_size(parser);
    if (range_size) {
      add(parser, &parts, PART_TEXT, SHELL_BARE, TEXT("[0-9]*"));
      parser->at += range_size;
    } else if (at_group(parser, &parts, position)) {
      read_pattern_group(parser, &parts, position);
    } else if (!parser_at_word_end(parser) || (parser_peek(parser) == '|' && position == WORD_REGEX)) {
      read_unit(parser, &parts, SHELL_BARE);
    } else {
      break;
    }
  }
  if (!parts.first) return NULL;
  struct syntax_word *word = new_word(parser, start, &parts);
  word->equals = equals;
  return word;
}

struct syntax_word *parse_arithmetic(struct parser *parser) {
  struct parser before = *parser;
  struct parts parts = {0};
  if (!parser_accept(parser, "((")) return NULL;
  if (read_arithmetic(parser, &parts, SHELL_BARE)) return new_word(parser, before.at, &parts);
  shell_spend(parser->arena, SHELL_WORK_TO_PARSE_BYTE * (size_t)(parser->at - before.at));
  *parser = before;
  if (parser->last_pending_heredoc) parser->last_pending_heredoc->next_pending = NULL;
  return NULL;
}

bool split_arithmetic(struct parser *parser, const struct syntax_word *whole, struct syntax_word *thirds[3]) {
  struct parts inner[3] = {0};
  size_t count = 0;
  for (const struct syntax_part *part = whole->parts->inner; part; part = part->next) {
    struct text rest = part->text;
    for (size_t end; part->kind == PART_TEXT && (end = text_find(rest, ';')) < rest.size; count++) {
      if (count == 2) return false;
      add(parser, &inner[count], PART_TEXT, part->quoting, text_until(rest, end));
      rest = text_after(rest, end + 1);
    }
    add(parser, &inner[count], part->kind, part->quoting, rest)->inner = part->inner;
  }
  for (size_t i = 0; i < 3; i++) {
    struct parts outer = {0};
    add(parser, &outer, PART_ARITHMETIC, SHELL_BARE, TEXT(""))->inner = inner[i].first;
    thirds[i] = new_word(parser, whole->written.data, &outer);
  }
  return count == 2;
}

struct syntax_part *parse_template(struct parser *parser) {
  struct parts parts = {0};
  while (parser_peek(parser) != END_OF_TEXT) read_unit(parser, &parts, SHELL_IN_HEREDOC);
  return parts.first;
}
