/* Turns words into the fields that Bash would pass, walking the commands inside them on the way. */
#include "shell/parser.h"
#include "shell/span.h"
#include "shell/walker.h"

struct expansion {
  struct walker *walker;
  struct shell_words *fields; /* NULL where the word is not split. */
  struct shell_word word;
  struct shell_builder builder;
  bool started, bracket_open, quotes_wildcard, strips_tabs;
};

static void expand_parts(struct expansion *expansion, const struct syntax_part *parts);

const struct shell_word *keep_word(struct walker *walker, struct shell_word word) {
  struct shell_word *kept = SHELL_NEW(walker->arena, struct shell_word);
  *kept = word;
  return kept;
}

static struct shell_word take_word(struct expansion *expansion) {
  struct shell_word word = expansion->word;
  word.text = expansion->builder.text.size ? expansion->builder.text : TEXT("");
  word.computed |= word.glob;
  word.assumed |= word.glob && expansion->quotes_wildcard; /* Its text no longer shows which wildcards count. */
  if (word.computed) expansion->walker->script->only_commands = false;
  *expansion = (struct expansion){.walker = expansion->walker, .fields = expansion->fields};
  return word;
}

static void end_field(struct expansion *expansion) {
  if (!expansion->started) return;
  shell_spend(expansion->walker->arena, SHELL_WORK_FOR_WORD);
  struct shell_word field = take_word(expansion);
  SHELL_PUSH(expansion->walker->arena, *expansion->fields, field);
}

static void add(struct expansion *expansion, struct text text, bool quoted) {
  shell_append(expansion->walker->arena, &expansion->builder, text);
  expansion->started = true;
  if (!expansion->fields) return;
  if (quoted) {
    expansion->quotes_wildcard |= text_has_any(text, "*?[\\");
    return;
  }
  for (size_t i = 0; i < text.size; i++) {
    char byte = text.data[i];
    expansion->word.glob |= byte == '*' || byte == '?' || byte == '(' || (byte == ']' && expansion->bracket_open);
    expansion->bracket_open |= byte == '[';
  }
}

static void add_unknown(struct expansion *expansion) {
  add(expansion, SHELL_UNKNOWN, true);
  expansion->word.computed = true;
}

static void add_piece(struct expansion *expansion, struct text text, enum shell_quoting quoting) {
  const struct shell_word *source = expansion->walker->place.source;
  struct shell_piece piece = {expansion->builder.text.size, text, source, quoting};
  if (quoting != SHELL_DECODED && shell_is_slice(text, source->text))
    SHELL_PUSH(expansion->walker->arena, expansion->word.pieces, piece);
  add(expansion, text, quoting != SHELL_BARE);
}

static void add_written(struct expansion *expansion, struct text text, enum shell_quoting quoting) {
  while (expansion->strips_tabs && text.size) {
    struct text before = expansion->builder.text;
    while (text_starts_with(text, "\t") && (!before.size || before.data[before.size - 1] == '\n'))
      text = text_after(text, 1);
    struct text line = text_until(text, text_find(text, '\n') + 1);
    add_piece(expansion, line, quoting);
    text = text_after(text, line.size);
  }
  add_piece(expansion, text, quoting);
}

static void add_computed(struct expansion *expansion, const struct shell_word *value, struct text text, bool quoted) {
  add(expansion, text, quoted && !value->glob);
  expansion->word.computed = true;
  expansion->word.glob |= value->glob;
  expansion->word.assumed |= value->assumed;
  expansion->word.splits |= !quoted && !text_known(text);
  expansion->word.injected |= value->injected;
  if (value->feeder) expansion->word.feeder = value->feeder;
}

/* Adds the value of a variable or a substitution, which is split into fields unless it is quoted. */
static void add_value(struct expansion *expansion, const struct shell_word *value, bool quoted) {
  struct text rest = value->text;
  if (quoted || !expansion->fields) {
    add_computed(expansion, value, rest, true);
    return;
  }
  if (!text_is(variable_text(expansion->walker, TEXT("IFS")), " \t\n")) rest = SHELL_UNKNOWN;
  shell_spend(expansion->walker->arena, rest.size);
  while (rest.size) {
    size_t size = 0;
    while (size < rest.size && !shell_byte_in(rest.data[size], " \t\n")) size++;
    if (size)
      add_computed(expansion, value, text_until(rest, size), false);
    else
      end_field(expansion);
    rest = text_after(rest, size ? size : 1);
  }
}

