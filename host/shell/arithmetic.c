/* Checks arithmetic without working it out. The shell reads a variable's value as arithmetic too, and runs the commands
 * in any subscript there. A mistake makes it skip the rest of the line. So an expression is understood only if it is
 * well formed and holds nothing but numbers. */
#include "shell/walker.h"

struct scan {
  struct walker *walker;
  struct text rest;
  struct shell_words assigned;
  size_t open_parentheses, open_choices;
  bool may_be_negative, has_branches;
};

static void skip_blanks(struct scan *scan) {
  while (scan->rest.size && shell_byte_in(scan->rest.data[0], " \t\n")) scan->rest = text_after(scan->rest, 1);
}

/* Takes the first of the space-separated `symbols` that lies ahead. Empty if none does. */
static struct text take_symbol(struct scan *scan, const char *symbols) {
  skip_blanks(scan);
  struct text list = text_of(symbols);
  for (struct text symbol; text_split(&list, ' ', &symbol);) {
    if (!text_equal(text_until(scan->rest, symbol.size), symbol)) continue;
    scan->rest = text_after(scan->rest, symbol.size);
    return symbol;
  }
  return TEXT("");
}

static struct text take_token(struct scan *scan) {
  skip_blanks(scan);
  size_t size = 0;
  while (size < scan->rest.size && (shell_is_name_byte(scan->rest.data[size]) || !scan->rest.data[size])) size++;
  struct text token = text_until(scan->rest, size);
  scan->rest = text_after(scan->rest, size);
  return token;
}

static bool is_literal(struct text token) {
  if (text_starts_with(token, "0x")) return text_has_only(text_after(token, 2), "0123456789abcdefABCDEF");
  return token.size && text_has_only(token, text_starts_with(token, "0") ? "01234567" : "0123456789");
}

static unsigned shape_of_variable(const struct walker *walker, struct text name) {
  if (text_among(name, SHELL_COUNTERS)) return SHAPE_COUNT;
  struct shell_word value = variable_word(walker, name);
  bool is_bad_octal = text_starts_with(value.text, "0") && !is_literal(value.text);
  return is_bad_octal || text_is(value.text, "-") || value.splits ? 0 : word_shape(&value);
}

static bool scan_variable(struct scan *scan, struct text name, bool is_stepped) {
  struct scan ahead = *scan;
  struct text after = take_symbol(&ahead, "== ++ -- += -= *= /= %= &= |= ^= <<= >>= =");
  if (text_among(after, "++ --")) scan->rest = ahead.rest;
  if (text_is(after, "--")) scan->may_be_negative = true;
  if (is_stepped || (after.size && !text_is(after, "==")))
    SHELL_PUSH(scan->walker->arena, scan->assigned, (struct shell_word){.text = name});
  if (text_is(after, "=") && !is_stepped) return true;
  unsigned shape = shape_of_variable(scan->walker, name);
  if (!(shape & SHAPE_NO_DASH)) scan->may_be_negative = true;
  return shape & SHAPE_NUMBER;
}

/* Sets `*token` to the number or name. */
static bool scan_operand(struct scan *scan, struct text *token) {
  bool is_stepped = false;
  for (struct text prefix; (prefix = take_symbol(scan, "++ -- + - ! ~ (")).size;) {
    is_stepped = prefix.size == 2;
    scan->open_parentheses += text_is(prefix, "(");
    scan->may_be_negative |= text_has_any(prefix, "-~");
  }
  *token = take_token(scan);
  if (text_equal(*token, SHELL_UNKNOWN)) scan->may_be_negative = true;
  if (text_equal(*token, SHELL_UNKNOWN) || is_literal(*token)) return true;
  return token->size && shell_leading_name(*token).size == token->size && scan_variable(scan, *token, is_stepped);
}

static bool starts_with_positive_number(struct scan scan) {
  struct text token = take_token(&scan);
  if (shell_leading_name(token).size) token = variable_text(scan.walker, token);
  return text_number(token) > 0;
}

/* `may_assign` says whether a lone name comes before it. */
static bool scan_operator(struct scan *scan, bool *may_assign) {
  struct text symbol = take_symbol(scan, "<<= >>= ** << >> <= >= == != && || += -= *= /= %= &= |= ^= "
                                         "+ - * / % < > & | ^ = , ? :");
  bool assigns = text_has_any(symbol, "=") && !text_among(symbol, "<= >= == !=");
  if (!symbol.size || (assigns && !*may_assign)) return false;
  if (text_is(symbol, ":") && scan->open_choices-- == 0) return false;
  scan->open_choices += text_is(symbol, "?");
  scan->has_branches |= text_among(symbol, "&& || ?");
  scan->may_be_negative |= text_among(symbol, "- -= << <<= **");
  *may_assign = assigns || text_is(symbol, ",");
  return !text_among(symbol, "/ % /= %= **") || starts_with_positive_number(*scan);
}

static bool scan_expression(struct scan *scan) {
  skip_blanks(scan);
  if (!scan->rest.size) return true;
  for (bool may_assign = true;;) {
    struct text token;
    skip_blanks(scan);
    const char *start = scan->rest.data;
    if (!scan_operand(scan, &token)) return false;
    may_assign = may_assign && token.data == start && shell_leading_name(token).size;
    for (; take_symbol(scan, ")").size; may_assign = false)
      if (scan->open_parentheses-- == 0) return false;
    if (!scan->rest.size) return !scan->open_parentheses && !scan->open_choices;
    if (!scan_operator(scan, &may_assign)) return false;
  }
}

unsigned follow_arithmetic(struct walker *walker, const struct shell_word *expression) {
  struct scan scan = {walker, expression->text};
  shell_spend(walker->arena, expression->text.size);
  bool holds_numbers = expression->shape & SHAPE_NUMBER && !expression->assumed && !expression->glob;
  if (!holds_numbers || !scan_expression(&scan)) {
    list_doubt(walker, text_trim(expression->text), "is arithmetic that may run a command, or fail");
    variables_forget_named_in(walker, expression->text);
    return SHAPE_NUMBER | SHAPE_ONE_FIELD;
  }
  struct shell_word result = {.text = SHELL_UNKNOWN, .shape = SHAPE_COUNT};
  if (scan.may_be_negative) result.shape = SHAPE_NUMBER | SHAPE_ONE_FIELD;
  struct state before = walker->state;
  for (size_t i = 0; i < scan.assigned.count; i++) {
    list_assignment(walker, scan.assigned.items[i].text);
    variable_set_word(walker, scan.assigned.items[i].text, result, false);
  }
  if (scan.has_branches) merge_into_state(walker, before);
  return result.shape;
}
