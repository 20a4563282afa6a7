/* Brace expansion: a{b,c}d and {1..3}. */
#include "shell/walker.h"

#include <stdlib.h>

/* A longer sequence becomes one unknown part. */
enum { LONGEST_SEQUENCE = 256, MOST_DIGITS = 10 };

/* A word is cut into tokens at each unquoted brace and comma. */
struct token {
  struct syntax_part part;
  char mark;
  size_t enclosing; /* While matching: the brace that was open before this one, counted from 1. */
  size_t next_mark; /* From an opening brace or one of its commas to the next comma or the closing brace. */
  size_t last_mark; /* From an opening brace to its last comma, and in the end to its closing brace. */
  size_t after;     /* From an opening brace that expands to the token after its closing brace. */
};

struct sequence {
  long first, last, step;
  size_t width;
  bool letters;
};

/* The tokens that are still to come once a choice has been made. */
struct remainder {
  size_t start, end;
  const struct remainder *next;
};

struct expander {
  struct shell_arena *arena;
  struct {
    struct token *items;
    size_t count;
  } tokens;
  struct syntax_part head;
  void (*visit)(const struct syntax_part *parts, void *context);
  void *context;
};

static bool is_bare_text(const struct syntax_part *part) {
  return part->kind == PART_TEXT && part->quoting == SHELL_BARE;
}

static void cut_into_tokens(struct expander *expander, const struct syntax_part *part) {
  struct token token = {.part = *part};
  if (!is_bare_text(part)) SHELL_PUSH(expander->arena, expander->tokens, token);
  for (struct text rest = part->text; is_bare_text(part) && rest.size; rest = text_after(rest, token.part.text.size)) {
    size_t size = 0;
    while (size < rest.size && !shell_byte_in(rest.data[size], "{,}")) size++;
    token.mark = (char)(size ? '\0' : rest.data[0]);
    token.part.text = text_until(rest, size ? size : 1);
    SHELL_PUSH(expander->arena, expander->tokens, token);
  }
}

static bool read_bound(struct text text, struct sequence *sequence, long *bound) {
  bool negative = text_starts_with(text, "-");
  struct text digits = text_after(text, negative || text_starts_with(text, "+"));
  *bound = text_number(digits);
  if (*bound < 0) return false;
  if (negative) *bound = -*bound;
  if (sequence && digits.size > 1 && digits.data[0] == '0' && text.size > sequence->width) sequence->width = text.size;
  return true;
}

static bool is_letter(struct text text) {
  return text.size == 1 && shell_is_name_byte(text.data[0]) && !shell_byte_in(text.data[0], "_0123456789");
}

static bool read_sequence(struct text text, struct sequence *sequence) {
  struct text fields[5] = {0}; /* first, "", last, "", step */
  size_t count = 0;
  while (count < 5 && text_split(&text, '.', &fields[count])) count++;
  *sequence = (struct sequence){.step = 1, .letters = is_letter(fields[0]) && is_letter(fields[2])};
  if (text.size || (count != 3 && count != 5) || fields[1].size || fields[3].size) return false;
  if (count == 5 && !read_bound(fields[4], NULL, &sequence->step)) return false;
  if (sequence->letters) {
    sequence->first = (unsigned char)fields[0].data[0];
    sequence->last = (unsigned char)fields[2].data[0];
  } else if (!read_bound(fields[0], sequence, &sequence->first) || !read_bound(fields[2], sequence, &sequence->last)) {
    return false;
  }
  sequence->step = (sequence->step ? labs(sequence->step) : 1) * (sequence->last < sequence->first ? -1 : 1);
  return true;
}