static void add_list(struct expansion *expansion, struct shell_words list, bool quoted, bool as_fields) {
  for (size_t i = 0; i < list.count; i++) {
    shell_spend(expansion->walker->arena, 1);
    if (i > 0 && expansion->fields && (as_fields || !quoted))
      end_field(expansion);
    else if (i > 0)
      add(expansion, TEXT(" "), true);
    add_value(expansion, &list.items[i], quoted);
  }
}

/* Walks parts whose value is of no use, for the commands inside them. */
static struct text expand_aside(struct expansion *expansion, const struct syntax_part *parts) {
  struct expansion aside = {.walker = expansion->walker};
  shell_descend(aside.walker->arena);
  expand_parts(&aside, parts);
  shell_ascend(aside.walker->arena);
  return aside.builder.text;
}

static bool add_positional(struct expansion *expansion, struct text name, bool quoted) {
  const struct shell_value *all = variable_get(expansion->walker, TEXT("@"));
  long position = text_number(name);
  if (!all) return false;
  if (position < 0) {
    add_list(expansion, all->words, quoted, text_is(name, "@"));
    return true;
  }
  for (size_t i = 0; i + 1 < (size_t)position && i < all->words.count; i++) {
    shell_spend(expansion->walker->arena, 1);
    if (all->words.items[i].glob || !text_known(all->words.items[i].text)) return false; /* It may be many words. */
  }
  if ((size_t)position > all->words.count) return false;
  add_value(expansion, &all->words.items[position - 1], quoted);
  return true;
}

/* ${name%end} and ${name#start}, where neither the value nor the pattern has a wildcard or an unknown part. */
static bool add_trimmed(struct expansion *expansion, struct shell_word value, struct text operation, bool quoted) {
  struct text affix = text_after(operation, operation.size > 1 && operation.data[1] == operation.data[0] ? 2 : 1);
  shell_spend(expansion->walker->arena, value.text.size);
  if (value.glob || !text_known(value.text) || !text_known(affix) || text_has_any(affix, "*?[(\\~")) return false;
  size_t kept = value.text.size - affix.size;
  if (affix.size <= value.text.size && operation.data[0] == '%' && text_equal(text_after(value.text, kept), affix))
    value.text.size = kept;
  else if (operation.data[0] == '#' && text_equal(text_until(value.text, affix.size), affix))
    value.text = text_after(value.text, affix.size);
  add_value(expansion, &value, quoted);
  return true;
}

/* `operation` is what follows the name inside braces. False where the value cannot be known. */
static bool add_variable(struct expansion *expansion, struct text name, struct text operation, bool quoted) {
  bool keeps_value = operation.size == 0 || text_among(text_until(operation, 2), ":- := :?");
  if (text_among(name, "@ *") || text_number(name) > 0) return keeps_value && add_positional(expansion, name, quoted);
  const struct shell_value *value = variable_get(expansion->walker, name);
  if (!value) return false;
  if (text_among(operation, "[@] [*]")) {
    add_list(expansion, value->words, quoted, text_is(operation, "[@]"));
    return true;
  }
  if (value->words.count == 1 && text_among(text_until(operation, 1), "% #"))
    return add_trimmed(expansion, value->words.items[0], operation, quoted);
  if (!keeps_value || !value->words.count || (operation.size && !value->words.items[0].text.size)) return false;
  add_value(expansion, &value->words.items[0], quoted);
  return true;
}

static void note_environment_use(struct walker *walker, struct text name, struct text operation) {
  if (!name.size || !shell_is_name_byte(name.data[0]) || shell_is_digit(name.data[0])) return;
  bool only_tests = text_starts_with(operation, "+") || text_starts_with(operation, ":+");
  SHELL_PUSH(walker->arena, walker->environment_uses, ((struct shell_environment_use){name, !only_tests}));
}

static void expand_parameter(struct expansion *expansion, const struct syntax_part *part) {
  struct text operation = expand_aside(expansion, part->inner);
  if (add_variable(expansion, part->text, operation, part->quoting != SHELL_BARE)) return;
  add_unknown(expansion);
  expansion->word.splits |= part->quoting == SHELL_BARE || text_is(part->text, "@") || text_contains(operation, "@");
  note_environment_use(expansion->walker, part->text, operation);
  if (text_starts_with(operation, ":=")) variable_forget(expansion->walker, part->text);
}

static void add_output(struct expansion *expansion, struct output output, bool quoted) {
  struct shell_word value = output.text ? *output.text : (struct shell_word){.text = SHELL_UNKNOWN};
  while (value.text.size && value.text.data[value.text.size - 1] == '\n') value.text.size--;
  value.feeder = output.command;
  if (output.command) expansion->walker->script->commands.items[output.command->index]->captured = true;
  add_value(expansion, &value, quoted);
}

/* Walks a substitution whose text has been collected in `inner`. */
static struct output walk_late(struct expansion *inner) {
  struct walker *walker = inner->walker;
  struct state before = walker->state;
  struct output output = walk_text(walker, keep_word(walker, take_word(inner)));
  walker->state = before;
  return output;
}

/* Inside backticks a backslash hides only a few bytes, and is dropped before the text is parsed. */
static struct output walk_backticks(struct walker *walker, const struct syntax_part *part) {
  struct expansion inner = {.walker = walker};
  const char *hidden = part->quoting == SHELL_DOUBLE_QUOTED ? "$`\\\"" : "$`\\";
  size_t start = 0;
  for (size_t i = 0; i + 1 < part->text.size; i++) {
    if (part->text.data[i] != '\\' || !shell_byte_in(part->text.data[i + 1], hidden)) continue;
    add_piece(&inner, text_after(text_until(part->text, i), start), SHELL_IN_BACKTICKS);
    start = ++i;
  }
  add_piece(&inner, text_after(part->text, start), SHELL_IN_BACKTICKS);
  return walk_late(&inner);
}

static struct output walk_verbatim(struct walker *walker, const struct syntax_part *part) {
  struct expansion inner = {.walker = walker};
  add_piece(&inner, part->text, SHELL_VERBATIM);
  return walk_late(&inner);
}

static void expand_process(struct expansion *expansion, const struct syntax_part *part) {
  struct walker *walker = expansion->walker;
  struct place outer = walker->place;
  bool is_read = text_is(part->text, "<");
  if (!is_read) walker->place.input = NULL;
  struct output output = walk_subshell(walker, part->body);
  walker->place = outer;
  add(expansion, TEXT("/dev/fd/"), true);
  add_unknown(expansion);
  if (is_read) expansion->word.feeder = output.command;
  if (is_read) expansion->word.content = output.text;
}

static void expand_template(struct expansion *expansion, const struct syntax_part *part) {
  struct shell_arena *arena = expansion->walker->arena;
  if (!text_has_any(part->text, "$`\\") && text_known(part->text)) {
    add_written(expansion, part->text, SHELL_IN_HEREDOC);
    return;
  }
  shell_spend(arena, SHELL_WORK_TO_PARSE_BYTE * part->text.size);
  struct parser parser = parser_open(arena, part->text);
  const struct syntax_part *parts = parse_template(&parser);
  shell_descend(arena);
  expand_parts(expansion, parts); /* After a mistake Bash has already run what came before it. */
  shell_ascend(arena);
  if (parser.problem) add_unknown(expansion);
}

static void expand_part(struct expansion *expansion, const struct syntax_part *part) {
  struct walker *walker = expansion->walker;
  bool quoted = part->quoting != SHELL_BARE;
  shell_spend(walker->arena, SHELL_WORK_FOR_WORD);
  if (part->kind != PART_TEXT && part->kind != PART_TEMPLATE) walker->script->only_commands = false;
  switch (part->kind) {
  case PART_TEXT: add_written(expansion, part->text, part->quoting); break;
  case PART_TEMPLATE: expand_template(expansion, part); break;
  case PART_PARAMETER: expand_parameter(expansion, part); break;
  case PART_COMMAND: add_output(expansion, walk_subshell(walker, part->body), quoted); break;
  case PART_BACKTICKS: add_output(expansion, walk_backticks(walker, part), quoted); break;
  case PART_SCRIPT: add_output(expansion, walk_verbatim(walker, part), quoted); break;
  case PART_PROCESS: expand_process(expansion, part); break;
  case PART_HOLE:
    add_unknown(expansion);
    expansion->word.injected = true;
    expansion->word.feeder = walker->place.source->feeder;
    break;
  case PART_ARITHMETIC:
    variables_forget_named_in(walker, expand_aside(expansion, part->inner));
    add_unknown(expansion);
    break;
  case PART_ARRAY:
    shell_descend(walker->arena);
    expand_words(walker, part->elements, &(struct shell_words){0});
    shell_ascend(walker->arena);
    add_unknown(expansion);
    break;
  }
}