static void match_braces(struct expander *expander) {
  struct token *tokens = expander->tokens.items;
  for (size_t i = 0, open = 0; i < expander->tokens.count; i++) {
    if (tokens[i].mark == '{') {
      tokens[i].enclosing = open;
      tokens[i].last_mark = i;
      open = i + 1;
    } else if (tokens[i].mark && open) {
      struct token *brace = &tokens[open - 1];
      struct sequence sequence;
      bool expands = brace->last_mark != open - 1 || (i == open + 1 && is_bare_text(&tokens[open].part) &&
                                                      read_sequence(tokens[open].part.text, &sequence));
      brace->last_mark = tokens[brace->last_mark].next_mark = i;
      if (tokens[i].mark == '}' && expands) brace->after = i + 1;
      if (tokens[i].mark == '}') open = brace->enclosing;
    }
  }
}

static struct text item_text(struct shell_arena *arena, const struct sequence *sequence, long item) {
  char *end = (char *)shell_allocate(arena, MOST_DIGITS + 2) + MOST_DIGITS + 2, *start = end;
  if (sequence->letters) {
    *--start = (char)item;
    return text_between(start, end);
  }
  for (long rest = labs(item); rest || start == end || (size_t)(end - start) + (item < 0) < sequence->width; rest /= 10)
    *--start = (char)('0' + rest % 10);
  if (item < 0) *--start = '-';
  return text_between(start, end);
}

static void generate(struct expander *expander, struct syntax_part *last, struct remainder todo);

static void generate_sequence(struct expander *expander, struct syntax_part *last, struct text text,
                              struct remainder todo) {
  struct sequence sequence;
  read_sequence(text, &sequence);
  long count = (sequence.last - sequence.first) / sequence.step + 1;
  struct syntax_part item = {.kind = count > LONGEST_SEQUENCE ? PART_ARITHMETIC : PART_TEXT, .quoting = SHELL_DECODED};
  for (long i = 0; i < (count > LONGEST_SEQUENCE ? 1 : count); i++) {
    item.text = item_text(expander->arena, &sequence, sequence.first + i * sequence.step);
    last->next = &item;
    generate(expander, &item, todo);
  }
  last->next = NULL;
}

static void generate_choices(struct expander *expander, struct syntax_part *last, size_t brace, struct remainder todo) {
  const struct token *tokens = expander->tokens.items;
  todo.start = tokens[brace].after;
  shell_descend(expander->arena);
  if (tokens[tokens[brace].next_mark].mark == '}')
    generate_sequence(expander, last, tokens[brace + 1].part.text, todo);
  else
    for (size_t mark = brace; tokens[mark].mark != '}'; mark = tokens[mark].next_mark)
      generate(expander, last, (struct remainder){mark + 1, tokens[mark].next_mark, &todo});
  shell_ascend(expander->arena);
}

/* Links the tokens of `todo` after `last`, in every way that their braces allow. */
static void generate(struct expander *expander, struct syntax_part *last, struct remainder todo) {
  for (;; todo = *todo.next) {
    for (; todo.start < todo.end; todo.start++) {
      struct token *token = &expander->tokens.items[todo.start];
      shell_spend(expander->arena, 1);
      if (token->after) {
        generate_choices(expander, last, todo.start, todo);
        return;
      }
      last = last->next = &token->part;
    }
    if (!todo.next) break;
  }
  last->next = NULL;
  expander->visit(expander->head.next, expander->context);
}

bool has_braces(const struct syntax_part *parts) {
  while (parts && !(is_bare_text(parts) && text_has_any(parts->text, "{"))) parts = parts->next;
  return parts != NULL;
}

void expand_braces(struct shell_arena *arena, const struct syntax_part *parts,
                   void (*visit)(const struct syntax_part *parts, void *context), void *context) {
  if (!has_braces(parts)) {
    visit(parts, context);
    return;
  }
  struct expander expander = {.arena = arena, .visit = visit, .context = context};
  for (const struct syntax_part *part = parts; part; part = part->next) cut_into_tokens(&expander, part);
  match_braces(&expander);
  generate(&expander, &expander.head, (struct remainder){0, expander.tokens.count, NULL});
}