static void expand_parts(struct expansion *expansion, const struct syntax_part *parts) {
  for (; parts; parts = parts->next) expand_part(expansion, parts);
}

/* Expands the first part, with a leading tilde, and returns the parts after it. */
static const struct syntax_part *expand_tilde(struct expansion *expansion, const struct syntax_part *part) {
  if (!part || part->kind != PART_TEXT || part->quoting != SHELL_BARE || !text_starts_with(part->text, "~"))
    return part;
  struct text prefix = text_until(part->text, text_find(part->text, '/'));
  prefix = text_until(prefix, text_find(prefix, ':'));
  const struct syntax_part *next = prefix.size == part->text.size ? part->next : NULL;
  if (next && !(next->quoting == SHELL_BARE && text_starts_with(next->text, "/"))) return part;
  const char *name = prefix.size == 1 ? "HOME" : text_is(prefix, "~+") ? "PWD" : text_is(prefix, "~-") ? "OLDPWD" : "";
  struct text folder = variable_text(expansion->walker, text_of(name));
  add(expansion, folder, true);
  expansion->word.computed |= !text_known(folder);
  add_written(expansion, text_after(part->text, prefix.size), SHELL_BARE);
  return part->next;
}

struct shell_word expand_whole(struct walker *walker, const struct syntax_part *parts) {
  struct expansion expansion = {.walker = walker};
  expand_parts(&expansion, expand_tilde(&expansion, parts));
  return take_word(&expansion);
}

struct shell_word expand_heredoc(struct walker *walker, const struct syntax_redirect *redirect) {
  struct expansion expansion = {.walker = walker, .strips_tabs = redirect->symbol[2] == '-'};
  expand_parts(&expansion, redirect->heredoc->parts);
  return take_word(&expansion);
}

/* In a word shaped like an assignment, a tilde may also follow the `=`. */
static void expand_with_tildes(struct expansion *expansion, const struct syntax_part *parts) {
  for (parts = expand_tilde(expansion, parts); parts;) {
    expand_part(expansion, parts);
    parts = parts->is_equals ? expand_tilde(expansion, parts->next) : parts->next;
  }
}

static void expand_alternative(const struct syntax_part *parts, void *expansion) {
  expand_with_tildes(expansion, parts);
  end_field(expansion);
}

static void expand_word(struct walker *walker, const struct syntax_word *word, struct shell_words *fields,
                        bool splits) {
  size_t first = fields->count;
  struct expansion expansion = {.walker = walker, .fields = splits ? fields : NULL};
  if (splits) {
    expand_braces(walker->arena, word->parts, expand_alternative, &expansion);
  } else {
    expand_with_tildes(&expansion, word->parts);
    SHELL_PUSH(walker->arena, *fields, take_word(&expansion));
  }
  if (fields->count != first + 1) return;
  fields->items[first].written = word->written;
  fields->items[first].source = walker->place.source;
}

void expand_words(struct walker *walker, const struct syntax_word *words, struct shell_words *fields) {
  for (; words; words = words->next) expand_word(walker, words, fields, true);
}

void expand_declaration(struct walker *walker, const struct syntax_word *words, struct shell_words *fields) {
  for (; words; words = words->next) expand_word(walker, words, fields, !words->equals);
}

struct shell_word join_words(struct walker *walker, struct shell_words words) {
  struct expansion joined = {.walker = walker};
  for (size_t i = 0; i < words.count; i++) {
    const struct shell_word *word = &words.items[i];
    if (i > 0) add(&joined, TEXT(" "), true);
    for (size_t k = 0; k < word->pieces.count; k++) {
      struct shell_piece piece = word->pieces.items[k];
      piece.offset += joined.builder.text.size;
      SHELL_PUSH(walker->arena, joined.word.pieces, piece);
    }
    shell_spend(walker->arena, SHELL_WORK_FOR_WORD * word->pieces.count);
    add(&joined, word->text, true);
    if (word->feeder) joined.word.feeder = word->feeder;
  }
  return take_word(&joined);
}
